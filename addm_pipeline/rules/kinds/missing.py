"""Values that stand for "unknown", such as -999."""

from collections.abc import Iterable

from pydantic import field_validator

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import first_few, listed, one_line
from addm_pipeline.rules.evidence import MOST_NAMED, Evidence
from addm_pipeline.rules.rule import Reading, ValueRule
from addm_pipeline.rules.values import typed
from addm_pipeline.sql.query import Query


class MissingRule(ValueRule):
    """Reads these values as NULL.

    avg(temperature_c)  ->  avg(nullif(temperature_c, -999))
    """

    kind = "missing"
    example = "{column: readings.temperature_c, missing: [-999]}"
    dimension = "value.nulls"
    settles = ("sentinel",)

    missing: list[str]  # empty to say that every value is real

    @field_validator("missing", mode="before")
    @classmethod
    def _one_value_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    def sentence(self) -> str:
        if not self.missing:
            return f"Every value of {self.column} is real."
        return f"In {self.column}, {listed(self.missing, 'or')} means that the value is missing."

    def test(self, data: Evidence) -> None:
        _, column = data.column(self.column)
        odd = [f"'{one_line(text, 40)}'" for text in _loaded(column, self.missing) if not data.can_hold(column, text)]
        if odd:
            raise AddmError(f"{column.name} is {column.type}, and cannot hold {first_few(odd, MOST_NAMED)}.")

    @classmethod
    def read_value(cls, value: str, column: Column, query: Query) -> Reading | None:
        rules = [rule for rule in column.rules_of(cls) if rule.missing]
        stand_ins = [text for rule in rules for text in rule.missing]
        return Reading(as_missing(value, column, stand_ins), [*rules]) if rules else None


def as_missing(value: str, column: Column, stand_ins: Iterable[str]) -> str:
    constants = [typed(column, text) for text in _loaded(column.source, stand_ins)]
    if len(constants) > 1:
        return f"CASE WHEN {value} IN ({', '.join(constants)}) THEN NULL ELSE {value} END"
    return f"nullif({value}, {constants[0]})" if constants else value


def _loaded(column: SourceColumn, stand_ins: Iterable[str]) -> list[str]:
    """Without those that loading has made NULL already, as it does with `N/A` among numbers."""
    if column.type == "VARCHAR":
        return list(stand_ins)
    read_as_null = {text.casefold() for text in (*column.null_tokens, *column.unparsed_examples)}
    return [text for text in stand_ins if text.casefold() not in read_as_null]
