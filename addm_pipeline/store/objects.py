"""Immutable files, named by their content."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic_core import to_json

from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.store.duck import Connection, connect, quick_connection
from addm_pipeline.store.layout import move_into_place
from addm_pipeline.store.manifest import MetaTable

LONGEST_ROW_BYTES = 2**24
PARQUET_END = b"PAR1"


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


def read_parquet(folder: Path, files: Sequence[str]) -> str:
    """SQL that reads objects. The project's path is escaped, since DuckDB would take `[` or `*` for a pattern."""
    escaped = "".join(f"[{sign}]" if sign in "[*?" else sign for sign in folder.as_posix())
    return f"read_parquet({literal([f'{escaped}/{file}' for file in files])}, hive_partitioning = false)"


def _is_whole(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-len(PARQUET_END), os.SEEK_END)
            return path.suffix != ".parquet" or file.read() == PARQUET_END
    except OSError:
        return False


class Objects:
    """Writes objects, and notes which ones were written or used again."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.used: list[str] = []

    def keep(self, *names: str) -> bool:
        """Protect objects from the sweep. False if any is gone or cut short."""
        for name in names:
            if not _is_whole(self.folder / name):
                return False
            os.utime(self.folder / name)
        self.used += names
        return True

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A private folder on the warehouse's disk. The sweep removes one that a killed run left."""
        with tempfile.TemporaryDirectory(dir=self.folder, prefix=".scratch-") as folder:
            yield Path(folder)

    @contextmanager
    def connect(self, **config: object) -> Iterator[Connection]:
        """An in-memory connection that spills to scratch."""
        with self.scratch() as folder, connect(None, False, temp_directory=str(folder), **config) as connection:
            yield connection

    def add(self, file: Path, name: str | None = None) -> str:
        """Move a finished file in from scratch."""
        name = name or hash_file(file) + file.suffix
        move_into_place(file, self.folder / name)
        self.used.append(name)
        return name

    def add_query(self, connection: Connection, sql: str, name: str | None = None) -> str:
        with self.scratch() as folder:
            file = folder / "result.parquet"
            connection.execute(f"COPY ({sql}) TO {literal(file)} (FORMAT parquet)")
            return self.add(file, name)

    def add_rows(self, table: MetaTable, rows: Iterable[Mapping[str, object]]) -> str:
        """Write rows held in Python. Keys that the table lacks are ignored, and absent ones are NULL."""
        names = [column.name for column in table.columns]
        lines = [to_json({name: row.get(name) for name in names}, fallback=str) for row in rows]
        content = b"\n".join(lines)
        name = f"{digest(table.columns, hashlib.sha256(content).hexdigest())}.parquet"
        if self.keep(name):
            return name
        types = ", ".join(f"{identifier(column.name)}: {literal(column.type)}" for column in table.columns)
        longest = max([LONGEST_ROW_BYTES, *map(len, lines)])
        with self.scratch() as folder, quick_connection() as connection:
            file = folder / "rows.json"
            file.write_bytes(content)
            options = f"format = 'newline_delimited', columns = {{{types}}}, maximum_object_size = {longest}"
            options += ", hive_partitioning = false"
            return self.add_query(connection, f"FROM read_json({literal(file)}, {options})", name)
