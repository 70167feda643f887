"""Whether a table meets a contract."""

from collections.abc import Iterator, Mapping, Sequence

from addm_pipeline.common.text import listed
from addm_pipeline.config.risks import CompoundRisk, Contract
from addm_pipeline.entropy.records import Readiness
from addm_pipeline.entropy.risks import risks_of
from addm_pipeline.models.profiles import TableProfile
from addm_pipeline.models.sources import SourceTable
from addm_pipeline.store.outputs import Outputs


def readiness_of(outputs: Outputs, contracts: Mapping[str, Contract], pairs: Sequence[CompoundRisk]) -> list[Readiness]:
    """Every source under every contract."""
    profiles = outputs.entries("column_entropy", TableProfile)
    sources = sorted(outputs.entries("source_tables", SourceTable).items())
    results = []
    for name, contract in contracts.items():
        for table, source in sources:
            profile = profiles.get(table)
            profile = profile if profile and profile.source_version == source.version else None
            reasons = [*_source_faults(source, profile), *(_breaches(profile, contract, pairs) if profile else [])]
            highest = profile and max((column.composite_score for column in profile.columns.values()), default=0.0)
            results.append(
                Readiness(contract=name, table_name=table, ready=not reasons, max_score=highest, reasons=reasons)
            )
    return results


def _source_faults(source: SourceTable, profile: TableProfile | None) -> Iterator[str]:
    if source.status != "loaded":
        state = "is stale" if source.status == "stale" else "failed to load"
        yield f"The source {state}. {source.message or ''}".strip()
    elif not profile:
        yield "It has no profile of its current data. Run `addm refresh`."


def _breaches(table: TableProfile, contract: Contract, pairs: Sequence[CompoundRisk]) -> Iterator[str]:
    for risk in risks_of(table, pairs):
        if risk.risk_level == "critical" and not contract.allow_critical_risks:
            yield f"{risk.column_name} has a critical compound risk of {listed(risk.dimensions)}."
    scores = [(column.name, *item) for column in table.columns.values() for item in column.scores.items()]
    for column, dimension, entry in sorted(scores, key=lambda found: -found[2].score):
        if entry.score > contract.max_score:
            yield f"{column} scores {entry.score:.2f} in {dimension}, above {contract.max_score:g}."
