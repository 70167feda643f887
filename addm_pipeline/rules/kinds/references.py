"""A foreign key that discovery missed, or one that it wrongly found."""

from sqlglot import exp

from addm_pipeline.catalog.rules import Declared
from addm_pipeline.common.text import counted, first_few
from addm_pipeline.rules.evidence import MOST_NAMED, Contradicted, Evidence
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.query import Query


class ReferencesRule(Rule):
    """Declares a foreign key, or with `none`, that the column is not one."""

    kind = "references"
    example = "{column: orders.buyer, references: customers.customer_id}"
    dimension = "structural.relations"
    settles = ("orphans",)

    column: str
    references: str  # table.column, or `none`

    @property
    def denies_reference(self) -> bool:
        return self.references.casefold() == "none"

    def sentence(self) -> str:
        if self.denies_reference:
            return f"{self.column} is not a foreign key."
        return f"{self.column} is a foreign key to {self.references}."

    def declare(self, facts: Declared) -> None:
        facts.is_foreign_key = not self.denies_reference

    def test(self, data: Evidence) -> None:
        if self.denies_reference:
            return
        table, column = data.column(self.column)
        parent, _ = data.column(self.references)
        stated = [rule for rule in data.rules_of(ReferencesRule) if rule.is_about_column(table.name, column.name)]
        if stated[-1].id != self.id:
            return  # a later rule replaces it
        link = data.reference(f"{table.name}.{column.name}")
        if link.orphan_rows:
            examples = first_few(link.orphan_examples, MOST_NAMED)
            raise Contradicted(f"It has no match in {parent.name} on {counted(link.orphan_rows, 'row')}: {examples}.")
        if link.parent_duplicates:
            raise Contradicted(f"{self.references} repeats a value on {counted(link.parent_duplicates, 'row')}.")

    def is_relied_on(self, query: Query) -> bool:
        """Only by a join on the column."""
        uses = [use for use in query.uses if self.is_about_column(use.column.table.name, use.column.name)]
        return len(query.scans) > 1 and any(use.trail.passes(exp.EQ) for use in uses)
