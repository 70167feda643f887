"""Inspects a query in the dialect that it is written in, and tells the user of one that seems to be in another."""

import re
from contextlib import suppress

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import Session
from addm_pipeline.engines.translating import TranslatingSession
from addm_pipeline.gate.checks import translation
from addm_pipeline.gate.inspection import Inspection, Inspector
from addm_pipeline.gate.records import Request
from addm_pipeline.sql.syntax import NOTATION
from addm_pipeline.sql.table_names import without_databases
from addm_pipeline.sql.translation import DIALECTS

# A name in backticks, or something in which a backtick is only a character.
BACKTICKS = re.compile(
    r"""`(?P<name>(?:[^`]|``)+)`|\b[eE]'(?:[^'\\]|\\.)*'|'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|(\$\w*\$).*?\2""", re.DOTALL
)


def inspect_in_dialect(request: Request, inspector: Inspector, session: Session) -> Inspection:
    """Only SQL over copies is translated."""
    if session.dialect != NOTATION:
        return inspector.inspect(request.sql, session, request.question)
    if request.dialect in (None, NOTATION):
        return _inspect_as_duckdb(request, inspector, session)
    translating = TranslatingSession(session, str(request.dialect), inspector.catalog)
    doubts = translating.translation(without_databases(request.sql, inspector.catalog, translating.dialect)).doubts
    inspection = inspector.inspect(request.sql, translating, request.question)
    if finding := translation.of_doubts(doubts, translating.dialect, inspection.tables):
        inspection.findings.append(finding)
    return inspection


def _inspect_as_duckdb(request: Request, inspector: Inspector, session: Session) -> Inspection:
    sql = _in_double_quotes(request.sql)
    try:
        inspection = inspector.inspect(sql, session, request.question)
    except QueryError as error:
        if request.dialect or not (dialects := _dialects_that_read(request.sql, str(error), inspector, session)):
            raise
        hint = f"The SQL can be read as {' or '.join(dialects)}. If so, give its dialect: --dialect {dialects[0]}"
        raise QueryError(f"{error}\n{hint}") from None
    if sql != request.sql and not request.dialect:
        inspection.findings.append(translation.of_backticks(inspection.tables))
    return inspection


def _in_double_quotes(sql: str) -> str:
    """DuckDB takes names in backticks, and the analysis of its SQL does not."""
    if "`" not in sql:
        return sql
    return BACKTICKS.sub(lambda found: identifier(found["name"].replace("``", "`")) if found["name"] else found[0], sql)


def _dialects_that_read(sql: str, error: str, inspector: Inspector, session: Session) -> list[str]:
    """Those in which SQL that DuckDB cannot bind is valid, with the fewest doubts."""
    is_misspelled = error.startswith("Unknown column") and "Did you mean" in error and '"' in sql
    if is_misspelled or (error.startswith("Unknown table") and "`" not in sql) or _binds(sql, session):
        return []
    doubts = {}
    for dialect in DIALECTS:
        own_sql = without_databases(sql, inspector.catalog, dialect)
        with suppress(AddmError):
            translated = TranslatingSession(session, dialect, inspector.catalog).translation(own_sql)
            if _binds(translated.sql, session):
                doubts[dialect] = len(translated.doubts)
    return [dialect for dialect, count in doubts.items() if count == min(doubts.values())]


def _binds(sql: str, session: Session) -> bool:
    try:
        session.run(f"DESCRIBE {sql}", max_rows=0)
    except QueryError:
        return False
    return True
