"""What NULL means in a column of numbers."""

from typing import Literal

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.rules.evidence import Evidence, require_numbers
from addm_pipeline.rules.rule import Reading, ValueRule
from addm_pipeline.rules.values import tests_for_null, typed
from addm_pipeline.sql.query import Query


class NullsRule(ValueRule):
    """Says whether NULL is unknown (`skip`) or 0 (`zero`).

    avg(discount)  ->  avg(coalesce(discount, 0))
    """

    kind = "nulls"
    example = "{column: orders.discount, nulls: zero}"
    dimension = "value.nulls"
    settles = lowers = ("nulls",)
    informs_answers = True

    nulls: Literal["skip", "zero"]

    def sentence(self) -> str:
        meaning = "counts as 0" if self.nulls == "zero" else "is unknown, and is left out"
        return f"NULL in {self.column} {meaning}."

    def test(self, data: Evidence) -> None:
        if self.nulls == "zero":
            require_numbers(data.column(self.column)[1])

    @classmethod
    def read_value(cls, value: str, column: Column, query: Query) -> Reading | None:
        rule = column.rule(cls)
        if rule and rule.nulls == "zero" and not tests_for_null(query, column):
            return Reading(as_zero(value, column), [rule])
        return None


def as_zero(value: str, column: Column) -> str:
    return f"coalesce({value}, {typed(column, '0')})"


def settles_nulls(query: Query, column: Column) -> bool:
    """A rule says what the column's NULLs mean, or the query tests for them."""
    tests = [use.trail.first_use()[1] for use in query.uses_of(column)]
    return bool(column.rule(NullsRule)) or any(isinstance(test, exp.Is) for test in tests)
