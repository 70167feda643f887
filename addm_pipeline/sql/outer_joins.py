"""Which of a SELECT's sources may be missing from a row, and rewriting a join so that one may be."""

from collections.abc import Iterable

from sqlglot import exp

from addm_pipeline.catalog.key_graph import referred_to
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import keys
from addm_pipeline.sql.matches import Match, join_matches, joined_by, sources_in
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import conjuncts, own_nodes
from addm_pipeline.sql.trails import Source, Trail

# What can give a value, or be true, for a row that found no match.
NULL_AWARE = (exp.Is, exp.Coalesce, exp.Case, exp.If, exp.NullSafeEQ, exp.NullSafeNEQ, exp.Exists, exp.Concat)


def outer_join_of(query: Query, source: Source) -> exp.Join | None:
    """The LEFT or RIGHT JOIN that keeps rows which have no match in this source."""
    join = joined_by(source)
    if join and join.side == "LEFT" and join.kind not in ("SEMI", "ANTI"):
        return join
    for later in query.sources(source.select)[query.sources(source.select).index(source) + 1 :]:
        if (join := joined_by(later)) and join.side == "RIGHT":
            return join
    return None


def matches_of(query: Query, source: Source) -> list[tuple[Match, Trail, Trail]]:
    """Each match of a source with another of its SELECT, with the source's side and then the other's."""
    return [
        (match, own, other)
        for match in join_matches(query)
        for own, other in match.sides
        if own.route[0] is source and other.route[0].select is source.select
    ]


def is_lookup(own: Trail, other: Trail) -> bool:
    """The first side is what the second refers to, as opposed to its details."""
    if len(referred_to(own.column)) != len(referred_to(other.column)):
        return len(referred_to(own.column)) < len(referred_to(other.column))
    return [own.column.name] in own.column.table.keys.keys


def rejects_missing(query: Query, condition: exp.Expr, source: Source) -> bool:
    """The condition cannot hold for a row in which the source is missing."""
    condition = condition.unnest()
    if isinstance(condition, exp.Or):
        return all(rejects_missing(query, side, source) for side in condition.flatten())
    if isinstance(condition, exp.And):
        return any(rejects_missing(query, side, source) for side in condition.flatten())
    nodes = list(own_nodes(condition))
    is_read = any(isinstance(node, exp.Column) and query.source_of(node) is source for node in nodes)
    return is_read and not any(isinstance(node, NULL_AWARE) for node in nodes)


def tested_for_null(condition: exp.Expr) -> exp.Expr | None:
    """The x of `x IS NULL`."""
    condition = condition.unnest()
    if isinstance(condition, exp.Is) and isinstance(condition.expression, exp.Null):
        return None if condition.args.get("negate") else condition.this
    return None


def tests_for_missing(query: Query, condition: exp.Expr, source: Source) -> bool:
    """It is `x IS NULL`, of a column that is NULL only where the source is missing."""
    value = tested_for_null(condition)
    return value is not None and is_null_only_if_missing(query, value, source)


def is_null_only_if_missing(query: Query, value: exp.Expr, source: Source) -> bool:
    if not isinstance(value, exp.Column) or query.source_of(value) is not source:
        return False
    if any(own.steps[-1] == value for _, own, _ in matches_of(query, source)):
        return True
    if any(isinstance(definition, exp.Count) for definition in source.definitions(value.name)):
        return True
    trails = query.trails(value)
    is_plain = all(not trail.passes(exp.Case, exp.If, exp.Filter, exp.Nullif, exp.Window, exp.Div) for trail in trails)
    is_inner = not any(outer_join_of(query, inner) for trail in trails for inner in trail.route[1:])
    return bool(trails) and is_plain and is_inner and not any(trail.column.profile.null_count for trail in trails)


def default_for_missing(query: Query, source: Source) -> exp.Expr | None:
    """A `coalesce` that has nothing to do unless the source is missing from a row."""
    for node in query.live_nodes:
        if not isinstance(node, exp.Coalesce) or not node.expressions or node.expressions[-1].find(exp.Column):
            continue
        value = node.this
        while isinstance(value, exp.Sum | exp.Min | exp.Max | exp.Avg | exp.Round | exp.Cast | exp.Paren):
            if isinstance(value, exp.AggFunc) and not (value.parent_select and value.parent_select.args.get("group")):
                break  # a grand total of no rows is NULL in any case
            value = value.this
        if isinstance(value, exp.Binary | exp.Column):
            columns = [column for column in own_nodes(value) if isinstance(column, exp.Column)]
            if columns and all(_stands_for_missing(query, column, source) for column in columns):
                return node
    return None


def counts_rows(aggregate: Aggregate) -> bool:
    """count(*), count(1) or sum(1)."""
    if aggregate.is_distinct or aggregate.row:
        return False
    if aggregate.function == "sum":
        return aggregate.argument == exp.Literal.number(1)
    return aggregate.function == "count" and (not aggregate.argument or isinstance(aggregate.argument, exp.Literal))


def keep_unmatched(draft: Draft, join: exp.Join, source: Source, filters: Iterable[exp.Expr]) -> None:
    """Let the source be missing: its filters go into the join, and a count of rows then counts its matches.

    Before: SELECT c.id, count(*) FROM customers c JOIN orders o ON o.customer = c.id WHERE o.paid GROUP BY 1
    After:  SELECT c.id, count(o.customer) FROM customers c
            LEFT JOIN orders o ON o.customer = c.id AND o.paid GROUP BY 1
    """
    query, twin = draft.query, draft[join]
    make_outer(twin, "LEFT" if join.this is source.node else "RIGHT")
    for condition in filters:
        twin.set("on", exp.and_(twin.args.get("on"), condition.copy()))
    finest = source
    for later in dependants(query, source) if join.this is source.node else []:
        make_outer(draft[later.node.parent or later.node], "LEFT")
        if not any(is_lookup(own, other) for _, own, other in matches_of(query, later)[:1]):
            finest = later
    details = [own for _, own, other in matches_of(query, finest) if not is_lookup(own, other)]
    for aggregate in query.aggregates if details and [] not in keys(finest) else []:
        if aggregate.select is source.select and counts_rows(aggregate):
            draft.replace(aggregate.call, "count($key)", key=details[0].steps[-1])


def make_outer(join: exp.Expr, side: str) -> None:
    join.set("kind", None)
    join.set("side", side)


def dependants(query: Query, source: Source) -> list[Source]:
    """The later sources that are joined to this one, at any remove."""
    reached = [source]
    for later in query.sources(source.select)[query.sources(source.select).index(source) + 1 :]:
        join = joined_by(later)
        if not join or join.side not in ("", "LEFT") or join.kind in ("SEMI", "ANTI"):
            continue
        conditions = conjuncts(join.args.get("on"))
        if any(rejects_missing(query, test, found) for test in conditions for found in reached):
            reached.append(later)
    return reached[1:]


def drop_condition(draft: Draft, condition: exp.Expr) -> None:
    """Take a conjunct out of a WHERE."""
    twin = draft[condition]
    while isinstance(twin.parent, exp.Paren):
        twin = twin.parent
    holder = twin.parent
    if isinstance(holder, exp.And):
        holder.replace(holder.expression if holder.this is twin else holder.this)
    elif holder:
        holder.pop()


def filters_on(query: Query, select: exp.Select, sources: Iterable[Source]) -> list[exp.Expr]:
    """The conjuncts of WHERE that name any of these sources."""
    wanted = set(sources)
    return [test for test in conjuncts(select.args.get("where")) if sources_in(query, test) & wanted]


def _stands_for_missing(query: Query, column: exp.Column, source: Source) -> bool:
    """The column is the source's, perhaps under the name that a subquery around it gives."""
    references = [node for node in query.nodes(column) if isinstance(node, exp.Column)]
    own = [node for node in references if query.source_of(node) is source]
    trails = query.trails(column)
    is_passed_on = column in own or all(trail.is_bare for trail in trails)
    return len(own) == 1 and is_passed_on and is_null_only_if_missing(query, own[0], source)
