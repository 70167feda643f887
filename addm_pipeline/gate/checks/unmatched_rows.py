"""An inner join leaves out rows that have no match, such as the groups that should show zero.

Before: SELECT c.name, coalesce(sum(o.total), 0) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY 1
After:  SELECT c.name, coalesce(sum(o.total), 0) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY 1
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import Match, join_matches, sources_in
from addm_pipeline.sql.outer_joins import (
    default_for_missing,
    dependants,
    drop_condition,
    filters_on,
    is_lookup,
    keep_unmatched,
    outer_join_of,
    rejects_missing,
    tests_for_missing,
)
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import conjuncts, group_keys, number, unaliased
from addm_pipeline.sql.trails import Source, Trail
from addm_pipeline.words.asking import wants_every, wants_unmatched

KIND = Kind(
    "unmatched_rows",
    dimension="structural.relations",
    nature="error",
    finds='An inner join where the question ("including those with none"), a `coalesce`, an `IS NULL` or '
    "`HAVING count(*) = 0` asks for the rows without a match. A total that loses rows whose foreign key is NULL, and "
    'a question about "every" or "all" of a table that loses some, get a disclosure.',
    offers="The result of an outer join, with a count of zero where there is no match.",
    spares="An inner join that nothing contradicts, and one that picks rows by the table that it looks up.",
    needs=("join",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for match in join_matches(query):
        join = match.join or _only_comma(match.select)
        if not join or join.side or join.kind not in ("", "INNER"):
            continue
        for optional, kept in match.sides:
            if _can_be_outer(query, join, optional, kept) and (found := _suspicion(query, match, join, optional, kept)):
                yield found


def _only_comma(select: exp.Select) -> exp.Join | None:
    """The join of `FROM a, b`, whose condition is in the WHERE."""
    joins: list[exp.Join] = select.args.get("joins") or []
    return joins[0] if len(joins) == 1 and not joins[0].args.get("on") else None


def _can_be_outer(query: Query, join: exp.Join, optional: Trail, kept: Trail) -> bool:
    source = optional.route[0]
    if any(side.route[0].select is not join.parent or outer_join_of(query, side.route[0]) for side in (optional, kept)):
        return False
    if is_lookup(optional, kept) and not kept.column.profile.null_count:
        return False  # every row has a match, or else is an orphan
    return join.this is source.node or (join.this is kept.route[0].node and join.index == 0)


def _suspicion(query: Query, match: Match, join: exp.Join, optional: Trail, kept: Trail) -> Suspicion | None:
    source, table, other = optional.route[0], kept.column.table.name, optional.column.table.name
    onward = dependants(query, source) if join.this is source.node else []
    tests = filters_on(query, match.select, [source, *onward])
    filters = [test for test in tests if any(rejects_missing(query, test, found) for found in (source, *onward))]
    if any(sources_in(query, test) - {source, kept.route[0]} for test in filters):
        return None
    sign = _sign_in_sql(query, source)
    if is_lookup(optional, kept):
        if len([*filters, *conjuncts(join.args.get("on"))]) > 1 or (_is_narrowed(source) and not sign):
            return None
        is_asked = wants_unmatched(query.question)
        is_shown = kept.route[0] in sources_in(query, match.select.expressions[0])
        is_total = _totals(query, kept) and table != other and not query.tree.args.get("limit")
        is_worth_a_word = is_total or (is_shown and wants_every(query.question, table))
    else:
        is_about_kept = _is_about(query, match.select, kept.route[0], source)
        if match.select.args.get("group") and not is_about_kept:
            return None
        is_asked = is_about_kept and wants_unmatched(query.question)
        is_worth_a_word = is_about_kept and bool(query.aggregates) and wants_every(query.question, table)
    if not (sign or is_asked or is_worth_a_word):
        return None

    draft = Draft(query)
    for test in filters:
        drop_condition(draft, test)
    keep_unmatched(draft, join, source, filters)
    though = f", though {query.quote(sign)} is there for them" if sign else ""
    return Suspicion(
        kind=KIND,
        target=kept.column.target,
        problem=f"The inner join leaves out the rows of {table} that have no match in {other}{though}.",
        rewrites=[Rewrite("keep_unmatched", f"Keeping every row of {table}", draft, is_repair=True)],
        assumption=f"Rows of {table} without a match in {other} are left out.",
        question=f"Should rows of {table} without a match in {other} be there too?",
        fix=f"Use a LEFT JOIN from {table} to {other}.",
        at=match.condition,
        only_disclose=not (sign or is_asked),
    )


def _is_narrowed(source: Source) -> bool:
    """A subquery that has only some of its table's rows, so that joining it is a filter."""
    return bool(source.query and source.query.find(exp.Where, exp.Having, exp.Limit, exp.Qualify))


def _sign_in_sql(query: Query, source: Source) -> exp.Expr | None:
    """An expression that serves only for rows in which the source is missing."""
    for test in source.select.find_all(exp.Is):
        if not isinstance(test.parent, exp.Not) and tests_for_missing(query, test, source):
            return test
    having: exp.Expr | None = source.select.args.get("having")
    for limit in having.find_all(exp.EQ, exp.LT) if having else []:
        count = unaliased(limit.this)
        is_zero = number(limit.expression) == (1 if isinstance(limit, exp.LT) else 0)
        if is_zero and isinstance(count, exp.Count) and _counts_matches(query, count, source):
            return limit
    return default_for_missing(query, source)


def _counts_matches(query: Query, count: exp.Count, source: Source) -> bool:
    grouped = {found for key in group_keys(source.select) for found in sources_in(query, key)}
    is_plain = isinstance(count.this, exp.Star) or query.bare(count.this) is not None
    return is_plain and source not in grouped and sources_in(query, count) <= {source}


def _is_about(query: Query, select: exp.Select, kept: Source, optional: Source) -> bool:
    """The result's rows stand for the kept side: it is grouped by that, or else listed first."""
    grouped = {source for key in group_keys(select) for source in sources_in(query, key)}
    if grouped:
        return kept in grouped and optional not in grouped
    return kept in sources_in(query, select.expressions[0])


def _totals(query: Query, kept: Trail) -> bool:
    """A sum or count of the kept side's rows."""
    totals = [total for total in query.aggregates if total.family in ("sum", "count") and not total.window]
    return any(
        all(trail.scan is kept.scan for trail in total.trails)
        for total in totals
        if kept.scan in query.scans_under([total], kept.column.table)
    )
