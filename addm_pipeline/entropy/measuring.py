"""Everything about a table that its rows alone tell. It is kept until the table changes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import duckdb
from pydantic import BaseModel

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import AddmError
from addm_pipeline.entropy.detectors import DETECTORS
from addm_pipeline.entropy.detectors.currencies import currency_columns
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.sampling import scan_table
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection

MEMORY_LIMIT = "1GB"


class ProfilingError(AddmError):
    code = "profiling_failed"


class Measurements(BaseModel):
    profile: TableProfile  # without scores
    observations: list[Observation]
    currency_columns: list[str]


def loaded_tables(build: Build) -> dict[str, SourceTable]:
    return {
        name: table
        for name, table in build.entries("source_tables", SourceTable).items()
        if table.file and table.columns
    }


def measuring_task(
    build: Build, table: SourceTable, connect: Callable[[], Connection] | None = None
) -> Task[Measurements]:
    """`connect` lends a connection; without it the task opens its own."""

    def work() -> Measurements:
        with lazy_connection(build) as own:
            return _measure((connect or own)(), table, build.parquet(str(table.file)))

    return Task(f"profile {table.name}", table.model_dump(exclude={"status", "message", "path"}), Measurements, work)


@contextmanager
def lazy_connection(build: Build) -> Iterator[Callable[[], Connection]]:
    """One connection for many tables, opened only if one of them has changed."""
    with ExitStack() as stack:

        @cache
        def connect() -> Connection:
            connection = stack.enter_context(build.objects.connect(memory_limit=MEMORY_LIMIT))
            return connection.execute("SET parquet_metadata_cache = true")

        yield connect


def _measure(connection: Connection, table: SourceTable, relation: str) -> Measurements:
    try:
        scan = scan_table(connection, table, relation)
        observations = [observation for detect in DETECTORS for observation in detect(scan)]
    except (duckdb.Error, ArithmeticError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise ProfilingError(f"{table.name} could not be profiled, so answers from it are unchecked: {cause}") from None
    labels = [column.name for column in currency_columns(scan)]
    return Measurements(profile=scan.profile, observations=observations, currency_columns=labels)
