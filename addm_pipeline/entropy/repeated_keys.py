"""Lists the key values that repeat in large tables, so that the gate compares only those rows when it drops copies."""

from collections.abc import Callable, Mapping
from functools import partial

from pydantic import BaseModel

from addm_pipeline.catalog.profiles import LARGE_ROWS, TableProfile
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection
from addm_pipeline.store.manifest import MetaTable, StoredTable
from addm_pipeline.store.objects import read_parquet

REPEATED_KEYS = MetaTable(
    "repeated_keys",
    f"One row per key value that repeats, in a table of {LARGE_ROWS:,} rows or more that has copies of whole rows.",
    table_name=("VARCHAR", "The table."),
    column_name=("VARCHAR", "Its key."),
    as_number=("BIGINT", "The value, if the key is a whole number."),
    as_text=("VARCHAR", "The value, if the key is text."),
)
LISTED_TYPES = ("INTEGER", "BIGINT", "VARCHAR")


class Listed(BaseModel):
    file: str


def list_repeated_keys(
    build: Build,
    tables: Mapping[str, SourceTable],
    profiles: Mapping[str, TableProfile],
    connect: Callable[[], Connection],
) -> StoredTable:
    """Notes the listed key in each of those tables' profiles."""
    files = []
    for name, profile in profiles.items():
        table, key = tables[name], next(iter(profile.duplicate_keys), None)
        if not (key and table.file and profile.duplicate_rows and profile.row_count >= LARGE_ROWS):
            continue
        if (type_ := profile.columns[key].data_type) in LISTED_TYPES:
            work = partial(_write, build, connect, name, table.file, key, is_text=type_ == "VARCHAR")
            files.append(build.quiet_result_of(Task("repeated keys", (name, table.file, key), Listed, work)).file)
            profile.listed_key = key
    return REPEATED_KEYS.stored_in(files, large=True)


def _write(build: Build, connect: Callable[[], Connection], table: str, file: str, key: str, is_text: bool) -> Listed:
    value = identifier("source", key)
    number, text = ("NULL", value) if is_text else (value, "NULL")
    sql = f"""
        SELECT {literal(table)} AS table_name, {literal(key)} AS column_name,
            {number}::BIGINT AS as_number, {text}::VARCHAR AS as_text
        FROM {read_parquet(build.layout.objects, [file])} AS source
        WHERE {value} IS NOT NULL GROUP BY {value} HAVING count(*) > 1 ORDER BY {value}"""
    return Listed(file=build.objects.add_query(connect(), sql))
