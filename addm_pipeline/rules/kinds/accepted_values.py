"""The only values that a column may have."""

import re

from pydantic import Field

from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, first_few
from addm_pipeline.rules.evidence import MOST_NAMED, Contradicted, Evidence
from addm_pipeline.rules.rule import Rule

MOST_LISTED = 12


class AcceptedValuesRule(Rule):
    """Lists the values that the column may have, beside NULL."""

    kind = "accepted_values"
    example = "{column: invoices.currency, accepted_values: [EUR, GBP, USD]}"
    dimension = "value.ranges"

    column: str
    accepted_values: list[str] = Field(min_length=1)

    def sentence(self) -> str:
        return f"The only values of {self.column} are {first_few(self.accepted_values, MOST_LISTED)}."

    def test(self, data: Evidence) -> None:
        table, column = data.column(self.column)
        value, accepted = f"CAST({column.sql} AS VARCHAR)", [literal(text) for text in self.accepted_values]
        if kind_of(column.type) == "number":
            value, accepted = column.sql, list(map(_number, self.accepted_values))
        elif column.type == "BOOLEAN":
            accepted = [text.lower() for text in accepted]
        others = data.ask(
            f"SELECT {value}, sum(count(*)) OVER () FROM {data.rows(table)} "
            f"WHERE {value} NOT IN ({', '.join(accepted)}) GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {MOST_NAMED}"
        )
        if others:
            examples = ", ".join(f"'{other}'" for other, _ in others)
            raise Contradicted(f"It has another value on {counted(int(others[0][1]), 'row')}, such as {examples}.")


def _number(text: str) -> str:
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        raise AddmError(f"'{text}' is not a number, and the column holds numbers.")
    return text
