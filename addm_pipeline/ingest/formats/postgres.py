"""PostgreSQL tables and views, streamed to disk from one snapshot."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psycopg

from addm_pipeline.catalog.sources import DeclaredForeignKey, LoadGuess
from addm_pipeline.common.sql import identifier
from addm_pipeline.engines.errors import ServerError
from addm_pipeline.engines.postgres.connecting import connect
from addm_pipeline.engines.postgres.tables import NAMES
from addm_pipeline.ingest.errors import SourceError, UnavailableError, check_width
from addm_pipeline.ingest.parts import Found, Part, new_file
from addm_pipeline.ingest.scans import cell_names, line_size, read_csv
from addm_pipeline.ingest.selection import Selection
from addm_pipeline.ingest.values.numbers import decimal_type

Server = psycopg.Connection[tuple]  # type: ignore[type-arg]

# The transaction is idle while a table that was fetched is written, however long that takes.
SESSION = """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL TimeZone = 'UTC';
    SET LOCAL DateStyle = 'ISO'; SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 3;
    SET LOCAL lock_timeout = '30s'; SET LOCAL synchronize_seqscans = off;
    SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL idle_in_transaction_session_timeout = 0"""
TABLES = """SELECT c.oid, n.nspname, c.relname, obj_description(c.oid, 'pg_class')
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
        AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_' ORDER BY 2, 3"""
# A domain may be over another, so each is followed down to its base type.
COLUMNS = """WITH RECURSIVE typed(number, type, modifier) AS (
        SELECT attnum, atttypid, atttypmod FROM pg_attribute
        WHERE attrelid = %(oid)s AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT number, typbasetype, typtypmod FROM typed JOIN pg_type t ON t.oid = type WHERE typtype = 'd')
    SELECT attname, format_type(type, modifier), col_description(attrelid, attnum)
    FROM typed JOIN pg_type t ON t.oid = type JOIN pg_attribute ON attrelid = %(oid)s AND attnum = number
    WHERE typtype <> 'd' ORDER BY attnum"""
KEYS = f"""SELECT {NAMES.format("conkey", "conrelid")}, n.nspname, c.relname, {NAMES.format("confkey", "confrelid")}
    FROM pg_constraint LEFT JOIN pg_class c ON c.oid = confrelid LEFT JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE conrelid = %s AND contype IN ('p', 'f') ORDER BY conname"""
TYPES = {
    **{name: name.upper() for name in ("smallint", "integer", "bigint", "boolean", "date", "uuid")},
    **{"real": "FLOAT", "double precision": "DOUBLE", "time without time zone": "TIME"},
    **{"timestamp without time zone": "TIMESTAMP", "timestamp with time zone": "TIMESTAMPTZ"},
}
HIDDEN_ROWS = LoadGuess(
    reading="Row-level security applies to this user, so rows may be missing.",
    fix="To read them all, connect as a user with BYPASSRLS.",
    bears_on="rows",
)


@contextmanager
def tables_in(variable: str, selection: Selection, scratch: Path) -> Iterator[list[Found]]:
    if not (url := os.environ.get(variable)):
        raise UnavailableError(f"The environment variable {variable} is not set. Put the server's URL in it.")
    try:
        server = connect(variable, url)
    except ServerError as error:
        raise UnavailableError(str(error)) from None
    try:
        with _failures():
            server.execute(SESSION)
            tables = server.execute(TABLES).fetchall()
        yield [
            Found(partial(_read, server, oid, schema, table, selection, scratch), table, schema, comment=comment)
            for oid, schema, table, comment in tables
        ]
    finally:
        server.close()


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        said = error.diag.message_primary
        raise UnavailableError(
            f"The server says: {said}." if said else "The connection to the server was lost."
        ) from None


def _read(server: Server, oid: int, schema: str, table: str, selection: Selection, scratch: Path) -> Part:
    file = new_file(scratch)
    # A savepoint, so that one table that may not be read leaves the others readable.
    with _failures(), server.transaction(), file.open("wb") as out:
        # Excluded columns never leave the server, and need no right to read them.
        columns = [row for row in server.execute(COLUMNS, {"oid": oid}) if selection.has_column(schema, table, row[0])]
        if not columns:
            raise SourceError("Has no columns to read. Exclude the table.")
        check_width(len(columns))
        keys = server.execute(KEYS, [oid]).fetchall()
        names = [name for name, _, _ in columns]
        primary_key: list[str] = next((key for key, _, to_table, _ in keys if not to_table), [])
        values = ", ".join(_value(name, type_) for name, type_, _ in columns)
        query = f"SELECT 0 AS line, {values} FROM {identifier(schema, table)} AS source"
        if primary_key and {*primary_key} <= {*names}:
            query += f" ORDER BY {', '.join(identifier('source', name) for name in primary_key)}"
        with server.cursor().copy(f"COPY ({query}) TO STDOUT (FORMAT csv, HEADER)") as rows:
            out.writelines(rows)
        guesses = [HIDDEN_ROWS] if _hides_rows(server, query) else []
    reader = read_csv(file, ["line", *cell_names(len(names))], allow_quoted_nulls=False, header=True, **line_size(file))
    types = {place: found for place, (_, type_, _) in enumerate(columns) if (found := _type(type_))}
    return Part(
        f"(SELECT * REPLACE (NULL AS line) FROM {reader})",
        [name.strip() for name in names],
        types,
        guesses=guesses,
        true_numbers=set(range(len(names))) - types.keys(),
        exact_numbers=set(range(len(names))) - types.keys(),
        column_comments={name: comment for name, _, comment in columns if comment},
        primary_key=primary_key,
        foreign_keys=[
            (to_schema, DeclaredForeignKey(columns=key, to_table=to_table, to_columns=to_columns))
            for key, to_schema, to_table, to_columns in keys
            if to_table
        ],
    )


def _hides_rows(server: Server, query: str) -> bool:
    """With row security off, a query that a policy would filter fails, even through a view."""
    try:
        with server.transaction(force_rollback=True):
            server.execute("SET LOCAL row_security = off")
            server.execute(f"{query} LIMIT 0")
    except psycopg.errors.InsufficientPrivilege:
        return True
    return False


def _value(name: str, declared: str) -> str:
    """SQL that writes a column as DuckDB reads it."""
    column, type_ = identifier(name), _type(declared)
    if type_ is None:  # money loses its sign, and a wide numeric the zeros that pad it
        return f"trim_scale({column})" if "(" in declared else f"{column}::numeric"
    if type_.startswith("DECIMAL"):
        return f"nullif({column}::numeric, 'NaN')"
    if type_.startswith(("DATE", "TIMESTAMP")):
        before_christ = rf"regexp_replace({column}::text, '^([^ ]+)(.*) BC$', E'\\1 (BC)\\2')"
        return f"CASE WHEN {column} < '0001-01-01' THEN {before_christ} ELSE {column}::text END"
    if re.fullmatch(r"character\(\d+\)|bpchar", declared):
        return f"{column}::text"  # without the padding, which PostgreSQL ignores and DuckDB would not
    return column


def _type(declared: str) -> str | None:
    """None for an exact number whose digits have to be found from its values."""
    digits = re.fullmatch(r"numeric\((\d+),(\d+)\)", declared)
    if digits and int(digits[2]) <= int(digits[1]) <= 38:
        return decimal_type(int(digits[1]), int(digits[2]))
    name = re.sub(r"\(.*?\)", "", declared)
    return None if name in ("numeric", "money") else TYPES.get(name, "VARCHAR")
