"""The meta tables of `relationships`."""

from collections.abc import Iterator, Mapping

from addm_pipeline.catalog.relationships import MAX_LISTED_PATHS, TableKeys, describe_path, nearest_rivals
from addm_pipeline.common.jsontext import digest
from addm_pipeline.store.manifest import MetaTable

Rows = Iterator[dict[str, object]]

RELATIONSHIPS = MetaTable(
    "relationships",
    "One row per column pair of an accepted foreign key. The pairs of a composite key share a relationship_id.",
    relationship_id=("VARCHAR", "Identifies the foreign key"),
    from_table=("VARCHAR", "The referring table"),
    from_column=("VARCHAR", "The referring column"),
    to_table=("VARCHAR", "The table referred to"),
    to_column=("VARCHAR", "The column referred to"),
    position=("INTEGER", "The pair's place in the key, from 1"),
    cardinality=("VARCHAR", "many_to_one, or one_to_one when no referring value repeats"),
    orphan_rows=("BIGINT", "Referring rows whose key is set and has no match"),
    orphan_rate=("DOUBLE", "orphan_rows as a share of the rows whose key is set"),
    parent_duplicates=("BIGINT", "Surplus rows of to_table that repeat a key; above 0, a join can repeat rows"),
    confidence=("DOUBLE", "1 when declared; else a rank from 0 to 1 by names and values, not a probability"),
    basis=("VARCHAR", "declared (by the database or rules.yaml) or inferred"),
    evidence=("VARCHAR", "Why the reference was accepted"),
    is_exact=("BOOLEAN", "False when the rows of a table in place could not be counted in time"),
)
KEYS = MetaTable(
    "keys",
    "One row per set of columns that is filled and unique on every row of its table.",
    table_name=("VARCHAR", "The table"),
    column_names=("VARCHAR[]", "The key's columns"),
    is_primary=("BOOLEAN", "Whether it is the table's likeliest primary key"),
)
JOIN_PATHS = MetaTable(
    "join_paths",
    "One row per many-to-one chain between two tables that separate chains connect; "
    f"the nearest {MAX_LISTED_PATHS} from each table.",
    from_table=("VARCHAR", "Where the chain starts"),
    to_table=("VARCHAR", "Where it ends"),
    steps=("VARCHAR[]", "The referring table.column of each step, in order"),
    path=("VARCHAR", "The chain as text"),
)


def relationship_rows(tables: Mapping[str, TableKeys]) -> Rows:
    for link in (link for table in tables.values() for link in table.references):
        shared = link.model_dump() | {"relationship_id": digest(link.label, link.to_table, link.to_columns)[:10]}
        for position, (start, end) in enumerate(zip(link.from_columns, link.to_columns, strict=True), 1):
            yield shared | {"from_column": start, "to_column": end, "position": position}


def key_rows(tables: Mapping[str, TableKeys]) -> Rows:
    for name, table in tables.items():
        for key in table.keys:
            yield {"table_name": name, "column_names": key, "is_primary": key == table.primary_key}


def path_rows(tables: Mapping[str, TableKeys]) -> Rows:
    for start in tables:
        for end, paths in nearest_rivals(tables, start).items():
            for path in paths:
                steps = [step.label for step in path]
                yield {"from_table": start, "to_table": end, "steps": steps, "path": describe_path(path)}
