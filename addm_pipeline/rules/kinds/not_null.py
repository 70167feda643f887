"""A column that always has a value."""

from typing import Literal

from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted
from addm_pipeline.rules.evidence import Contradicted, Evidence
from addm_pipeline.rules.rule import Rule


class NotNullRule(Rule):
    """Declares that the column is never NULL."""

    kind = "not_null"
    example = "{column: orders.ordered_at, not_null: true}"
    dimension = "value.nulls"

    column: str
    not_null: Literal[True]

    def sentence(self) -> str:
        return f"{self.column} is never NULL."

    def test(self, data: Evidence) -> None:
        table, column = data.column(self.column)
        [[nulls]] = data.ask(f"SELECT count(*) FROM {data.rows(table)} WHERE {identifier(column.name)} IS NULL")
        if int(nulls):
            raise Contradicted(f"It is NULL on {counted(int(nulls), 'row')}.")
