"""Linting the models of one dbt project."""

from dataclasses import replace
from pathlib import Path

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.tables import Table
from addm_pipeline.common.errors import AddmError, StoreError
from addm_pipeline.ingest.dbt.assertions import assertions_in
from addm_pipeline.ingest.dbt.facts import DbtProject
from addm_pipeline.ingest.dbt.manifest import Node
from addm_pipeline.lint.changes import movement_of
from addm_pipeline.lint.comments import with_comments
from addm_pipeline.lint.files import without_inherited
from addm_pipeline.lint.keys import declared_keys, key_findings
from addm_pipeline.lint.linter import Linter
from addm_pipeline.lint.models import MissingInputError, ModelQuery, Models
from addm_pipeline.lint.origins import Origin, Span, SqlFile
from addm_pipeline.lint.records import LintFinding, Report, Severity

# By dbt's name of the adapter.
DIALECTS = {"sqlserver": "tsql", "synapse": "tsql", "mariadb": "mysql"} | {
    name: name
    for name in (
        *("duckdb", "postgres", "redshift", "snowflake", "bigquery", "databricks", "spark", "trino", "athena"),
        *("mysql", "sqlite", "clickhouse", "oracle", "fabric", "starrocks", "materialize", "risingwave", "teradata"),
    )
}


def folder_of(project: DbtProject, root: Path) -> Path:
    """The dbt project's. A manifest that was copied elsewhere is taken to be of the models beside addm.yaml."""
    return next((folder for folder in project.path.resolve().parents if (folder / "dbt_project.yml").is_file()), root)


class DbtLinter:
    def __init__(self, project: DbtProject, linter: Linter) -> None:
        """Raises FileError if the manifest cannot be read."""
        generation = linter.state.generation
        self.manifest = project.read()
        dialect = DIALECTS.get(self.manifest.metadata.adapter_type, linter.given_dialect)
        tables = self.manifest.tables_among(project.own(generation.entries("source_tables", SourceTable).values()))
        server = next((table.variable for table in tables.values()), None)
        self._linter = replace(linter, given_dialect=dialect, server=server)
        self.models = Models(self.manifest, folder_of(project, generation.layout.root), tables, self._linter)
        self._assertions = assertions_in(self.manifest)
        self._is_partly_loaded = any(source.settings.include or source.settings.exclude for source in project.sources)
        self._gated: dict[str, tuple[Origin | None, list[LintFinding]]] = {}

    def lint(self, model: Node, report: Report, compare: bool) -> None:
        """With `compare`, the report also gets how the model moves against its table."""
        file, is_edited = self.models.file_of(model)
        origin, findings = self._gate(model)
        findings = list(findings)
        if is_edited and model.compiled_code is not None:
            message = "The file has been edited since dbt compiled it, so its earlier text was checked."
            findings.append(file.finding("not_compiled", message, severity="warning", fix="Run `dbt compile`."))
        if origin:
            built = self._built(model)
            try:
                keys = declared_keys(model, self._assertions[model.unique_id], built, self._linter)
                findings += key_findings(keys, origin, self._linter)
                if compare and not model.is_ephemeral:
                    report.changes.append(movement_of(model, origin, built, self._linter))
            except StoreError:
                raise
            except AddmError as error:
                message = f"Its keys and totals were not checked. {' '.join(str(error).split())}"
                findings.append(file.finding("not_analysed", message, origin.line(None)))
        report.add(with_comments(findings, file, [Span(0, len(file.text))]))
        report.files += 1
        report.queries += 1

    def _built(self, model: Node) -> Table | None:
        table = self.models.tables.get(model.unique_id)
        return self._linter.catalog.named(table.name) if table else None

    def _gate(self, model: Node) -> tuple[Origin | None, list[LintFinding]]:
        """Its query, if that runs, and the findings that are its own."""
        if model.unique_id not in self._gated:
            file, _ = self.models.file_of(model)
            try:
                self._gated[model.unique_id] = self._gate_query(model, file)
            except MissingInputError as error:
                self._gated[model.unique_id] = None, [self._not_run(model, file, error)]
        return self._gated[model.unique_id]

    def _gate_query(self, model: Node, file: SqlFile) -> tuple[Origin | None, list[LintFinding]]:
        query = self.models.query(model)
        origin = self.models.origin(model, file, query)
        findings = self._linter.lint(origin)
        if _has_failed(findings) and (again := self.models.query(model, with_new_parents=True)).sql != query.sql:
            query, origin = again, self.models.origin(model, file, again)
            findings = self._linter.lint(origin)
        if not query.is_whole:
            message = "It was compiled to read only new rows, so the checks may have seen few or none."
            fix = "Run `dbt compile --full-refresh` before linting."
            findings.append(file.finding("not_analysed", message, origin.line(None), "warning", fix=fix))
        return None if _has_failed(findings) else origin, self._own(findings, query)

    def _own(self, findings: list[LintFinding], query: ModelQuery) -> list[LintFinding]:
        if not findings:
            return []
        inherited, pending = [], list(query.included)
        for parent in pending:  # grows as it goes
            inherited += self._gate(parent)[1]
            if self._gate(parent)[0]:
                pending += [model for model in self.models.query(parent).included if model not in pending]
        return without_inherited(findings, inherited)

    def _not_run(self, model: Node, file: SqlFile, error: MissingInputError) -> LintFinding:
        severity: Severity
        if error.node is model:
            severity = "warning" if model.is_ephemeral else "error"  # `dbt build` compiles only those in use
            message = f"The manifest has no compiled SQL for {model.name}, so it was not checked."
            return file.finding("not_compiled", message, severity=severity, fix="Run `dbt compile`.")
        severity = "warning" if self._is_partly_loaded else "error"
        fix = "Build it with dbt, have its source in addm.yaml include it, and run `addm refresh`."
        return file.finding("not_analysed", f"{model.name} was not checked. {error}", severity=severity, fix=fix)


def _has_failed(findings: list[LintFinding]) -> bool:
    return any(finding.kind == "invalid_query" for finding in findings)
