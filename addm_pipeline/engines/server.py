"""What every engine on a server shares: admitting SQL, naming ADDM, the limits, and stopping a statement."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice
from typing import Any, ClassVar

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.admission import Admission
from addm_pipeline.engines.budget import Budget
from addm_pipeline.engines.cancellation import Cancellation, current_cancellation
from addm_pipeline.engines.errors import QueryError, out_of_time
from addm_pipeline.engines.protocol import ColumnName, Field
from addm_pipeline.engines.result import Result

COMMENT = "/* ADDM */"
GRACE_SECONDS = 0.5  # for the server to stop a statement itself


class TimedOutError(Exception):
    """The server stopped a statement, at its time limit or because it was asked to."""


@dataclass(frozen=True)
class Stream:
    rows: Iterator[Sequence[Any]]
    fields: Callable[[], list[Field]]  # once the rows that are wanted have been read


class Server(ABC):
    """The engine of the tables in place on one server. Safe across threads. It connects when first used."""

    dialect: ClassVar[str]
    has_case_sensitive_names: ClassVar[bool] = False

    def __init__(self, variable: str, url: str, limits: Limits, readable: Sequence[SourceTable] = ()) -> None:
        """`variable` held the URL, and is what messages name. Users' SQL can read only the `readable` tables."""
        self.variable, self.limits, self._url = variable, limits, url
        self.admission = Admission(self.dialect, readable, self.has_case_sensitive_names)
        self.budget: Budget | None = None  # of a refresh
        self.cancellation = Cancellation()

    @abstractmethod
    def session(self) -> AbstractContextManager["ServerSession"]: ...

    @abstractmethod
    def tables(self, include: Sequence[str] = ("*",)) -> list[SourceTable]:
        """Those that match a pattern, with their columns, comments and declared keys. It reads no rows."""

    @abstractmethod
    def version(self, table: SourceTable) -> str | None:
        """From one cheap look. It changes when the table's rows do. None if the engine cannot tell."""

    @abstractmethod
    def estimated_rows(self, table: SourceTable) -> int | None:
        """From the engine's statistics, for a table that takes too long to count."""

    @abstractmethod
    def as_text(self, column: SourceColumn, value: str) -> str:
        """SQL for a value as text that DuckDB can cast to the column's type."""

    @abstractmethod
    def sampled(self, table: SourceTable, share: float) -> str:
        """What follows FROM to read about this share of a table's rows, each with the same chance."""

    @abstractmethod
    def row_hashes(self, values: Sequence[str]) -> str:
        """SQL for an aggregate that changes when these values do on any row, whatever the rows' order."""

    @abstractmethod
    def close(self) -> None:
        """Drop the idle connections. A later session opens another."""

    def checksum(self, table: SourceTable) -> str:
        """A version that costs a pass over the table."""
        values = [self.as_text(column, column.sql) for column in table.columns]
        return digest(str(self.fetch(f"SELECT count(*), {self.row_hashes(values)} FROM {table.sql_name}")))

    def fetch(self, sql: str) -> list[list[Any]]:
        """All the rows of one of our own statements, in a session of its own."""
        with self.session() as session:
            return session.fetch(sql)

    def cancel(self) -> None:
        cancellation, self.cancellation = self.cancellation, Cancellation()
        cancellation.cancel()


class ServerSession(ABC):
    def __init__(self, server: Server) -> None:
        self.server, self.dialect = server, server.dialect

    @abstractmethod
    def _start(self, sql: str, seconds: float) -> AbstractContextManager[Stream]:
        """Send one statement, with a time limit that the server holds. Leaving the block ends it on the server.

        Raises TimedOutError, ServerError, or QueryError with the server's message.
        """

    @abstractmethod
    def _stop(self) -> None:
        """From any thread: make the running statement raise TimedOutError."""

    @abstractmethod
    def _vet(self, sql: str) -> None:
        """Raises QueryError for a query that could do more than read on this engine."""

    def run(self, sql: str, *, max_rows: int | None = None, seconds: float | None = None) -> Result:
        limits = self.server.limits
        max_rows = limits.max_rows if max_rows is None else max_rows
        seconds = limits.query_seconds if seconds is None else max(seconds, 0)
        deadline = time.monotonic() + seconds
        sql = self._admitted(sql)
        with self.statement(sql, seconds) as stream:
            rows = [list(row) for row in islice(stream.rows, max_rows + 1)]
            fields = stream.fields()
        count = len(rows)
        if count > max_rows:  # the server counts the rest far sooner than it sends them
            counting = f"SELECT count(*) FROM ({sql}\n) AS counted"
            with self.statement(counting, deadline - time.monotonic(), limit=seconds) as stream:
                count = max(count, *(row[0] for row in stream.rows))
        return Result([field.name for field in fields], [field.type for field in fields], rows[:max_rows], count)

    def describe(self, sql: str) -> list[Field]:
        empty = f"SELECT * FROM ({self._admitted(sql)}\n) AS described LIMIT 0"
        with self.statement(empty, self.server.limits.query_seconds) as stream:
            list(stream.rows)
            return stream.fields()

    def columns_read(self, sql: str) -> set[ColumnName]:
        return self.server.admission.columns_read(sql)

    def fetch(self, sql: str) -> list[list[Any]]:
        """All the rows of one of our own statements."""
        with self.statement(sql) as stream:
            return [list(row) for row in stream.rows]

    @contextmanager
    def statement(self, sql: str, seconds: float | None = None, limit: float | None = None) -> Iterator[Stream]:
        """The rows of SQL that is ours or has been admitted. `limit` is the time to name if `seconds` runs out."""
        budget = self.server.budget
        if budget:
            seconds = budget.allow(seconds)
        elif seconds is None:
            seconds = self.server.limits.query_seconds
        seconds = max(seconds, 0.001)
        timer = threading.Timer(seconds + GRACE_SECONDS, self._stop)
        timer.daemon = True
        started = time.monotonic()
        timer.start()
        try:
            with (
                self.server.cancellation.stopping(self._stop),
                current_cancellation().stopping(self._stop),
                self._start(f"{COMMENT} {sql}", seconds) as stream,
            ):
                yield stream
        except TimedOutError:
            if time.monotonic() - started < seconds * 0.9:
                raise QueryError("The query was cancelled on the server, and not by ADDM.") from None
            raise (budget.out_of_time(seconds) if budget else out_of_time(limit or seconds)) from None
        finally:
            timer.cancel()
            timer.join()  # so that it cannot stop the next statement
            if budget:
                budget.spend(time.monotonic() - started)

    def _admitted(self, sql: str) -> str:
        query = self.server.admission.admit(sql)
        self._vet(query)
        return query


def is_included(patterns: Sequence[str], *spellings: str) -> bool:
    return any(fnmatchcase(name.casefold(), pattern.casefold()) for pattern in patterns for name in spellings)
