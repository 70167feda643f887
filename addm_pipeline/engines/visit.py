"""How a stage of a refresh reads tables in place: samples in its own memory, and exact passes on the server."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count, islice
from typing import Any

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.engines.budget import Budget, OverBudgetError
from addm_pipeline.engines.errors import QueryError, ServerError
from addm_pipeline.engines.server import Server
from addm_pipeline.engines.servers import open_server
from addm_pipeline.sql.portable import UnportableError
from addm_pipeline.sql.rendering import render
from addm_pipeline.sql.syntax import build as tree_of
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection
from addm_pipeline.store.outputs import Entry

AIM = 0.9  # of the rows allowed, so that chance hardly ever meets the LIMIT, which would favour the first rows
LONGEST_TEXT = 500
CELLS_PER_BATCH = 200_000
_numbers = count(1)


@dataclass(frozen=True)
class Sample:
    relation: str  # on the stage's own connection, under the table's column names
    rows: int
    is_whole: bool


@dataclass(frozen=True)
class Repeats:
    """Of some columns, over all rows."""

    empty: int  # rows on which one of them is NULL
    surplus: int  # among the other rows, those beyond the first of each value
    surplus_with_empty: int  # the same, with NULL as a value like any other


NO_REPEATS = Repeats(0, 0, 0)


class _UnfinishedError(Exception):
    """Carries a result past the store, which would keep it."""


class Visit(ExitStack):
    """`connect` gives the stage's DuckDB connection, which is in memory. Nothing is opened until it is needed."""

    def __init__(self, build: Build, connect: Callable[[], Connection]) -> None:
        super().__init__()
        self.build, self.connect = build, connect
        self.skipped: list[str] = []  # why each exact pass that did not finish did not
        self._cut_short = 0
        self._servers: dict[str, Server] = {}
        self._samples: dict[str, Sample] = {}
        self._repeats: dict[tuple[str, frozenset[str]], Repeats] = {}

    def settings(self, table: SourceTable) -> SourceSettings:
        entries = [entry for entry in self.build.settings.sources if entry.url_variable == table.variable]
        return next((entry for entry in entries if entry.in_place), SourceSettings(url_env="URL", include=["*"]))

    def server(self, table: SourceTable) -> Server:
        variable = str(table.variable)
        if variable not in self._servers:
            sources = self.build.entries("source_tables", SourceTable).values()
            readable = [source for source in sources if source.variable == variable]
            self._servers[variable] = server = open_server(variable, self.build.settings.limits, readable)
            server.budget = Budget.of(self.build.run, variable, self.settings(table))
            self.callback(server.close)
        return self._servers[variable]

    def result_of(self, table: SourceTable, task: Task[Entry]) -> Entry:
        """As `Build.result_of`, but what the refresh's limits cut short is not kept, so the next one finishes it."""

        def work() -> Entry:
            before = self._cut_short
            result = task.work()
            if self._cut_short > before:
                raise _UnfinishedError(result)
            return result

        settings = self.settings(table)
        inputs = (task.inputs, settings.sample_rows, settings.statement_seconds, settings.keep_sample)
        try:
            return self.build.result_of(replace(task, inputs=inputs, work=work))
        except _UnfinishedError as unfinished:
            result: Entry = unfinished.args[0]
            return result

    def is_small(self, table: SourceTable) -> bool:
        """Its sample is all of it."""
        return table.row_count <= self.settings(table).sample_rows

    def sample(self, table: SourceTable) -> Sample:
        """Rows drawn at random, or all those of a small table."""
        if table.name not in self._samples:
            self._samples[table.name] = self._kept(table) if self.settings(table).keep_sample else self._draw(table)
        return self._samples[table.name]

    def head(self, table: SourceTable, rows: int) -> Sample:
        """Whichever rows come first, which costs no pass over the table."""
        return self._fetch(table, table.sql_name, min(rows, self.settings(table).sample_rows))

    def forget(self, table: SourceTable, sample: Sample) -> None:
        if self._samples.get(table.name) is sample:
            del self._samples[table.name]
        if sample.relation.isidentifier():
            self.connect().execute(f"DROP TABLE {sample.relation}")

    def exactly(self, table: SourceTable, sql: str) -> list[list[Any]] | None:
        """The rows of an exact pass, which is in the server's dialect. None if it could not be had."""
        server = self.server(table)
        budget = server.budget
        server.budget = budget and budget.for_exact_passes
        try:
            return [list(map(_plain, row)) for row in server.fetch(sql)]
        except ServerError:
            raise
        except (LimitError, QueryError) as error:
            self._cut_short += isinstance(error, OverBudgetError)
            self.skipped.append(str(error) if isinstance(error, LimitError) else "The server could not run a pass.")
            return None
        finally:
            server.budget = budget

    def translated(self, table: SourceTable, sql: str) -> str:
        """Our own SQL, from DuckDB's notation into the dialect of the table's server."""
        try:
            return render(tree_of(sql), table.dialect, catalog=Catalog(self.build, [], {}, table.variable))
        except UnportableError as error:
            raise QueryError(str(error)) from None

    def repeats(self, table: SourceTable, columns: Sequence[SourceColumn]) -> Repeats | None:
        """Counted once in a visit. The server enforces a primary key."""
        names = frozenset(column.name for column in columns)
        if names == set(table.primary_key):
            return NO_REPEATS
        if (table.name, names) not in self._repeats and (counted := self._count_repeats(table, columns)):
            self._repeats[table.name, names] = counted
        return self._repeats.get((table.name, names))

    def _count_repeats(self, table: SourceTable, columns: Sequence[SourceColumn]) -> Repeats | None:
        if packed := _as_one_number(columns):  # a server sorts one integer in a fraction of the time of a grouping
            proof = self.exactly(table, f"SELECT count(*) = count(DISTINCT {packed}) FROM {table.sql_name}")
            if not proof:
                return None
            if proof[0][0]:
                return NO_REPEATS
        keys = ", ".join(self.groupable(table, column) for column in columns)
        is_filled = " AND ".join(f"{self.groupable(table, column)} IS NOT NULL" for column in columns)
        groups = f"SELECT {is_filled} AS is_filled, count(*) AS n FROM {table.sql_name} GROUP BY {keys}"
        figures = "sum(n) FILTER (WHERE NOT is_filled), sum(n - 1) FILTER (WHERE is_filled), sum(n - 1)"
        found = self.exactly(table, f"SELECT {figures} FROM ({groups}) AS grouped WHERE n > 1 OR NOT is_filled")
        return Repeats(*(figure or 0 for figure in found[0])) if found else None

    def groupable(self, table: SourceTable, column: SourceColumn) -> str:
        """Some types, such as JSON, cannot be compared."""
        return self.server(table).as_text(column, column.sql) if kind_of(column.type) == "other" else column.sql

    def hold(self, columns: Sequence[SourceColumn], rows: Iterable[Sequence[str | None]]) -> tuple[str, int]:
        """A temporary table of these rows of text, with the columns' types. Gives its name and its number of rows."""
        import pandas

        connection, name, held = self.connect(), f"sample_{next(_numbers)}", 0
        types = [column.type if kind_of(column.type) != "other" else "VARCHAR" for column in columns]
        declared = ", ".join(f"{column.sql} {type_}" for column, type_ in zip(columns, types, strict=True))
        casts = ", ".join(f"TRY_CAST(c{place}::VARCHAR AS {type_})" for place, type_ in enumerate(types))
        connection.execute(f"CREATE TEMP TABLE {name} ({declared})")
        for batch in _batches(iter(rows), max(1, CELLS_PER_BATCH // len(columns))):
            frame = pandas.DataFrame(batch, columns=[f"c{place}" for place in range(len(columns))], dtype=object)
            connection.register("batch", frame).execute(f"INSERT INTO {name} SELECT {casts} FROM batch")
            connection.unregister("batch")
            held += len(batch)
        return name, held

    def _draw(self, table: SourceTable) -> Sample:
        most = self.settings(table).sample_rows
        if self.is_small(table):
            return self._fetch(table, table.sql_name, most)
        rows = self.server(table).sampled(table, AIM * most / table.row_count)
        return replace(self._fetch(table, rows, most), is_whole=False)

    def _kept(self, table: SourceTable) -> Sample:
        """Its name says what it is a sample of, so that every stage finds it."""
        most = self.settings(table).sample_rows
        file = f"{digest('sample', table.version, most)}.parquet"
        if not self.build.objects.keep(file):
            drawn = self._draw(table)
            self.build.objects.add_query(self.connect(), f"FROM {drawn.relation}", file)
            self.forget(table, drawn)
        relation = self.build.parquet(file)
        [(rows,)] = self.connect().execute(f"SELECT count(*) FROM {relation}").fetchall()
        return Sample(relation, rows, is_whole=self.is_small(table) and (rows < most or rows == table.row_count))

    def _fetch(self, table: SourceTable, rows: str, most: int) -> Sample:
        server = self.server(table)
        cells = ", ".join(shortened(column, server.as_text(column, column.sql)) for column in table.columns)
        with server.session() as session, session.statement(f"SELECT {cells} FROM {rows} LIMIT {most}") as stream:
            name, held = self.hold(table.columns, stream.rows)
        return Sample(name, held, is_whole=held < most or held == table.row_count)


def shortened(column: SourceColumn, text: str) -> str:
    """SQL for the start of a long text, with its length and end, so that different texts hardly ever read the same."""
    if kind_of(column.type) not in ("text", "other"):
        return text
    end = f"CAST(length({text}) AS varchar) || substr({text}, length({text}) - 40)"
    start = f"substr({text}, 1, {LONGEST_TEXT - 50})"
    return f"CASE WHEN length({text}) > {LONGEST_TEXT} THEN {start} || {end} ELSE {text} END"


def _as_one_number(columns: Sequence[SourceColumn]) -> str | None:
    """SQL for a 64-bit number made of one or two integers. Where it differs on every row, so do they."""
    if len(columns) > 2 or any(column.type not in ("SMALLINT", "INTEGER", "BIGINT") for column in columns):
        return None
    if len(columns) == 1:
        return columns[0].sql
    high, low = (f"CAST({column.sql} AS bigint) % {2**31}" for column in columns)
    return f"{high} * {2**31} + {low}"


def _batches(rows: Iterator[Sequence[str | None]], size: int) -> Iterator[list[Sequence[str | None]]]:
    while batch := list(islice(rows, size)):
        yield batch


def _plain(value: Any) -> Any:
    """PostgreSQL adds up counts as decimals."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
    return value
