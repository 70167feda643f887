"""A filter or a later inner join drops the rows that an outer join was written to keep.

Before: SELECT c.name, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.paid GROUP BY 1
After:  SELECT c.name, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.paid GROUP BY 1
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import sources_in
from addm_pipeline.sql.outer_joins import (
    default_for_missing,
    dependants,
    drop_condition,
    filters_on,
    is_lookup,
    keep_unmatched,
    matches_of,
    outer_join_of,
    rejects_missing,
    tests_for_missing,
)
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import conjuncts, group_keys, own_nodes
from addm_pipeline.sql.trails import Source, Trail
from addm_pipeline.words.asking import says, wants_every, wants_unmatched

KIND = Kind(
    "outer_join_undone",
    dimension="structural.relations",
    nature="error",
    finds="A `WHERE` on the optional side of a `LEFT` or `RIGHT JOIN`, or an inner join that goes on from it. It is an "
    "error where the question, a `coalesce`, an `IS NULL` or a total for each kept row asks for the unmatched rows, "
    "and otherwise a disclosure.",
    offers="The filter inside the join's `ON`, and the later joins as outer joins.",
    spares="A filter that picks values of a table that is looked up, `IS NULL` and `IS NOT NULL`, and a grand total.",
    needs=("join",),
)

Filter = tuple[exp.Expr, exp.Expr]  # a conjunct of a WHERE, and the test that belongs in the join


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        for source in query.sources(select):
            join = outer_join_of(query, source)
            if join and join.args.get("on") and (suspicion := _undone(query, join, source)):
                yield suspicion


def _undone(query: Query, join: exp.Join, source: Source) -> Suspicion | None:
    sides = [(own, other) for match, own, other in matches_of(query, source) if match.join is join]
    onward = dependants(query, source) if join.side == "LEFT" else []
    inner_joins = [later for later in onward if not outer_join_of(query, later)]
    filters = [*_filters(query, join, source), *_filters_above(query, source)]
    if not sides or not (filters or inner_joins):
        return None
    if any(
        rejects_missing(query, test, later) for later in onward for test in filters_on(query, source.select, [later])
    ):
        return None  # it picks rows by a table further on, which no ON of this join can see
    own, kept = sides[0]
    is_asked = _is_asked_for(query, source, kept, filters)
    is_totalled = not is_lookup(own, kept) and _totals_each_kept_row(query, source)
    if not is_asked and not is_totalled:
        is_choice = bool(filters) and (is_lookup(own, kept) or bool(query.aggregates))
        if is_choice or not _shows(query, kept):
            return None

    draft = Draft(query)
    for written, _ in filters:
        drop_condition(draft, written)
    keep_unmatched(draft, join, source, [test for _, test in filters])
    culprit = filters[0][0] if filters else inner_joins[0].node
    cause = query.quote(culprit) if filters else f"The inner join to {culprit.name or culprit.alias}"
    table, other = kept.column.table.name, own.column.table.name
    is_error = is_asked or (is_totalled and (not query.question or says(query.question, "joins.each")))
    return Suspicion(
        kind=KIND,
        target=own.column.table.target,
        problem=f"{cause} drops the rows of {table} without a match in {other}, which the {join.side} JOIN kept.",
        rewrites=[Rewrite("keep_unmatched", f"Keeping every row of {table}", draft, is_repair=True)],
        assumption=f"Only rows of {table} with a match in {other} are wanted.",
        question=f"Should rows of {table} without a match in {other} stay?",
        fix=f"Put conditions on {other} in the ON of its join, and make the joins that go on from it LEFT JOINs.",
        at=culprit,
        only_disclose=not is_error,
    )


def _filters(query: Query, join: exp.Join, source: Source) -> Iterator[Filter]:
    later = set(query.sources(source.select)[(join.index or 0) + 2 :])
    for written in filters_on(query, source.select, [source]):
        if sources_in(query, written) & later:
            continue
        if rejects_missing(query, written, source):
            yield written, written
        elif isinstance(written, exp.Or) and _totals_each_kept_row(query, source):
            # `o.paid OR o.id IS NULL` keeps those that have no order at all, but not those whose orders are unpaid.
            tests = [test for test in written.flatten() if not tests_for_missing(query, test, source)]
            is_lookup_filter = any(is_lookup(own, other) for _, own, other in matches_of(query, source)[:1])
            if len(tests) == 1 and rejects_missing(query, tests[0], source) and not is_lookup_filter:
                yield written, tests[0]


def _filters_above(query: Query, source: Source) -> Iterator[Filter]:
    """Those of a query that reads the join through a subquery, in the join's own terms."""
    if source.select.args.get("group") or source.select.find(exp.Window):
        return
    for select in query.selects:
        for written in conjuncts(select.args.get("where")) if select is not source.select else []:
            columns = [node for node in own_nodes(written) if isinstance(node, exp.Column)]
            trails = [trail for trail in map(query.bare, columns) if trail and source in trail.route[1:]]
            if not trails or len(trails) < len(columns) or written.find(exp.Select):
                continue
            holder = trails[0].route[0]
            readers = [
                found for other in query.selects for found in query.sources(other) if found.query is holder.query
            ]
            if len(readers) == 1 and rejects_missing(query, written, holder):
                yield written, _in_own_terms(query, written, source, trails)


def _in_own_terms(query: Query, written: exp.Expr, source: Source, trails: list[Trail]) -> exp.Expr:
    inner = {}
    for trail in trails:
        steps = [step for step in trail.steps if isinstance(step, exp.Column)]
        inner[steps[-1]] = next(step for step in steps if query.source_of(step) is source)
    return written.transform(lambda node: inner[node].copy() if isinstance(node, exp.Column) else node)


def _is_asked_for(query: Query, source: Source, kept: Trail, filters: list[Filter]) -> bool:
    if any(tests_for_missing(query, test, source) for test in filters_on(query, source.select, [source])):
        return True
    if wants_unmatched(query.question) or default_for_missing(query, source):
        return True
    is_listing = not filters or _totals_each_kept_row(query, source)
    return is_listing and wants_every(query.question, kept.column.table.source.table)


def _totals_each_kept_row(query: Query, source: Source) -> bool:
    """It groups by columns of the other sources alone."""
    for aggregate in query.aggregates:
        is_above = any(source in route for route in query.routes(aggregate.select))
        trails = [trail for key in group_keys(aggregate.select) for trail in query.trails(key)]
        optional = {source, *dependants(query, source)}
        if is_above and trails and not any(optional.intersection(trail.route) for trail in trails):
            return True
    return False


def _shows(query: Query, kept: Trail) -> bool:
    return any(use.clause == "output" and use.trail.scan is kept.scan for use in query.uses)
