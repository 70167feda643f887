"""Keeping what the journal says of a column from its readers, once that column has left the warehouse.

A finding can quote a column that its query never named, such as the currency beside an amount. So when a table loses
a column, the findings of every earlier query of that table are withheld. The SQL and the question are withheld only
where the query itself read what is gone. The journal is not changed: if the column comes back, so does the text.
"""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple, Self

from addm_pipeline.catalog.nodes import column_node, node_kind, node_name, table_node
from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.settings import Settings, load_settings
from addm_pipeline.gate.records import Execution
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.outputs import Outputs
from addm_pipeline.store.publish import current_generation

WITHHELD = "Withheld: a column or table that this query could quote has since been excluded or dropped."
SOURCES = "source_tables"


class Quotable(NamedTuple):
    """What an execution's text may have come from: a table, a column of it, or the table at one version."""

    table: str
    column: str | None = None
    version: str | None = None


class WithheldExecution(Execution):
    """An execution with its ids, kinds, targets and scores, and without the text that could quote a cell."""


class Withholding:
    """Judges executions by the tables of one generation or run."""

    def __init__(self, outputs: Outputs, settings: Settings | None = None) -> None:
        self._outputs, self._settings = outputs, settings
        self._sources = outputs.manifest(SOURCES)
        self._columns: dict[str, set[str]] = {}

    @classmethod
    def published(cls, layout: Layout) -> Self:
        return cls(current_generation(layout))

    def apply(self, execution: Execution) -> Execution:
        if not self.gone(quotable_by(execution)):
            return execution
        withheld = WithheldExecution(**dict(execution.model_copy(deep=True)))
        withheld.annotated_sql, withheld.choices = f"-- {WITHHELD}", []
        if self.hides_sql_of(execution):
            withheld.sql = f"-- {WITHHELD}"
            withheld.question = execution.question and WITHHELD
        for finding in withheld.findings:
            finding.message, finding.readings, finding.question = WITHHELD, [], None
        for assumption in withheld.assumptions:
            assumption.assumption, assumption.rule, assumption.can_promote = WITHHELD, None, False
        return withheld

    def hides_sql_of(self, execution: Execution) -> bool:
        return bool(self.gone(_read_by(execution)))

    def gone(self, quotables: Iterable[Quotable]) -> set[Quotable]:
        return set(filter(self._is_gone, quotables))

    def _is_gone(self, quotable: Quotable) -> bool:
        table, column, version = quotable
        if table not in self._columns:
            self._columns[table] = set(_columns_of(self._outputs, table))
        if not self._columns[table]:
            return True
        if version is not None:
            return version != self._sources.versions.get(table_node(table)) and self._may_exclude_from(table)
        return column is not None and column not in self._columns[table]

    def _may_exclude_from(self, table: str) -> bool:
        """Whether any `exclude` pattern could name a column of the table."""
        self._settings = self._settings or load_settings(self._outputs.layout.root)
        name = table.rpartition(".")[2].strip('"').casefold()
        for source in self._settings.sources:
            for pattern in source.exclude:
                qualifiers = pattern.casefold().split(".")[:-1]
                is_named = any(fnmatchcase(name, qualifier.strip('"')) for qualifier in qualifiers)
                if is_named or not qualifiers:
                    return True
        return False


def table_columns(outputs: Outputs, nodes: Iterable[str]) -> dict[str, list[str]]:
    """The columns of each source table among these lineage nodes, to be logged with an execution."""
    tables = [node_name(node) for node in nodes if node_kind(node) == "table"]
    return {table: columns for table in tables if (columns := _columns_of(outputs, table))}


def quotable_by(execution: Execution) -> set[Quotable]:
    quotables = _read_by(execution)
    if execution.table_columns is None:  # any change of a table may have been the loss of a column
        return quotables | {
            Quotable(table, version=execution.inputs[table_node(table)]) for table in _tables_of(execution)
        }
    for table, columns in execution.table_columns.items():
        quotables.update(Quotable(table, column) for column in columns)
    return quotables


def require_whole(execution: Execution) -> Execution:
    if isinstance(execution, WithheldExecution):
        cause = "a column or table that it could quote has since been excluded or dropped"
        raise AddmError(f"The readings of execution {execution.execution_id} are withheld: {cause}. Run it again.")
    return execution


def _read_by(execution: Execution) -> set[Quotable]:
    tables = sorted(_tables_of(execution), key=len, reverse=True)  # `a.b` is tried before `a`
    read = {Quotable(table) for table in tables}
    for node in execution.inputs:
        for table in tables:
            if node.startswith(prefix := column_node(table, "")):
                read.add(Quotable(table, node.removeprefix(prefix)))
                break
    return read


def _tables_of(execution: Execution) -> list[str]:
    if execution.table_columns is not None:
        return list(execution.table_columns)
    tables = [node_name(node) for node in execution.inputs if node_kind(node) == "table"]
    return [table for table in tables if not table.startswith("meta.")]


def _columns_of(outputs: Outputs, table: str) -> list[str]:
    entry = outputs.manifest(SOURCES).entries.get(table)
    return [column["name"] for column in entry["columns"]] if entry else []
