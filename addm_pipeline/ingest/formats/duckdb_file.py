"""DuckDB files: their tables and views, with comments and declared keys."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from addm_pipeline.catalog.sources import DeclaredForeignKey
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.ingest.errors import LOCKED, MEMORY_LIMIT, SourceError, UnavailableError
from addm_pipeline.ingest.formats.parquet import part_of_parquet
from addm_pipeline.ingest.parts import Found, Part, Workspace, new_file
from addm_pipeline.store.duck import Connection, connect

OWN = "database_name = current_database()"
TABLES = f"""SELECT schema_name, table_name, comment FROM duckdb_tables() WHERE {OWN}
    UNION ALL SELECT schema_name, view_name, comment FROM duckdb_views() WHERE {OWN} AND NOT internal ORDER BY 1, 2"""
COMMENTS = f"SELECT schema_name, table_name, column_name, comment FROM duckdb_columns() WHERE {OWN} AND comment <> ''"
KEYS = f"""SELECT schema_name, table_name, constraint_column_names, referenced_table, referenced_column_names
    FROM duckdb_constraints() WHERE {OWN} AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY') ORDER BY ALL"""
# Parquet would store the 128-bit integers that sum() gives as floating point, and cannot hold every interval.
EXPORT_CASTS = {"HUGEINT": "::DECIMAL(38,0)", "UHUGEINT": "::DECIMAL(38,0)", "INTERVAL": "::VARCHAR"}


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    with connect(temp_directory=str(new_file(work.scratch)), memory_limit=MEMORY_LIMIT) as connection:
        _attach(connection, path, work.scratch)
        comments, keys = _by_table(connection, COMMENTS), _by_table(connection, KEYS)

        def read(schema: str, table: str) -> Part:
            file, types = _export(connection, schema, table, work.scratch)
            part = part_of_parquet(work.connection, file)
            part.types |= {place: type_ for place, type_ in enumerate(types) if type_ == "INTERVAL"}
            part.column_comments = dict(comments[schema, table])
            for columns, to_table, to_columns in keys[schema, table]:
                if to_table:
                    key = DeclaredForeignKey(columns=columns, to_table=to_table, to_columns=to_columns)
                    part.foreign_keys.append((schema, key))
                else:
                    part.primary_key = columns
            return part

        tables = connection.execute(TABLES).fetchall()
        yield [Found(partial(read, schema, table), table, schema, comment=comment) for schema, table, comment in tables]


def _by_table(connection: Connection, sql: str) -> dict[tuple[str, str], list[Any]]:
    rows = defaultdict(list)
    for schema, table, *rest in connection.execute(sql).fetchall():
        rows[schema, table].append(rest)
    return rows


def _attach(connection: Connection, path: Path, scratch: Path) -> None:
    """Attach under the file's own name, which its views may use, and keep them from reading other files."""
    try:
        connection.execute(f"ATTACH {literal(path)} (READ_ONLY, TYPE duckdb)")
    except duckdb.Error as error:
        if any(sign in str(error) for sign in ("lock on file", "file handle conflict", "another process")):
            raise UnavailableError(LOCKED) from None
        raise
    [(name,)] = connection.execute("SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL").fetchall()
    connection.execute(f"USE {identifier(name)}; SET allowed_directories = {literal([scratch])}")
    connection.execute("SET enable_external_access = false")


def _export(connection: Connection, schema: str, table: str, scratch: Path) -> tuple[Path, list[str]]:
    """The table as a Parquet file, and its columns' own types."""
    [(database,)] = connection.execute("SELECT current_database()").fetchall()
    source, file = identifier(database, schema, table), new_file(scratch)
    try:
        described = connection.execute(f"DESCRIBE {source}").fetchall()
        columns = (
            f"{identifier(name)}{EXPORT_CASTS.get(type_, '')} AS {identifier(name)}" for name, type_, *_ in described
        )
        connection.execute(f"COPY (SELECT {', '.join(columns)} FROM {source}) TO {literal(file)} (FORMAT parquet)")
    except duckdb.PermissionException:
        raise SourceError("Is a view over other files. Name those files as sources, and exclude the view.") from None
    return file, [column[1] for column in described]
