"""The data that rules are tested against at a refresh."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from addm_pipeline.catalog.profiles import RowSet, TableProfile
from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.rules import BaseRule, HasRules
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.lookup import find, split_name

MOST_NAMED = 4  # values in one message


class Contradicted(AddmError):
    """The data says otherwise. Any other error means that the rule does not fit what is there."""


class FilterTrial(BaseModel):
    kept: int  # rows that pass
    kept_of: list[int]  # rows of each row set that pass


@dataclass
class Evidence(HasRules, ABC):
    """A look-up of a name that is not there raises an error which offers the nearest one."""

    tables: Mapping[str, SourceTable]
    keys: Mapping[str, TableKeys]
    rules: Sequence[BaseRule]
    finding_kinds: Collection[str]

    def table(self, name: str) -> SourceTable:
        return find("table", name, self.tables)

    def column(self, name: str) -> tuple[SourceTable, SourceColumn]:
        table, column = split_name(name, self.tables)
        if column is None:
            raise AddmError(f"'{name}' is a table. Write a column as table.column.")
        return self.tables[table], column_of(self.tables[table], column)

    def column_near(self, table: SourceTable, name: str) -> tuple[SourceTable, SourceColumn]:
        """One of the table's own columns, or table.column of another."""
        is_own = "." not in name or any(column.name.casefold() == name.casefold() for column in table.columns)
        return (table, column_of(table, name)) if is_own else self.column(name)

    def reference(self, label: str) -> Relationship:
        """The foreign key that starts at table.column."""
        return find("reference", label, {link.label: link for keys in self.keys.values() for link in keys.references})

    @abstractmethod
    def profile(self, table: SourceTable) -> TableProfile: ...

    @abstractmethod
    def observed_kinds(self, table: SourceTable) -> set[str]:
        """The kinds of observation behind the table's scores."""

    @abstractmethod
    def rows(self, table: SourceTable) -> str:
        """What stands for the table in a FROM clause."""

    @abstractmethod
    def ask(self, sql: str) -> list[list[str]]:
        """A query's rows, as text. For our own SQL only."""

    @abstractmethod
    def can_hold(self, column: SourceColumn, value: str) -> bool:
        """Whether the text is a value of the column's type."""

    @abstractmethod
    def try_filter(self, table: SourceTable, condition: str, row_sets: Sequence[RowSet]) -> FilterTrial:
        """Counts the rows that a user's condition keeps. Raises AddmError unless it is one condition on the table."""

    @abstractmethod
    def try_aggregate(self, table: SourceTable, expression: str) -> None:
        """Raises AddmError unless a user's expression is one aggregate over the table."""

    @abstractmethod
    def is_minor_unit(self, text: str) -> bool:
        """Whether a text names a fraction of no currency in particular, as `cents` does."""


def column_of(table: SourceTable, name: str) -> SourceColumn:
    return find("column", name, {column.name: column for column in table.columns})


def require_numbers(column: SourceColumn) -> None:
    if kind_of(column.type) != "number":
        raise AddmError(f"{column.name} is {column.type}, and the rule needs numbers.")
