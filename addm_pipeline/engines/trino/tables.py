"""What Trino's information schema says of its tables. It has no keys."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from glob import has_magic
from typing import Any

from addm_pipeline.catalog.sources import InPlace, SourceColumn, SourceTable
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.engines.server import is_included
from addm_pipeline.engines.trino.address import Address

Fetch = Callable[[str], list[list[Any]]]

COLUMNS = """SELECT table_schema, table_name, column_name, data_type, comment FROM {catalog}.information_schema.columns
    WHERE {is_wanted} ORDER BY 1, 2, ordinal_position"""
COMMENTS = """SELECT schema_name, table_name, comment FROM system.metadata.table_comments
    WHERE catalog_name = {catalog} AND schema_name IN ({schemas}) AND comment IS NOT NULL"""
TYPES = {
    **{name: name.upper() for name in ("tinyint", "smallint", "integer", "bigint", "double", "boolean", "uuid")},
    **{name: name.upper() for name in ("date", "time", "timestamp", "timestamp with time zone", "varchar")},
    **{"real": "FLOAT", "char": "VARCHAR"},
}


def describe_tables(fetch: Fetch, variable: str, address: Address, include: Sequence[str]) -> Iterator[SourceTable]:
    """A pattern of three parts names its catalog. Any other is for the URL's catalog."""
    by_catalog = defaultdict(list)
    for pattern in include:
        catalog, rest = pattern.lower().split(".", 1) if pattern.count(".") > 1 else (address.catalog, pattern.lower())
        by_catalog[catalog].append(rest)
    for catalog, patterns in by_catalog.items():
        columns = _columns(fetch, catalog, patterns)
        if not columns:
            continue
        schemas = ", ".join(sorted({literal(schema) for schema, _ in columns}))
        described = fetch(COMMENTS.format(catalog=literal(catalog), schemas=schemas))
        comments = {(schema, name): comment for schema, name, comment in described}
        for (schema, name), own_columns in columns.items():
            place = InPlace(
                variable=variable,
                dialect="trino",
                database=catalog,
                is_in_default_database=catalog == address.catalog,
                is_on_path=(catalog, schema) == (address.catalog, address.schema),
            )
            yield SourceTable.in_place(place, schema, name, own_columns, comments.get((schema, name)))


def _columns(fetch: Fetch, catalog: str, patterns: list[str]) -> dict[tuple[str, str], list[SourceColumn]]:
    """Listing a whole catalog is slow on a lakehouse, so the schemas are named where the patterns allow."""
    schemas = {pattern.partition(".")[0] if "." in pattern else "*" for pattern in patterns}
    is_wanted = f"table_schema IN ({', '.join(map(literal, sorted(schemas)))})"
    if any(map(has_magic, schemas)):
        is_wanted = "table_schema <> 'information_schema'"
    columns = defaultdict(list)
    listing = COLUMNS.format(catalog=identifier(catalog), is_wanted=is_wanted)
    for schema, table, name, own_type, comment in fetch(listing):
        if is_included(patterns, table, f"{schema}.{table}"):
            column = SourceColumn(name=name, type=_type(own_type), own_type=own_type, comment=comment)
            columns[schema, table].append(column)
    return columns


def _type(own_type: str) -> str:
    """DuckDB's name for the type. One that it lacks, such as ARRAY(BIGINT), keeps its own."""
    return TYPES.get(re.sub(r"\(\d+\)", "", own_type), own_type.upper())
