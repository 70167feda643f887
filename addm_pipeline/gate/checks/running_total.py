"""The query adds up running totals, each of which already holds the rows before it.

Before: SELECT sum(so_far) FROM (SELECT sum(amount) OVER (ORDER BY day) AS so_far FROM sales)
After:  SELECT sum(amount) FROM (SELECT amount FROM sales)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.role import RoleRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import aggregate_behind, is_mean
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "running_total",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum of totals that a window has worked out. A sum of a column named like `running_total`, in a table "
    "that is no snapshot, is only disclosed.",
    offers="The sum of the amounts themselves, or the largest of the stored totals.",
    spares="A query that picks rows out of the window first, or takes one date at a time.",
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for total in query.aggregates:
        if total.family == "sum" and total.argument and total.trails:
            yield from _of_a_window(query, total)
            yield from _of_a_column(query, total, total.argument)


def _of_a_window(query: Query, total: Aggregate) -> Iterator[Suspicion]:
    if not (behind := aggregate_behind(query, total)):
        return
    inner, defined = behind
    if not inner.window or inner.family not in ("sum", "count") or inner.is_distinct or inner.whole.find(exp.Filter):
        return
    if _picks_rows(inner, [source.select for source in defined.subqueries]) or is_mean(query, total.call):
        return
    ordered_by = {trail.column for trail in query.trails(inner.window.args.get("order"))}
    if any(trail.column in ordered_by for key in total.partition for trail in query.trails(key)):
        return  # several entities' totals at each date do add up
    amount = inner.argument or exp.Literal.number(1)
    if inner.family == "count":
        amount = build("CASE WHEN $value IS NULL THEN 0 ELSE 1 END", value=amount)
    draft = Draft(query)
    carried = draft.carry(defined.route(query), amount, "amount")
    draft.replace(total.whole, "$total", total=total.like("sum($amount)", amount=carried))
    yield Suspicion(
        kind=KIND,
        target=total.trails[0].column.target,
        problem=f"{query.quote(total.call)} adds up {query.quote(inner.whole)}, which is already a total.",
        rewrites=[Rewrite("amounts", "Adding each row once", draft, is_repair=True)],
        assumption="The window's totals add up.",
        question="Should each row count once?",
        fix="Sum the amounts themselves, or take the last running total.",
        at=total.call,
    )


def _picks_rows(inner: Aggregate, readers: list[exp.Select]) -> bool:
    """What is left after a filter may be one total for each entity."""
    if any(select.args.get(key) for select in readers for key in ("where", "joins")):
        return True
    return any(
        select.args.get(key) for select in [*readers[1:], inner.select] for key in ("qualify", "distinct", "limit")
    )


def _of_a_column(query: Query, total: Aggregate, argument: exp.Expr) -> Iterator[Suspicion]:
    trail = query.bare(argument)
    if not trail or not is_named(trail.column.name, vocabulary("sums.running")):
        return
    column = trail.column
    if column.rule(RoleRule) or column.table.profile.snapshot or is_mean(query, total.call):
        return  # `non_additive` knows the dates of a snapshot
    if any(use.column.is_time and use.clause != "output" for use in query.uses) or "window" in query.features:
        return
    largest = Draft(query).replace(total.whole, "$largest", largest=total.instead("max"))
    yield Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"{column} is named as a running total, so {query.quote(total.call)} counts earlier rows again.",
        rewrites=[Rewrite("largest", "The largest of them", largest)],
        assumption=f"{column} adds up.",
        question=f"Is the last value of {column} meant?",
        fix="Take the last running total, or sum the amounts themselves.",
        rule=RoleRule(column=str(column), role="measure"),
        at=total.call,
        only_disclose=True,
    )
