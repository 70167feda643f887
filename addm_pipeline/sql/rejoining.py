"""Rewriting a join so that it follows the known foreign keys, through the tables between if need be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.catalog.key_graph import Hop, Walk, shortest_walks
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import Match
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, fold, group_keys
from addm_pipeline.sql.trails import Route


@dataclass(frozen=True)
class Way:
    """A walk between two of a query's tables."""

    start: Route
    walk: Walk
    end: Route


def shortest_ways(query: Query, starts: Iterable[Route], ends: Sequence[Route]) -> list[Way]:
    ways = []
    for start in starts:
        for end in ends:
            first, last = start[-1].table, end[-1].table
            if first and last:
                ways += [Way(start, walk, end) for walk in shortest_walks(query.catalog, first.name, last.name)]
    fewest = min((len(way.walk) for way in ways), default=0)
    return [way for way in ways if len(way.walk) == fewest]


def join_along(draft: Draft, select: exp.Select, way: Way, join: exp.Join | None) -> exp.Expr:
    """Add the tables between, ahead of `join` or else last, and give the condition that reaches the way's end.

    Before: FROM regions r JOIN orders o ON ...
    After:  FROM regions r JOIN customers via_customers ON r.id = via_customers.region_id JOIN orders o ON ...
    """
    twin = draft.select(select)
    keys = [draft.carry_column(way.start, name) for name in way.walk[0].from_columns]
    is_in_order = bool(join and join.this is way.end[0].node)
    added, conditions = [], []
    for hop, following in pairwise(way.walk):
        table = _table(draft, hop)
        reaches = _equal(keys, [exp.column(fold(name), table.alias) for name in hop.to_columns])
        if join and is_in_order:
            added.append(exp.Join(this=table, on=reaches, side="LEFT" if join.side == "LEFT" else None))
        else:
            added.append(exp.Join(this=table, kind="CROSS"))
            conditions.append(reaches)
        keys = [exp.column(fold(name), table.alias) for name in following.from_columns]
    conditions.append(_equal(keys, [draft.carry_column(way.end, name) for name in way.walk[-1].to_columns]))

    joins = list(twin.args.get("joins") or [])
    insert_at = (draft[join].index or 0) if join else len(joins)
    for earlier in joins if join else []:
        if not earlier.args.get("on") and not earlier.kind and not earlier.method:
            earlier.set("kind", "CROSS")  # a comma would hide the tables before it from the joins after it
    twin.set("joins", [*joins[:insert_at], *added, *joins[insert_at:]])
    return exp.and_(*conditions)


def look_up_along(draft: Draft, match: Match, way: Way) -> None:
    """Make a subquery give the keys that the outer table holds. The way leads outwards, by single columns.

    Before: r.id IN (SELECT o.id FROM orders o)
    After:  r.id IN (SELECT via.region_id FROM customers via WHERE via.id IN (SELECT o.customer_id FROM orders o))
    """
    assert match.subquery
    inner = draft.select(match.subquery)
    written, key = inner.expressions[0].unalias(), draft.carry_column(way.start, way.walk[0].from_columns[0])
    for grouping in group_keys(inner):
        if grouping == written:
            grouping.replace(key.copy())
    written.replace(key)

    holder = inner.parent
    assert holder
    place, keys = inner.arg_key, inner
    for hop, following in pairwise(way.walk):
        table = _table(draft, hop)
        found = exp.In(this=exp.column(fold(hop.to_columns[0]), table.alias), query=exp.Subquery(this=keys))
        keys = exp.select(exp.column(fold(following.from_columns[0]), table.alias)).from_(table)
        keys.set("where", exp.Where(this=found))
    holder.set(str(place), keys)

    if isinstance(match.condition, exp.SetOperation):
        return
    condition = draft[match.condition]
    subquery = condition.args.get("query") or condition.expression
    outer_key = draft.carry_column(way.end, way.walk[-1].to_columns[0])
    condition.replace(exp.In(this=outer_key, query=subquery))


def _table(draft: Draft, hop: Hop) -> exp.Table:
    table = draft.query.catalog.named(hop.to_table)
    assert table
    taken = {alias.name for alias in draft.tree.find_all(exp.TableAlias)}
    alias = f"via_{fold(table.source.table)}"
    while alias in taken:
        alias += "_"
    return exp.table_(table.source.table, table.source.schema_name, alias=alias)


def _equal(lefts: Sequence[exp.Expr], rights: Sequence[exp.Expr]) -> exp.Expr:
    pairs = zip(lefts, rights, strict=True)
    return exp.and_(*(build("$left = $right", left=left, right=right) for left, right in pairs))
