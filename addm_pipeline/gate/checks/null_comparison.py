"""The query compares with NULL by `=`, which is never true.

Before: SELECT count(*) FROM orders WHERE shipped_on = NULL
After:  SELECT count(*) FROM orders WHERE shipped_on IS NULL
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query

KIND = Kind(
    "null_comparison",
    dimension="value.nulls",
    nature="error",
    finds="`= NULL`, `<> NULL`, a NULL in the list of an `IN`, and `CASE x WHEN NULL`.",
    offers="The result with `IS NULL` or `IS NOT NULL`.",
    spares="A comparison whose repair gives the same answer.",
    needs=("condition",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    tests = {}
    for null in query.live_nodes:
        if isinstance(null, exp.Null) and (test := _test_with(null)):
            tests[id(test)] = test
    if not tests:
        return
    draft = Draft(query)
    for test in tests.values():
        _test_for_null(draft, test)
    first = next(iter(tests.values()))
    trails = query.trails(first)
    yield Suspicion(
        kind=KIND,
        target=trails[0].column.target if trails else query.tables[0].target,
        problem=f"{query.quote(first)} never matches on NULL, since nothing equals NULL or differs from it.",
        rewrites=[Rewrite("is_null", "Testing with IS", draft, is_repair=True)],
        assumption="The comparison with NULL is meant to match no row.",
        question="Is a test for NULL meant?",
        fix="Use IS NULL or IS NOT NULL.",
        at=first,
    )


def _test_with(null: exp.Expr) -> exp.Expr | None:
    """NOT IN with a NULL is a finding of its own."""
    outer = null.parent
    if isinstance(outer, exp.EQ | exp.NEQ):
        return outer
    if isinstance(outer, exp.In) and not isinstance(outer.find_ancestor(exp.Not, exp.Select), exp.Not):
        return outer
    if isinstance(outer, exp.If) and outer.this is null and isinstance(outer.parent, exp.Case) and outer.parent.this:
        return outer.parent
    return None


def _test_for_null(draft: Draft, test: exp.Expr) -> None:
    if isinstance(test, exp.Case):
        then = next(when.args["true"] for when in test.args["ifs"] if isinstance(when.this, exp.Null))
        draft.replace(
            test,
            "CASE WHEN $value IS NULL THEN $then ELSE $others END",
            value=test.this,
            then=then,
            others=_without_null(test),
        )
    elif isinstance(test, exp.In):
        members = [member for member in test.expressions if not isinstance(member, exp.Null)]
        template = "$is_member OR $value IS NULL" if members else "$value IS NULL"
        draft.replace(test, template, value=test.this, is_member=test.this.isin(*members))
    else:
        value = test.expression if isinstance(test.this, exp.Null) else test.this
        draft.replace(test, "$value IS NULL" if isinstance(test, exp.EQ) else "$value IS NOT NULL", value=value)


def _without_null(case: exp.Case) -> exp.Expr:
    rest = case.copy()
    rest.set("ifs", [when for when in rest.args["ifs"] if not isinstance(when.this, exp.Null)])
    return rest if rest.args["ifs"] else rest.args.get("default") or exp.null()
