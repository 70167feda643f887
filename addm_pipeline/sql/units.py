"""Where each row's currency or unit is to be found, and whether a query has converted by it."""

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.sql import identifier
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, build, number
from addm_pipeline.sql.trails import Source, Trail, Use
from addm_pipeline.words.names import name_words
from addm_pipeline.words.vocabulary import vocabulary

UNIT_IN_TEXT = r"lower(regexp_replace($text, '[-+0-9.,\s]+', '', 'g'))"


def unit_on(draft: Draft, scan: Source, column: Column) -> exp.Expr:
    """The unit of each of a scan's rows."""
    if not (unit := column.unit_column):
        return build(UNIT_IN_TEXT, text=scan.column(column.name))
    is_tidy = all(text == text.strip().upper() or text in column.units for text in unit.profile.values)
    return build("$unit" if is_tidy else "upper(trim($unit))", unit=value_on(draft, scan, unit))


def value_on(draft: Draft, scan: Source, column: Column) -> exp.Expr:
    """A column of the scan's own table, or of the table that it refers to, as a line has its order's currency."""
    assert scan.table
    if column.table is scan.table:
        return scan.column(column.name)
    name = f"_{column.name.lower()}"
    draft.correct([scan], f"SELECT *, {looked_up(scan.table, column)} AS {identifier(name)} FROM $rows")
    return scan.column(name)


def looked_up(table: Table, column: Column) -> str:
    """SQL for a column in a SELECT from `table`."""
    if column.table is table:
        return column.sql
    link = next(link for link in table.keys.references if link.to_table == column.table.name)
    pairs = zip(link.from_columns, link.to_columns, strict=True)
    match = " AND ".join(f"referred.{identifier(to)} = {identifier(table.source.table, own)}" for own, to in pairs)
    return f"(SELECT min(referred.{column.sql}) FROM {column.table.source.sql_name} AS referred WHERE {match})"


def thresholds(query: Query, column: Column) -> list[tuple[exp.Expr, Trail]]:
    """The tests that compare amounts in any unit with one constant. Zero is the same in every unit."""
    if not column.unit_column or any(map(_keeps_units_apart, query.uses_of(column.unit_column))):
        return []
    found: dict[int, tuple[exp.Expr, Trail]] = {}
    for use in query.uses_of(column):
        value, test = use.trail.first_use(exp.Abs, exp.Cast, exp.Coalesce, exp.Round)
        if isinstance(test, COMPARISONS) and any(number(side) for side in test.iter_expressions() if side is not value):
            own = (trail for trail in query.trails(value) if trail.node is use.trail.node)
            found[id(test)] = (test, next(own))
    return list(found.values())


def _keeps_units_apart(use: Use) -> bool:
    """The query shows the unit, groups by it, or names one."""
    is_named = any(operand.is_string for _, operand in use.trail.operations(exp.EQ))
    return use.is_display or use.is_grouping or is_named


def is_converted(query: Query, trail: Trail) -> bool:
    """The value is scaled by something that depends on its unit, or divided by an amount in the same unit."""
    unit = trail.column.unit_column or trail.column
    if any(_converts(query, trail, unit, *operation) for operation in trail.operations(exp.Mul, exp.Div)):
        return True
    cases = (step for step in trail.steps if isinstance(step, exp.Case | exp.If) and step.find(exp.Mul, exp.Div))
    return any(other.column is unit and not other.carries_value for case in cases for other in query.trails(case))


def _converts(query: Query, amount: Trail, unit: Column, operation: exp.Expr, operand: exp.Expr) -> bool:
    factors = query.trails(operand)
    if not factors:  # the rates may be listed in the query itself
        kinds = {type(node) for node in query.nodes(operand)}
        return exp.Column in kinds and exp.Count not in kinds and _is_joined(query, unit)
    if any(factor.passes(exp.Sum, exp.Count) for factor in factors):
        return False
    alike = [factor for factor in factors if factor.column.unit_column is unit and factor.carries_value]
    if alike and isinstance(operation, exp.Div):  # within one row the unit cancels, but not against an aggregate
        return not any(trail.passes(exp.AggFunc) for trail in alike) and not operation.find(exp.AggFunc, exp.Subquery)
    return any(factor.column is unit or _is_rate(query, factor, amount) for factor in factors)


def _is_rate(query: Query, factor: Trail, amount: Trail) -> bool:
    name, unit = set(name_words(factor.column.name)), amount.column.unit_column
    codes = {"usd", "eur", "gbp", "currency", *map(str.lower, amount.column.units)}
    if (
        name & vocabulary("queries.exchange_rate")
        or name == {"rate"}
        or (name & {"rate", "per", "to"} and name & codes)
    ):
        return True
    return factor.scan is not amount.scan and unit is not None and _is_joined(query, unit, factor.column.table)


def _is_joined(query: Query, unit: Column, table: Table | None = None) -> bool:
    """The unit column is matched with another column: one of `table`, if that is given."""
    matches = (operand for use in query.uses_of(unit) for _, operand in use.trail.operations(exp.EQ))
    return any(
        any(other.column.table is table for other in query.trails(operand)) if table else operand.find(exp.Column)
        for operand in matches
    )
