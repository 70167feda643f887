"""Admits one query that only reads. A read-only, locked connection alone lets more than that through."""

import json
import re
from typing import Any

import duckdb

from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.sql import literal
from addm_pipeline.engines.errors import QueryError, check_length
from addm_pipeline.store.duck import Connection

MAX_NESTING = 64
ONLY_QUERIES = "The gate runs one read-only query, such as SELECT, FROM, DESCRIBE, SUMMARIZE or PIVOT."

# Other table functions read files, or change settings even when those are locked (enable_logging).
TABLE_FUNCTIONS = {
    *("range", "generate_series", "repeat", "repeat_row", "unnest", "json_each", "json_tree", "query_table"),
    *("histogram", "histogram_values", "summary", "pg_timezone_names", "icu_calendar_names"),
    *("duckdb_columns", "duckdb_constraints", "duckdb_functions", "duckdb_keywords", "duckdb_schemas"),
    *("duckdb_tables", "duckdb_types", "duckdb_views", "pragma_show", "pragma_table_info", "pragma_version"),
}
FORBIDDEN_SCALARS = {"json_serialize_plan", "write_log"}  # the first binds any SQL that it is given
WRITING_WORDS = {"copy", "insert", "update", "delete", "merge", "truncate"}


def admit(connection: Connection, sql: str) -> str:
    """The query without its closing semicolons, ready to be put in brackets."""
    check_length(sql)
    if re.search("[\0\ud800-\udfff]", sql):
        raise QueryError("The SQL has a NUL or a byte that is not UTF-8. Remove it.")
    text = sql.encode()
    signs = [(at, text[at : at + 1]) for at, kind in duckdb.tokenize(sql) if kind != duckdb.token_type.comment]
    _check_nesting([sign for _, sign in signs])
    statements = connection.extract_statements(sql)
    if len(statements) != 1:
        raise QueryError(f"Found {len(statements) or 'no'} statements. {ONLY_QUERIES}")
    if statements[0].type == duckdb.StatementType.SELECT:
        _check_tree(connection, sql)
    elif statements[0].type.name == "MULTI" and re.search(r"\bpivot", sql, re.IGNORECASE):
        _check_words(connection, sql)
    else:
        raise QueryError(f"{statements[0].type.name} is not allowed. {ONLY_QUERIES}")
    inner = [index for index, (_, sign) in enumerate(signs) if sign != b";"]
    start = signs[inner[0] - 1][0] + 1 if inner[0] else 0
    end = signs[inner[-1] + 1][0] if inner[-1] + 1 < len(signs) else None
    return text[start:end].decode()


def _check_nesting(signs: list[bytes]) -> None:
    depth = 0
    for sign in signs:
        depth += (sign in b"([{") - (sign in b")]}")
        if depth > MAX_NESTING:
            raise LimitError(f"The SQL is nested deeper than the limit of {MAX_NESTING} brackets. Use WITH.")


def _check_tree(connection: Connection, sql: str) -> None:
    def check(node: dict[str, Any]) -> dict[str, Any]:
        kind = str(node.get("type"))
        if kind.endswith("_QUERY_NODE"):
            raise QueryError(f"{kind.removesuffix('_QUERY_NODE')} is not allowed. {ONLY_QUERIES}")
        if kind == "TABLE_FUNCTION":
            _check_table_function(connection, node["function"])
        if kind == "FUNCTION" and node["function_name"].lower() in FORBIDDEN_SCALARS:
            raise QueryError(f"{node['function_name']}() is not allowed. {ONLY_QUERIES}")
        return node

    [(tree,)] = connection.execute(f"SELECT json_serialize_sql({literal(sql)}, skip_null := true)").fetchall()
    if json.loads(tree, object_hook=check)["error"]:
        raise QueryError(ONLY_QUERIES)


def _check_table_function(connection: Connection, call: dict[str, Any]) -> None:
    match call["function_name"].lower(), call.get("arguments"):
        case "query", [{"expression": {"literal": {"kind": "STRING", "text": inner}}}]:
            admit(connection, inner)
        case "query", _:
            raise QueryError("query() is allowed only with its SQL written out as one string.")
        case name, _ if name not in TABLE_FUNCTIONS:
            raise QueryError(f"{name}() is not allowed: a query reads the warehouse's tables. Put a file in data/.")


def _check_words(connection: Connection, sql: str) -> None:
    """DuckDB gives no tree for a PIVOT that finds its own columns, so a doubtful word is refused wherever it is."""
    functions = connection.execute("SELECT function_name FROM duckdb_functions() WHERE function_type LIKE 'table%'")
    doubtful = {name for (name,) in functions.fetchall()} - TABLE_FUNCTIONS | FORBIDDEN_SCALARS | WRITING_WORDS
    for word in re.findall(r'u&"|[a-z_][a-z0-9_]*', sql.lower()):
        if word in doubtful or word == 'u&"':
            raise QueryError(f"A PIVOT that has the word {word} must list its values: ON column IN ('a', 'b').")
