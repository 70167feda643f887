"""The query uses NOT IN over a set that holds a NULL, which no row can pass.

Before: SELECT count(*) FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)
After:  SELECT count(*) FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE customer_id IS NOT NULL)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches

KIND = Kind(
    "not_in_null",
    dimension="value.nulls",
    nature="error",
    finds="`NOT IN` or `<> ALL` over a set that holds a NULL.",
    offers="The result with the NULL ignored.",
    spares="A query that keeps NULL out of the set.",
    needs=("condition",),
)

WITHOUT_NULL = "SELECT member FROM ($members) AS members(member) WHERE member IS NOT NULL"


def suspect(query: Query) -> Iterator[Suspicion]:
    for test in query.tree.find_all(exp.In, exp.All, exp.Any):
        if not _is_negated(test) or not (draft := _without_nulls(query, test)):
            continue
        trails = query.trails(test.args.get("query") or test.this)
        members = str(trails[0].column) if trails and not test.expressions else "the list"
        yield Suspicion(
            kind=KIND,
            target=trails[0].column.target if trails else query.tables[0].target,
            problem=f"NOT IN is never true here, because {members} holds a NULL.",
            rewrites=[Rewrite("without_null", "Ignoring the NULL", draft, is_repair=True)],
            assumption=f"The NULL in {members} could be any value, so no row passes NOT IN.",
            question=f"Should NOT IN ignore the NULL in {members}?",
            fix="Use NOT EXISTS, or keep NULL out of the set.",
            at=test,
        )


def _is_negated(test: exp.Expr) -> bool:
    if isinstance(test, exp.All):
        return isinstance(test.parent, exp.NEQ)
    return isinstance(test.find_ancestor(exp.Not, exp.Select), exp.Not)


def _without_nulls(query: Query, test: exp.Expr) -> Draft | None:
    """None when the set is known to hold no NULL."""
    if nulls := [member for member in test.expressions if isinstance(member, exp.Null)]:
        draft = Draft(query)
        for member in nulls[: len(test.expressions) - 1]:
            draft[member].pop()
        return draft
    members = test.args.get("query") if isinstance(test, exp.In) else test.this
    selects = branches(members)
    if not members or not selects or len(selects[0].expressions) > 1:
        return None
    if not any(_may_be_null(query, select) for select in selects):
        return None
    inner = members.this if isinstance(members, exp.Subquery) else members
    return Draft(query).replace(inner, WITHOUT_NULL, members=inner)


def _may_be_null(query: Query, select: exp.Select) -> bool:
    trail = query.bare(select.expressions[0].unalias())
    if not trail or not trail.column.table.is_measured or trail.column.profile.null_count or trail.column.rules:
        return True
    return any(join.side for source in trail.route for join in source.select.args.get("joins") or [])
