"""Columns whose values never repeat, though they may be NULL."""

from pydantic import field_validator

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted, listed
from addm_pipeline.rules.evidence import Contradicted, Evidence, column_of
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.query import Query


class UniqueRule(Rule):
    """Declares that no two rows have the same values in these columns. Unlike a key, they may be NULL."""

    kind = "unique"
    example = "{table: customers, unique: [name]}"
    dimension = "structural.relations"

    table: str
    unique: list[str]

    @field_validator("unique", mode="before")
    @classmethod
    def _one_column_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    def sentence(self) -> str:
        return f"No two rows of {self.table} have the same {listed(self.unique)}."

    @property
    def topic(self) -> tuple[str | None, ...]:
        return *super().topic, *self.unique

    def test(self, data: Evidence) -> None:
        table = data.table(self.table)
        names = [column_of(table, name).name for name in self.unique]
        if not names:
            raise AddmError("A unique rule needs at least one column.")
        filled = " AND ".join(f"{identifier(name)} IS NOT NULL" for name in names)
        groups = (
            f"SELECT count(*) AS n FROM {data.rows(table)} WHERE {filled} GROUP BY {', '.join(map(identifier, names))}"
        )
        [[surplus]] = data.ask(f"SELECT coalesce(sum(n - 1), 0) FROM ({groups}) AS repeats")
        if int(surplus):
            raise Contradicted(f"{listed(names)} is repeated on {counted(int(surplus), 'row')}.")

    def is_relied_on(self, query: Query) -> bool:
        """By joins and aggregates."""
        return bool(query.aggregates) or len(query.scans) > 1
