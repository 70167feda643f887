"""Everything about a table that its rows alone tell. It is kept until the table changes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial

import duckdb

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.visit import Visit
from addm_pipeline.entropy.detectors import OBSERVERS, find_facts
from addm_pipeline.entropy.detectors.nulls import find_null_tokens
from addm_pipeline.entropy.detectors.purposes import purpose_of, reads_as_money
from addm_pipeline.entropy.detectors.sentinels import find_sentinels
from addm_pipeline.entropy.facts import Measurements
from addm_pipeline.entropy.in_place import scan_held_table, scan_in_place
from addm_pipeline.entropy.sampling import scan_table
from addm_pipeline.entropy.scan import Scan
from addm_pipeline.entropy.wording import figure
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection

MEMORY_LIMIT = "1GB"


class ProfilingError(AddmError):
    code = "profiling_failed"


def measure(connection: Connection, table: SourceTable, relation: str) -> Measurements:
    """Run the detectors on a DuckDB relation that has the columns and the number of rows that `table` gives."""
    return _detect(table, partial(scan_table, connection, table, relation))


def measurements_of(visit: Visit, table: SourceTable) -> Measurements:
    """Of a copy, or of a table in place."""
    task = measuring_task(visit.build, table, visit.connect)
    if not table.server:
        return visit.build.result_of(task)
    known = visit.build.manifest("relationships").entries.get(table.name, {})
    keys = known["keys"] if known.get("source_version") == table.version else []
    return visit.result_of(table, replace(task, work=partial(_measure_in_place, visit, table, keys)))


def _measure_in_place(visit: Visit, table: SourceTable, keys: list[list[str]]) -> Measurements:
    before = len(visit.skipped)
    try:
        sample = visit.sample(table)
        if sample.is_whole:
            as_read = table.model_copy(update={"row_count": sample.rows})
            measured = _detect(as_read, partial(scan_held_table, visit.connect(), as_read, sample.relation))
        else:
            measured = _detect(table, partial(scan_in_place, visit, table, sample, keys))
    except (QueryError, LimitError) as error:
        raise ProfilingError(f"{table.name} could not be profiled, so answers from it are unchecked: {error}") from None
    visit.forget(table, sample)
    if skipped := list(dict.fromkeys(visit.skipped[before:])):
        note = f" Counts are estimates, from a sample of {sample.rows:,} rows."
        noted = [seen.model_copy(update={"evidence": seen.evidence + note}) for seen in measured.observations]
        return measured.model_copy(update={"observations": noted, "skipped": skipped})
    return measured


def _detect(table: SourceTable, read: Callable[[], Scan]) -> Measurements:
    try:
        scan = first_reading(read())
        facts = find_facts(scan)
        observations = [observation for observe in OBSERVERS for observation in observe(scan, facts)]
    except (duckdb.Error, ArithmeticError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise ProfilingError(f"{table.name} could not be profiled, so answers from it are unchecked: {cause}") from None
    return Measurements(
        name=table.name, source_version=table.version, row_count=scan.rows, facts=facts, observations=observations
    )


def first_reading(scan: Scan) -> Scan:
    """The scan with what every detector builds on: each column's purpose, and its stand-ins for a missing value."""
    columns = []
    for column in scan.columns:
        purpose = purpose_of(scan, column)
        is_money = purpose == "measure" and reads_as_money(scan, column)
        columns.append(replace(column, purpose=purpose, reads_as_money=is_money))
    scan = replace(scan, columns=columns)

    columns = []
    for column, stand_ins in find_sentinels(scan).items():
        as_text = figure if column.kind == "number" else str
        sentinels = dict(zip(map(as_text, stand_ins), scan.rows_of(column, stand_ins), strict=True))
        columns.append(
            replace(
                column,
                sentinels={**sentinels, **column.not_finite},
                null_tokens=find_null_tokens(scan, column),
                spread=column.spread.without(stand_ins) if column.kind == "number" else column.spread,
            )
        )
    return replace(scan, columns=columns)


def loaded_tables(build: Build) -> dict[str, SourceTable]:
    tables = build.entries("source_tables", SourceTable)
    return {name: table for name, table in tables.items() if table.is_present and table.columns}


def measuring_task(
    build: Build, table: SourceTable, connect: Callable[[], Connection] | None = None
) -> Task[Measurements]:
    """`connect` lends a connection; without it the task opens its own."""

    def work() -> Measurements:
        with lazy_connection(build) as own:
            return measure((connect or own)(), table, build.parquet(str(table.file)))

    return Task(
        f"profile {table.name}", table.model_dump(exclude={"status", "message", "path", "dbt"}), Measurements, work
    )


@contextmanager
def lazy_connection(build: Build) -> Iterator[Callable[[], Connection]]:
    """One connection for many tables, opened only if one of them has changed."""
    with ExitStack() as stack:

        @cache
        def connect() -> Connection:
            connection = stack.enter_context(build.objects.connect(memory_limit=MEMORY_LIMIT))
            return connection.execute("SET parquet_metadata_cache = true")

        yield connect
