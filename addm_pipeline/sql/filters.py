"""The conditions of a query that compare a column with constants."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import function_name
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

TEXT_FUNCTIONS = (exp.Lower, exp.Upper, exp.Trim)
SIGNS: dict[type[exp.Expr], str] = {exp.EQ: "=", exp.GT: ">", exp.GTE: ">=", exp.LT: "<", exp.LTE: "<="}
MIRRORED = {"=": "=", ">": "<", ">=": "<=", "<": ">", "<=": ">="}
DATE_TEXT = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(.*)")


@dataclass(frozen=True)
class TextTest:
    """`country = 'UK'`, `lower(city) IN ('leeds', 'york')`, `name LIKE 'A%'`, or one WHEN of `CASE country`."""

    test: exp.Expr
    operand: exp.Expr
    trail: Trail
    constants: list[exp.Expr]

    @property
    def column(self) -> Column:
        return self.trail.column

    @property
    def is_pattern(self) -> bool:
        return isinstance(self.test, exp.Like | exp.ILike)

    @property
    def is_negated(self) -> bool:
        outer = self.test.parent
        while isinstance(outer, exp.Paren):
            outer = outer.parent
        is_inequality = isinstance(self.test, exp.NEQ | exp.NullSafeNEQ) or bool(self.test.args.get("negate"))
        return is_inequality != isinstance(outer, exp.Not)

    def applied_to(self, value: exp.Expr) -> exp.Expr:
        """The value as the test sees it, such as in lower case."""
        for step in self.trail.steps:
            if isinstance(step, TEXT_FUNCTIONS):
                value = type(step)(this=value)
        return value


@dataclass(frozen=True)
class Bound:
    """`operand sign constant`, whichever side the constant was written on. A BETWEEN has two, and an IN several."""

    test: exp.Expr
    operand: exp.Expr
    sign: str
    constant: exp.Expr


def text_tests(query: Query) -> Iterator[TextTest]:
    for node in query.live_nodes:
        operand, constants = _operand_and_constants(node)
        if not operand or not constants or not all(constant.is_string for constant in constants):
            continue
        trails = query.trails(operand)
        if len(trails) != 1 or trails[0].column.source.type != "VARCHAR" or _is_of_a_union(trails[0]):
            continue
        if all(isinstance(step, (exp.Column, exp.Paren, *TEXT_FUNCTIONS)) for step in trails[0].steps):
            yield TextTest(node, operand, trails[0], constants)


def bounds(query: Query) -> Iterator[Bound]:
    for node in query.live_nodes:
        found = []
        if sign := SIGNS.get(type(node)):
            found = [(node.this, sign, node.expression), (node.expression, MIRRORED[sign], node.this)]
        elif isinstance(node, exp.Between):
            found = [(node.this, ">=", node.args["low"]), (node.this, "<=", node.args["high"])]
        elif isinstance(node, exp.In):
            found = [(node.this, "=", member) for member in node.expressions]
        for operand, sign, other in found:
            constant = other.this if isinstance(other, exp.Cast) else other
            if isinstance(constant, exp.Literal) and operand.find(exp.Column, exp.AggFunc, exp.Window):
                yield Bound(node, operand, sign, constant)


def days_passed(query: Query, bound: Bound) -> tuple[Column, date, date] | None:
    """The column, and the first and last day that pass a bound on a date or on a year."""
    trails = query.trails(bound.operand)
    if len(trails) != 1:
        return None
    column, text = trails[0].column, bound.constant.name
    calls = [step for step in trails[0].steps if not isinstance(step, exp.Column | exp.Paren | exp.Cast)]
    is_year = all(map(_takes_year, calls)) if calls else is_year_column(column)
    try:
        if is_year and re.fullmatch(r"\d{4}", text):
            first, last = date(int(text), 1, 1), date(int(text), 12, 31)
        elif column.is_time and not calls and (parts := DATE_TEXT.fullmatch(text)):
            first = last = date(int(parts[1]), int(parts[2]), int(parts[3]))
            if column.profile.has_time_of_day and (bound.sign == ">" or parts[4].strip(" T0:.")):
                return (column, first, date.max) if ">" in bound.sign else (column, date.min, last)
        else:
            return None
        day = timedelta(days=1)
        starts = {"=": first, ">=": first, ">": last + day}
        ends = {"=": last, "<=": last, "<": first - day}
    except (ValueError, OverflowError):
        return None
    return column, starts.get(bound.sign, date.min), ends.get(bound.sign, date.max)


def is_year_column(column: Column) -> bool:
    least = column.profile.minimum or ""
    return not column.is_time and is_named(column.name, vocabulary("time.year")) and bool(re.fullmatch(r"\d{4}", least))


def from_table(table: Table) -> exp.Table:
    """A source table, for the FROM of a probe."""
    return exp.table_(table.source.table, table.source.schema_name)


def _takes_year(call: exp.Expr) -> bool:
    if isinstance(call, exp.TimeToStr):
        return call.text("format") == "%Y"
    if isinstance(call, exp.Extract) or function_name(call) in ("date_part", "datepart"):
        return any(part.name.lower() == "year" and not part.find(exp.Column) for part in call.iter_expressions())
    return isinstance(call, exp.Year | exp.TsOrDsToDate)


def _operand_and_constants(node: exp.Expr) -> tuple[exp.Expr | None, list[exp.Expr]]:
    if isinstance(node, exp.EQ | exp.NEQ | exp.NullSafeEQ | exp.NullSafeNEQ):
        return (node.expression, [node.this]) if node.this.is_string else (node.this, [node.expression])
    if isinstance(node, exp.Like | exp.ILike) and not isinstance(node.parent, exp.Escape):
        return node.this, [node.expression]
    if isinstance(node, exp.In):
        return node.this, node.expressions
    if isinstance(node, exp.If) and isinstance(node.parent, exp.Case) and node.parent.this:
        return node.parent.this, [node.this]
    return None, []


def _is_of_a_union(trail: Trail) -> bool:
    """Then the other branches have values too."""
    return any(isinstance(source.query, exp.SetOperation) for source in trail.route)
