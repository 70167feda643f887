"""This package's part of the pipeline."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceTable
from addm_pipeline.common.text import counted, listed
from addm_pipeline.relationships import tables as meta
from addm_pipeline.relationships.columns import SurveyedTable
from addm_pipeline.relationships.declared import declared_keys, declared_references, denied_columns, key_rules
from addm_pipeline.relationships.discovery import Discovery
from addm_pipeline.relationships.links import linking_pair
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
    sources, rules = _loaded(build), key_rules(build)
    with build.objects.connect(memory_limit=MEMORY_LIMIT) as connection:
        surveys = [_survey_task(build, source, rules, lambda: nullcontext(connection)) for source in sources.values()]
        tables = [
            SurveyedTable(source, build.result_of(task)) for source, task in zip(sources.values(), surveys, strict=True)
        ]
        discovery = Discovery(tables, partial(_overlap, build, connection, sources))
        entries = {table.source.name: _keys_of(table, discovery, sources, rules) for table in tables}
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


def _keys_of(
    table: SurveyedTable, discovery: Discovery, sources: Mapping[str, SourceTable], rules: Sequence[Rule]
) -> TableKeys:
    source, keys = table.source, table.survey.keys
    declared = list(declared_references(source, sources, rules))
    references = discovery.references(table, declared, denied_columns(source, rules))
    if pair := linking_pair(table, references):
        keys = [pair, *keys]
    return TableKeys(name=source.name, source_version=source.version, keys=keys, references=references)


def large_surveys(build: Build) -> list[Task[Survey]]:
    rules, connect = key_rules(build), partial(build.objects.connect, memory_limit=MEMORY_LIMIT)
    large = [source for source in _loaded(build).values() if source.row_count > HEAD_ROWS]
    return [_survey_task(build, source, rules, connect) for source in large]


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
        files=lambda stem, _: [stem / RULES_FILE],
        tasks=large_surveys,
        column_lineage={"from_table": ("source_tables.table_name",), "to_table": ("source_tables.table_name",)},
    ),
)
