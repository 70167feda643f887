"""Laying a dbt project's descriptions, tests, metrics and dependencies over the tables that were loaded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from addm_pipeline.catalog.rules import FROM_DBT
from addm_pipeline.catalog.sources import DbtFacts, SourceTable
from addm_pipeline.common.errors import FileError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.ingest.dbt.assertions import Assertions, assertions_in, unquoted
from addm_pipeline.ingest.dbt.manifest import DbtManifest, Node, manifest_path, read_dbt_manifest
from addm_pipeline.ingest.dbt.metrics import Fields, simple_metrics
from addm_pipeline.ingest.discovery import Source
from addm_pipeline.store.manifest import Problem


@dataclass
class DbtProject:
    """A manifest, and the sources that name it."""

    name: str  # the manifest's path, as addm.yaml gives it
    path: Path
    sources: list[Source] = field(default_factory=list)

    def read(self) -> DbtManifest:
        return read_dbt_manifest(self.path, self.name)

    def own(self, tables: Iterable[SourceTable]) -> list[SourceTable]:
        paths = {source.path for source in self.sources}
        return [table for table in tables if table.path in paths]


def dbt_projects(root: Path, sources: Iterable[Source]) -> list[DbtProject]:
    projects: dict[Path, DbtProject] = {}
    for source in sources:
        if given := source.settings.dbt:
            path = manifest_path(root, given)
            projects.setdefault(path.resolve(), DbtProject(given, path)).sources.append(source)
    return list(projects.values())


def with_dbt_facts(
    projects: Sequence[DbtProject], tables: list[SourceTable], last: Mapping[str, SourceTable]
) -> tuple[list[SourceTable], list[Problem]]:
    """Where a manifest cannot be read, what it said last time stays."""
    facts: dict[str, DbtFacts] = {}
    problems = []
    for project in projects:
        own = project.own(tables)
        try:
            found = _facts_in(project.read(), own)
        except FileError as error:
            found = {table.name: kept for table in project.own(last.values()) if (kept := table.dbt)}
            problems.append(Problem(message=f"{error} What it said before stays." if found else str(error)))
        else:
            if not found and any(table.columns for table in own):
                message = f"{project.name}: None of its models, seeds and sources is in {project.sources[0].path}."
                problems.append(Problem(message=f"{message} Run `dbt build`, or correct the path.", is_error=False))
        facts |= found
    return [_described(table, facts.get(table.name)) for table in tables], problems


def _facts_in(manifest: DbtManifest, tables: list[SourceTable]) -> dict[str, DbtFacts]:
    """By table name."""
    table_of, assertions = manifest.tables_among(tables), assertions_in(manifest)
    metrics = defaultdict(list)
    for metric in simple_metrics(manifest):
        metrics[metric.node].append(metric)

    facts: dict[str, DbtFacts] = {}
    for unique_id, table in table_of.items():
        node = manifest.node(unique_id)
        if not node or table.name in facts:  # a source may stand for what a model or seed builds
            continue
        rules = list(_rules(assertions[unique_id], table, table_of))
        rules += [{"table": table.name, **metric.rule} for metric in metrics[unique_id] if metric.rule]
        descriptions = {_column(table, unquoted(column.name)): column.description for column in node.columns.values()}
        facts[table.name] = DbtFacts(
            node=unique_id,
            database=node.database,
            description=node.description.strip(),
            descriptions={name: text.strip() for name, text in descriptions.items() if name and text.strip()},
            rules=[rule | {"by": FROM_DBT} for rule in rules],
            parents=sorted(_loaded_parents(node, manifest, table_of) - {table.name}),
            notes=[
                f"The dbt metric {metric.name} was left out: {metric.obstacle}."
                for metric in metrics[unique_id]
                if metric.obstacle
            ],
        )
    return facts


def _rules(asserted: Assertions, table: SourceTable, table_of: Mapping[str, SourceTable]) -> Iterator[Fields]:
    """A test of an expression, or of a column that is not loaded, gives no rule."""
    key: list[str] = []
    for names in asserted.unique:
        columns = [column for name in names if (column := _column(table, name))]
        if len(columns) < len(names):
            continue
        if not key and asserted.is_never_null(names):
            key = columns
            yield {"table": table.name, "key": key}
        else:  # dbt's `unique` allows NULL, and a key does not
            yield {"table": table.name, "unique": columns}
    for name in dict.fromkeys(asserted.not_null):
        if (column := _column(table, name)) and column not in key:
            yield {"column": f"{table.name}.{column}", "not_null": True}
    for name, values in asserted.accepted_values.items():
        if (column := _column(table, name)) and values:
            yield {"column": f"{table.name}.{column}", "accepted_values": list(map(str, values))}
    for name, (parent_id, parent_name) in asserted.references.items():
        column, parent = _column(table, name), table_of.get(parent_id)
        if column and parent and (to_column := _column(parent, parent_name)):
            yield {"column": f"{table.name}.{column}", "references": f"{parent.name}.{to_column}"}


def _column(table: SourceTable, name: str) -> str | None:
    return next((column.name for column in table.columns if column.name.casefold() == name.casefold()), None)


def _loaded_parents(node: Node, manifest: DbtManifest, table_of: Mapping[str, SourceTable]) -> set[str]:
    """The nearest ancestors that are tables here."""
    found, seen, pending = set(), set(), manifest.parents(node)
    while pending:
        parent = pending.pop()
        if parent.unique_id in table_of:
            found.add(table_of[parent.unique_id].name)
        elif parent.unique_id not in seen:
            seen.add(parent.unique_id)
            pending += manifest.parents(parent)
    return found


def _described(table: SourceTable, facts: DbtFacts | None) -> SourceTable:
    if not facts:
        return table.model_copy(update={"dbt": None})
    described = table.model_copy(deep=True, update={"dbt": facts, "comment": facts.description or table.comment})
    for column in described.columns:
        column.comment = facts.descriptions.get(column.name, column.comment)
    described.databases = list(dict.fromkeys(filter(None, [*table.databases, facts.database])))
    described.conversions = list(dict.fromkeys([*table.conversions, *facts.notes]))
    if (described.comment, described.columns) != (table.comment, table.columns):  # a comment can name a unit
        described.version = digest(table.version, described.comment, facts.descriptions)
    return described
