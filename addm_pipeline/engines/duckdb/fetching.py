"""Fetching a query's rows with no value changed.

DuckDB's Python client makes a month 30 days, drops nanoseconds, and turns `infinity` into the year 9999. Such a value
is fetched as DuckDB's own text, which is how the client already gives a date before Christ.
"""

import re
from contextlib import suppress

import duckdb
from duckdb.sqltypes import DuckDBPyType

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.engines.result import Result
from addm_pipeline.store.duck import Connection

# By type, when Python's own type holds a value whole.
FINITE = "isfinite({0})"
NO_NANOSECONDS = r"NOT regexp_matches({0}::VARCHAR, '\.\d{{7}}|infinity')"
IS_HELD = {
    "date": FINITE,
    "timestamp": FINITE,
    "timestamp_s": FINITE,
    "timestamp_ms": FINITE,
    "timestamp with time zone": FINITE,
    "timestamp_ns": NO_NANOSECONDS,
    "timestamptz_ns": NO_NANOSECONDS,
    "time_ns": NO_NANOSECONDS,
    "interval": "year({0}) = 0 AND month({0}) = 0 AND abs(epoch({0})) < 8e13",  # timedelta ends at 999,999,999 days
    # A VARIANT can hold any of these at any depth, and only its text shows them.
    "variant": r"NOT regexp_matches({0}::VARCHAR, 'infinity|\d (year|month)|:\d\d\.\d{{7}}')",
}
CHANCE = re.compile(r"(random|uuid\w*)\s*\(|\b(using\s+|table)sample\b", re.IGNORECASE)
BATCH, MOST_BATCHES_COUNTED = 10_000, 100


def fetch(connection: Connection, sql: str, max_rows: int) -> Result:
    """As a subquery, in which DuckDB refuses a WITH that writes."""
    source = f"FROM (\n{sql}\n) AS fetched"
    own_types = {name: type_ for name, type_, *_ in connection.execute(f"{source} LIMIT 0").description}
    replacements = []
    for name, type_ in own_types.items():
        if whole := _whole(f"fetched.{identifier(name)}", type_):
            replacements.append(f"{whole} AS {identifier(name)}")
    selection = f"SELECT * REPLACE ({', '.join(replacements)})" if replacements else ""
    cursor = connection.execute(f"{source} {selection}")
    names = [name for name, *_ in cursor.description]
    types = [str(own_types.get(name, type_)) for name, type_, *_ in cursor.description]
    rows = cursor.fetchmany(max_rows + 1)
    count = len(rows)
    if count > max_rows:
        count = _full_count(connection, source, count)
    kept = [list(row) for row in rows[:max_rows]]
    return Result(_own_names(connection, sql, names), types, kept, count)


def _full_count(connection: Connection, source: str, fetched: int) -> int:
    """Counting in a second run is far quicker, but a query that draws lots would then give other rows."""
    if CHANCE.search(source):
        for _ in range(MOST_BATCHES_COUNTED):
            batch = connection.fetchmany(BATCH)
            fetched += len(batch)
            if len(batch) < BATCH:
                return fetched
    [(count,)] = connection.execute(f"SELECT count(*) {source}").fetchall()
    return max(int(count), fetched)


def _own_names(connection: Connection, sql: str, names: list[str]) -> list[str]:
    """A subquery calls its second `a` `a_1`."""
    folded = {name.lower() for name in names}
    if any(re.sub(r"_\d+$", "", name) in folded - {name} for name in folded):
        with suppress(duckdb.Error):
            return [row[0] for row in connection.execute(f"DESCRIBE {sql}").fetchall()]
    return names


def _whole(value: str, type_: DuckDBPyType) -> str | None:
    """SQL for the value in a form that reaches Python whole. None if it does so as it is."""
    if type_.id in IS_HELD:
        either = f"UNION(held {type_}, spelled VARCHAR)"
        held, spelled = f"union_value(held := {value})", f"union_value(spelled := {value}::VARCHAR)"
        return f"CASE WHEN {IS_HELD[type_.id].format(value)} THEN {held}::{either} ELSE {spelled}::{either} END"
    match type_.id:
        case "list" | "array":
            return _whole_list(value, type_)
        case "map":
            return _whole_map(value, type_)
        case "struct" | "tuple":
            return _whole_struct(value, type_)
        case "union":
            return _whole_union(value, type_)
    return None


def _members(type_: DuckDBPyType) -> list[tuple[str, DuckDBPyType]]:
    return [(name, child) for name, child in type_.children if isinstance(child, DuckDBPyType)]


def _whole_list(value: str, type_: DuckDBPyType) -> str | None:
    item = _whole("item", _members(type_)[0][1])
    return item and f"list_transform({value}, lambda item: {item})"


def _whole_map(value: str, type_: DuckDBPyType) -> str | None:
    (_, key_type), (_, value_type) = _members(type_)
    key, item = _whole("entry.key", key_type), _whole("entry.value", value_type)
    if not key and not item:
        return None
    entry = f"row({key or 'entry.key'}, {item or 'entry.value'})"
    return f"map_from_entries(list_transform(map_entries({value}), lambda entry: {entry}))"


def _whole_struct(value: str, type_: DuckDBPyType) -> str | None:
    fields, is_changed = [], False
    for position, (name, field_type) in enumerate(_members(type_), 1):
        field = f"struct_extract_at({value}, {position})"
        if whole := _whole(field, field_type):
            field, is_changed = whole, True
        fields.append(f"{identifier(name)} := {field}" if type_.id == "struct" else field)
    if not is_changed:
        return None
    constructor = "struct_pack" if type_.id == "struct" else "row"
    return f"CASE WHEN {value} IS NOT NULL THEN {constructor}({', '.join(fields)}) END"


def _whole_union(value: str, type_: DuckDBPyType) -> str | None:
    """Each branch is a union of one member, and DuckDB widens them to a union of all."""
    branches, is_changed = [], False
    for name, member_type in _members(type_)[1:]:  # the first is the tag
        member = f"union_extract({value}, {literal(name)})"
        if whole := _whole(member, member_type):
            member, is_changed = whole, True
        branches.append(f"WHEN {literal(name)} THEN union_value({identifier(name)} := {member})")
    return f"CASE union_tag({value}) {' '.join(branches)} END" if is_changed else None
