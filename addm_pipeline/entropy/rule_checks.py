"""Holding each rule against the data."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import duckdb
from pydantic import BaseModel

from addm_pipeline.catalog.nodes import column_node, table_node
from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.lookup import find, split_name
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import counted, listed
from addm_pipeline.config.rules import DIMENSION_OF_RULE, Conversion, Rule
from addm_pipeline.entropy.filters import FilterTrial, try_filter
from addm_pipeline.entropy.measuring import measuring_task
from addm_pipeline.entropy.names import COINS, MINOR, name_words
from addm_pipeline.entropy.scan import NUMERIC_ROLES
from addm_pipeline.entropy.wording import quoted, some, tally
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.unit_labels import currency_in, currency_of, unit_of
from addm_pipeline.words.units import CURRENCY_CODES


class Contradicted(AddmError):
    """The data says otherwise. Any other error means that the rule does not fit what is there."""


class Values(BaseModel):
    values: list[str]


@dataclass
class RuleChecker:
    build: Build
    tables: Mapping[str, SourceTable]
    keys: Mapping[str, TableKeys]
    rules: Sequence[Rule]
    connect: Callable[[], Connection]

    def check(self, rule: Rule) -> CheckedRule:
        result = CheckedRule(
            rule=rule.model_dump(mode="json", exclude_none=True),
            status="holds",
            dimension=DIMENSION_OF_RULE.get(rule.kind),
        )
        try:
            result.targets = self._targets(rule)
            if rule.default_filter is not None:
                result.filters_out = self._default_filter(rule)
            elif rule.convert:
                self._convert(rule, rule.convert)
            elif check := self._checks.get(rule.kind):
                check(rule)
        except (AddmError, duckdb.Error) as error:
            result.status = "contradicted" if isinstance(error, Contradicted) else "unmatched"
            result.message = str(error).splitlines()[0]
        return result

    @property
    def _checks(self) -> dict[str, Callable[[Rule], None]]:
        """The other kinds of rule need only that what they name is there."""
        return {
            "unit": self._unit,
            "missing": self._missing,
            "nulls": self._needs_numbers,
            "role": self._needs_numbers,
            "date_order": self._date_order,
            "references": self._references,
            "key": self._key,
            "join_path": self._join_path,
        }

    def _targets(self, rule: Rule) -> list[str]:
        kind, _, name = (rule.target or "").partition(":")
        columns = [rule.column] if rule.column else [name] if kind == "column" else []
        tables = [rule.table] if rule.table else [name] if kind == "table" else []
        tables += [self._step(label).from_table for label in (rule.join_path or [])[:1]]
        return [
            *(column_node(table.name, column.name) for table, column in map(self._column, columns)),
            *(table_node(self._table(table).name) for table in tables),
        ]

    def _table(self, name: str | None) -> SourceTable:
        return find("table", name, self.tables)

    def _column(self, name: str | None) -> tuple[SourceTable, SourceColumn]:
        table, column = split_name(name or "", self.tables)
        if column is None:
            raise AddmError(f"'{name}' is a table. Write a column as table.column.")
        return self.tables[table], _column_of(self.tables[table], column)

    def _near(self, table: SourceTable, name: str) -> tuple[SourceTable, SourceColumn]:
        """One of the table's own columns, or table.column of another."""
        is_own = "." not in name or any(column.name.casefold() == name.casefold() for column in table.columns)
        return (table, _column_of(table, name)) if is_own else self._column(name)

    def _step(self, label: str) -> Relationship:
        return find("reference", label, {link.label: link for keys in self.keys.values() for link in keys.references})

    def _profile(self, table: SourceTable) -> TableProfile:
        return self.build.result_of(measuring_task(self.build, table, self.connect)).profile

    def _rows(self, table: SourceTable) -> str:
        return self.build.parquet(str(table.file))

    def _ask(self, sql: str) -> list[str]:
        """The first column of a query's rows. The SQL names immutable files, so its result is kept."""

        def work() -> Values:
            return Values(values=[str(value) for value, *_ in self.connect().execute(sql).fetchall()])

        return self.build.quiet_result_of(Task("check a rule", sql, Values, work)).values

    def _unit(self, rule: Rule) -> None:
        table, column = self._column(rule.column)
        facts, declared = self._profile(table).columns[column.name], str(rule.unit)
        if set(name_words(declared)) & (COINS | MINOR) and not currency_in(declared):  # a scale, in any currency
            return
        if facts.units:
            raise Contradicted(
                f"Its values are in {len(facts.units)} units, not {declared} alone: {tally(facts.units)}."
            )
        seen = facts.unit if facts.unit_column else column.currency or column.unit
        meant = currency_in(declared) or currency_of(declared) or unit_of(declared)
        # Many currencies share a sign, so a rule may well know better than "$".
        is_open = not facts.unit_column and column.currency is not None and seen not in CURRENCY_CODES
        if seen and meant and not is_open and meant != (currency_of(seen) or unit_of(seen) or meant):
            raise Contradicted(f"The data says {seen}, not {declared}.")

    def _missing(self, rule: Rule) -> None:
        _, column = self._column(rule.column)
        read_as_null = {text.casefold() for text in (*column.null_tokens, *column.unparsed_examples)}
        values = [value for value in rule.missing or [] if value.casefold() not in read_as_null]
        cells = f"SELECT unnest({literal(values)}::VARCHAR[]) AS value"
        if odd := self._ask(f"FROM ({cells}) WHERE try_cast(value AS {column.type}) IS NULL"):
            raise AddmError(f"{column.name} is {column.type}, and cannot hold {some(map(quoted, odd))}.")

    def _needs_numbers(self, rule: Rule) -> None:
        _, column = self._column(rule.column)
        if (rule.nulls == "zero" or rule.role in NUMERIC_ROLES or rule.convert) and kind_of(column.type) != "number":
            raise AddmError(f"{column.name} is {column.type}, and the rule needs numbers.")

    def _convert(self, rule: Rule, conversion: Conversion) -> None:
        self._needs_numbers(rule)
        table, _ = self._column(rule.column)
        (holder, currency), rates = self._near(table, conversion.currency), self._table(conversion.rates)
        if conversion.date:
            self._near(table, conversion.date)
        for name in filter(None, (conversion.rate, conversion.rate_currency, conversion.rate_date)):
            _column_of(rates, name)
        named = [literal(conversion.to), *(literal(column.name) for column in rates.columns)]
        named += [identifier(column.name) for column in rates.columns if column.type == "VARCHAR"]
        known = f"SELECT upper(trim(unnest([{', '.join(named)}]))) FROM {self._rows(rates)}"
        used = f"SELECT DISTINCT upper(trim({identifier(currency.name)}::VARCHAR)) AS code FROM {self._rows(holder)}"
        if lacking := self._ask(f"FROM (({used}) EXCEPT ({known})) WHERE code NOT NULL ORDER BY 1"):
            raise Contradicted(f"{rates.name} has no rate for {some(lacking)}.")

    def _date_order(self, rule: Rule) -> None:
        _, column = self._column(rule.column)
        if kind_of(column.type) != "date":
            raise AddmError(f"{column.name} is {column.type}, and the rule needs dates.")
        if column.date_order not in (None, rule.date_order) and not column.date_order_assumed:
            raise Contradicted(f"The file or addm.yaml shows that its dates are {column.date_order}.")

    def _references(self, rule: Rule) -> None:
        if rule.denies_reference:
            return
        (table, column), (parent, _) = self._column(rule.column), self._column(rule.references)
        stated = [one for one in self.rules if one.references and one.is_about_column(table.name, column.name)]
        if stated[-1].id != rule.id:
            return  # a later rule replaces it
        link = self._step(f"{table.name}.{column.name}")
        if link.orphan_rows:
            examples = some(link.orphan_examples)
            raise Contradicted(f"It has no match in {parent.name} on {counted(link.orphan_rows, 'row')}: {examples}.")
        if link.parent_duplicates:
            raise Contradicted(f"{rule.references} repeats a value on {counted(link.parent_duplicates, 'row')}.")

    def _key(self, rule: Rule) -> None:
        table = self._table(rule.table)
        names = [_column_of(table, name).name for name in rule.key or []]
        if not names:
            raise AddmError("A key needs at least one column.")
        if any(other.duplicates == "drop" and other.is_about_table(table.name) for other in self.rules):
            return  # together they say to keep one row of each key
        filled = " AND ".join(f"{identifier(name)} NOT NULL" for name in names)
        distinct = f"SELECT DISTINCT {', '.join(map(identifier, names))} FROM {self._rows(table)} WHERE {filled}"
        if surplus := table.row_count - int(self._ask(f"SELECT count(*) FROM ({distinct})")[0]):
            raise Contradicted(f"{listed(names)} is repeated or empty on {counted(surplus, 'row')}.")

    def _join_path(self, rule: Rule) -> None:
        for before, after in pairwise(map(self._step, rule.join_path or [])):
            if before.to_table != after.from_table:
                raise Contradicted(f"{before.label} leads to {before.to_table}, not to {after.from_table}.")

    def _default_filter(self, rule: Rule) -> list[str]:
        table, condition = self._table(rule.table), str(rule.default_filter)
        profile = self._profile(table)
        row_sets = [rows for rows in (profile.total_rows, *profile.inactive_rows) if rows]
        work = partial(try_filter, self.build, table, condition, row_sets)
        trial = self.build.quiet_result_of(Task("try a filter", (table.file, condition, row_sets), FilterTrial, work))
        if table.row_count and not trial.kept:
            raise Contradicted(f"It leaves none of the {counted(table.row_count, 'row')} of {table.name}.")
        if condition.strip().lower() == "true":  # it says that every row counts
            return [rows.condition for rows in row_sets]
        # Totals must all go. Of several statuses, the user may well mean to keep some.
        return [
            rows.condition
            for rows, kept in zip(row_sets, trial.kept_of, strict=True)
            if not kept or (rows is not profile.total_rows and kept < rows.count and _mentions(condition, rows.columns))
        ]


def _column_of(table: SourceTable, name: str) -> SourceColumn:
    return find("column", name, {column.name: column for column in table.columns})


def _mentions(condition: str, columns: Iterable[str]) -> bool:
    return any(column.casefold() in condition.casefold() for column in columns)
