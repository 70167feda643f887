"""SQL text to a tree in one plain form, in which every column names its table, and back to text."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import OptimizeError
from sqlglot.optimizer.qualify import qualify

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.sql import identifier
from addm_pipeline.sql.shorthand import spell_out
from addm_pipeline.sql.syntax import DIALECT, branches, cte_named_by, fold, has_aggregate, own_nodes

MAX_NODES = 50_000
PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
KEYWORDS = {*sqlglot.Dialect.get_or_raise(DIALECT).tokenizer_class.KEYWORDS, "AT", "BY", "FREEZE", "VERBOSE"}
NAMED = (exp.Column, exp.Alias, exp.Table, exp.TableAlias)
WRITTEN = "written"  # marks the nodes that the query itself has


def parse_as_written(sql: str) -> exp.Expr:
    statements = sqlglot.parse(sql, read=DIALECT)
    tree = next(statement for statement in statements if statement and not isinstance(statement, exp.Semicolon))
    while isinstance(tree, exp.Subquery) and not any(value for key, value in tree.args.items() if key != "this"):
        tree = tree.this.pop()
    return tree


def parse(sql: str, catalog: Catalog) -> exp.Expr:
    """A query whose columns cannot be resolved is given as written, so that at least its tables are known."""
    tree = parse_as_written(sql)
    if not isinstance(tree, exp.Query):
        return tree
    spell_out(tree, catalog)
    for node in tree.find_all(exp.Coalesce, exp.Alias):
        node.meta[WRITTEN] = node.alias
    try:
        tree = _qualified(tree, catalog)
    except OptimizeError:
        return parse_as_written(sql)
    _simplify_using(tree)
    _spell_out_group_by_all(tree)
    return tree


def written_name(expression: exp.Expr) -> str:
    """The alias that the query gives an output, in its own case."""
    return str(expression.parent.meta.get(WRITTEN, "")) if isinstance(expression.parent, exp.Alias) else ""


def render(tree: exp.Expr, names: Sequence[str] = ()) -> str:
    """The tree's SQL, its last columns named `names`, without the noise that parsing added. Changes the tree."""
    _rename_outputs(tree, names)
    for name in tree.find_all(exp.Identifier):
        if not PLAIN_NAME.fullmatch(name.name) or (name.name.upper() in KEYWORDS and isinstance(name.parent, NAMED)):
            name.set("quoted", True)
    for node in list(tree.find_all(exp.Table, exp.Alias)):
        if isinstance(node, exp.Alias):
            if isinstance(node.this, exp.Column) and node.this.name == node.alias and node.arg_key == "expressions":
                node.replace(node.this)
            continue
        if node.alias == node.name and not node.alias_column_names:
            node.set("alias", None)
        if isinstance(node, exp.Table) and node.db == "main" and not node.catalog:
            schema = node.args["db"].pop()
            if cte_named_by(node):
                node.set("db", schema)
    return tree.sql(DIALECT, copy=False, comments=False)


def _rename_outputs(tree: exp.Expr, names: Sequence[str]) -> None:
    selects = branches(tree)
    if not names or not selects or selects[0].is_star or len(selects[0].expressions) < len(names):
        return
    outputs = selects[0].expressions
    positions = {output.alias: position for position, output in enumerate(outputs, 1)}
    clauses = [clause for key in ("order", "distinct") if isinstance(clause := tree.args.get(key), exp.Expr)]
    references = [node for clause in clauses for node in own_nodes(clause) if isinstance(node, exp.Column)]
    kept = set()
    for reference in references:
        if not reference.table and reference.name in positions:
            if isinstance(reference.parent, exp.Ordered) and reference.parent.parent is tree.args.get("order"):
                reference.replace(exp.Literal.number(positions[reference.name]))
            else:
                kept.add(reference.name)
    for output, name in zip(outputs[-len(names) :], names, strict=True):
        if output.unalias().sql(DIALECT) == name.upper() and name.isidentifier():
            output.replace(output.unalias())  # DuckDB takes `current_date AS current_date` for a loop
        elif isinstance(output, exp.Alias) and (output.alias not in kept or output.alias == name.lower()):
            output.set("alias", exp.to_identifier(name))


def _qualified(tree: exp.Expr, catalog: Catalog) -> exp.Expr:
    schema: dict[str, dict[str, dict[str, str]]] = {}
    for table in tree.find_all(exp.Table):
        if names := catalog.column_names(table.db, table.name):
            columns = dict.fromkeys(map(identifier, names), "UNKNOWN")
            schema.setdefault(identifier(fold(table.db or "main")), {})[identifier(fold(table.name))] = columns
    options: dict[str, Any] = {"validate_qualify_columns": False, "quote_identifiers": False, "max_nodes": MAX_NODES}
    while True:
        tree = qualify(tree, dialect=DIALECT, db="main", schema=dict(schema), **options)
        if not _number_repeated_names(tree):
            return tree


def _number_repeated_names(tree: exp.Expr) -> bool:
    """DuckDB calls a subquery's second `id` `id_1`. Until it is, a `*` over that subquery cannot be expanded."""
    renamed = False
    for holder in tree.find_all(exp.CTE, exp.Subquery):
        taken: set[str] = set()
        for output in (output for select in branches(holder.this)[:1] for output in select.expressions):
            if isinstance(output, exp.Alias) and output.alias in taken and holder.alias:
                names = (f"{output.alias}_{number}" for number in count(1))
                output.set("alias", exp.to_identifier(next(name for name in names if name not in taken)))
                renamed = True
            taken.add(output.alias)
    return renamed


def _simplify_using(tree: exp.Expr) -> None:
    """A USING column becomes a COALESCE of its sides, which is the first side unless that can be missing."""
    for merged in list(tree.find_all(exp.Coalesce)):
        joins = (select := merged.parent_select) and select.args.get("joins")
        if joins and WRITTEN not in merged.meta and not any(join.side in ("RIGHT", "FULL") for join in joins):
            merged.replace(merged.this)


def _spell_out_group_by_all(tree: exp.Expr) -> None:
    for group in list(tree.find_all(exp.Group)):
        if group.args.get("all") and isinstance(group.parent, exp.Select) and not group.parent.is_star:
            outputs = [output.unalias() for output in group.parent.expressions]
            if any(output.find(exp.Columns) for output in outputs):
                continue
            keys = [key.copy() for key in outputs if key.find(exp.Column) and not has_aggregate(key)]
            group.parent.set("group", exp.Group(expressions=keys) if keys else None)
