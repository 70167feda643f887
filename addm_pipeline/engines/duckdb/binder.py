"""Asks DuckDB's binder which columns a query reads, on empty copies of the tables."""

import json
import re
from typing import Any

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.engines.duckdb.protocol import ColumnName, Setup
from addm_pipeline.store.duck import connect

# The other optimizers would see that the copies are empty, and drop the scans.
KEPT_OPTIMIZERS = ["unused_columns", "cte_inlining"]


class Binder:
    def __init__(self, setup: Setup) -> None:
        self._tables = setup.tables
        self._copied: set[tuple[str, str]] = set()
        self._connection = connect(threads=1, enable_external_access=False, python_enable_replacements=False)
        [(others,)] = self._connection.execute(
            f"SELECT string_agg(name) FROM duckdb_optimizers() WHERE name NOT IN {literal(KEPT_OPTIMIZERS)}"
        ).fetchall()
        self._connection.execute(f"SET disabled_optimizers = {literal(others)}; ATTACH ':memory:' AS warehouse")
        self._connection.execute("USE warehouse; SET lock_configuration = true")

    def columns_read(self, sql: str) -> set[ColumnName]:
        words = set(re.findall(r"\w+", sql.lower()))
        named = [table for table in self._tables if words.issuperset(re.findall(r"\w+", table[1].lower()))]
        for tables in (named, list(self._tables)):  # query_table() can spell a name in pieces
            self._copy(tables)
            if (found := self._scans(sql)) is not None:
                return found
        return {(*table, column) for table in named for column, _ in self._tables[table]}

    def _copy(self, tables: list[tuple[str, str]]) -> None:
        for table in set(tables) - self._copied:
            columns = ", ".join(f"{identifier(name)} {type_}" for name, type_ in self._tables[table])
            schema = f"CREATE SCHEMA IF NOT EXISTS {identifier(table[0])}"
            self._connection.execute(f"{schema}; CREATE TABLE {identifier(*table)} ({columns})")
            self._copied.add(table)

    def _scans(self, sql: str) -> set[ColumnName] | None:
        found: set[ColumnName] = set()

        def note(node: dict[str, Any]) -> dict[str, Any]:
            if node.get("type") == "LOGICAL_GET" and "table" in (scan := node.get("function_data") or {}):
                names = dict(enumerate(node["names"]))
                for column in node.get("column_indexes") or [{}]:
                    found.add((scan["schema"], scan["table"], names.get(column.get("index", -1), "")))
            return node

        call = f"SELECT json_serialize_plan({literal(sql)}, optimize := true, skip_null := true, skip_empty := true)"
        [(plan,)] = self._connection.execute(call).fetchall()
        return None if json.loads(plan, object_hook=note)["error"] else found
