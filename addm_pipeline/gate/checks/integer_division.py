"""The query divides one whole number by another, and its engine drops the fraction.

Before: SELECT sum(returned) / count(*) FROM orders
After:  SELECT CAST(sum(returned) AS DOUBLE PRECISION) / count(*) FROM orders
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, group_keys, other_operand
from addm_pipeline.sql.trails import only_steers

KIND = Kind(
    "integer_division",
    dimension="computational.aggregations",
    nature="error",
    finds="A `/` between whole numbers in a dialect that drops the fraction, as PostgreSQL's and Trino's do: a share "
    "that comes out as 0, say. DuckDB's `/` keeps it.",
    offers="The result with the fractions.",
    spares="A division that makes bands (`age / 10 * 10`, or in `GROUP BY`), takes a number apart with `%`, or is "
    "rounded down or cast to a whole number.",
)

# These give a whole number if each operand that is not a condition is one.
KEEPS_WHOLE = (
    *(exp.Paren, exp.Neg, exp.Add, exp.Sub, exp.Mul, exp.Mod, exp.Div, exp.Abs, exp.Greatest, exp.Least),
    *(exp.Sum, exp.Min, exp.Max, exp.Coalesce, exp.Nullif, exp.Case, exp.If, exp.Distinct, exp.Filter, exp.Window),
    *(exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue),
)
COUNTS = (
    *(exp.Count, exp.CountIf, exp.ApproxDistinct, exp.RowNumber, exp.Rank, exp.DenseRank, exp.Length, exp.DateDiff),
    exp.Null,
)


def suspect(query: Query) -> Iterator[Suspicion]:
    divisions = []
    for node in query.live_nodes:
        # sqlglot marks the divisions of a dialect in which the operands' types decide.
        if isinstance(node, exp.Div) and node.args.get("typed") and _is_whole(query, node) and not _is_meant(node):
            divisions.append(node)
    if not divisions:
        return
    draft = Draft(query)
    for division in divisions:
        draft[division].set("typed", False)
    first = divisions[0]
    columns = [trail.column for trail in query.trails(first) if trail.carries_value]
    yield Suspicion(
        kind=KIND,
        target=columns[0].target if columns else query.tables[0].target,
        problem=f"{query.quote(first)} divides whole numbers, and so drops the fraction.",
        rewrites=[Rewrite("with_fraction", "With the fraction", draft, is_repair=True)],
        assumption=f"{query.quote(first)} is rounded towards zero.",
        question="Should the division keep its fraction?",
        fix="Cast one side to a double. If whole numbers are meant, say so with floor().",
        at=first,
    )


def _is_whole(query: Query, value: exp.Expr) -> bool:
    if isinstance(value, COUNTS) or value.is_int:
        return True
    if isinstance(value, exp.Cast):
        return value.to.is_type(*exp.DataType.INTEGER_TYPES)
    if isinstance(value, exp.Subquery):
        return any(_is_whole(query, select.expressions[0].unalias()) for select in branches(value))
    if isinstance(value, exp.Column):
        if trail := query.bare(value):
            return trail.column.is_numeric and "INT" in trail.column.source.type
        source = query.source_of(value)
        definitions = source.definitions(value.name)[:1] if source else []  # a recursive CTE's other branch leads back
        return any(_is_whole(query, definition) for definition in definitions)
    if isinstance(value, exp.Sub) and all(_is_date(query, side) for side in value.iter_expressions()):
        return True
    operands = [operand for operand in value.iter_expressions() if not only_steers(operand, value)]
    return isinstance(value, KEEPS_WHOLE) and all(_is_whole(query, operand) for operand in operands)


def _is_date(query: Query, value: exp.Expr) -> bool:
    """One less another is a number of days."""
    if trail := query.bare(value):
        return trail.column.source.type == "DATE"
    return isinstance(value, exp.CurrentDate) or (isinstance(value, exp.Cast) and value.to.is_type("date"))


def _is_meant(division: exp.Div) -> bool:
    operand: exp.Expr = division
    while isinstance(operand.parent, exp.Paren):
        operand = operand.parent
    outer, select = operand.parent, division.parent_select
    if isinstance(outer, exp.Floor | exp.Trunc | exp.Mod):
        return True
    if isinstance(outer, exp.Cast):
        return outer.to.is_type(*exp.DataType.INTEGER_TYPES)
    if (
        isinstance(outer, exp.Mul)
        and division.expression.is_int
        and other_operand(outer, operand) == division.expression
    ):
        return True
    if not select:
        return False
    has_remainder = exp.Mod(this=division.this.copy(), expression=division.expression.copy()) in select.walk()
    return has_remainder or any(division in key.walk() for key in group_keys(select))
