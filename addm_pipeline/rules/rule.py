"""What a kind of rule declares, and the three ways in which it can change a query."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from sqlglot import exp

from addm_pipeline.catalog.nodes import column_node, table_node
from addm_pipeline.catalog.rules import BaseRule
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.entropy import Dimension
from addm_pipeline.engines.result import Result
from addm_pipeline.rules.evidence import Evidence
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query

Run = Callable[[exp.Expr], Result]


class Rule(BaseRule):
    """A kind's fields are its keys in rules.yaml. The first line of its docstring is its effect in docs/rules.md."""

    example: ClassVar[str]  # a line of rules.yaml
    dimension: ClassVar[Dimension | None] = None  # whose score rises when the data contradicts it
    settles: ClassVar[tuple[str, ...]] = ()  # the kinds of finding that it can end
    lowers: ClassVar[tuple[str, ...]] = ()  # the kinds of observation in a profile that any such rule answers
    informs_answers: ClassVar[bool] = False  # an answer that reads its column rests on it, even if no SQL changes
    leads_with_kind: ClassVar[bool] = False  # its line starts with its own key, and not with what it is about

    def sentence(self) -> str:
        """What the rule says, in plain words. Every kind has its own."""
        raise NotImplementedError

    @property
    def subject(self) -> str:
        """What it is about, for messages."""
        return self.column or self.table or "the project"

    @property
    def topic(self) -> tuple[str | None, ...]:
        """Of two rules on one topic, the later has the last word."""
        return self.kind, self.column, self.table, self.target

    @property
    def drops_repeats(self) -> bool:
        """Whether its table has one row of each key once the rule is applied."""
        return False

    def targets(self, data: Evidence) -> list[str]:
        """The lineage nodes of what it is about. Raises AddmError if that is not there."""
        targets: list[str] = []
        if self.column:
            table, column = data.column(self.column)
            targets.append(column_node(table.name, column.name))
        if self.table:
            targets.append(table_node(data.table(self.table).name))
        return targets

    def test(self, data: Evidence) -> None:
        """Raises Contradicted if the data says otherwise, and any other AddmError if the rule does not fit it."""

    def filters_out(self, data: Evidence) -> list[str]:
        """The conditions of the profile's total and inactive rows that the rule deals with."""
        return []

    def targets_in(self, query: Query) -> list[str]:
        """The lineage nodes of what the query reads that the rule is about."""
        if self.column:
            return [column.target for column in query.columns if self.is_about_column(column.table.name, column.name)]
        return [table.target for table in query.tables if self.is_about_table(table.name)]

    def is_relied_on(self, query: Query) -> bool:
        """Whether a query that reads its targets is wrong if the rule is. Merely showing a column relies on nothing."""
        uses = [use for use in query.uses if self.is_about_column(use.column.table.name, use.column.name)]
        return not uses or not all(use.is_display for use in uses)


@dataclass(frozen=True)
class Reading:
    """SQL that reads values or rows as some rules say."""

    sql: str
    rules: list[Rule]
    columns: tuple[Column, ...] = ()  # those that it tests, whose own rules apply first


@dataclass(frozen=True)
class Edit:
    draft: Draft
    rules: list[Rule]


class ValueRule(Rule):
    """Changes how a column's values are read, wherever a query reads them."""

    column: str

    @classmethod
    @abstractmethod
    def read_value(cls, value: str, column: Column, query: Query) -> Reading | None:
        """An expression over `value`, which is the column under earlier kinds of rule. None if nothing changes."""


class RowRule(Rule):
    """Changes which rows of a table are read."""

    table: str

    @classmethod
    @abstractmethod
    def read_rows(cls, table: Table, query: Query, run: Run) -> list[Reading]:
        """Each is a SELECT from `$rows`."""


class QueryRule(Rule):
    """Edits the query's own expressions."""

    @classmethod
    @abstractmethod
    def rewrite(cls, query: Query) -> Edit | None:
        """None if there is nothing to edit, as in a query that has the edit already."""


def first_time_column(query: Query) -> list[str]:
    """Where a finding about the project's calendar or clock is shown."""
    return [column.target for column in query.columns if column.is_time][:1]
