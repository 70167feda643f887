"""Testing rules on tables in place. A rule's SQL is in DuckDB's notation, and is admitted as any user's query is."""

from collections.abc import Sequence
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.engines.errors import QueryError, ServerError
from addm_pipeline.engines.visit import Visit
from addm_pipeline.entropy.filters import ONE_AGGREGATE, ONE_CONDITION, FilterError
from addm_pipeline.rules.evidence import FilterTrial
from addm_pipeline.sql.syntax import NOTATION, has_aggregate

MOST_ROWS = 10_000


class UntestedError(AddmError):
    """The server was out of reach, or the refresh out of time."""


def ask_server(visit: Visit, table: SourceTable, sql: str) -> list[list[Any]]:
    try:
        with visit.server(table).session() as session:
            seconds = visit.settings(table).statement_seconds
            return session.run(visit.translated(table, sql), max_rows=MOST_ROWS, seconds=seconds).rows
    except (ServerError, LimitError) as error:
        raise UntestedError(str(error)) from None


def try_filter_in_place(visit: Visit, table: SourceTable, condition: str, row_sets: Sequence[RowSet]) -> FilterTrial:
    counts = ", ".join(["count(*)", *(f"count(*) FILTER ({rows.condition})" for rows in row_sets)])
    test = _one_expression(condition, ONE_CONDITION).sql(NOTATION, comments=False)
    [(kept, *kept_of)] = _tried(visit, table, f"SELECT {counts} FROM {table.sql_name} WHERE {test}", ONE_CONDITION)
    return FilterTrial(kept=kept, kept_of=kept_of)


def try_aggregate_in_place(visit: Visit, table: SourceTable, expression: str) -> FilterTrial:
    """The server checks it on no rows."""
    aggregate = _one_expression(expression, ONE_AGGREGATE)
    if not has_aggregate(aggregate):
        raise FilterError(ONE_AGGREGATE)
    total = aggregate.sql(NOTATION, comments=False)
    _tried(visit, table, f"SELECT {total} FROM {table.sql_name} WHERE FALSE", ONE_AGGREGATE)
    return FilterTrial(kept=0, kept_of=[])


def _one_expression(sql: str, advice: str) -> exp.Expr:
    try:
        [expression] = sqlglot.parse(sql, read=NOTATION)
    except (SqlglotError, ValueError, RecursionError):
        raise FilterError(f"It is not valid SQL. {advice}") from None
    if not isinstance(expression, exp.Condition) or expression.find(exp.Query, exp.Placeholder):
        raise FilterError(advice)
    return expression


def _tried(visit: Visit, table: SourceTable, sql: str, advice: str) -> list[list[Any]]:
    try:
        return ask_server(visit, table, sql)
    except QueryError as error:
        raise FilterError(f"{str(error).rstrip('.')}. {advice}") from None
