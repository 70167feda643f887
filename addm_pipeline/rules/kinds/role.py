"""What a column is for, where its profile guessed wrong."""

from addm_pipeline.catalog.rules import Declared
from addm_pipeline.common.entropy import Role
from addm_pipeline.rules.evidence import Evidence, require_numbers
from addm_pipeline.rules.rule import Rule


class RoleRule(Rule):
    """Says what a column is for, and so whether it adds up."""

    kind = "role"
    example = "{column: stock.on_hand, role: balance}"
    dimension = "computational.aggregations"
    settles = lowers = ("non_additive",)
    informs_answers = True

    column: str
    role: Role

    def sentence(self) -> str:
        return f"{self.column} is a {self.role} column."

    def declare(self, facts: Declared) -> None:
        facts.role = self.role

    def test(self, data: Evidence) -> None:
        if self.role in ("measure", "ratio", "balance"):
            require_numbers(data.column(self.column)[1])
