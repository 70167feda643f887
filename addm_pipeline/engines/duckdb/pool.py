"""The workers of one generation."""

import glob
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Self, cast

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.cancellation import Cancellation, Cancelled, current_cancellation
from addm_pipeline.engines.duckdb.process import Process
from addm_pipeline.engines.duckdb.protocol import ColumnName, Request, Setup
from addm_pipeline.engines.duckdb.scratch import Scratch
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import Field
from addm_pipeline.engines.result import Result
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import CATALOG
from addm_pipeline.store.manifest import StoredTable
from addm_pipeline.store.publish import create_table, open_portable

MOST_WORKERS = 4
MOST_COLUMNS = 100_000


class Sandbox:
    """The engine of the copied tables. Safe across threads.

    A withheld table is absent from the catalog, and its files cannot be read.
    """

    dialect = "duckdb"

    def __init__(self, generation: Generation, limits: Limits, withheld: Sequence[StoredTable] = ()) -> None:
        self.terms = (generation, limits, withheld)
        self._generation, self._limits, self._withheld = self.terms
        self._tables = [table for table in generation.tables if table not in withheld]
        self._catalog = self._write_catalog() if self._withheld else generation.catalog
        self._slots = threading.Semaphore(MOST_WORKERS)
        self._cancellation = Cancellation()
        self._idle = [self._start()]

    def tables(self) -> list[SourceTable]:
        return list(self._generation.entries("source_tables", SourceTable).values())

    def version(self, table: SourceTable) -> str | None:
        return table.version

    def session(self) -> AbstractContextManager[Self]:
        """A generation never changes, so the sandbox is its own session."""
        return nullcontext(self)

    def describe(self, sql: str) -> list[Field]:
        try:
            return [Field(row[0], row[1]) for row in self.run(f"DESCRIBE {sql}", max_rows=MOST_COLUMNS).rows]
        except QueryError:  # DESCRIBE does not take every query, such as a PIVOT
            result = self.run(sql, max_rows=0)
            return list(map(Field, result.columns, result.types))

    def run(self, sql: str, *, max_rows: int | None = None, seconds: float | None = None) -> Result:
        """Run one query, by default under the project's limits. Raises QueryError or LimitError."""
        max_rows = self._limits.max_rows if max_rows is None else max_rows
        seconds = self._limits.query_seconds if seconds is None else max(seconds, 0)
        return cast(Result, self._ask(Request(sql, seconds, max_rows)))

    def columns_read(self, sql: str) -> set[ColumnName]:
        """The column is "" where a table is only counted. With no plan to be had, all columns of the tables named."""
        return cast(set[ColumnName], self._ask(Request(sql, self._limits.query_seconds, None)))

    def cancel(self) -> None:
        """From any thread: the queries that are running or waiting raise Cancelled. Later ones run as usual."""
        cancellation, self._cancellation = self._cancellation, Cancellation()
        cancellation.cancel()

    def close(self) -> None:
        """Stop the idle workers. They also stop when the sandbox is dropped, and a later query starts another."""
        while process := self._take():
            process.stop()

    def _ask(self, request: Request) -> object:
        """Cancelling kills the worker, since DuckDB heeds an interrupt only between chunks of rows."""
        everyones, callers = self._cancellation, current_cancellation()
        with self._slots:
            process = self._take() or self._start()
            try:
                with everyones.stopping(process.kill), callers.stopping(process.kill):
                    return process.ask(request)
            except Cancelled:
                process.stop()  # if it replied just as it was killed, it could still look usable
                raise
            finally:
                self._idle.append(process)

    def _take(self) -> Process | None:
        try:
            while not (process := self._idle.pop()).is_usable:
                process.stop()
        except IndexError:
            return None
        return process

    def _start(self) -> Process:
        files = [self._generation.path(file).as_posix() for table in self._tables for file in table.files]
        spill_folder = Scratch()
        setup = Setup(
            catalog=str(self._catalog),
            files=sorted({*files, *map(glob.escape, files)}),
            tables={
                (table.schema_name, table.name): [(column.name, column.type) for column in table.columns]
                for table in self._tables
            },
            withheld=[f"{table.schema_name}.{table.name}" for table in self._withheld],
            memory_mb=self._limits.memory_mb,
            spill_folder=str(spill_folder.path),
        )
        return Process(setup, spill_folder)

    def _write_catalog(self) -> Path:
        self._folder = Scratch()
        path = self._folder.path / CATALOG
        with open_portable(path) as connection:
            views = [create_table(table, self._generation.relation(table), as_view=True) for table in self._tables]
            connection.execute(f"BEGIN; {' '.join(views)} COMMIT")
        return path
