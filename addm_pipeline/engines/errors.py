"""What any engine raises for SQL that it cannot run."""

from addm_pipeline.common.errors import AddmError, LimitError

MAX_SQL_CHARACTERS = 100_000


class QueryError(AddmError):
    """The SQL is not one read-only query, or the engine could not run it."""

    code = "invalid_query"


def check_length(sql: str) -> None:
    if len(sql) > MAX_SQL_CHARACTERS:
        raise LimitError(f"The SQL is longer than the limit of {MAX_SQL_CHARACTERS:,} characters. Split it.")


class ServerError(QueryError):
    """A server cannot be reached, or the connection to it was lost. The message never quotes the URL."""

    code = "server_unavailable"


def out_of_time(seconds: float) -> LimitError:
    advice = "Narrow it, or raise limits.query_seconds in addm.yaml."
    return LimitError(f"The query was stopped at the time limit of {seconds:g} s. {advice}")
