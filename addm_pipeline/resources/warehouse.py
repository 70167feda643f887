"""The project's warehouse, for the length of a run."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Self

import dagster as dg
from dagster_duckdb import DuckDBResource
from filelock import BaseFileLock, FileLock

from addm_pipeline.store.duck import PORTABLE, Connection
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run


def refresh_lock(layout: Layout) -> BaseFileLock:
    """Makes refreshes take turns. A file lock goes with its process, so a killed run blocks nobody."""
    layout.warehouse.mkdir(exist_ok=True)
    return FileLock(layout.warehouse / "refresh.lock", is_singleton=True)


class WarehouseResource(dg.ConfigurableResource["WarehouseResource"]):
    """The folder of an ADDM project."""

    project: str
    one_at_a_time: bool = True

    @property
    def layout(self) -> Layout:
        return Layout(Path(self.project))

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Self]:
        with refresh_lock(self.layout) if self.one_at_a_time else nullcontext():
            yield self

    def run(self, dagster_run: dg.DagsterRun) -> Run:
        """A retry shares its first run's outputs, as it does not repeat the steps that succeeded."""
        return Run(self.layout, dagster_run.root_run_id or dagster_run.run_id)

    def open_catalog(self, path: Path) -> AbstractContextManager[Connection]:
        connection: AbstractContextManager[Connection]
        connection = DuckDBResource(database=str(path), connection_config=PORTABLE).get_connection()
        return connection
