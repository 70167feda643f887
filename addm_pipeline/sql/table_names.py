"""Replacing the names of tables in SQL text. The rest stays as it is, on the same lines."""

import re
from collections.abc import Callable

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.sql.syntax import cte_named_by


def without_databases(sql: str, catalog: Catalog, dialect: str) -> str:
    """Gives a copied table the name that it has here.

    Before: SELECT * FROM shop.main.orders
    After:  SELECT * FROM main.orders
    """

    def own_name(node: exp.Table) -> str | None:
        table = catalog.in_database(node.catalog, node.db, node.name)
        return exp.table_(table.source.table, table.source.schema_name).sql(dialect, identify=True) if table else None

    folded = sql.lower()
    if any(re.search(rf"{re.escape(name)}\W?\s*\.", folded) for name in catalog.databases):
        return replace_tables(sql, dialect, own_name)
    return sql


def replace_tables(sql: str, dialect: str, replacement_of: Callable[[exp.Table], str | None]) -> str:
    """A replacement is a name or a subquery in brackets. SQL that cannot be parsed is left for the engine to judge."""
    try:
        trees = [tree for tree in sqlglot.parse(sql, read=dialect) if tree]
    except (SqlglotError, RecursionError):
        return sql
    edits: dict[tuple[int, int], str] = {}
    for tree in trees:
        replaced = set()
        for table in tree.find_all(exp.Table):
            span = _span(table.parts) if isinstance(table.this, exp.Identifier) and not cte_named_by(table) else None
            if span and (text := replacement_of(table)):
                is_renamed = not text.lower().endswith(exp.to_identifier(table.name.lower(), True).sql(dialect))
                edits[span] = f"{text} AS {table.this.sql(dialect)}" if is_renamed and not table.alias else text
                replaced.add(table.name.lower())
        for column in tree.find_all(exp.Column):
            if column.db and column.table.lower() in replaced and (span := _span(column.parts[:-1])):
                edits[span] = column.args["table"].sql(dialect)
    for (start, end), text in sorted(edits.items(), reverse=True):
        sql = sql[:start] + text + "\n" * sql.count("\n", start, end) + sql[end:]
    return sql


def _span(parts: list[exp.Expr] | list[exp.Identifier]) -> tuple[int, int] | None:
    start, end = parts[0].meta_get("start"), parts[-1].meta_get("end")
    return None if start is None or end is None else (start, end + 1)
