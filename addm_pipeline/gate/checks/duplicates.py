"""The query counts repeated records."""

from collections.abc import Iterator

from addm_pipeline.common.text import counted
from addm_pipeline.config.rules import Rule
from addm_pipeline.gate.analysis.catalog import Table
from addm_pipeline.gate.analysis.probes import Probes
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.rewriting.values import without_repeats


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for table in query.tables:
        profile = table.profile
        if (
            not (profile.duplicate_rows or profile.duplicate_keys)
            or table.rule("duplicates")
            or _is_aware(query, table)
        ):
            continue
        counting = [aggregate for aggregate in query.aggregates if aggregate.counts_repeats]
        scans = [route[-1] for it in counting for route in query.routes(it.select) if route[-1].table is table]
        if not scans:
            continue
        problems, alternatives = [], []
        if profile.duplicate_rows:
            draft = probes.draft().correct(scans, without_repeats(table))
            rule = None if table.rule("key") else Rule(table=table.name, duplicates="drop")
            alternatives.append(probes.alternative("Counting each record once", draft, rule))
            problems.append(
                f"{table.name} has {counted(profile.duplicate_rows, 'exact copy', 'exact copies')} of other rows."
            )
        for key, surplus in profile.duplicate_keys.items():
            if surplus > profile.duplicate_rows:
                draft = probes.draft().correct(scans, without_repeats(table, [key]))
                alternatives.append(probes.alternative(f"Counting only the last row of each {key}", draft))
                problems.append(f"{table.name}.{key} repeats an earlier value on {counted(surplus, 'row')}.")
        yield from if_moved(
            probes,
            "duplicates",
            table.target,
            " ".join(problems),
            alternatives,
            assumption=f"The repeated rows of {table.name} are separate records.",
            question=f"Are the repeated rows of {table.name} copies, or separate records?",
            fix=f"Remove them at the source, or add to rules.yaml: {{table: {table.name}, duplicates: drop}}",
            rule=Rule(table=table.name, duplicates="keep"),
        )


def _is_aware(query: Query, table: Table) -> bool:
    """The query picks one row for each key itself, or is looking for the repeats."""
    keys = [table.column(name) for name in table.profile.duplicate_keys]
    counts_rows = any(aggregate.family == "count" for aggregate in query.aggregates)
    picks = any(
        step.arg_key in ("partition_by", "on")
        for use in query.uses_of(*keys)
        if use.clause != "joins"
        for step in use.trail.steps
    )
    grouped = any(use.clause == "group" for use in query.uses_of(*keys))
    return picks or (grouped and counts_rows and any(select.args.get("having") for select in query.selects))
