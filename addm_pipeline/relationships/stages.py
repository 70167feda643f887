"""This package's part of the pipeline."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceTable
from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.text import counted, first_few, listed
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.visit import Visit
from addm_pipeline.relationships import tables as meta
from addm_pipeline.relationships.columns import SurveyedTable
from addm_pipeline.relationships.declared import declared_keys, declared_references, denied_columns, key_rules
from addm_pipeline.relationships.discovery import Discovery
from addm_pipeline.relationships.in_place import overlap_in_place, survey_in_place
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
MOST_NAMED = 5


def build_relationships(build: Build) -> Output:
    sources, rules = _loaded(build), key_rules(build)
    entries: dict[str, TableKeys] = {}
    with build.objects.connect(memory_limit=MEMORY_LIMIT) as connection, Visit(build, lambda: connection) as visit:
        finder = Finder(visit, rules)
        for variable in dict.fromkeys(source.variable for source in sources.values()):  # no query joins two engines
            entries |= finder.keys_among(
                {name: source for name, source in sources.items() if source.variable == variable}
            )
    links = [link for entry in entries.values() for link in entry.references]
    return Output(
        summary=f"{counted(len(links), 'relationship')} among {counted(len(entries), 'table')}",
        tables=[
            build.table(meta.RELATIONSHIPS, meta.relationship_rows(entries)),
            build.table(meta.KEYS, meta.key_rows(entries)),
            build.table(meta.JOIN_PATHS, meta.path_rows(entries)),
        ],
        entries=entries,
        problems=[*finder.problems, *(_orphans(link) for link in links if link.orphan_rows)],
    )


class Finder:
    def __init__(self, visit: Visit, rules: Sequence[Rule]) -> None:
        self._visit, self._build, self._rules = visit, visit.build, rules
        self._faults: dict[tuple[str, bool], list[str]] = defaultdict(list)  # tables, by message and whether it failed
        self._incomplete: set[str] = set()

    @property
    def problems(self) -> list[Problem]:
        problems = []
        for (message, has_failed), tables in self._faults.items():
            outcome = "were not looked for" if has_failed else "may be incomplete"
            named = first_few(list(dict.fromkeys(tables)), MOST_NAMED)
            problems.append(Problem(message=f"The keys of {named} {outcome}. {message}", is_error=has_failed))
        return problems

    def keys_among(self, sources: Mapping[str, SourceTable]) -> dict[str, TableKeys]:
        tables = []
        for source in sources.values():
            with self._noting_faults(source):
                tables.append(SurveyedTable(source, self._survey(source)))
        sources = {table.source.name: table.source for table in tables}
        discovery, entries = Discovery(tables, partial(self._overlap, sources)), {}
        for table in tables:
            with self._noting_faults(table.source):
                entries[table.source.name] = self._keys_of(table, discovery, sources)
        return entries

    def _keys_of(self, table: SurveyedTable, discovery: Discovery, sources: Mapping[str, SourceTable]) -> TableKeys:
        source, keys = table.source, table.survey.keys
        declared = list(declared_references(source, sources, self._rules))
        references = discovery.references(table, declared, denied_columns(source, self._rules))
        if pair := linking_pair(table, references):
            keys = [pair, *keys]
        is_complete = table.survey.is_complete and source.name not in self._incomplete
        return TableKeys(
            name=source.name, source_version=source.version, keys=keys, references=references, is_complete=is_complete
        )

    def _survey(self, source: SourceTable) -> Survey:
        task = _survey_task(self._build, source, self._rules, lambda: nullcontext(self._visit.connect()))
        if not source.server:
            return self._build.result_of(task)
        work = partial(survey_in_place, self._visit, source, declared_keys(source, self._rules))
        return self._visit.result_of(source, replace(task, work=work))

    def _overlap(self, sources: Mapping[str, SourceTable], child: SourceTable, link: DeclaredForeignKey) -> Overlap:
        def side(source: SourceTable, columns: list[str]) -> Side:
            types = {column.name: column.type for column in source.columns}
            return Side(self._build.parquet(str(source.file)), columns, [types[column] for column in columns])

        def work() -> Overlap:
            if child.server:
                return overlap_in_place(self._visit, child, parent, link)
            return measure(self._visit.connect(), side(child, link.columns), side(parent, link.to_columns))

        parent = sources[link.to_table]
        inputs = (child.version, parent.version, link, link in child.foreign_keys)
        task = Task(f"{child.name} against {parent.name}", inputs, Overlap, work)
        overlap = self._visit.result_of(child, task) if child.server else self._build.result_of(task)
        if overlap.known_by == "nothing":
            self._incomplete.add(child.name)
        return overlap

    @contextmanager
    def _noting_faults(self, source: SourceTable) -> Iterator[None]:
        """A server's fault costs a table its keys, and no other table its own."""
        before = len(self._visit.skipped)
        try:
            yield
        except (QueryError, LimitError) as error:
            self._faults[str(error), True].append(source.name)
        for reason in self._visit.skipped[before:]:
            self._faults[reason, False].append(source.name)


def large_surveys(build: Build) -> list[Task[Survey]]:
    rules, connect = key_rules(build), partial(build.objects.connect, memory_limit=MEMORY_LIMIT)
    large = [source for source in _loaded(build).values() if source.file and source.row_count > HEAD_ROWS]
    return [_survey_task(build, source, rules, connect) for source in large]


def _loaded(build: Build) -> dict[str, SourceTable]:
    sources = sorted(build.entries("source_tables", SourceTable).items())
    return {name: source for name, source in sources if source.is_present}


def _survey_task(
    build: Build, source: SourceTable, rules: Sequence[Rule], connect: Callable[[], AbstractContextManager[Connection]]
) -> Task[Survey]:
    declared = declared_keys(source, rules)

    def work() -> Survey:
        with connect() as connection:
            return Surveyor(connection, source, build.parquet(str(source.file))).survey(declared)

    return Task(f"keys of {source.name}", (source.version, source.path, declared), Survey, work)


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
