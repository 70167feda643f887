"""Whether a table meets a contract."""

from collections.abc import Iterator, Mapping, Sequence

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.lookup import find
from addm_pipeline.common.text import listed
from addm_pipeline.config.risks import CompoundRisk, Contract
from addm_pipeline.config.settings import Settings
from addm_pipeline.entropy.records import Readiness
from addm_pipeline.entropy.reports import profiled_sources, source_faults
from addm_pipeline.entropy.risks import risks_of
from addm_pipeline.store.outputs import Outputs


def readiness_of(outputs: Outputs, contracts: Mapping[str, Contract], pairs: Sequence[CompoundRisk]) -> list[Readiness]:
    """Every source under every contract."""
    tables = profiled_sources(outputs).items()
    results = []
    for name, contract in contracts.items():
        for table, (source, profile) in tables:
            reasons = [*source_faults(source, profile), *(_breaches(profile, contract, pairs) if profile else [])]
            highest = profile.highest_score if profile else None
            results.append(
                Readiness(contract=name, table_name=table, ready=not reasons, max_score=highest, reasons=reasons)
            )
    return results


def check_contract(outputs: Outputs, settings: Settings, name: str, tables: Sequence[str]) -> list[Readiness]:
    """These tables, or all, under a contract as addm.yaml has it now."""
    contract = find("contract", name, settings.contracts)
    results = {row.table_name: row for row in readiness_of(outputs, {name: contract}, settings.compound_risks)}
    if not results:
        raise AddmError("The warehouse has no tables to check. Put files in data/ and run `addm refresh`.")
    return [find("table", table, results) for table in tables] or list(results.values())


def _breaches(table: TableProfile, contract: Contract, pairs: Sequence[CompoundRisk]) -> Iterator[str]:
    for risk in risks_of(table, pairs):
        if risk.risk_level == "critical" and not contract.allow_critical_risks:
            yield f"{risk.column_name} has a critical compound risk of {listed(risk.dimensions)}."
    scores = [(column.name, *item) for column in table.columns.values() for item in column.scores.items()]
    for column, dimension, entry in sorted(scores, key=lambda found: -found[2].score):
        if entry.score > contract.max_score:
            yield f"{column} scores {entry.score:.2f} in {dimension}, above {contract.max_score:g}."
