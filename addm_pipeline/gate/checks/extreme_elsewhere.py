"""The query filters its rows, and then looks among them for the extreme of all rows.

Before: SELECT name FROM products WHERE kind = 'tea' AND price = (SELECT max(price) FROM products)
After:  SELECT name FROM products WHERE kind = 'tea' AND price = (SELECT max(price) FROM products WHERE kind = 'tea')
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.lookups import is_nothing
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import conjuncts, other_operand
from addm_pipeline.words.questions import read_question

KIND = Kind(
    "extreme_elsewhere",
    dimension="computational.filters",
    nature="error",
    finds="An empty result from `x = (SELECT max(x) ...)`, where the subquery lacks the other filters or joins.",
    offers="The result with the extreme of the query's own rows.",
    spares='A result that has rows, and a question such as "Is the dearest product a tea?".',
    needs=("aggregate", "condition"),
)


class OutOfReach(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        return super().confirm(probes) if is_nothing(probes, probes.result.rows) else None


def suspect(query: Query) -> Iterator[Suspicion]:
    select = query.tree
    if not isinstance(select, exp.Select) or read_question(query.question).is_yes_or_no:
        return
    tests = conjuncts(select.args.get("where"))
    if len(tests) < 2 and not select.args.get("joins"):
        return
    for extreme in query.aggregates:
        subquery = extreme.select.parent
        test = subquery.parent if isinstance(subquery, exp.Subquery) else None
        if not subquery or not isinstance(test, exp.EQ) or not any(test is own for own in tests):
            continue
        value = other_operand(test, subquery)
        compared = query.bare(value)
        if not compared or _extreme_of_all_rows(query, extreme) is not compared.column:
            continue
        draft = Draft(query)
        own_extreme = draft.over_rows(select, type(extreme.call)(this=value.copy()))
        others = [other.copy() for other in tests if other is not test]
        own_extreme.set("where", exp.Where(this=exp.and_(*others)) if others else None)
        draft.replace(subquery, "$own", own=own_extreme.subquery())
        yield OutOfReach(
            kind=KIND,
            target=compared.column.target,
            problem=f"{query.quote(extreme.call)} is taken over all rows, and the query's own rows do not reach it.",
            rewrites=[Rewrite("own_rows", "Over the query's own rows", draft, is_repair=True)],
            assumption=f"{query.quote(extreme.call)} is meant over all rows.",
            question="Is the extreme of all rows meant, or that of the rows that pass the filters?",
            fix="Repeat the filters and joins in the subquery.",
            at=test,
            is_routine=True,
        )


def _extreme_of_all_rows(query: Query, aggregate: Aggregate) -> Column | None:
    """The column, if the aggregate's SELECT gives its plain `min` or `max` and has no WHERE."""
    select = aggregate.select
    is_plain = aggregate.function in ("min", "max") and aggregate.whole is select.expressions[0].unalias()
    trail = query.bare(aggregate.argument) if aggregate.argument else None
    return trail.column if trail and is_plain and not select.args.get("where") else None
