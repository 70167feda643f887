"""The query tests whether a date falls in a period, and loses the periods that have no end yet.

Before: SELECT count(*) FROM contracts WHERE DATE '2024-06-30' BETWEEN starts_on AND ends_on
After:  SELECT count(*) FROM contracts
        WHERE DATE '2024-06-30' >= starts_on AND (DATE '2024-06-30' <= ends_on OR ends_on IS NULL)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.history import history_of
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.asking import says

KIND = Kind(
    "open_end",
    dimension="semantic.temporal",
    nature="error",
    finds="A date tested against a start and an end, with `BETWEEN` or two comparisons, where the end is NULL for as "
    "long as the period lasts.",
    offers="The result with the open periods.",
    spares="A query that deals with the NULL itself, a range of end dates, and a question about finished periods.",
    needs=("time", "condition"),
)

Bound = tuple[exp.Expr, Trail]  # a test, and the column that it compares with


def suspect(query: Query) -> Iterator[Suspicion]:
    if not any(column.is_time and column.profile.null_count for column in query.columns):
        return
    starts, ends = _bounds(query)
    open_ends = [(test, end) for test, end in ends if _is_open_end(query, end, starts)]
    if not open_ends or says(query.question, "joins.finished"):
        return
    draft = Draft(query)
    for test, end in open_ends:
        if isinstance(test, exp.Between):
            parts = {"at": test.this, "start": test.args["low"], "end": test.args["high"]}
            draft.replace(test, "$at >= $start AND ($at <= $end OR $end IS NULL)", **parts)
        else:
            draft.replace(test, "$it OR $end IS NULL", end=end.steps[-1])
    test, end = open_ends[0]
    yield Suspicion(
        kind=KIND,
        target=end.column.target,
        problem=f"{end.column} is NULL while a period lasts, and {query.quote(test)} never holds for those rows.",
        rewrites=[Rewrite("open_periods", "With the periods that have no end", draft, is_repair=True)],
        assumption=f"Rows without a {end.column.name} are left out.",
        question=f"Do rows without a {end.column.name} still hold?",
        fix=f"Add OR {end.column.name} IS NULL to the test of the end.",
        at=test,
    )


def _bounds(query: Query) -> tuple[list[Bound], list[Bound]]:
    """The date columns that are tested for being early enough, and those for being late enough."""
    starts: list[Bound] = []
    ends: list[Bound] = []
    for test in query.tree.find_all(exp.Between, exp.LT, exp.LTE, exp.GT, exp.GTE):
        if isinstance(test, exp.Between):
            earlier, later = test.args["low"], test.args["high"]
        elif isinstance(test, exp.LT | exp.LTE):
            earlier, later = test.this, test.expression
        else:
            earlier, later = test.expression, test.this
        first, last = (query.bare(side.this if isinstance(side, exp.Cast) else side) for side in (earlier, later))
        if first and last and first.scan is last.scan and not isinstance(test, exp.Between):
            continue  # two dates of one row, such as shipped after it was due
        for bounds, trail in ((starts, first), (ends, last)):
            if trail and trail.column.is_time:
                bounds.append((test, trail))
    return starts, ends


def _is_open_end(query: Query, end: Trail, starts: list[Bound]) -> bool:
    column = end.column
    if not column.profile.null_count or any(start.column is column for _, start in starts):
        return False
    if any(use.trail.passes(exp.Is) for use in query.uses_of(column)):
        return False
    history = history_of(column.table)
    if history and history.end is column and not says(query.question, "joins.past"):
        return True
    return says(column.name, "time.not_yet") and any(start.scan is end.scan for _, start in starts)
