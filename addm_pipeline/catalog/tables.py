"""Everything known about the source tables, gathered by table and column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import column_node, table_node
from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import BaseRule, CheckedRule, Declared, HasRules, declared_by
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.entropy import Role
from addm_pipeline.common.sql import identifier
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import CATALOG
from addm_pipeline.store.outputs import Outputs

Entry = TypeVar("Entry", bound=BaseModel)


@dataclass(eq=False)
class Table(HasRules):
    catalog: "Catalog" = field(repr=False)
    source: SourceTable
    profile: TableProfile  # blank when out of date, so that no check relies on it
    keys: TableKeys  # likewise
    rules: Sequence[BaseRule]
    is_measured: bool  # profile and keys are of this version of the table
    columns: dict[str, "Column"] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def target(self) -> str:
        return table_node(self.name)

    def column(self, name: str) -> "Column | None":
        return self.columns.get(name.lower())

    def reach(self, name: str) -> "Column | None":
        """One of its own columns, or `table.column` of a table that it refers to."""
        table, _, column = name.rpartition(".")
        is_referred = any(link.to_table.lower() == table.lower() for link in self.keys.references)
        referred = self.catalog.named(table) if is_referred else None
        return self.column(name) or (referred.column(column) if referred else None)


@dataclass(eq=False)
class Column(HasRules):
    table: Table = field(repr=False)
    source: SourceColumn
    profile: ColumnProfile
    rules: Sequence[BaseRule]

    def __str__(self) -> str:
        return f"{self.table.name}.{self.name}"

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def target(self) -> str:
        return column_node(self.table.name, self.name)

    @property
    def is_numeric(self) -> bool:
        return kind_of(self.source.type) == "number"

    @property
    def is_time(self) -> bool:
        return kind_of(self.source.type) == "date"

    @property
    def is_instant(self) -> bool:
        return self.source.type == "TIMESTAMP WITH TIME ZONE"

    @cached_property
    def declared(self) -> Declared:
        return declared_by(self.rules)

    @property
    def role(self) -> Role:
        return self.declared.role or self.profile.role

    @property
    def unit(self) -> str | None:
        return self.declared.unit or self.profile.unit or self.default_currency

    @property
    def default_currency(self) -> str | None:
        """The project's currency, if this is money that nothing else gives one."""
        is_named = self.declared.unit or self.profile.unit or self.profile.units or self.unit_column
        return self.table.catalog.declared.currency if self.profile.is_money and not is_named else None

    @property
    def unit_column(self) -> "Column | None":
        """The column that gives each row's currency or unit. A line of a document may take it from the document."""
        inherited = None if self.declared.unit else self.profile.unit_reference
        name = self.declared.unit_column or self.profile.unit_column or inherited
        return self.table.reach(name) if name else None

    @property
    def units(self) -> dict[str, int]:
        """Rows by currency or unit, when there are several."""
        label = self.unit_column if self.profile.unit_reference else None
        return label.profile.values if label and len(label.profile.values) > 1 else self.profile.units


class Catalog(HasRules):
    """Reads a table's entries when a query first names it. Threads that race for one only repeat the work."""

    def __init__(
        self, generation: Outputs, rules: Sequence[BaseRule], unfit: Mapping[str, str], server: str | None = None
    ) -> None:
        """`unfit` gives, by id, why a rule cannot be applied. The last refresh may have found more such rules.

        SQL names the tables of one engine: the copies, or those in place on the server whose URL is in `server`.
        """
        self.server = server
        self.checked_rules = generation.entries("declared_rules", CheckedRule)
        self.unfit = {key: it.message for key, it in self.checked_rules.items() if it.status == "unmatched"} | dict(
            unfit
        )
        self.rules = [rule for rule in rules if rule.is_about_data and rule.id not in self.unfit]
        self.unfit_rules = [rule for rule in rules if rule.is_about_data and rule.id in self.unfit]
        self._generation = generation
        self._tables: dict[str, Table] = {}
        self._entries = generation.manifest("source_tables").entries
        self._names: dict[tuple[str, str, str], str] = {}
        for name, entry in self._entries.items():
            if (entry.get("server") or {}).get("variable") == server:
                self._names |= dict.fromkeys(_spellings(entry), name)

    def find(self, schema: str, table: str, database: str = "") -> Table | None:
        """The source table that SQL names so."""
        name = self._names.get((database.lower() if self.server else "", schema.lower(), table.lower()))
        return None if name is None else self._table(name)

    def in_database(self, database: str, schema: str, table: str) -> Table | None:
        """The copied table that its own database names so. As in DuckDB, `shop.orders` is `shop.main.orders`."""
        if not database and not self.find(schema, table):
            database, schema = schema, "main"
        name = self._names_at_source.get((database.lower(), schema.lower(), table.lower()))
        return None if name is None else self._table(name)

    @cached_property
    def databases(self) -> set[str]:
        return {database for database, _, _ in self._names_at_source}

    @cached_property
    def _names_at_source(self) -> dict[tuple[str, str, str], str]:
        return {
            (database.lower(), entry["source_schema"].lower(), entry["table"].lower()): name
            for name, entry in self._entries.items()
            for database in entry.get("databases", ())
            if not self.server and not entry.get("server")  # a server knows its own names
        }

    def named(self, name: str) -> Table | None:
        """The source table that rules and profiles name so."""
        return next((self._table(known) for known in self._entries if known.lower() == name.lower()), None)

    def column_names(self, schema: str, table: str, database: str = "") -> list[str]:
        return list(self.column_types(schema, table, database))

    def column_types(self, schema: str, table: str, database: str = "") -> dict[str, str]:
        if found := self.find(schema, table, database):
            return {column.name: column.type for column in found.source.columns}
        return self._meta_columns.get(table.lower(), {}) if schema.lower() == "meta" and not self.server else {}

    @cached_property
    def declared(self) -> Declared:
        return declared_by([rule for rule in self.rules if not rule.column])

    @cached_property
    def keys(self) -> dict[str, TableKeys]:
        return self._generation.entries("relationships", TableKeys)

    @cached_property
    def _meta_columns(self) -> dict[str, dict[str, str]]:
        stored = self._generation.tables if isinstance(self._generation, Generation) else []
        tables = [table for table in stored if table.schema_name == "meta"]
        return {table.name: {column.name: column.type for column in table.columns} for table in tables}

    def _table(self, name: str) -> Table:
        return self._tables.get(name) or self._tables.setdefault(name, self._read(name))

    def _read(self, name: str) -> Table:
        source = SourceTable.model_validate(self._entries[name])
        profile = self._current("column_entropy", source, TableProfile)
        keys = self._current("relationships", source, TableKeys)
        table = Table(
            self,
            source,
            profile or TableProfile(name=name, source_version="", row_count=source.row_count, columns={}),
            keys or TableKeys(name=name, source_version=""),
            [rule for rule in self.rules if rule.is_about_table(name)],
            is_measured=bool(profile and keys),
        )
        for column in source.columns:
            facts = table.profile.columns.get(column.name)
            table.columns[column.name.lower()] = Column(
                table,
                column,
                facts or ColumnProfile(name=column.name, data_type=column.type, role="text"),
                [rule for rule in self.rules if rule.is_about_column(name, column.name)],
            )
        return table

    def _current(self, asset: str, source: SourceTable, model: type[Entry]) -> Entry | None:
        entry = self._generation.manifest(asset).entries.get(source.name)
        return model.model_validate(entry) if entry and entry["source_version"] == source.version else None


def _spellings(entry: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each database, schema and table that names a source table. The analysis writes `main` for a missing schema."""
    schema, table = entry["schema_name"].lower(), entry["table"].lower()
    if not entry.get("server"):
        schemas = [schema, "", Path(CATALOG).stem] if schema == "main" else [schema]
        return [("", spelling, table) for spelling in schemas]
    spellings = []
    for name in SourceTable.model_validate(entry | {"columns": []}).spellings:
        *_, database, schema, table = "", "", *map(str.lower, name)
        spellings += [(database, schema, table), (database, schema or "main", table)]
    return spellings
