"""The question asks for those that have no match of a kind, and the query finds those that have one of another kind.

Before: SELECT c.name FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.channel <> 'web'
After:  SELECT c.name FROM customers c
        WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND o.channel = 'web')
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import words
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import identified_by
from addm_pipeline.sql.matches import is_unique, sources_in
from addm_pipeline.sql.outer_joins import outer_join_of, tested_for_null
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.repeats import only_choosing, read_from
from addm_pipeline.sql.syntax import build, conjuncts, is_grouped, row_conditions
from addm_pipeline.sql.trails import Source, Trail
from addm_pipeline.words.asking import noun_of, position_of, says
from addm_pipeline.words.names import stem

KIND = Kind(
    "anti_join",
    dimension="computational.filters",
    nature="error",
    finds='A question about those with no match of some kind ("who never ordered online"), answered with `<>`, '
    "`NOT IN` or `NOT LIKE` on the joined rows. Without a question, `<> x OR IS NULL` after a `LEFT JOIN` is a "
    "disclosure.",
    offers="The result with `NOT EXISTS`.",
    spares='A question about the other matches ("orders that have not shipped", "other than"), a query that shows '
    "them, and a test on a table that is looked up.",
    needs=("condition",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    if not (says(query.question, "joins.absence") if query.question else len(query.scans) > 1):
        return
    for select in query.selects:
        for written in conjuncts(select.args.get("where")):
            positive = _excluded(written)
            trails = query.trails(positive)
            if not positive or len(trails) != 1 or not trails[0].starts_at(select):
                continue
            is_outer = written.find(exp.Is) and outer_join_of(query, trails[0].route[0])
            if not (_asks_for_absence(query.question, trails[0]) if query.question else is_outer):
                continue
            if draft := _as_anti_join(query, written, positive, trails[0]):
                yield _suspicion(query, written, positive, trails[0], draft)


def _excluded(written: exp.Expr) -> exp.Expr | None:
    """The test that a filter turns round, with or without an `OR x IS NULL`."""
    tests = [test.unnest() for test in written.flatten()] if isinstance(written, exp.Or) else [written]
    tests = [test for test in tests if not tested_for_null(test)]
    if len(tests) != 1 or tests[0].find(exp.Select):
        return None
    [test] = tests
    if isinstance(test, exp.NEQ | exp.NullSafeNEQ):
        return _placed(exp.EQ(this=test.this.copy(), expression=test.expression.copy()), test)
    if isinstance(test, exp.Not) and isinstance(
        test.this.unnest(), exp.EQ | exp.In | exp.Like | exp.ILike | exp.Between
    ):
        return _placed(test.this.unnest().copy(), test)
    if isinstance(test, exp.Like | exp.ILike) and test.args.get("negate"):
        return _placed(type(test)(this=test.this.copy(), expression=test.expression.copy()), test)
    return None


def _placed(new: exp.Expr, like: exp.Expr) -> exp.Expr:
    """Its columns then resolve as they would in the other's place."""
    new.parent = like.parent
    return new


def _asks_for_absence(question: str, tested: Trail) -> bool:
    """In "customers with no late orders" the denial comes before the orders; in "orders that are not late", after."""
    denial = position_of(question, "joins.absence") or 0
    before = {stem(word) for word in words(question)[:denial]}
    return noun_of(tested.column.table.source.table) not in before and not says(question, "joins.otherness")


def _as_anti_join(query: Query, written: exp.Expr, positive: exp.Expr, tested: Trail) -> Draft | None:
    select = tested.route[0].select
    holder = select.parent.parent if isinstance(select.parent, exp.Subquery) else select.parent
    if isinstance(holder, exp.In | exp.Exists):
        if isinstance(holder.parent, exp.Not) or not query.question or _is_one_row_each(query, holder, tested):
            return None
        return Draft(query).replace(written, "$test", test=positive).replace(holder, "NOT $it")
    if len(query.sources(select)) == 1:
        return _without_owners(query, written, positive, tested)
    choosing = only_choosing(query, select)
    return _moved_to_not_exists(query, written, positive, choosing) if tested.route[0] in choosing else None


def _without_owners(query: Query, written: exp.Expr, positive: exp.Expr, tested: Trail) -> Draft | None:
    """With no join, where the query lists or counts a foreign key and the question is about what that refers to."""
    select = tested.route[0].select
    owners = [trail for output in select.expressions for trail in query.trails(output)]
    if (
        len(owners) != 1
        or not tested.route[0].table
        or is_unique(owners[0].column)
        or owners[0].column is tested.column
    ):
        return None
    question = query.question or ""
    before = map(stem, words(question)[: position_of(question, "joins.absence")])
    if identified_by(owners[0].column).isdisjoint(before):
        return None
    draft, owner = Draft(query), owners[0].node
    having = draft.over_rows(select, owner)
    rest = [test.copy() for test in conjuncts(select.args.get("where")) if test is not written]
    having.set("where", exp.Where(this=exp.and_(*rest, positive.copy(), build("$owner IS NOT NULL", owner=owner))))
    if not is_grouped(select):
        draft.select(select).set("distinct", exp.Distinct())
    return draft.replace(written, "$owner NOT IN ($having)", owner=owner, having=having)


def _is_one_row_each(query: Query, holder: exp.Expr, tested: Trail) -> bool:
    """The subquery looks a row up by its key."""
    select = tested.route[0].select
    matched = [trail for test in [holder, *row_conditions(select)] for trail in query.trails(test)]
    return len(query.sources(select)) == 1 and any(
        is_unique(trail.column) for trail in matched if trail.scan is tested.scan
    )


def _moved_to_not_exists(query: Query, written: exp.Expr, positive: exp.Expr, choosing: list[Source]) -> Draft:
    draft, select = Draft(query), choosing[0].select
    tests = [test for test in row_conditions(select) if test is not written]
    moved = [test for test in tests if sources_in(query, test).intersection(choosing)]
    stay = [test for test in tests if sources_in(query, test).isdisjoint(choosing)]
    matches = exp.select("1")
    read_from(matches, choosing, [*moved, positive])
    read_from(draft.select(select), [source for source in query.sources(select) if source not in choosing], stay)
    draft.select(select).where(exp.Not(this=exp.Exists(this=matches)), copy=False)
    return draft


def _suspicion(query: Query, written: exp.Expr, positive: exp.Expr, tested: Trail, draft: Draft) -> Suspicion:
    table, wanted = tested.column.table.name, query.quote(positive)
    return Suspicion(
        kind=KIND,
        target=tested.column.target,
        problem=f"{query.quote(written)} tests one row of {table} at a time, so it keeps those that have a row with "
        f"{wanted} if they also have another.",
        rewrites=[Rewrite("has_none", f"Those with no row where {wanted}", draft, is_repair=True)],
        assumption=f"One row of {table} without {wanted} is enough.",
        question=f"Are those wanted that have no row of {table} with {wanted}?",
        fix=f"Use NOT EXISTS, with {wanted} inside it.",
        at=written,
        only_disclose=not query.question,
    )
