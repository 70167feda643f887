"""DuckDB connections as the product wants them."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

Connection = duckdb.DuckDBPyConnection

# Extensions other than the built-in ones would be downloaded at run time.
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
# DuckDB 1.4 can open such a file, and small blocks keep a catalog of many small tables small.
PORTABLE: dict[str, Any] = OFFLINE | {"storage_compatibility_version": "v1.4.0", "default_block_size": 16384}
SESSION = "SET TimeZone = 'UTC'; SET enable_progress_bar = false"


def connect(path: Path | None = None, read_only: bool = False, **config: Any) -> Connection:
    """A connection that downloads nothing and cuts instants into days in UTC, whatever the machine's zone."""
    return duckdb.connect(path or ":memory:", read_only=read_only, config=OFFLINE | config).execute(SESSION)


def quick_connection() -> Connection:
    """For light work on files that creates no table. Starting a database for it would cost more than the work."""
    return _database_of(os.getpid()).cursor().execute(SESSION)


@cache
def _database_of(process: int) -> Connection:
    """It has no threads and holds no file's content, so it can stay open."""
    return connect(threads=1).execute("SET enable_external_file_cache = false")


def records(connection: Connection, sql: str, *parameters: object) -> list[dict[str, Any]]:
    result = connection.execute(sql, parameters or None)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
