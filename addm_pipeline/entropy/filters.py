"""Trying a rule's filter or aggregate, which is a user's SQL, on its table and nothing else."""

import glob
import json
import threading
from collections.abc import Sequence
from typing import Any

import duckdb

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.entropy.measuring import MEMORY_LIMIT
from addm_pipeline.rules.evidence import FilterTrial
from addm_pipeline.store.build import Build
from addm_pipeline.store.duck import Connection

ONE_CONDITION = "It must be one condition on the table's own columns, such as status <> 'cancelled'."
ONE_AGGREGATE = "It must be one aggregate over the table's own columns, such as sum(amount)."


class FilterError(AddmError):
    code = "invalid_filter"


def try_aggregate(build: Build, table: SourceTable, expression: str) -> FilterTrial:
    # An expression that closes our bracket would still be valid inside the condition.
    with build.objects.connect() as connection:
        _admit(connection, expression, ONE_AGGREGATE)
    total = f"SELECT (\n{expression}\n) AS total FROM {table.sql_name} GROUP BY ()"
    return try_filter(build, table, f"(SELECT count(total) FROM ({total})) >= 0", [], ONE_AGGREGATE)


def try_filter(
    build: Build, table: SourceTable, condition: str, row_sets: Sequence[RowSet], advice: str = ONE_CONDITION
) -> FilterTrial:
    counts = ", ".join(["count(*)", *(f"count(*) FILTER ({rows.condition})" for rows in row_sets)])
    seconds = build.settings.limits.query_seconds
    with build.objects.connect(memory_limit=MEMORY_LIMIT, python_enable_replacements=False) as connection:
        _lock_to(connection, build, table)
        timer = threading.Timer(seconds, connection.interrupt)
        timer.start()
        try:
            _admit(connection, condition, advice)
            [(kept, *kept_of)] = connection.execute(
                f"SELECT {counts} FROM {table.sql_name} WHERE (\n{condition}\n)"
            ).fetchall()
        except duckdb.InterruptException:
            raise FilterError(f"It ran for longer than the limit of {seconds:g} seconds.") from None
        except duckdb.Error as error:
            raise FilterError(f"{str(error).splitlines()[0].rstrip('!.')}. {advice}") from None
        finally:
            timer.cancel()
    return FilterTrial(kept=kept, kept_of=kept_of)


def _lock_to(connection: Connection, build: Build, table: SourceTable) -> None:
    file = str(table.file)
    path = build.path(file).as_posix()
    connection.execute(
        f"CREATE SCHEMA IF NOT EXISTS {identifier(table.schema_name)};"
        f"CREATE VIEW {table.sql_name} AS FROM {build.parquet(file)};"
        f"SET allowed_paths = {literal([path, glob.escape(path)])};"
        "SET enable_external_access = false; SET lock_configuration = true"
    )


def _admit(connection: Connection, condition: str, advice: str) -> None:
    """Parse it alone, so that it cannot close our bracket, and refuse what could write or read elsewhere."""

    def check(node: dict[str, Any]) -> dict[str, Any]:
        kind = str(node.get("type"))
        if kind == "TABLE_FUNCTION" or kind.endswith("_QUERY_NODE"):
            raise FilterError(advice)
        return node

    for sql in (f"SELECT 1 WHERE {condition}\n", f"SELECT 1 WHERE (\n{condition}\n)"):
        [(text,)] = connection.execute(f"SELECT json_serialize_sql({literal(sql)})").fetchall()
        tree = json.loads(text, object_hook=check)
        if tree["error"] or len(tree["statements"]) != 1:
            raise FilterError(f"It is not valid SQL. {advice}")
