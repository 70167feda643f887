"""A column that always has a value."""

from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted
from addm_pipeline.rules.evidence import Contradicted, Evidence
from addm_pipeline.rules.rule import Rule


class NotNullRule(Rule):
    """Declares that the column is never NULL, or with `false`, that it may be."""

    kind = "not_null"
    example = "{column: orders.ordered_at, not_null: true}"
    dimension = "value.nulls"

    column: str
    not_null: bool

    def sentence(self) -> str:
        return f"{self.column} is never NULL." if self.not_null else f"{self.column} may be NULL."

    def test(self, data: Evidence) -> None:
        if not self.not_null:
            return
        table, column = data.column(self.column)
        [[nulls]] = data.ask(f"SELECT count(*) FROM {data.rows(table)} WHERE {identifier(column.name)} IS NULL")
        if int(nulls):
            raise Contradicted(f"It is NULL on {counted(int(nulls), 'row')}.")
