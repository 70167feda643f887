"""Small questions about sqlglot trees, and building them from SQL text."""

from collections.abc import Iterator
from functools import lru_cache

import sqlglot
from sqlglot import exp

NOTATION = "duckdb"  # the dialect of our own templates; their trees are rendered in the dialect of the query
COMPARISONS = (exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between)
# Aggregates that sqlglot does not know by name.
OTHER_AGGREGATES = frozenset({"product", "geomean", "mad", "entropy", "histogram", "sem", "wavg", "weighted_avg"})


@lru_cache(maxsize=1024)
def _parsed(template: str) -> exp.Expr:
    return sqlglot.parse_one(template, read=NOTATION)


def build(template: str, **parts: exp.Expr) -> exp.Expr:
    """SQL text as a tree, with a copy of `parts[name]` in place of each `$name`."""
    tree = _parsed(template).copy()
    if isinstance(tree, exp.Placeholder) and tree.name in parts:
        return parts[tree.name].copy()
    for hole in list(tree.find_all(exp.Placeholder)):
        if hole.name in parts:
            put(hole, parts[hole.name].copy())
    return tree


def put(old: exp.Expr, new: exp.Expr) -> None:
    """Replace a node, in brackets where an operator could otherwise bind wrongly."""
    operators = (exp.Binary, exp.Unary, exp.Predicate)
    is_loose = isinstance(new, operators) and not isinstance(new, exp.Paren)
    is_plain = isinstance(old.parent, exp.Paren) or (
        isinstance(old.parent, exp.Connector) and not isinstance(new, exp.Connector)
    )
    old.replace(exp.Paren(this=new) if is_loose and isinstance(old.parent, operators) and not is_plain else new)


def fold(name: str) -> str:
    """A name as DuckDB compares it: only ASCII letters lose their case."""
    return name.encode().lower().decode()


def function_name(node: exp.Expr) -> str:
    if isinstance(node, exp.Anonymous):
        return node.name.lower()
    return node.sql_name().lower() if isinstance(node, exp.Func) else ""


def number(node: exp.Expr | None) -> float | None:
    """The value of a numeric constant."""
    while isinstance(node, exp.Paren | exp.Cast):
        node = node.this
    return float(node.to_py()) if node is not None and node.is_number else None


def conjuncts(condition: exp.Expr | None) -> list[exp.Expr]:
    if isinstance(condition, exp.Where | exp.Paren):
        return conjuncts(condition.this)
    if isinstance(condition, exp.And):
        return conjuncts(condition.this) + conjuncts(condition.expression)
    return [] if condition is None else [condition]


def row_conditions(select: exp.Select) -> list[exp.Expr]:
    """The conjuncts of WHERE and of every ON."""
    clauses = [*(join.args.get("on") for join in select.args.get("joins") or []), select.args.get("where")]
    return [condition for clause in clauses for condition in conjuncts(clause)]


def other_operand(operation: exp.Expr, operand: exp.Expr) -> exp.Expr:
    other: exp.Expr = operation.expression if operation.this is operand else operation.this
    return other


def own_nodes(expression: exp.Expr) -> Iterator[exp.Expr]:
    """The nodes of an expression, without entering its subqueries."""
    return expression.walk(prune=lambda node: isinstance(node, exp.Query))


def with_modifiers(call: exp.Expr) -> exp.Expr:
    """An aggregate together with its FILTER and OVER."""
    while isinstance(call.parent, exp.Filter | exp.Window | exp.IgnoreNulls) and call.arg_key == "this":
        call = call.parent
    return call


def collapses_rows(node: exp.Expr) -> bool:
    is_aggregate = isinstance(node, exp.AggFunc) or (isinstance(node, exp.Anonymous) and node.name in OTHER_AGGREGATES)
    return is_aggregate and not isinstance(with_modifiers(node), exp.Window)


def has_aggregate(expression: exp.Expr) -> bool:
    return any(map(collapses_rows, own_nodes(expression)))


def is_grouped(select: exp.Select) -> bool:
    return bool(select.args.get("group") or select.args.get("having")) or any(map(has_aggregate, select.expressions))


def unaliased(expression: exp.Expr) -> exp.Expr:
    """What an ORDER BY key stands for, when it names a column of its own SELECT."""
    select = expression.parent_select
    if select and isinstance(expression, exp.Column) and not expression.table:
        for output in select.expressions:
            if output.alias == expression.name:
                named: exp.Expr = output.unalias()
                return named
    return expression


def group_keys(select: exp.Select) -> list[exp.Expr]:
    """What every group has one value of: the keys of ROLLUP and its like are not among them."""
    keys = group.expressions if (group := select.args.get("group")) else []
    return [key for key in keys if not isinstance(key, exp.Rollup | exp.Cube | exp.GroupingSets)]


def branches(query: exp.Expr | None) -> list[exp.Select]:
    """The SELECTs that a query's rows come from."""
    if isinstance(query, exp.Subquery | exp.Lateral):
        return branches(query.this)
    if isinstance(query, exp.Union):
        return branches(query.this) + branches(query.expression)
    if isinstance(query, exp.SetOperation):
        return branches(query.this)
    return [query] if isinstance(query, exp.Select) else []


def relations(select: exp.Select) -> list[exp.Expr]:
    """What a SELECT reads from, in order."""
    clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
    return [clause.this for clause in clauses if clause]


def cte_named_by(table: exp.Table) -> exp.CTE | None:
    """Unlike a scope, this serves a tree whose names are not normalised, and one that is being edited."""
    if table.db:
        return None
    node: exp.Expr = table
    inside = None
    while node.parent:
        if isinstance(node, exp.CTE):
            inside = node
        node = node.parent
        if not isinstance(clause := node.args.get("with_"), exp.With):
            continue
        visible: list[exp.CTE] = clause.expressions
        if inside and inside.parent is clause and not clause.recursive:
            visible = visible[: inside.index]
        for cte in reversed(visible):
            if cte.alias.lower() == table.name.lower():
                return cte
    return None


def wrap_table(table: exp.Expr, layer: str) -> None:
    """Put a subquery in a table's place. `layer` is a SELECT from `$rows`, which stands for the table."""
    select = build(layer)
    alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
    subquery = exp.Subquery(this=select, alias=alias, pivots=table.args.get("pivots"))
    table.set("alias", None)
    table.set("pivots", None)
    if isinstance(table.parent, exp.Summarize):
        subquery.set("alias", None)
    table.replace(subquery)
    next(hole for hole in select.find_all(exp.Placeholder) if hole.name == "rows").replace(table)
