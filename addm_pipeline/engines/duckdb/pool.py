"""The workers of one generation."""

import glob
import tempfile
import threading
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.duckdb.process import Process
from addm_pipeline.engines.duckdb.protocol import ColumnName, Request, Setup
from addm_pipeline.engines.result import Result
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import CATALOG
from addm_pipeline.store.manifest import StoredTable
from addm_pipeline.store.publish import create_table, open_portable

MOST_WORKERS = 4


class Sandbox:
    """Safe across threads. A withheld table is absent from the catalog, and its files cannot be read."""

    def __init__(self, generation: Generation, limits: Limits, withheld: Sequence[StoredTable] = ()) -> None:
        self.terms = (generation, limits, withheld)
        self._generation, self._limits, self._withheld = self.terms
        self._tables = [table for table in generation.tables if table not in withheld]
        self._catalog = self._write_catalog() if self._withheld else generation.catalog
        self._slots = threading.Semaphore(MOST_WORKERS)
        self._idle = [self._start()]

    def run(self, sql: str, *, max_rows: int | None = None, seconds: float | None = None) -> Result:
        """Run one query, by default under the project's limits. Raises QueryError or LimitError."""
        max_rows = self._limits.max_rows if max_rows is None else max_rows
        seconds = self._limits.query_seconds if seconds is None else max(seconds, 0)
        return cast(Result, self._ask(Request(sql, seconds, max_rows)))

    def columns_read(self, sql: str) -> set[ColumnName]:
        """The column is "" where a table is only counted. With no plan to be had, all columns of the tables named."""
        return cast(set[ColumnName], self._ask(Request(sql, self._limits.query_seconds, None)))

    def close(self) -> None:
        """Stop the idle workers. They also stop when the sandbox is dropped, and a later query starts another."""
        while process := self._take():
            process.stop()

    def _ask(self, request: Request) -> object:
        with self._slots:
            process = self._take() or self._start()
            try:
                return process.ask(request)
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
        setup = Setup(
            catalog=str(self._catalog),
            files=sorted({*files, *map(glob.escape, files)}),
            tables={
                (table.schema_name, table.name): [(column.name, column.type) for column in table.columns]
                for table in self._tables
            },
            withheld=[f"{table.schema_name}.{table.name}" for table in self._withheld],
            memory_mb=self._limits.memory_mb,
            spill_folder=str(Path(tempfile.gettempdir(), f"addm-spill-{uuid.uuid4().hex}")),
        )
        return Process(setup)

    def _write_catalog(self) -> Path:
        self._folder = tempfile.TemporaryDirectory(prefix="addm-catalog-")
        path = Path(self._folder.name, CATALOG)
        with open_portable(path) as connection:
            views = [create_table(table, self._generation.relation(table), as_view=True) for table in self._tables]
            connection.execute(f"BEGIN; {' '.join(views)} COMMIT")
        return path
