"""SELECTs that keep only their first rows."""

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import group_keys, number, unaliased


def limit_of(select: exp.Expr) -> int | None:
    """The constant number of rows that a SELECT keeps from its start."""
    clause = select.args.get("limit")
    if not clause or select.args.get("offset"):
        return None
    options = clause.args.get("limit_options")
    if options and (options.args.get("percent") or options.args.get("with_ties")):
        return None
    count = number(clause.args.get("count") or clause.expression)
    return int(count) if count else None


def sort_keys(owner: exp.Expr) -> list[exp.Expr]:
    """The keys of an ORDER BY, each as the expression that it stands for."""
    order = owner.args.get("order")
    return [unaliased(ordered.this) for ordered in order.expressions] if order else []


def key_counted_once(query: Query, select: exp.Select) -> Column | None:
    """The primary key that a SELECT groups by, if that leaves one row in each group and it ranks by count."""
    keys, grouping = sort_keys(select), group_keys(select)
    if not keys or not isinstance(keys[0], exp.Count):
        return None
    if any(join.side for join in select.args.get("joins") or []):
        return None  # a count may then be 0
    for trail in filter(None, map(query.bare, grouping)):
        column = trail.column
        is_primary = column.role == "key" and [column.name] in column.table.keys.keys[:1]
        if is_primary and not Grain(query, select).undetermined([], [trail.steps[-1]]):
            counted = query.trails(keys[0])
            return (
                None if any(other.column.profile.null_count or other.passes(exp.Case) for other in counted) else column
            )
    return None


def break_ties(tree: exp.Expr) -> bool:
    """Make each top-N pick the same rows every time. False if the tree has none.

    Before: SELECT name, count(*) AS n FROM visits GROUP BY name ORDER BY n DESC LIMIT 1
    After:  SELECT name, count(*) AS n FROM visits GROUP BY name ORDER BY n DESC, 1, 2 LIMIT 1
    """
    top_ns = [select for select in tree.find_all(exp.Select) if select.args.get("order") and select.args.get("limit")]
    for select in top_ns:
        for place in range(1, len(select.expressions) + 1):
            select.args["order"].append("expressions", exp.Ordered(this=exp.Literal.number(place)))
    return bool(top_ns)
