"""The `watched_queries` asset: the files in queries/, gated on the tables that a refresh is about to publish."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from addm_pipeline.catalog.nodes import file_node, query_node, table_node
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import FileError
from addm_pipeline.common.text import counted
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.gate.faults import rules_and_faults
from addm_pipeline.gate.routing import Servers
from addm_pipeline.gate.state import State
from addm_pipeline.lint.files import QUERIES, lint_file, name_of, read_sql, sql_files
from addm_pipeline.lint.linter import Linter
from addm_pipeline.lint.records import Report
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import MetaTable, Output, Problem, StoredTable
from addm_pipeline.store.preview import Preview
from addm_pipeline.store.stage import Check, Stage

NAME = "watched_queries"
SETTINGS = ("behavior", "limits", "compound_risks")
KNOWN_BY_TABLE = ("source_tables", "relationships", "column_entropy")
# The assets whose tables a query can read.
READABLE = (*KNOWN_BY_TABLE, "declared_rules", "ruled_views", "judgments", "verdicts")

FILE = ("VARCHAR", "The file, such as queries/revenue.sql.")
FINDINGS = MetaTable(
    "watched_findings",
    "One row per finding in a file of queries/.",
    file=FILE,
    line=("INTEGER", "The line in the file, from 1."),
    kind=("VARCHAR", "The kind of finding."),
    severity=("VARCHAR", "error where the gate would ask or refuse, and else warning."),
    target=("VARCHAR", "The table or column that it is about, as a lineage node."),
    message=("VARCHAR", "What was found."),
    as_written=("DOUBLE", "The figure or row count that moves most, as the query gives it."),
    repaired=("DOUBLE", "The same under the repair, or else under the likeliest other reading."),
    fix=("VARCHAR", "Advice for the author."),
    repair_sql=("VARCHAR", "The repaired query. NULL where no repair is evident."),
    diff=("VARCHAR", "The repair as a unified diff."),
    ignored_because=("VARCHAR", "The reason that a comment gives for setting it aside. NULL if it stands."),
)
FILES = MetaTable(
    NAME,
    "One row per file in queries/, with what the gate found in it.",
    file=FILE,
    queries=("INTEGER", "The queries in it."),
    errors=("INTEGER", "Its findings that the gate would ask about or refuse. See meta.watched_findings."),
    warnings=("INTEGER", "Its other findings, without those that a comment sets aside."),
)


class Watcher:
    """Starts the engine only if some file has to be gated again."""

    def __init__(self, build: Build, cleanup: ExitStack) -> None:
        self._build, self._cleanup = build, cleanup
        self._tables = [table for asset in READABLE for table in build.manifest(asset).tables]
        for source in build.entries("source_tables", SourceTable).values():
            if source.server:
                schema = source.name.removesuffix(f".{source.table}")
                self._tables.append(StoredTable(schema_name=schema, name=source.table, columns=[], files=[]))
        self._keys = build.entries("relationships", TableKeys)

    def tables_named_in(self, text: str) -> list[StoredTable]:
        words = set(_words(text))
        named = [table for table in self._tables if words.issuperset(_words(table.name))]
        return [table for table in named if table.schema_name != "meta" or "meta" in words]

    def report_on(self, path: Path, name: str, text: str) -> Report:
        def work() -> Report:
            report = Report()
            lint_file(path, name, self._linter, report)
            for finding in [*report.findings, *report.ignored]:
                finding.alternatives = []  # their rows are not kept
            return report

        settings = [getattr(self._build.settings, key) for key in SETTINGS]
        return self._build.result_of(Task(name, (text, settings, self._facts_behind(text)), Report, work))

    def _facts_behind(self, text: str) -> object:
        """All that is known of the tables that a file names, and of those that their keys and rules lead to."""
        rules = self._build.manifest("declared_rules").entries
        tables = self.tables_named_in(text)
        for rule in rules.values():
            if any(table in tables for table in self.tables_named_in(str(rule["targets"]))):
                text += str(rule["rule"])
        tables = self.tables_named_in(text)
        names = list(map(_name_of, tables))
        for name in names:  # grows as it goes
            references = self._keys[name].references if name in self._keys else []
            names += sorted({link.to_table for link in references}.difference(names))
        entries = [self._build.manifest(asset).entries.get(name) for asset in KNOWN_BY_TABLE for name in names]
        return tables, entries, rules

    @cached_property
    def _linter(self) -> Linter:
        build = self._build
        preview = Preview(build, READABLE, self._cleanup.enter_context(build.objects.scratch()))
        sandbox = Sandbox(preview, build.settings.limits)
        self._cleanup.callback(sandbox.close)
        servers = Servers(preview, build.settings.limits)
        self._cleanup.callback(servers.close)
        state = State(preview, build.settings, *rules_and_faults(preview), sandbox, servers)
        return Linter(state, build.settings.behavior.default_mode)


def build_watched_queries(build: Build) -> Output:
    reports: dict[str, Report] = {}
    edges: list[tuple[str, str]] = []
    versions: dict[str, str] = {}
    with ExitStack() as cleanup:
        watcher = Watcher(build, cleanup)
        for path in sql_files(build.root / QUERIES):
            name = name_of(path, build.root)
            try:
                text = read_sql(path, name)
                versions[file_node(name)] = build.file_hash(path)
            except FileError as error:
                text = str(error)  # linting reports it
            reports[name] = watcher.report_on(path, name, text)
            inputs = [file_node(name), *(table_node(_name_of(table)) for table in watcher.tables_named_in(text))]
            edges += [(node, query_node(name)) for node in inputs]

    findings = [finding for report in reports.values() for finding in [*report.findings, *report.ignored]]
    errors = [error for report in reports.values() for error in report.errors]
    return Output(
        summary=f"{counted(len(reports), 'file')}, {counted(len(errors), 'error')}",
        tables=[build.table(FILES, _file_rows(reports)), build.table(FINDINGS, map(dict, findings))],
        edges=edges,
        versions=versions,
        # The warehouse itself is sound, so these fail the asset check and not the refresh.
        problems=[Problem(message=f"{error.file}:{error.line}: {error.message}", is_error=False) for error in errors],
    )


def _file_rows(reports: dict[str, Report]) -> Iterable[dict[str, object]]:
    for name, report in reports.items():
        errors = len(report.errors)
        yield {"file": name, "queries": report.queries, "errors": errors, "warnings": len(report.findings) - errors}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("__", " "))  # ruled.sales__orders is a view of sales.orders


def _name_of(table: StoredTable) -> str:
    return table.name if table.schema_name == "main" else f"{table.schema_name}.{table.name}"


STAGES = (
    Stage(
        name=NAME,
        group="entropy",
        description="One row per file in queries/, gated again when it or a table that it reads changes.",
        build=build_watched_queries,
        deps=("column_entropy", "ruled_views", "verdicts"),
        check=Check("watched_queries_hold", "The gate would answer every query in queries/ without asking."),
        files=lambda root, _: sql_files(root / QUERIES),
        settings=SETTINGS,
    ),
)
