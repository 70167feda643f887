"""The query counts repeated records.

Before: SELECT sum(amount) FROM payments
After:  SELECT sum(amount) FROM (SELECT DISTINCT * FROM payments)
"""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from addm_pipeline.catalog.history import history_of
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite, SomeRows
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.duplicates import DuplicatesRule, without_repeats
from addm_pipeline.rules.kinds.key import KeyRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Source

KIND = Kind(
    "duplicates",
    dimension="structural.relations",
    nature="error",
    finds="An aggregate over exact copies of a record, or over rows that repeat a key.",
    offers="Each record counted once, or only the last row of each key.",
    spares="A query that removes the repeats, or is looking for them.",
    needs=("aggregate",),
)


class Repeats(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        alternatives = [probes.alternative(rewrite) for rewrite in self.rewrites]
        is_search_for_repeats = any(not alternative.rows for alternative in alternatives)
        return None if is_search_for_repeats else self.if_moved(probes, alternatives)


def suspect(query: Query) -> Iterator[Suspicion]:
    counting = [found for found in query.aggregates if found.counts_repeats and not _measures_repeats(query, found)]
    for table in query.tables:
        has_repeats = table.profile.duplicate_rows or table.profile.duplicate_keys
        if has_repeats and not table.rule(DuplicatesRule) and (scans := query.scans_under(counting, table)):
            yield from _repeats(query, table, scans)


def _repeats(query: Query, table: Table, scans: list[Source]) -> Iterator[Suspicion]:
    copies, problems, rewrites = table.profile.duplicate_rows, [], []
    if copies:
        draft = Draft(query).correct(scans, without_repeats(table))
        rule = None if table.rule(KeyRule) else DuplicatesRule(table=table.name, duplicates="drop")
        rewrite = Rewrite("without_copies", "Counting each record once", draft, rule, is_repair=True)
        rewrites.append(_by_listed_keys(rewrite, table, scans))
        problems.append(f"{table.name} has {counted(copies, 'exact copy', 'exact copies')} of other rows.")
    history = history_of(table)
    for key, surplus in table.profile.duplicate_keys.items():
        if history and history.entity.name == key:  # its rows are versions, and no copies
            continue
        if surplus > copies and not _is_link(table, key) and not _picks_one_row(query, table.column(key)):
            draft = Draft(query).correct(scans, without_repeats(table, [key]))
            rewrites.append(Rewrite(f"last_of:{key}", f"Counting only the last row of each {key}", draft))
            problems.append(f"{table.name}.{key} repeats an earlier value on {counted(surplus, 'row')}.")
    if rewrites:
        yield Repeats(
            kind=KIND,
            target=table.target,
            problem=" ".join(problems),
            rewrites=rewrites,
            assumption=f"The repeated rows of {table.name} are separate records.",
            question=f"Are the repeated rows of {table.name} copies, or separate records?",
            fix=f"Remove them at the source, or add to rules.yaml: {{table: {table.name}, duplicates: drop}}",
            rule=DuplicatesRule(table=table.name, duplicates="keep"),
        )


def _by_listed_keys(rewrite: Rewrite, table: Table, scans: list[Source]) -> Rewrite:
    """Where the refresh has listed the keys that repeat, only their rows need be compared."""
    key = table.column(table.profile.listed_key or "")
    if not key or key.rules:
        return rewrite
    value = "as_number" if key.is_numeric else "as_text"
    repeats = f"{key.sql} IN (SELECT {value} FROM meta.repeated_keys WHERE table_name = {literal(table.name)})"
    if key.profile.null_count:
        repeats = f"coalesce({repeats}, TRUE)"
    doubtful = f"(SELECT * FROM {table.source.sql_name} WHERE {repeats}) AS doubtful"
    layer = f"SELECT * FROM $rows WHERE NOT {repeats} UNION ALL {without_repeats(table).replace('$rows', doubtful)}"
    quicker = Draft(rewrite.draft.query).correct(scans, layer)
    return replace(rewrite, quicker=quicker, changes_only=SomeRows(scans, repeats))


def _is_link(table: Table, key: str) -> bool:
    """In a table that links two others, such as authors to books, either side repeats, whatever its name suggests."""
    referring = {name for reference in table.keys.references for name in reference.from_columns}
    pairs = [*table.keys.keys, [column.name for column in table.source.columns]]
    return any(len(pair) > 1 and key in pair and referring.issuperset(pair) for pair in pairs)


def _measures_repeats(query: Query, aggregate: Aggregate) -> bool:
    """count(*) - count(DISTINCT id)."""
    difference = aggregate.whole.parent
    if not isinstance(difference, exp.Sub):
        return False
    return any(other.is_distinct and other.whole.parent is difference for other in query.aggregates)


def _picks_one_row(query: Query, key: Column | None) -> bool:
    """By a window or DISTINCT ON, the query chooses for itself which of a key's rows counts."""
    uses = [use for use in query.uses_of(key) if use.is_grouping]
    return any(use.clause != "group" and not use.trail.passes(exp.Count) for use in uses)
