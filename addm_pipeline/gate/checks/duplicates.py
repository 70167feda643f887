"""The query counts repeated records."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.text import counted
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.duplicates import DuplicatesRule, without_repeats
from addm_pipeline.rules.kinds.key import KeyRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Source


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for table in query.tables:
        if (table.profile.duplicate_rows or table.profile.duplicate_keys) and not table.rule(DuplicatesRule):
            counting = [it for it in query.aggregates if it.counts_repeats and not _measures_repeats(query, it)]
            if scans := query.scans_under(counting, table):
                yield from _repeats(probes, table, scans)


def _repeats(probes: Probes, table: Table, scans: list[Source]) -> Iterator[Finding]:
    copies, problems, alternatives = table.profile.duplicate_rows, [], []
    if copies:
        draft = probes.draft().correct(scans, without_repeats(table))
        rule = None if table.rule(KeyRule) else DuplicatesRule(table=table.name, duplicates="drop")
        alternatives.append(probes.alternative("Counting each record once", draft, rule))
        problems.append(f"{table.name} has {counted(copies, 'exact copy', 'exact copies')} of other rows.")
    for key, surplus in table.profile.duplicate_keys.items():
        if surplus > copies and not _is_link(table, key) and not _picks_one_row(probes.query, table.column(key)):
            draft = probes.draft().correct(scans, without_repeats(table, [key]))
            alternatives.append(probes.alternative(f"Counting only the last row of each {key}", draft))
            problems.append(f"{table.name}.{key} repeats an earlier value on {counted(surplus, 'row')}.")
    return if_moved(
        probes,
        "duplicates",
        table.target,
        " ".join(problems),
        alternatives if all(it.rows for it in alternatives) else [],  # else the query is a search for the repeats
        assumption=f"The repeated rows of {table.name} are separate records.",
        question=f"Are the repeated rows of {table.name} copies, or separate records?",
        fix=f"Remove them at the source, or add to rules.yaml: {{table: {table.name}, duplicates: drop}}",
        rule=DuplicatesRule(table=table.name, duplicates="keep"),
    )


def _is_link(table: Table, key: str) -> bool:
    """In a table that links two others, such as singer_in_concert, either side repeats, whatever its name suggests."""
    referring = {name for reference in table.keys.references for name in reference.from_columns}
    pairs = [*table.keys.keys, [column.name for column in table.source.columns]]
    return any(len(pair) > 1 and key in pair and referring.issuperset(pair) for pair in pairs)


def _measures_repeats(query: Query, aggregate: Aggregate) -> bool:
    """count(*) - count(DISTINCT id)."""
    difference = aggregate.whole.parent
    return isinstance(difference, exp.Sub) and any(
        it.is_distinct and it.whole.parent is difference for it in query.aggregates
    )


def _picks_one_row(query: Query, key: Column | None) -> bool:
    """By a window or DISTINCT ON, the query chooses for itself which of a key's rows counts."""
    return any(
        use.is_grouping and use.clause != "group" and not use.trail.passes(exp.Count) for use in query.uses_of(key)
    )
