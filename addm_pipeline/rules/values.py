"""SQL that reads a column's values or a table's rows another way. Each takes and gives SQL text."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.sql.query import Query

SOURCE_FILE = "_source_file"


def with_values(values: dict[Column, str]) -> str:
    replaced = ", ".join(f"{value} AS {column.sql}" for column, value in values.items())
    return f"SELECT * REPLACE ({replaced}) FROM $rows"


def with_rows(condition: str) -> str:
    return f"SELECT * FROM $rows WHERE {condition}"


def without_repeats(table: Table, key: Sequence[str] = ()) -> str:
    """Each record once; with a key, the last record of each key."""
    if key:
        numbered = "SELECT *, row_number() OVER () AS _position FROM $rows"
        columns = ", ".join(map(identifier, key))
        is_unknown = " OR ".join(f"{identifier(name)} IS NULL" for name in key)
        is_last = f"_position = max(_position) OVER (PARTITION BY {columns})"
        return f"SELECT * EXCLUDE (_position) FROM ({numbered}) QUALIFY {is_last} OR {is_unknown}"
    if table.column(SOURCE_FILE):
        return f"SELECT * REPLACE (min({SOURCE_FILE}) AS {SOURCE_FILE}) FROM $rows GROUP BY ALL"
    return "SELECT DISTINCT * FROM $rows"


def typed(column: Column, text: str) -> str:
    """A constant of the column's type; NULL if the text is none."""
    if column.is_numeric and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return text
    return literal(text) if column.source.type == "VARCHAR" else f"TRY_CAST({literal(text)} AS {column.source.type})"


def as_missing(value: str, column: Column, stand_ins: Iterable[str]) -> str:
    constants = [typed(column, stand_in) for stand_in in stand_ins]
    if len(constants) > 1:
        return f"CASE WHEN {value} IN ({', '.join(constants)}) THEN NULL ELSE {value} END"
    return f"nullif({value}, {constants[0]})" if constants else value


def as_zero(value: str, column: Column) -> str:
    return f"coalesce({value}, {typed(column, '0')})"


def day_and_month_swapped(value: str, column: Column) -> str:
    date = f"make_date(year({value}), day({value}), month({value}))"
    swapped = date if column.source.type == "DATE" else f"{date} + ({value} - date_trunc('day', {value}))"
    return f"CASE WHEN day({value}) <= 12 THEN {swapped} ELSE {value} END"


def swaps_day_and_month(query: Query, column: Column) -> bool:
    """Swapping twice would undo it, so a query that does it already is left alone."""
    steps = (step for use in query.uses_of(column) for step in use.trail.steps)
    return any(isinstance(step, exp.Day) and step.arg_key == "month" for step in steps)


def spelled_alike(value: str, query: Query, column: Column, groups: Iterable[Sequence[str]]) -> str:
    """Each group's spellings as one: the one that the query looks for, or else the first."""
    patterns = list(_sought(query, column))
    cases = []
    for group in groups:
        name = next((text for text in group if any(fnmatchcase(text, pattern) for pattern in patterns)), group[0])
        if others := [literal(text) for text in group if text != name]:
            cases.append(f"WHEN {value} IN ({', '.join(others)}) THEN {literal(name)}")
    return f"CASE {' '.join(cases)} ELSE {value} END" if cases else value


def _sought(query: Query, column: Column) -> Iterable[str]:
    """The text that the query compares a column with, as shell patterns."""
    for use in query.uses_of(column):
        _, test = use.trail.first_use()
        for constant in test.find_all(exp.Literal) if isinstance(test, exp.Predicate | exp.Case) else ():
            pattern = re.sub(r"([*?[])", r"[\1]", constant.name)
            yield pattern.replace("%", "*").replace("_", "?") if isinstance(test, exp.Like) else pattern
