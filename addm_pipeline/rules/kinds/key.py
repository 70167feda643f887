"""The columns that identify a table's rows."""

from pydantic import field_validator

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted, listed
from addm_pipeline.rules.evidence import Contradicted, Evidence, column_of
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.query import Query


class KeyRule(Rule):
    """Declares the table's primary key."""

    kind = "key"
    example = "{table: order_items, key: [order_id, line]}"
    dimension = "structural.relations"
    lowers = ("duplicate_keys",)

    table: str
    key: list[str]

    @field_validator("key", mode="before")
    @classmethod
    def _one_column_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    def sentence(self) -> str:
        return f"A row of {self.table} is identified by {listed(self.key)}."

    def test(self, data: Evidence) -> None:
        table = data.table(self.table)
        names = [column_of(table, name).name for name in self.key]
        if not names:
            raise AddmError("A key needs at least one column.")
        if any(rule.drops_repeats and rule.is_about_table(table.name) for rule in data.rules_of(Rule)):
            return  # together they say to keep one row of each key
        filled = " AND ".join(f"{identifier(name)} IS NOT NULL" for name in names)
        distinct = f"SELECT DISTINCT {', '.join(map(identifier, names))} FROM {data.rows(table)} WHERE {filled}"
        rows = f"(SELECT count(*) FROM {data.rows(table)})"  # a table in place may have grown since it was counted
        [[faulty]] = data.ask(f"SELECT {rows} - (SELECT count(*) FROM ({distinct}) AS keys)")
        if surplus := int(faulty):
            raise Contradicted(f"{listed(names)} is repeated or empty on {counted(surplus, 'row')}.")

    def is_relied_on(self, query: Query) -> bool:
        """By joins and aggregates."""
        return bool(query.aggregates) or len(query.scans) > 1
