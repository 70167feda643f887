"""The `declared_rules` stage: it has each rule test itself against the loaded tables."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import duckdb
from pydantic import BaseModel

from addm_pipeline.catalog.nodes import file_node, rule_node
from addm_pipeline.catalog.profiles import RowSet, TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import AddmError, FileError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.engines.visit import Visit
from addm_pipeline.entropy import tables as meta
from addm_pipeline.entropy.deciding import profile_of
from addm_pipeline.entropy.facts import Measurements
from addm_pipeline.entropy.filters import try_aggregate, try_filter
from addm_pipeline.entropy.measuring import ProfilingError, lazy_connection, loaded_tables, measurements_of
from addm_pipeline.entropy.rules_in_place import UntestedError, ask_server, try_aggregate_in_place, try_filter_in_place
from addm_pipeline.rules.evidence import Contradicted, Evidence, FilterTrial
from addm_pipeline.rules.file import RULES_FILE, declared_in, load_rules, parse_rule, with_dbt_rules
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import Output, Problem
from addm_pipeline.store.stage import Check, Stage
from addm_pipeline.words.names import is_named
from addm_pipeline.words.unit_labels import currency_in
from addm_pipeline.words.vocabulary import vocabulary


def rules_stage(finding_kinds: Collection[str]) -> Stage:
    """`finding_kinds` are what a waiver may name. The gate knows them, and lies above this package."""

    def build(build: Build) -> Output:
        return _build_declared_rules(build, finding_kinds)

    return Stage(
        name="declared_rules",
        group="entropy",
        description="One row is a rule of rules.yaml or of a dbt project, and whether the data bears it out.",
        build=build,
        deps=("source_tables", "relationships"),
        check=Check("rules_hold", "rules.yaml can be read, and the data bears out every rule."),
        files=lambda root, _: [root / RULES_FILE],
    )


def current_keys(build: Build, tables: dict[str, SourceTable]) -> dict[str, TableKeys]:
    """After a partial run, keys may be those of a table's earlier version."""
    entries = build.entries("relationships", TableKeys).items()
    return {name: keys for name, keys in entries if name in tables and keys.source_version == tables[name].version}


def _build_declared_rules(build: Build, finding_kinds: Collection[str]) -> Output:
    rules, problems = _read_rules(build)
    tables = loaded_tables(build)
    with lazy_connection(build) as connect, Visit(build, connect) as visit:
        data = LoadedTables(tables, current_keys(build, tables), rules, finding_kinds, build, visit)
        checked = {rule.id: _check(rule, data) for rule in rules}

    file = file_node(RULES_FILE)
    rows = []
    edges: list[tuple[str, str]] = []
    in_file = [rule for rule in rules if declared_in(rule) == RULES_FILE]
    versions: dict[str, str] = {file: digest([rule.as_written() for rule in in_file])} if in_file else {}
    for rule in rules:
        result, node = checked[rule.id], rule_node(rule.id)
        rows.append(_row(rule, result))
        if declared_in(rule) == RULES_FILE:
            edges.append((file, node))
        edges += [(node, target) for target in result.targets]
        versions[node] = rule.id
        if result.message:
            problems.append(_warning(rule, result))
    statuses = Counter(result.status for result in checked.values() if result.status != "holds")
    return Output(
        summary=", ".join([counted(len(rules), "rule"), *(f"{count} {status}" for status, count in statuses.items())]),
        tables=[build.table(meta.RULES, rows)],
        entries=checked,
        edges=edges,
        versions=versions,
        problems=problems,
    )


def _read_rules(build: Build) -> tuple[list[Rule], list[Problem]]:
    """Each rule once. If the file is broken, the last good rules stay, and are tested against the new data."""
    try:
        rules = with_dbt_rules(load_rules(build.root), build)
        return list({rule.id: rule for rule in rules}.values()), []
    except FileError as error:
        last_good = build.entries("declared_rules", CheckedRule).values()
        return [parse_rule(checked.rule) for checked in last_good], [Problem(message=str(error))]


def _check(rule: Rule, data: Evidence) -> CheckedRule:
    result = CheckedRule(rule=rule.as_written(), status="holds", dimension=rule.dimension)
    try:
        result.targets = rule.targets(data)
        rule.test(data)
        result.filters_out = rule.filters_out(data)
    except UntestedError as error:  # a busy server is no reason to stop applying a rule
        result.message = str(error)
    except (AddmError, duckdb.Error) as error:
        result.status = "contradicted" if isinstance(error, Contradicted) else "unmatched"
        result.message = str(error).splitlines()[0]
    return result


def _row(rule: Rule, result: CheckedRule) -> dict[str, object]:
    return {
        "rule_id": rule.id,
        "kind": rule.kind,
        "target": next(iter(result.targets), None),
        "definition": result.rule,
        "status": result.status,
        "message": result.message or None,
        "meaning": rule.sentence(),
    }


def _warning(rule: Rule, result: CheckedRule) -> Problem:
    verdicts = {"contradicted": "is contradicted by the data", "unmatched": "cannot be applied"}
    verdict = verdicts.get(result.status, "is applied, though it could not be tested")
    place = declared_in(rule).removeprefix("the ")
    message = f"{place}: the {rule.kind} rule on {rule.subject} {verdict}. {result.message}"
    return Problem(message=message, is_error=False)


class Rows(BaseModel):
    rows: list[list[str]]


@dataclass
class LoadedTables(Evidence):
    """Tables are immutable files, so every result is kept, and an unchanged rule on unchanged data costs a look-up."""

    build: Build
    visit: Visit

    def profile(self, table: SourceTable) -> TableProfile:
        return profile_of(self._measurements(table))

    def observed_kinds(self, table: SourceTable) -> set[str]:
        return {observation.kind for observation in self._measurements(table).observations}

    def rows(self, table: SourceTable) -> str:
        return table.sql_name if table.server else self.build.parquet(str(table.file))

    def ask(self, sql: str) -> list[list[str]]:
        in_place = [table for table in self.tables.values() if table.server and f"FROM {table.sql_name}" in sql]

        def work() -> Rows:
            found = (
                ask_server(self.visit, in_place[0], sql) if in_place else self.visit.connect().execute(sql).fetchall()
            )
            return Rows(rows=[list(map(str, row)) for row in found])

        inputs = (sql, [table.version for table in in_place])
        return self.build.quiet_result_of(Task("check a rule", inputs, Rows, work)).rows

    def can_hold(self, column: SourceColumn, value: str) -> bool:
        if column.own_type and kind_of(column.type) == "other":  # DuckDB may have no such type
            return True
        return bool(self.ask(f"SELECT 1 WHERE try_cast({literal(value)} AS {column.type}) IS NOT NULL"))

    def try_filter(self, table: SourceTable, condition: str, row_sets: Sequence[RowSet]) -> FilterTrial:
        work = partial(try_filter, self.build, table, condition, row_sets)
        if table.server:
            work = partial(try_filter_in_place, self.visit, table, condition, row_sets)
        inputs = (table.file or table.version, condition, row_sets)
        return self.build.quiet_result_of(Task("try a filter", inputs, FilterTrial, work))

    def try_aggregate(self, table: SourceTable, expression: str) -> None:
        work = partial(try_aggregate, self.build, table, expression)
        if table.server:
            work = partial(try_aggregate_in_place, self.visit, table, expression)
        self.build.quiet_result_of(
            Task("try an aggregate", (table.file or table.version, expression), FilterTrial, work)
        )

    def is_minor_unit(self, text: str) -> bool:
        return is_named(text, vocabulary("money.coins") | vocabulary("money.minor_units")) and not currency_in(text)

    def _measurements(self, table: SourceTable) -> Measurements:
        try:
            return measurements_of(self.visit, table)
        except ProfilingError as error:
            raise (UntestedError(str(error)) if table.server else error) from None
