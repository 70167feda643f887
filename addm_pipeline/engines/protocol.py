"""What the gate asks of a database. The gate and its checks know nothing else about one."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.engines.result import Result

ColumnName = tuple[str, str, str]  # schema, table, column


@dataclass(frozen=True)
class Field:
    """One column of a result."""

    name: str
    type: str


class Session(Protocol):
    """One query and its probes, which see the same data. SQL is in the session's dialect, and can only read."""

    @property
    def dialect(self) -> str: ...

    def run(self, sql: str, *, max_rows: int | None = None, seconds: float | None = None) -> Result:
        """By default under the project's limits. Raises QueryError for bad SQL, and LimitError at a limit.

        It runs under `current_cancellation().stopping(...)`, so that one caller's work can be stopped alone.
        """

    def describe(self, sql: str) -> list[Field]:
        """The columns that a query would give."""

    def columns_read(self, sql: str) -> set[ColumnName]:
        """What a query reads, for SQL that the analysis cannot follow. Too many columns are better than too few."""


class Engine(Protocol):
    @property
    def dialect(self) -> str:
        """sqlglot's name for the engine's SQL."""

    def tables(self) -> list[SourceTable]: ...

    def version(self, table: SourceTable) -> str | None:
        """A text that changes when the table's rows do, or None if the engine cannot tell."""

    def session(self) -> AbstractContextManager[Session]: ...

    def cancel(self) -> None:
        """From any thread: stop what every session is running. Those calls raise Cancelled, and later ones run."""

    def close(self) -> None:
        """Give up what it holds while idle. A later session takes it again."""
