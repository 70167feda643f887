"""This package's part of the pipeline."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceTable
from addm_pipeline.common.text import counted, listed
from addm_pipeline.relationships import tables as meta
from addm_pipeline.relationships.columns import Table
from addm_pipeline.relationships.declared import declared_keys, declared_references, denied_columns, key_rules
from addm_pipeline.relationships.discovery import Discovery
from addm_pipeline.relationships.overlap import Overlap, Side, measure
from addm_pipeline.relationships.survey import HEAD_ROWS, Survey, Surveyor
from addm_pipeline.rules.file import RULES_FILE
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection
from addm_pipeline.store.manifest import Output, Problem
from addm_pipeline.store.stage import Check, Stage

MEMORY_LIMIT = "1GB"  # larger work spills to disk


def build_relationships(build: Build) -> Output:
    sources, rules = _loaded(build), key_rules(build.root)
    with build.objects.connect(memory_limit=MEMORY_LIMIT) as connection:
        surveys = [_survey_task(build, source, rules, lambda: nullcontext(connection)) for source in sources.values()]
        tables = [Table(source, build.result_of(task)) for source, task in zip(sources.values(), surveys, strict=True)]
        discovery = Discovery(tables, partial(_overlap, build, connection, sources))
        entries = {
            table.source.name: TableKeys(
                name=table.source.name,
                source_version=table.source.version,
                keys=table.survey.keys,
                references=discovery.references(
                    table, list(declared_references(table.source, sources, rules)), denied_columns(table.source, rules)
                ),
            )
            for table in tables
        }
    links = [link for entry in entries.values() for link in entry.references]
    return Output(
        summary=f"{counted(len(links), 'relationship')} among {counted(len(entries), 'table')}",
        tables=[
            build.table(meta.RELATIONSHIPS, meta.relationship_rows(entries)),
            build.table(meta.KEYS, meta.key_rows(entries)),
            build.table(meta.JOIN_PATHS, meta.path_rows(entries)),
        ],
        entries=entries,
        problems=[_orphans(link) for link in links if link.orphan_rows],
    )


def large_surveys(build: Build) -> list[Task[Survey]]:
    rules, connect = key_rules(build.root), partial(build.objects.connect, memory_limit=MEMORY_LIMIT)
    return [_survey_task(build, one, rules, connect) for one in _loaded(build).values() if one.row_count > HEAD_ROWS]


def _loaded(build: Build) -> dict[str, SourceTable]:
    return {name: source for name, source in sorted(build.entries("source_tables", SourceTable).items()) if source.file}


def _survey_task(
    build: Build, source: SourceTable, rules: Sequence[Rule], connect: Callable[[], AbstractContextManager[Connection]]
) -> Task[Survey]:
    declared = declared_keys(source, rules)

    def work() -> Survey:
        with connect() as connection:
            return Surveyor(connection, source, build.parquet(str(source.file))).survey(declared)

    return Task(f"keys of {source.name}", (source.version, source.path, declared), Survey, work)


def _overlap(
    build: Build,
    connection: Connection,
    sources: Mapping[str, SourceTable],
    child: SourceTable,
    link: DeclaredForeignKey,
) -> Overlap:
    def side(source: SourceTable, columns: list[str]) -> Side:
        types = {column.name: column.type for column in source.columns}
        return Side(build.parquet(str(source.file)), columns, [types[column] for column in columns])

    def work() -> Overlap:
        return measure(connection, side(child, link.columns), side(parent, link.to_columns))

    parent = sources[link.to_table]
    inputs = (child.version, parent.version, link)
    return build.result_of(Task(f"{child.name} against {parent.name}", inputs, Overlap, work))


def _orphans(link: Relationship) -> Problem:
    message = (
        f"{link.label} has no match in {link.to_table} on {counted(link.orphan_rows, 'row')} "
        f"(such as {listed(link.orphan_examples)}). An inner join drops them: add the missing rows, or use a left join."
    )
    return Problem(message=message, is_error=False)


STAGES = (
    Stage(
        name="relationships",
        group="entropy",
        description="One row is a column pair of a foreign key, declared or found from names and values.",
        build=build_relationships,
        deps=("source_tables",),
        check=Check("references_match", "Every foreign key value has a row in the table that it refers to."),
        files=lambda root, _: [root / RULES_FILE],
        tasks=large_surveys,
        column_lineage={"from_table": ("source_tables.table_name",), "to_table": ("source_tables.table_name",)},
    ),
)
