"""What PostgreSQL's own catalogs say of its tables."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from addm_pipeline.catalog.sources import DeclaredForeignKey, InPlace, SourceColumn, SourceTable
from addm_pipeline.common.sql import literal
from addm_pipeline.engines.server import is_included

Fetch = Callable[[str], list[list[Any]]]

TABLES = """SELECT c.oid, current_database(), n.nspname, c.relname, obj_description(c.oid, 'pg_class'),
        pg_table_is_visible(c.oid), c.relkind IN ('v', 'f'), c.relkind = 'r' AND c.relhassubclass
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
        AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_' ORDER BY 3, 4"""
# A domain may be over another, so each is followed down to its base type.
COLUMNS = """WITH RECURSIVE typed(owner, number, type, modifier) AS (
        SELECT attrelid, attnum, atttypid, atttypmod FROM pg_attribute
        WHERE attrelid IN ({oids}) AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT owner, number, typbasetype, typtypmod FROM typed JOIN pg_type t ON t.oid = type WHERE typtype = 'd')
    SELECT owner, attname, format_type(type, modifier), typcategory IN ('S', 'E'), col_description(owner, number)
    FROM typed JOIN pg_type t ON t.oid = type JOIN pg_attribute ON attrelid = owner AND attnum = number
    WHERE typtype <> 'd' ORDER BY owner, number"""
NAMES = """ARRAY(SELECT attname::text FROM unnest({0}) WITH ORDINALITY AS k(number, place)
    JOIN pg_attribute ON attrelid = {1} AND attnum = number ORDER BY place)"""
KEYS = f"""SELECT conrelid, {NAMES.format("conkey", "conrelid")}, n.nspname, c.relname,
        {NAMES.format("confkey", "confrelid")}
    FROM pg_constraint LEFT JOIN pg_class c ON c.oid = confrelid LEFT JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE conrelid IN ({{oids}}) AND contype IN ('p', 'f') AND convalidated ORDER BY conname"""
# A view stands on the tables that it reads, and a parent on its partitions. A standby counts no changes.
VERSION = """WITH RECURSIVE under(oid) AS (
        SELECT {table}::regclass::oid
        UNION
        SELECT below.oid FROM under JOIN pg_class c USING (oid), LATERAL (
            SELECT inhrelid FROM pg_inherits WHERE inhparent = c.oid
            UNION ALL
            SELECT refobjid FROM pg_rewrite r JOIN pg_depend ON objid = r.oid AND classid = 'pg_rewrite'::regclass
            WHERE ev_class = c.oid AND c.relkind = 'v' AND refclassid = 'pg_class'::regclass) AS below(oid))
    SELECT relkind = 'f' OR pg_is_in_recovery() OR NOT current_setting('track_counts')::boolean,
        oid, relfilenode, pg_relation_size(oid), CASE WHEN relkind = 'v' THEN md5(pg_get_viewdef(oid)) END,
        pg_stat_get_tuples_inserted(oid), pg_stat_get_tuples_updated(oid), pg_stat_get_tuples_deleted(oid)
    FROM under JOIN pg_class USING (oid) ORDER BY oid"""
TYPES = {
    **{name: name.upper() for name in ("smallint", "integer", "bigint", "boolean", "date", "uuid")},
    **{"real": "FLOAT", "double precision": "DOUBLE", "numeric": "DOUBLE", "time without time zone": "TIME"},
    **{"timestamp without time zone": "TIMESTAMP", "timestamp with time zone": "TIMESTAMP WITH TIME ZONE"},
    "money": "DECIMAL(19,2)",
}


def describe_tables(fetch: Fetch, variable: str, include: Sequence[str]) -> list[SourceTable]:
    found = [row for row in fetch(TABLES) if is_included(include, row[3], f"{row[2]}.{row[3]}")]
    if not found:
        return []
    oids = ", ".join(str(row[0]) for row in found)
    columns = defaultdict(list)
    for oid, name, own_type, is_text, comment in fetch(COLUMNS.format(oids=oids)):
        columns[oid].append(SourceColumn(name=name, type=_type(own_type, is_text), own_type=own_type, comment=comment))
    primary_keys, foreign_keys = {}, defaultdict(list)
    for oid, key, to_schema, to_table, to_columns in fetch(KEYS.format(oids=oids)):
        if to_table:
            parent = f"{to_schema}.{to_table}"
            foreign_keys[oid].append(DeclaredForeignKey(columns=key, to_table=parent, to_columns=to_columns))
        else:
            primary_keys[oid] = key

    tables = []
    for oid, database, schema, name, comment, is_on_path, is_view, has_heirs in found:
        place = InPlace(
            variable=variable, dialect="postgres", database=database, is_on_path=is_on_path, is_view=is_view
        )
        table = SourceTable.in_place(place, schema, name, columns[oid], comment)
        # A key is not enforced across the tables that inherit from this one.
        table.primary_key = [] if has_heirs else primary_keys.get(oid, [])
        table.foreign_keys = foreign_keys[oid]
        tables.append(table)
    return tables


def version_sql(table: SourceTable) -> str:
    return VERSION.format(table=literal(table.sql_name))


def _type(own_type: str, is_text: bool) -> str:
    """DuckDB's name for the type. One that it lacks, such as JSONB, keeps its own."""
    digits = re.fullmatch(r"numeric\((\d+),(\d+)\)", own_type)
    if digits and int(digits[2]) <= int(digits[1]) <= 38:
        return f"DECIMAL({digits[1]},{digits[2]})"
    return "VARCHAR" if is_text else TYPES.get(re.sub(r"\(.*?\)", "", own_type), own_type.upper())
