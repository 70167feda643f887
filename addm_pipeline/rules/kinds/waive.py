"""A finding that the user knows to be wrong."""

from typing import Self

from pydantic import model_validator

from addm_pipeline.catalog.nodes import column_node, node_kind, node_name, table_node
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.rules.evidence import Evidence
from addm_pipeline.rules.rule import Rule


class WaiveRule(Rule):
    """Sets one kind of finding aside on one table or column."""

    kind = "waive"
    example = '{waive: total_rows, target: "table:budget", reason: Total is the name of a supplier}'
    is_about_data = False
    leads_with_kind = True

    target: str
    waive: str  # a kind of finding

    @model_validator(mode="after")
    def _has_a_reason(self) -> Self:
        if not self.reason:
            raise ValueError("A waiver needs a reason.")
        return self

    def sentence(self) -> str:
        return f"The {self.waive} finding on {self.subject} is set aside."

    @property
    def subject(self) -> str:
        return node_name(self.target) or self.target

    @property
    def topic(self) -> tuple[str | None, ...]:
        return *super().topic, self.waive

    def targets(self, data: Evidence) -> list[str]:
        if node_kind(self.target) == "column":
            table, column = data.column(self.subject)
            return [column_node(table.name, column.name)]
        if node_kind(self.target) == "table":
            return [table_node(data.table(self.subject).name)]
        return []

    def test(self, data: Evidence) -> None:
        if self.waive in data.finding_kinds:
            return
        # A waiver also lowers a score, and a profile observes some things that the gate has no finding for.
        table = self._table(data)
        if not table or self.waive not in data.observed_kinds(table):
            raise UnknownNameError("kind of finding", self.waive, data.finding_kinds)

    def _table(self, data: Evidence) -> SourceTable | None:
        if node_kind(self.target) == "column":
            return data.column(self.subject)[0]
        return data.table(self.subject) if node_kind(self.target) == "table" else None
