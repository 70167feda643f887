"""Linting a file of SQL statements."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlglot import exp

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import read_text
from addm_pipeline.lint.comments import with_comments
from addm_pipeline.lint.linter import Linter
from addm_pipeline.lint.origins import Origin, Span, SqlFile
from addm_pipeline.lint.records import LintFinding, Report
from addm_pipeline.lint.statements import on_one_line, statements_in
from addm_pipeline.sql.table_names import replace_tables

QUERIES = "queries"
TEMPLATE_TAG = re.compile(r"\{\{|\{%")
TEXT_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--.*|/\*(?s:.*?)\*/|\$\$(?s:.*?)\$\$""")


@dataclass(frozen=True)
class Created:
    """A view or table that an earlier statement makes. Nothing is made here, so its query stands in its place."""

    name: list[str]
    subquery: str
    findings: list[LintFinding]

    def is_named_by(self, table: exp.Table) -> bool:
        made = [part.casefold() for part in self.name]
        named = [part.name.casefold() for part in table.parts]
        return made == named or ["main", *made] == named or made == ["main", *named]


def sql_files(folder: Path) -> list[Path]:
    """At any depth, without hidden files and folders."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name.lower().endswith(".sql") and not name.startswith(".")]
    return sorted(found)


def name_of(path: Path, root: Path) -> str:
    return os.fsencode(Path(os.path.relpath(path, root)).as_posix()).decode(errors="replace")


def read_sql(path: Path, name: str) -> str:
    return read_text(path, name).replace("\r\n", "\n").replace("\r", "\n")


def lint_file(path: Path, name: str, linter: Linter, report: Report) -> None:
    report.files += 1
    try:
        file = SqlFile(name, path, read_sql(path, name))
    except FileError as error:
        report.add([SqlFile(name, path).finding("invalid_query", error.problem)])
        return
    if tag := TEMPLATE_TAG.search(re.sub(TEXT_OR_COMMENT, lambda text: "\n" * text[0].count("\n"), file.text)):
        message = "It is a template, and no manifest has it as a model."
        fix = "Run `dbt compile`, and give its source in addm.yaml a `dbt` key."
        line = tag.string.count("\n", 0, tag.start()) + 1
        report.add(
            with_comments([file.finding("not_compiled", message, line, fix=fix)], file, [Span(0, len(file.text))])
        )
        return
    created: list[Created] = []
    for statement in statements_in(file.text, linter.dialect):
        if not statement.query:
            continue
        used: list[Created] = []
        sql = file.text[slice(*statement.query)]
        if created:
            sql = replace_tables(sql, linter.dialect, partial(_stand_in, created, used))
        findings = linter.lint(Origin(file, statement.query, sql))
        inherited = [finding for earlier in used for finding in earlier.findings]
        report.add(with_comments(without_inherited(findings, inherited), file, statement.comments))
        report.queries += 1
        if statement.creates:
            subquery = f"({on_one_line(sql, linter.dialect)})"
            if statement.column_list:
                subquery = f"(SELECT * FROM {subquery} AS created {statement.column_list})"
            created.insert(0, Created(statement.creates, subquery, findings))


def without_inherited(findings: list[LintFinding], inherited: Iterable[LintFinding]) -> list[LintFinding]:
    """What was found in a query is not said again of each query that includes it, unless it is graver there."""
    said = set()
    for finding in inherited:
        topic = (finding.kind, finding.target or finding.message)
        said |= {(*topic, finding.severity), (*topic, "warning")}
    return [found for found in findings if (found.kind, found.target or found.message, found.severity) not in said]


def _stand_in(created: list[Created], used: list[Created], table: exp.Table) -> str | None:
    for earlier in created:
        if earlier.is_named_by(table):
            used.append(earlier)
            return earlier.subquery
    return None
