"""A session on the copies that takes another engine's SQL."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlglot.errors import ParseError, SqlglotError

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.text import one_line
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import ColumnName, Field, Session
from addm_pipeline.engines.result import Result
from addm_pipeline.sql.translation import Translation, translate


class TranslatingSession:
    """The gate treats it as that engine, so a query's probes and alternatives are all in the user's dialect."""

    def __init__(self, copies: Session, dialect: str, catalog: Catalog) -> None:
        self.dialect, self._copies, self._catalog = dialect, copies, catalog
        self._translations: dict[str, Translation] = {}

    def run(self, sql: str, *, max_rows: int | None = None, seconds: float | None = None) -> Result:
        with self._translated(sql) as translated:
            return self._copies.run(translated, max_rows=max_rows, seconds=seconds)

    def describe(self, sql: str) -> list[Field]:
        with self._translated(sql) as translated:
            return self._copies.describe(translated)

    def columns_read(self, sql: str) -> set[ColumnName]:
        with self._translated(sql) as translated:
            return self._copies.columns_read(translated)

    def translation(self, sql: str) -> Translation:
        if sql not in self._translations:
            self._translations[sql] = self._translate(sql)
        return self._translations[sql]

    def _translate(self, sql: str) -> Translation:
        if "\0" in sql:
            raise QueryError("The SQL has a NUL. Remove it.")
        try:
            return translate(sql, self.dialect, self._catalog)
        except RecursionError:
            raise LimitError("The SQL is nested too deeply to be translated. Split it with WITH.") from None
        except SqlglotError as error:
            raise QueryError(f"The SQL cannot be read as {self.dialect}: {_reason(error)}") from None
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
        ) as error:  # sqlglot, given odd arguments
            problem = f"The SQL cannot be translated from {self.dialect}. Check the arguments of each call."
            raise QueryError(problem) from error

    @contextmanager
    def _translated(self, sql: str) -> Iterator[str]:
        translation = self.translation(sql)
        try:
            yield translation.sql
        except QueryError as error:
            # DuckDB quotes the translation, and advises on its own settings.
            message = re.sub(r"\s*(\nLINE \d+:|Use TRY\(\.\.\.\)).*", "", str(error), flags=re.DOTALL)
            if translation.doubts:
                message += f"\nADDM has no sure translation from {self.dialect} of {translation.doubts[0].construct}."
            raise QueryError(message) from None


def session_for(dialect: str | None, copies: Session, catalog: Catalog) -> Session:
    return TranslatingSession(copies, dialect, catalog) if dialect and dialect != copies.dialect else copies


def _reason(error: SqlglotError) -> str:
    if not isinstance(error, ParseError) or not error.errors:
        return one_line(str(error), 200)
    first = error.errors[0]
    description = re.sub(r" (but got|for) <.*", "", str(first["description"]), flags=re.DOTALL)
    return f"{description.rstrip('.')}, at {one_line(str(first['highlight']), 40)!r} on line {first['line']}."
