"""The engine and its sessions. A session is one read-only transaction, so a query and its probes see one snapshot."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from math import ceil

import psycopg
from psycopg.pq import TransactionStatus

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.errors import QueryError, ServerError
from addm_pipeline.engines.postgres.connecting import Connection, connect, keep_values_whole
from addm_pipeline.engines.postgres.functions import check_functions
from addm_pipeline.engines.postgres.tables import describe_tables, version_sql
from addm_pipeline.engines.protocol import Field
from addm_pipeline.engines.server import COMMENT, Server, ServerSession, Stream, TimedOutError

MOST_IDLE = 2
CANCEL_SECONDS = 10
ROWS_PER_CHUNK = 1000 if psycopg.capabilities.has_stream_chunked() else 1
MOST_SCANNED_FOR_SAMPLE = 10_000_000  # rows; of a larger table, only some pages are read
# Each is local to the transaction, so a pooler can share the connection.
SETTINGS = {
    "TimeZone": "UTC",
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "standard_conforming_strings": "on",
    "synchronize_seqscans": "off",
}
# So that a query does not outlive a client that was killed. Not every system can do it.
WATCH_THE_CLIENT = """CASE WHEN version() ILIKE '%linux%'
    THEN set_config('client_connection_check_interval', '1s', true) END"""


class Postgres(Server):
    dialect = "postgres"
    has_case_sensitive_names = True

    def __init__(self, variable: str, url: str, limits: Limits, readable: Sequence[SourceTable] = ()) -> None:
        super().__init__(variable, url, limits, readable)
        self._idle: list[Connection] = []
        self._owner = os.getpid()

    @contextmanager
    def session(self) -> Iterator["PostgresSession"]:
        connection = self._begin()
        try:
            yield PostgresSession(self, connection)
        finally:
            with suppress(psycopg.Error):
                _send(connection, "ROLLBACK")
            if connection.info.transaction_status == TransactionStatus.IDLE and len(self._idle) < MOST_IDLE:
                self._idle.append(connection)
            else:
                connection.close()

    def tables(self, include: Sequence[str] = ("*",)) -> list[SourceTable]:
        with self.session() as session:
            return describe_tables(session.fetch, self.variable, include)

    def version(self, table: SourceTable) -> str | None:
        relations = self.fetch(version_sql(table))
        return None if any(is_untracked for is_untracked, *_ in relations) else digest(relations)

    def estimated_rows(self, table: SourceTable) -> int | None:
        [plan], *_ = self.fetch(f"EXPLAIN SELECT FROM {table.sql_name}")
        return int(plan.partition(" rows=")[2].split()[0])

    def as_text(self, column: SourceColumn, value: str) -> str:
        return f"{value}::numeric::text" if column.own_type == "money" else f"{value}::text"

    def sampled(self, table: SourceTable, share: float) -> str:
        if table.server and table.server.is_view:
            return f"{table.sql_name} WHERE random() < {share:.12f}"
        if table.row_count <= MOST_SCANNED_FOR_SAMPLE:
            return f"{table.sql_name} TABLESAMPLE BERNOULLI ({100 * share:.10f}) REPEATABLE (0)"
        pages = MOST_SCANNED_FOR_SAMPLE / table.row_count
        return f"{table.sql_name} TABLESAMPLE SYSTEM ({100 * pages:.10f}) WHERE random() < {share / pages:.12f}"

    def row_hashes(self, values: Sequence[str]) -> str:
        return f"sum(hashtextextended(ROW({', '.join(values)})::text, 0))"

    def close(self) -> None:
        while connection := self._take():
            connection.close()

    def _take(self) -> Connection | None:
        if self._owner != os.getpid():  # a forked copy must not speak on its parent's connections
            self._idle, self._owner = [], os.getpid()
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _begin(self) -> Connection:
        """A connection that was lost while it was idle is replaced."""
        while connection := self._take():
            with suppress(psycopg.Error):
                return _in_transaction(connection)
            connection.close()
        connection = connect(self.variable, self._url, autocommit=True, prepare_threshold=None)
        keep_values_whole(connection)
        try:
            return _in_transaction(connection)
        except psycopg.Error as error:
            connection.close()
            raise _explained(error, self.variable, is_lost=error.sqlstate is None) from None


class PostgresSession(ServerSession):
    def __init__(self, server: Server, connection: Connection) -> None:
        super().__init__(server)
        self._connection = connection
        self._has_ended = threading.Event()
        self._stoppers: list[threading.Thread] = []

    def _vet(self, sql: str) -> None:
        check_functions(sql, self.fetch)

    def _stop(self) -> None:
        stopper = threading.Thread(target=self._cancel_until_ended, daemon=True)
        stopper.start()
        self._stoppers.append(stopper)

    def _cancel_until_ended(self) -> None:
        """The server ignores a request that comes just before the statement does, so it is repeated."""
        while True:
            with suppress(psycopg.Error):
                self._connection.cancel_safe(timeout=CANCEL_SECONDS)
            if self._has_ended.wait(1):
                return

    @contextmanager
    def _start(self, sql: str, seconds: float) -> Iterator[Stream]:
        """A stream is one prepared statement. Unlike a cursor, it can use parallel workers and has one time limit."""
        connection = self._connection
        self._has_ended.clear()
        try:
            _send(connection, "ROLLBACK TO probe", f"SET LOCAL statement_timeout = {ceil(seconds * 1000)}")
            cursor = connection.cursor()
            with closing(cursor.stream(sql.encode(), size=ROWS_PER_CHUNK)) as rows:  # type: ignore[type-var]
                yield Stream(rows, lambda: self._fields(cursor))
        except psycopg.errors.QueryCanceled:
            raise TimedOutError from None
        except psycopg.Error as error:
            raise _explained(error, self.server.variable, is_lost=connection.closed or connection.broken) from None
        finally:
            self._has_ended.set()
            while self._stoppers:  # so that no request reaches the next statement
                self._stoppers.pop().join()

    def _fields(self, cursor: psycopg.Cursor[tuple[object, ...]]) -> list[Field]:
        """A stream with no rows brings no description, so the statement is asked for one."""
        result = cursor.pgresult or self._connection.pgconn.describe_prepared(b"")
        fields = []
        for place in range(result.nfields):
            known = self._connection.adapters.types.get(oid := result.ftype(place))
            name = (known.regtype + ("[]" if known.array_oid == oid else "")) if known else "text"
            fields.append(Field((result.fname(place) or b"").decode(), name.upper()))
        return fields


def _send(connection: Connection, *statements: str) -> None:
    connection.execute("; ".join(f"{COMMENT} {statement}" for statement in statements).encode())


def _in_transaction(connection: Connection) -> Connection:
    chosen = ", ".join(f"set_config('{name}', '{value}', true)" for name, value in SETTINGS.items())
    if connection.info.server_version >= 140000:
        chosen += f", {WATCH_THE_CLIENT}"
    _send(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY", f"SELECT {chosen}", "SAVEPOINT probe")
    return connection


def _explained(error: psycopg.Error, variable: str, is_lost: bool) -> QueryError | LimitError:
    """An error in the SQL itself is a Parser or Binder Error, as on DuckDB. Any other may quote a value."""
    if is_lost:
        return ServerError(f"The connection to the server in {variable} was lost. The next query opens a new one.")
    state, said = error.sqlstate or "", error.diag.message_primary or "a value of the result cannot be read"
    if state.startswith(("53", "54")):
        return LimitError(f"The server stopped the query: {said}. Narrow it.")
    kind = "Parser" if state == "42601" else "Binder" if state.startswith(("42", "0A")) else "Data"
    return QueryError(f"{kind} Error: {said}. {error.diag.message_hint or ''}".strip())
