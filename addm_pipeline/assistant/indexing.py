"""Building the search index, in parts that are each kept until their own inputs change."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from pydantic import BaseModel

from addm_pipeline.assistant.items import INDEX, Item, assumption_item, policy_item, rule_item, table_items
from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.gate.withholding import WITHHELD
from addm_pipeline.policy.evidence.mapping import topic_evidence
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import records
from addm_pipeline.store.manifest import Output

TABLES_PER_PART = 25
MOST_ASSUMPTIONS = 500
ASSUMPTIONS = f"""
SELECT kind, target, max(assumption) AS assumption, count(*) AS times, max(assumption_id) AS latest_id
FROM {{}} WHERE assumption <> {literal(WITHHELD)}
GROUP BY subject, kind, target ORDER BY times DESC, latest_id LIMIT {MOST_ASSUMPTIONS}"""
# Written in SQL, as there may be millions. The verdicts themselves are looked up for the few entities that are found.
ENTITIES = r"""
SELECT DISTINCT 'verdict' AS kind, entity_id AS name, NULL::VARCHAR AS table_name, label,
    NULL::VARCHAR AS text, label AS detail,
    regexp_extract_all(lower(strip_accents(label)), '[\pL\pN]+') AS label_terms,
    regexp_extract_all(lower(entity_id), '[\pL\pN]+') AS other_terms
FROM ({}) ORDER BY name, label"""


class Part(BaseModel):
    files: list[str] = []
    count: int = 0


def build_index(build: Build) -> Output:
    def version(*assets: str) -> list[str]:
        return [build.manifest(asset).version for asset in assets]

    tables = sorted(build.manifest("source_tables").entries)
    tasks = [
        *_table_tasks(build, tables),
        Task("rules", [version("declared_rules"), tables], Part, lambda: _written(build, _rules(build, tables))),
        Task("policies", version("resolved_policies"), Part, lambda: _written(build, _policies(build))),
        Task("entities", version("verdicts", "source_tables"), Part, lambda: _entities(build)),
        Task("assumptions", version("assumption_log"), Part, lambda: _written(build, _assumptions(build))),
    ]
    parts = [build.quiet_result_of(task) for task in tasks]
    index = INDEX.stored_in([file for part in parts for file in part.files], large=True)
    return Output(summary=counted(sum(part.count for part in parts), "item"), tables=[index])


def _table_tasks(build: Build, tables: list[str]) -> Iterator[Task[Part]]:
    """A table's part follows from its name, so that a new table seldom moves the others."""
    count = 2 ** (len(tables) // TABLES_PER_PART).bit_length()
    parts = defaultdict(list)
    for name in tables:
        parts[zlib.crc32(name.encode()) % count].append(name)
    entries = [build.manifest(asset).entries for asset in ("source_tables", "column_entropy", "relationships")]
    for _, names in sorted(parts.items()):
        inputs = [[by_name.get(name) for by_name in entries] for name in names]
        yield Task("tables", inputs, Part, partial(_written, build, _tables(inputs)))


def _tables(entries: Iterable[list[object]]) -> Iterator[Item]:
    for source, profile, keys in entries:
        references = TableKeys.model_validate(keys).references if keys else []
        profiled = TableProfile.model_validate(profile) if profile else None
        yield from table_items(SourceTable.model_validate(source), profiled, references)


def _rules(build: Build, tables: list[str]) -> list[Item]:
    return [rule_item(key, rule, tables) for key, rule in build.entries("declared_rules", CheckedRule).items()]


def _policies(build: Build) -> list[Item]:
    return list(map(policy_item, build.entries("resolved_policies", ResolvedPolicy).values()))


def _assumptions(build: Build) -> list[Item]:
    table = build.meta_table("assumption_log", "assumptions")
    if not table or not table.files:
        return []
    with build.objects.connect() as connection:
        return [assumption_item(**row) for row in records(connection, ASSUMPTIONS.format(build.relation(table)))]


def _entities(build: Build) -> Part:
    if not build.manifest("verdicts").entries:
        return Part()
    selects = {f"FROM {evidence.names}" for evidence in topic_evidence(build, build.settings.evidence)[0]}
    if not selects:
        return Part()
    with build.objects.connect() as connection:
        file = build.objects.add_query(connection, ENTITIES.format(" UNION ALL ".join(sorted(selects))))
        return Part(files=[file], **records(connection, f"SELECT count(*) AS count FROM {build.parquet(file)}")[0])


def _written(build: Build, items: Iterable[Item]) -> Part:
    rows = [item.row() for item in items]
    return Part(files=[build.objects.add_rows(INDEX, rows)] if rows else [], count=len(rows))
