"""Whether 01/02/2024 is in January or February, where the file did not show it."""

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.notation import DateOrder
from addm_pipeline.rules.evidence import Contradicted, Evidence
from addm_pipeline.rules.rule import Reading, ValueRule
from addm_pipeline.sql.query import Query


class DateOrderRule(ValueRule):
    """Sets the day and month order for dates such as 01/02/2024.

    Where loading guessed the other order, the day and month of each date change places.
    """

    kind = "date_order"
    example = "{column: deliveries.delivered_on, date_order: day_first}"
    dimension = "semantic.temporal"
    settles = lowers = ("date_order",)
    informs_answers = True

    date_order: DateOrder

    def sentence(self) -> str:
        return f"The dates of {self.column} were written {self.date_order.replace('_', ' ')}."

    def test(self, data: Evidence) -> None:
        _, column = data.column(self.column)
        if kind_of(column.type) != "date":
            raise AddmError(f"{column.name} is {column.type}, and the rule needs dates.")
        if column.date_order not in (None, self.date_order) and not column.date_order_assumed:
            raise Contradicted(f"The file or addm.yaml shows that its dates are {column.date_order}.")

    @classmethod
    def read_value(cls, value: str, column: Column, query: Query) -> Reading | None:
        rule = column.rule(cls)
        if not rule or not column.source.date_order_assumed or rule.date_order == column.source.date_order:
            return None
        if swaps_day_and_month(query, column):
            return None  # swapping twice would undo it
        return Reading(day_and_month_swapped(value, column), [rule])


def day_and_month_swapped(value: str, column: Column) -> str:
    """By adding months and days, since engines share no function that builds a date from its parts."""
    gap = f"(EXTRACT(DAY FROM {value}) - EXTRACT(MONTH FROM {value}))"
    swapped = f"CAST({value} + {gap} * INTERVAL 1 MONTH - {gap} * INTERVAL 1 DAY AS {column.source.type})"
    return f"CASE WHEN EXTRACT(DAY FROM {value}) <= 12 THEN {swapped} ELSE {value} END"


def swaps_day_and_month(query: Query, column: Column) -> bool:
    """The query takes the day for the month, in `make_date` or as this rule does."""
    for use in query.uses_of(column):
        for step in use.trail.steps:
            if isinstance(step, exp.Day) and step.arg_key == "month":
                return True
            if isinstance(step, exp.Sub) and _extracts(step.this, "DAY") and _extracts(step.expression, "MONTH"):
                return True
    return False


def _extracts(node: exp.Expr, part: str) -> bool:
    return isinstance(node, exp.Extract) and node.name.upper() == part
