"""Subqueries that stand in a table's place. `$rows` is the table."""

import re

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.sql import literal
from addm_pipeline.sql.query import Query


def with_values(values: dict[Column, str]) -> str:
    """The table of these columns, with an expression in place of each."""
    replaced = ", ".join(f"{value} AS {column.sql}" for column, value in values.items())
    return f"SELECT * REPLACE ({replaced}) FROM $rows"


def with_rows(condition: str) -> str:
    return f"SELECT * FROM $rows WHERE {condition}"


def select_list(table: Table, replaced: dict[Column, str]) -> str:
    outputs = []
    for column in table.columns.values():
        outputs.append(f"{replaced[column]} AS {column.sql}" if column in replaced else column.sql)
    return ", ".join(outputs)


def typed(column: Column, text: str) -> str:
    """A constant of the column's type."""
    if column.is_numeric and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return text
    return literal(text) if column.source.type == "VARCHAR" else f"CAST({literal(text)} AS {column.source.type})"


def tests_for_null(query: Query, column: Column) -> bool:
    """The query asks whether the column is NULL, or fills it in."""
    return any(isinstance(use.trail.first_use()[1], exp.Is | exp.Coalesce) for use in query.uses_of(column))
