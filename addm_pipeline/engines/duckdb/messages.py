"""DuckDB's errors, put in the terms of the query that the user wrote."""

import re

import duckdb

from addm_pipeline.common.errors import AddmError, LimitError, unknown_name
from addm_pipeline.engines.duckdb.protocol import Setup, out_of_memory
from addm_pipeline.engines.errors import QueryError

LONGEST_MESSAGE = 1500
CUT_SHORT = re.compile(r"No magic bytes|too small to be a Parquet file")
UNKNOWN_TABLE = re.compile(r'Table with name "?(.+?)"? does not exist')
UNKNOWN_COLUMN = re.compile(r'(?:[Cc]olumn|column named) "(.+?)"(?: (?:was )?not found| does not exist|\n)')


def explain(error: duckdb.Error, sql: str, setup: Setup) -> AddmError:
    message = str(error)
    if isinstance(error, duckdb.OutOfMemoryException) or "bad_alloc" in message:
        return out_of_memory(setup.memory_mb)
    if "Max expression depth" in message:
        return LimitError("An expression chains more than the limit of 1,000 operations. Split it with WITH.")
    if isinstance(error, duckdb.PermissionException):
        return QueryError("A query reads the warehouse's tables, and no file or address. Put a file in data/.")
    if isinstance(error, duckdb.IOException) or CUT_SHORT.search(message):
        return QueryError(f"A file of the warehouse cannot be read. Run `addm refresh`. {message.splitlines()[0]}")
    if unknown := UNKNOWN_TABLE.search(message):
        return QueryError(_unknown_table(unknown[1], setup))
    if unknown := UNKNOWN_COLUMN.search(message):
        return QueryError(_unknown_column(unknown[1], message, sql, setup))
    if not isinstance(error, duckdb.ParserException):  # the query ran in brackets, which took a line
        message = re.sub(r"\nLINE (\d+):", lambda line: f"\nLINE {max(int(line[1]) - 1, 1)}:", message)
    message = re.sub(r"(\n\t.*)+\n?", "", message)  # every overload of a function
    return QueryError(message[:LONGEST_MESSAGE])


def _unknown_table(name: str, setup: Setup) -> str:
    if f"meta.{name.lower().removeprefix('meta.')}" in setup.withheld:
        return f"The table {name} is withheld from this session by the mcp and assistant settings in addm.yaml."
    names = [table if schema == "main" else f"{schema}.{table}" for schema, table in setup.tables]
    elsewhere = [other for other in names if other.lower().endswith(f".{name.lower()}")]
    sources = [other for other in names if not other.startswith("meta.")]
    return unknown_name("table", name, elsewhere or (names if "meta." in name else sources))


def _unknown_column(name: str, message: str, sql: str, setup: Setup) -> str:
    """DuckDB offers only a few of the columns in scope, so those of the tables that the query names are added."""
    offered = re.findall(r'"([^"]+)"', message.partition("Candidate bindings:")[2].partition("\n")[0])
    named = [columns for (_, table), columns in setup.tables.items() if table.lower() in sql.lower()]
    columns = {column for columns in named for column, _ in columns}
    if name.lower() in map(str.lower, columns):
        return message.partition("\n")[0]  # spelled right, but not to be had at that place
    sentence = unknown_name("column", name, {*offered, *columns})
    return f"{sentence} Text goes in single quotes." if f'"{name}"' in sql and "Did you" not in sentence else sentence
