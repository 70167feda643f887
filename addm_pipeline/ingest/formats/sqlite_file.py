"""SQLite files. A column there may hold values of any type, so its cells are typed like those of a text file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path

from addm_pipeline.catalog.sources import DeclaredForeignKey
from addm_pipeline.common.sql import identifier
from addm_pipeline.ingest.errors import LOCKED, UnavailableError, check_width
from addm_pipeline.ingest.layout.cells import Row, TrueNumber
from addm_pipeline.ingest.parts import Found, Part, Workspace
from addm_pipeline.ingest.spooling import spool

WAIT_SECONDS = 1
TABLES = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' ORDER BY 1"


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=WAIT_SECONDS)) as connection:
        connection.text_factory = partial(bytes.decode, errors="replace")
        try:
            connection.execute("BEGIN")  # every table is then from one moment
            tables = [name for (name,) in connection.execute(TABLES)]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise UnavailableError(LOCKED) from None
            raise
        yield [Found(partial(_read, connection, table, work.scratch), table) for table in tables]


def _primary_key(connection: sqlite3.Connection, table: str) -> list[str]:
    return [
        name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [table])
    ]


def _foreign_keys(connection: sqlite3.Connection, table: str) -> Iterator[DeclaredForeignKey]:
    pairs = connection.execute(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq', [table]
    )
    for (_, to_table), group in groupby(pairs.fetchall(), lambda pair: pair[:2]):
        columns, to_columns = zip(*(pair[2:] for pair in group), strict=True)
        targets = list(to_columns) if all(to_columns) else _primary_key(connection, to_table)
        yield DeclaredForeignKey(columns=list(columns), to_table=to_table, to_columns=targets)


def _read(connection: sqlite3.Connection, table: str, scratch: Path) -> Part:
    declared = {
        name: type_.upper()
        for name, type_ in connection.execute("SELECT name, type FROM pragma_table_xinfo(?)", [table])
    }
    primary_key, foreign_keys = _primary_key(connection, table), list(_foreign_keys(connection, table))
    cursor = connection.execute(f"SELECT * FROM {identifier(table)}")
    names = [column[0] for column in cursor.description]
    check_width(len(names))
    rows = (Row(number, [*map(_cell, values)]) for number, values in enumerate(cursor, 1))
    part = spool(rows, [name.strip() for name in names], scratch)
    # Both sides of a declared key keep one type, whatever their values look like.
    keys = {*primary_key, *(column for key in foreign_keys for column in key.columns)}
    for place, name in enumerate(names):
        if name in keys and any(word in declared[name] for word in ("CHAR", "TEXT")):
            part.types[place] = "VARCHAR"
        elif not part.sample and "INT" in declared.get(name, ""):
            part.types[place] = "BIGINT"
    part.primary_key, part.foreign_keys = primary_key, [("main", key) for key in foreign_keys]
    return part


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.hex()
    return "" if value is None else TrueNumber(f"{value:.15g}" if isinstance(value, float) else value)
