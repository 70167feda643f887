"""This package's part of the pipeline."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from addm_pipeline.catalog.nodes import column_node, file_node, table_node
from addm_pipeline.catalog.sources import SERVER, SourceTable
from addm_pipeline.common.text import counted
from addm_pipeline.config.settings import Settings
from addm_pipeline.ingest.assembly import assemble
from addm_pipeline.ingest.dbt.facts import dbt_projects, with_dbt_facts
from addm_pipeline.ingest.discovery import POSTGRES, Discovery
from addm_pipeline.ingest.errors import SourceError
from addm_pipeline.ingest.meta import stored_tables
from addm_pipeline.ingest.problems import problems_of
from addm_pipeline.ingest.reader import Reader
from addm_pipeline.ingest.records import Loaded
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import Output
from addm_pipeline.store.stage import Check, Stage

ASSET = "source_tables"


def build_source_tables(build: Build) -> Output:
    found = Discovery(build.root, build.settings.sources)
    with Reader(build) as reader:
        results = [(source, reader.read(source)) for source in found.sources]
    last = build.entries(ASSET, SourceTable)
    tables = assemble(build, results, list(last.values()))
    tables, dbt_problems = with_dbt_facts(dbt_projects(build.root, found.sources), tables, last)
    edges = [edge for table in tables for edge in _edges(table)]
    return Output(
        summary=_summary(tables),
        tables=stored_tables(build, tables),
        entries={table.name: table for table in tables},
        edges=edges,
        versions=_versions(build, tables, reader.versions),
        problems=[*problems_of(tables, results, found), *dbt_problems],
    )


def source_files(root: Path, settings: Settings) -> list[Path]:
    sources = Discovery(root, settings.sources).sources
    manifests = [project.path for project in dbt_projects(root, sources)]
    return [*(file for source in sources for file in source.watched), *manifests]


def source_tasks(build: Build) -> list[Task[Loaded]]:
    tasks = []
    for source in Discovery(build.root, build.settings.sources).sources:
        with suppress(SourceError):  # the build meets the same fault, and reports it
            reader = Reader(build)
            task = reader.task(source)
            tasks.append(replace(task, work=partial(_closing, reader, task)))
    return tasks


def _closing(reader: Reader, task: Task[Loaded]) -> Loaded:
    with reader:
        return task.work()


def _origins(table: SourceTable) -> list[str]:
    if table.path.startswith((POSTGRES, SERVER)):
        return [table.path]
    return [file_node(path) for path in table.parts or [table.path]]


def _edges(table: SourceTable) -> Iterator[tuple[str, str]]:
    if table.is_present:
        yield from ((origin, table_node(table.name)) for origin in _origins(table))
        yield from ((table_node(table.name), column_node(table.name, column.name)) for column in table.columns)
    if table.dbt:
        yield from ((table_node(parent), table_node(table.name)) for parent in table.dbt.parents)


def _versions(build: Build, tables: list[SourceTable], now: dict[str, str]) -> dict[str, str]:
    """A stale table keeps the version of the file that it came from."""
    before = build.manifest(ASSET).versions
    versions: dict[str, str] = {}
    for table in (table for table in tables if table.is_present):
        files = before if table.status == "stale" else now
        versions |= {origin: files[origin] for origin in _origins(table) if origin in files}
        versions[table_node(table.name)] = table.version
    return versions


def _summary(tables: list[SourceTable]) -> str:
    present = [table for table in tables if table.is_present]
    statuses = [table.status for table in tables]
    faults = [f"{statuses.count(status)} {status}" for status in ("stale", "failed") if status in statuses]
    return ", ".join(
        [counted(len(present), "table"), counted(sum(table.row_count for table in present), "row"), *faults]
    )


STAGES = (
    Stage(
        name=ASSET,
        group="data",
        description="One row per table read from data/ or from the sources in addm.yaml, with how its load went.",
        build=build_source_tables,
        check=Check("sources_load", "Every source was read, with no line rejected and nothing left to a guess."),
        files=source_files,
        settings=("sources",),
        tasks=source_tasks,
    ),
)
