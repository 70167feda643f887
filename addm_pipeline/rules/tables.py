"""Rules about a table's values and rows, written as subqueries that stand in its place."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.config.rules import Rule
from addm_pipeline.engines.duckdb import QueryError, Sandbox
from addm_pipeline.rules import values
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import DIALECT


@dataclass(frozen=True)
class Layer:
    sql: str  # a SELECT from $rows
    rules: list[Rule]


def layers_of(table: Table, query: Query, read: list[Column], sandbox: Sandbox) -> list[Layer]:
    """Outermost first: values are mended, then repeats dropped, then rows filtered."""
    layers = []
    columns = [column for column in read if column.table is table]
    for rule in table.rules:
        if rule.default_filter:
            condition = exp.condition(rule.default_filter, dialect=DIALECT)
            filtered = [column for node in condition.find_all(exp.Column) if (column := table.column(node.name))]
            if condition != exp.true() and not _asks_for_excluded_rows(query, filtered, condition, sandbox):
                layers.append(Layer(values.with_rows(condition.sql(DIALECT, comments=False)), [rule]))
                columns += filtered
    if (repeats := table.rule("duplicates")) and repeats.duplicates == "drop":
        key = table.rule("key")
        layers.append(Layer(values.without_repeats(table, (key and key.key) or ()), [repeats]))
    mended = {column: _mended(column, query) for column in columns}
    if rules := [rule for _, applied in mended.values() for rule in applied]:
        layers.append(Layer(values.with_values({column: sql for column, (sql, used) in mended.items() if used}), rules))
    return layers


def _mended(column: Column, query: Query) -> tuple[str, list[Rule]]:
    value = column.sql
    rules = [rule for rule in column.rules if rule.missing or rule.spellings]
    value = values.as_missing(value, column, [text for rule in rules for text in rule.missing or []])
    groups = [[name, *others] for rule in reversed(rules) for name, others in (rule.spellings or {}).items()]
    value = values.spelled_alike(value, query, column, groups)
    order = column.rule("date_order")
    is_misread = order and column.source.date_order_assumed and order.date_order != column.source.date_order
    if order and is_misread and not values.swaps_day_and_month(query, column):
        value = values.day_and_month_swapped(value, column)
        rules.append(order)
    if (nulls := column.rule("nulls")) and nulls.nulls == "zero" and not tests_for_null(query, column):
        value = values.as_zero(value, column)
        rules.append(nulls)
    return value, rules


def tests_for_null(query: Query, column: Column) -> bool:
    return any(isinstance(use.trail.first_use()[1], exp.Is | exp.Coalesce) for use in query.uses_of(column))


def _asks_for_excluded_rows(query: Query, columns: list[Column], condition: exp.Expr, sandbox: Sandbox) -> bool:
    """A default gives way to a query that names a value which it would filter out."""
    for column in dict.fromkeys(columns):
        if wanted := ", ".join(value.sql(DIALECT) for value in _wanted_values(query, column)):
            rows = f"SELECT TRY_CAST(unnest([{wanted}]) AS {column.source.type}) AS {column.sql}"
            alone = condition.transform(
                lambda node: exp.Column(this=node.this) if isinstance(node, exp.Column) else node
            )
            # The filter's other columns are unknown, so it excludes a value only when it is false whatever they hold.
            others = "".join(f", NULL AS {other.sql}" for other in dict.fromkeys(columns) if other is not column)
            try:
                if sandbox.run(f"SELECT bool_or(NOT ({alone.sql(DIALECT)})) FROM ({rows}{others})").rows[0][0]:
                    return True
            except QueryError:
                continue
    return False


def _wanted_values(query: Query, column: Column) -> Iterator[exp.Expr]:
    for use in query.uses_of(column):
        _, test = use.trail.first_use(exp.Lower, exp.Trim)
        if use.trail.passes(exp.Not):
            continue
        if isinstance(test, exp.EQ | exp.In | exp.Is | exp.NullSafeEQ):
            yield from (node for node in test.iter_expressions() if isinstance(node, exp.Literal | exp.Boolean))
        elif isinstance(test, exp.Where | exp.Connector | exp.If | exp.CountIf) and column.source.type == "BOOLEAN":
            yield exp.true()
