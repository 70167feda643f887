"""What any engine raises for SQL that it cannot run."""

from addm_pipeline.common.errors import AddmError, LimitError

MAX_SQL_CHARACTERS = 100_000


class QueryError(AddmError):
    """The SQL is not one read-only query, or the engine could not run it."""

    code = "invalid_query"


def check_length(sql: str) -> None:
    if len(sql) > MAX_SQL_CHARACTERS:
        raise LimitError(f"The SQL is longer than the limit of {MAX_SQL_CHARACTERS:,} characters. Split it.")
