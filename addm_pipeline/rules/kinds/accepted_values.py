"""The only values that a column may have."""

from pydantic import Field

from addm_pipeline.common.sql import identifier, literal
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
        name = identifier(column.name)
        accepted = ", ".join(f"try_cast({literal(value)} AS {column.type})" for value in self.accepted_values)
        others = data.ask(
            f"SELECT {name}, sum(count(*)) OVER () FROM {data.rows(table)} "
            f"WHERE {name} IS NOT NULL AND NOT coalesce({name} IN ({accepted}), false) "
            f"GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {MOST_NAMED}"
        )
        if others:
            examples = ", ".join(f"'{value}'" for value, _ in others)
            raise Contradicted(f"It has another value on {counted(int(others[0][1]), 'row')}, such as {examples}.")
