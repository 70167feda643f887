"""What the search for foreign keys works on: surveyed tables, and their columns that could hold a key."""

from dataclasses import dataclass
from functools import cached_property

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.jsontext import digest
from addm_pipeline.relationships.facts import ColumnFacts
from addm_pipeline.relationships.names import Name, column_names, is_named_after, table_name
from addm_pipeline.relationships.survey import Survey
from addm_pipeline.words.names import stem


@dataclass(frozen=True, eq=False)
class SurveyedTable:
    source: SourceTable
    survey: Survey

    @cached_property
    def name(self) -> Name:
        return table_name(self.source)

    @cached_property
    def layout(self) -> str:
        """The same for tables with the same headers, such as one export per month."""
        return digest([column.name for column in self.source.columns])

    @cached_property
    def columns(self) -> dict[str, "KeyColumn"]:
        """Those that could hold a key, by header."""
        names = column_names(self.source)
        return {header: KeyColumn(self, header, names[header], facts) for header, facts in self.survey.columns.items()}


@dataclass(frozen=True, eq=False)
class KeyColumn:
    table: SurveyedTable
    header: str
    name: Name
    facts: ColumnFacts

    @cached_property
    def is_identity(self) -> bool:
        return self.header == self.table.survey.identity

    @cached_property
    def is_own(self) -> bool:
        """Whether it is named after its table."""
        return is_named_after(self.name, self.table.name)

    @cached_property
    def is_business_key(self) -> bool:
        """Whether other tables could use it in place of the identity: a `sku`, or the `team_api_id` of `teams`."""
        is_tables = self.is_own or stem("".join(self.name.words[:1])) == self.table.name.stem
        return self.name.is_key_like and (is_tables or self.facts.kind == "text")

    @cached_property
    def values(self) -> frozenset[str]:
        return frozenset(self.facts.values)
