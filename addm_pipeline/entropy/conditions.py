"""The filters that fixes suggest, written as a person would write them."""

import re
from collections.abc import Sequence
from functools import cache

import duckdb

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.entropy.scan import ColumnScan

# DuckDB lists these as keywords, yet reads them as names without quotes.
HARMLESS_KEYWORDS = {"name", "type", "key", "label", "level", "value", "year", "quarter", "month", "day"}


def other_than(column: ColumnScan, values: Sequence[object]) -> str:
    """True where the cell is none of the values. `<>` would drop empty cells too, so it is for columns with none."""
    name = _name(column)
    if column.nulls or column.null_tokens or column.sentinels:
        return " AND ".join(f"{name} IS DISTINCT FROM {literal(value)}" for value in values)
    return f"{name} <> {literal(values[0])}" if len(values) == 1 else f"{name} NOT IN ({_listed(values)})"


def is_set(column: ColumnScan) -> str:
    return f"{_name(column)} IS NOT NULL"


def is_unset(column: ColumnScan) -> str:
    name, sentinels = _name(column), list(column.sentinels)
    return f"({name} IS NULL OR {name} IN ({_listed(sentinels)}))" if sentinels else f"{name} IS NULL"


def _listed(values: Sequence[object]) -> str:
    return ", ".join(map(literal, values))


def _name(column: ColumnScan) -> str:
    is_plain = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", column.name) and column.name.lower() not in _keywords()
    return column.name if is_plain else identifier(column.name)


@cache
def _keywords() -> frozenset[str]:
    with duckdb.connect() as connection:
        rows = connection.execute("SELECT keyword_name FROM duckdb_keywords()").fetchall()
    return frozenset(word for (word,) in rows) - HARMLESS_KEYWORDS
