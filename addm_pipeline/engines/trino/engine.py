"""The engine and its sessions. Trino keeps no snapshot between statements, so a probe may see newer rows."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import ceil
from typing import Any

import requests
from sqlglot import TokenType
from sqlglot.dialects.trino import Trino as TrinoDialect
from trino import dbapi, exceptions

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.text import one_line
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.errors import QueryError, ServerError
from addm_pipeline.engines.protocol import Field
from addm_pipeline.engines.server import Server, ServerSession, Stream, TimedOutError
from addm_pipeline.engines.trino.address import Address, read_address
from addm_pipeline.engines.trino.tables import describe_tables

REQUEST_SECONDS = 30  # for each reply; the coordinator answers a poll within seconds, whatever the query takes
LONGEST_MESSAGE = 600
STOPPED = ("EXCEEDED_TIME_LIMIT", "USER_CANCELED", "ADMINISTRATIVELY_KILLED")
# The errors that come before any row is read end in one of these. Any other may quote a value.
ERRORS_IN_THE_SQL = ("_NOT_FOUND", "_MISMATCH", "_NOT_AGGREGATE", "_NOT_SCALAR", "AMBIGUOUS_NAME", "PERMISSION_DENIED")


class Http(requests.Session):
    def merge_environment_settings(self, *arguments: Any, **named: Any) -> Any:
        """REQUESTS_CA_BUNDLE would otherwise win over the URL's own `verify`."""
        settings = super().merge_environment_settings(*arguments, **named)
        return settings if self.verify is True else {**settings, "verify": self.verify}


class Trino(Server):
    dialect = "trino"

    def __init__(self, variable: str, url: str, limits: Limits, readable: Sequence[SourceTable] = ()) -> None:
        super().__init__(variable, url, limits, readable)
        self._address = read_address(variable, url)

    @contextmanager
    def session(self) -> Iterator["TrinoSession"]:
        with Http() as http:
            http.verify = self._address.verify
            yield TrinoSession(self, self._address, http)

    def tables(self, include: Sequence[str] = ("*",)) -> list[SourceTable]:
        with self.session() as session:
            return list(describe_tables(session.fetch, self.variable, self._address, include))

    def version(self, table: SourceTable) -> str | None:
        statistics = self._statistics(table)
        return None if _row_count(statistics) is None else digest(str(statistics))

    def estimated_rows(self, table: SourceTable) -> int | None:
        return _row_count(self._statistics(table))

    def as_text(self, column: SourceColumn, value: str) -> str:
        own_type = column.own_type or ""
        if own_type.startswith("char"):
            return f"rtrim(CAST({value} AS varchar))"
        if own_type == "varbinary":
            return f"to_hex({value})"
        if own_type == "json":
            return f"json_format({value})"
        if own_type.startswith(("array", "map", "row")):
            return f"json_format(CAST({value} AS json))"
        in_utc = " AT TIME ZONE 'UTC'" if column.type == "TIMESTAMP WITH TIME ZONE" else ""
        return f"CAST({value}{in_utc} AS varchar)"

    def sampled(self, table: SourceTable, share: float) -> str:
        return f"{table.sql_name} TABLESAMPLE BERNOULLI ({100 * share:.10f})"

    def row_hashes(self, values: Sequence[str]) -> str:
        return f"checksum(ROW({', '.join(values)}))"

    def close(self) -> None:
        """Nothing stays open between sessions."""

    def _statistics(self, table: SourceTable) -> list[list[object]]:
        """They include each column's least and greatest value, so the excluded columns are not asked about."""
        names = ", ".join(column.sql for column in table.columns)
        return self.fetch(f"SHOW STATS FOR (SELECT {names} FROM {table.sql_name})")


class TrinoSession(ServerSession):
    def __init__(self, server: Server, address: Address, http: requests.Session) -> None:
        super().__init__(server)
        self._address, self._http = address, http
        self._is_stopping = threading.Event()

    def _vet(self, sql: str) -> None:
        """A query cannot write on Trino. Its WITH can set the session's properties, or define a function."""
        tokens = TrinoDialect().tokenize(sql)
        for first, second, third in zip(tokens, tokens[1:], tokens[2:], strict=False):
            is_cte = third.token_type in (TokenType.ALIAS, TokenType.L_PAREN)
            if first.token_type == TokenType.WITH and second.text.upper() in ("SESSION", "FUNCTION") and not is_cte:
                raise QueryError(f"WITH {second.text.upper()} is not allowed. The gate runs one read-only query.")

    def _stop(self) -> None:
        self._is_stopping.set()

    @contextmanager
    def _start(self, sql: str, seconds: float) -> Iterator[Stream]:
        """The client polls about once a second. The first poll after `_stop` ends the query."""

        def at_each_poll(_: object) -> None:
            if self._is_stopping.is_set():
                raise TimedOutError

        cursor = None
        try:
            cursor = self._connect(seconds).cursor(stats_callback=at_each_poll)
            cursor.execute(sql)
            described = cursor.description
            yield Stream(
                iter(cursor.fetchone, None), lambda: [Field(name, type_.upper()) for name, type_, *_ in described]
            )
        except exceptions.TrinoQueryError as error:
            raise _explained(error) from None
        except (exceptions.Error, exceptions.HttpError, OSError) as error:
            raise _unreachable(error, self.server.variable) from None
        except RuntimeError as error:
            if "kerberos" not in str(error):
                raise
            raise ServerError("auth=kerberos needs the `kerberos` extra of the trino package.") from None
        finally:
            self._is_stopping.clear()
            with suppress(Exception):  # it has ended, or the server is gone
                if cursor:
                    cursor.cancel()

    def _connect(self, seconds: float) -> dbapi.Connection:
        return dbapi.Connection(
            **self._address.arguments,
            catalog=self._address.catalog,
            schema=self._address.schema,
            source="addm",
            timezone="UTC",
            session_properties={"query_max_run_time": f"{ceil(seconds * 1000)}ms"},
            http_session=self._http,
            verify=self._address.verify,
            request_timeout=REQUEST_SECONDS,
        )


def _row_count(statistics: list[list[object]]) -> int | None:
    counts = [row[4] for row in statistics if row[0] is None]
    return round(counts[0]) if counts and isinstance(counts[0], float) else None


def _explained(error: exceptions.TrinoQueryError) -> Exception:
    """An error in the SQL itself is a Parser or Binder Error, as on DuckDB."""
    name, said = error.error_name or "", one_line(error.message, LONGEST_MESSAGE)
    if name in STOPPED:
        return TimedOutError()
    if error.error_type == "INSUFFICIENT_RESOURCES":
        return LimitError(f"The server stopped the query: {said}. Narrow it.")
    if name == "SYNTAX_ERROR":
        return QueryError(f"Parser Error: {said}")
    is_in_the_sql = name.endswith(ERRORS_IN_THE_SQL) and error.error_type == "USER_ERROR"
    return QueryError(f"{'Binder' if is_in_the_sql else 'Data'} Error: {said}")


def _unreachable(error: Exception, variable: str) -> QueryError:
    """The client's own message has the host, and may have the server's reply to our credentials."""
    said = str(error)
    if isinstance(error, exceptions.TrinoDataError):
        return QueryError("Data Error: a value of the result has no form in Python. Cast it to VARCHAR.")
    if isinstance(error, exceptions.TrinoAuthError) or said.startswith(("error 401", "error 403")):
        cause = "refused the user or the credentials"
    elif "certificate" in said.lower():
        cause = "has a certificate that could not be verified, or a certificate's file cannot be read"
    elif "SSL" in said:
        cause = "does not offer TLS"
    elif said.startswith(("failed to fetch", "error 404", "error 410")):
        return ServerError(f"The connection to the server in {variable} was lost. The next query opens a new one.")
    else:
        cause = "cannot be reached"
    return ServerError(f"The server {cause}. Check that it is running, and the URL in {variable}.")
