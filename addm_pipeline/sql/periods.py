"""Expressions that reduce a date to its period, such as `date_trunc('month', d)`, or to a part, such as `month(d)`."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.sql.definitions import definition
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import function_name

UNITS = ("day", "week", "month", "quarter", "year")  # the shortest first
MONTHS = {"month": 1, "quarter": 3, "year": 12}
PART_OF_FUNCTION = {
    **{unit: unit for unit in (*UNITS, "isoyear")},
    "monthname": "month",
    "week_of_year": "week",
    "day_of_month": "day",
    "year_of_week": "isoyear",
    "year_of_week_iso": "isoyear",
}
PART_OF_DIRECTIVE = {
    **dict.fromkeys("Yy", "year"),
    **dict.fromkeys("mbB", "month"),
    **dict.fromkeys("VWU", "week"),
    **dict.fromkeys("dj", "day"),
    "G": "isoyear",
}
DIRECTIVE = re.compile(r"%-?(.)")


@dataclass(frozen=True)
class Period:
    node: exp.Expr
    date: exp.Expr
    column: Column
    parts: frozenset[str]  # what it keeps of the date
    is_date: bool = False  # its value is the period's first day
    format: exp.Expr | None = None  # where its value is formatted text

    @property
    def unit(self) -> str:
        return next((unit for unit in UNITS if unit in self.parts), "year")

    @property
    def has_year(self) -> bool:
        return not self.parts.isdisjoint({"year", "isoyear"})


def period_of(query: Query, node: exp.Expr) -> Period | None:
    """The period that an expression is, or that a name stands for."""
    node = definition(query, node).node
    if isinstance(node, exp.Cast | exp.Date) and (inner := period_of(query, node.this)):
        return inner
    value, parts, is_date, pattern = _taken_apart(node)
    trails = [trail for trail in query.trails(value) if trail.carries_value] if parts else []
    if not value or len(trails) != 1 or not trails[0].column.is_time:
        return None
    return Period(node, value, trails[0].column, frozenset(parts), is_date, pattern)


def periods_in(query: Query, expression: exp.Expr) -> list[Period]:
    calls = [node for node in query.nodes(expression) if isinstance(node, exp.Func)]
    return [period for call in calls if (period := period_of(query, call))]


def formatted(node: exp.Expr) -> tuple[exp.Expr, exp.Expr] | None:
    """The date and the constant format of a `strftime`, which takes them in either order."""
    if isinstance(node, exp.TimeToStr):
        for value, pattern in ((node.this, node.args["format"]), (node.args["format"], node.this)):
            if pattern.is_string:
                return value, pattern
    return None


def span(column: Column) -> tuple[date, date] | None:
    """The first and last day that a column has."""
    try:
        first, last = (date.fromisoformat((end or "")[:10]) for end in (column.profile.minimum, column.profile.maximum))
    except ValueError:
        return None
    return first, last


def period_around(day: date, unit: str) -> tuple[date, date]:
    """The first day of a day's week, month, quarter or year, and the first day of the next."""
    if unit == "week":
        monday = day - timedelta(days=day.weekday())
        return monday, monday + timedelta(days=7)
    first_month = (day.month - 1) // MONTHS[unit] * MONTHS[unit]
    years, next_month = divmod(first_month + MONTHS[unit], 12)
    return date(day.year, first_month + 1, 1), date(day.year + years, next_month + 1, 1)


def _taken_apart(node: exp.Expr) -> tuple[exp.Expr | None, set[str], bool, exp.Expr | None]:
    if isinstance(node, exp.TimestampTrunc | exp.DateTrunc):
        unit = node.text("unit").lower()
        return node.this, {unit, "year"} if unit in UNITS else set(), True, None
    if isinstance(node, exp.Date) or (isinstance(node, exp.Cast) and node.to.is_type("date")):
        return node.this, {"day", "year"}, True, None
    if found := formatted(node):
        letters = DIRECTIVE.findall(found[1].name)
        return found[0], {PART_OF_DIRECTIVE.get(letter, "other") for letter in letters}, False, found[1]
    name, value = function_name(node), next(node.iter_expressions(), None)
    if isinstance(node, exp.Extract):
        name, value = node.name.lower(), node.expression
    elif name in ("date_part", "datepart") and len(node.expressions) == 2:
        name, value = node.expressions[0].name.lower(), node.expressions[1]
    return value, {PART_OF_FUNCTION[name]} if name in PART_OF_FUNCTION else set(), False, None
