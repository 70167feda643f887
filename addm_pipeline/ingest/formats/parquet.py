"""Parquet files, which keep their types. A duration or a period is an integer there, and only metadata says so."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from duckdb.sqltypes import DuckDBPyType

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.ingest.errors import check_width
from addm_pipeline.ingest.formats.arrow_schema import duration_units
from addm_pipeline.ingest.parts import Found, Part, Workspace
from addm_pipeline.ingest.scans import cell_names, exact_path, read_parquet
from addm_pipeline.store.duck import Connection

# A count of each unit as microseconds, under the names that Arrow and pandas' releases have for it.
AS_MICROSECONDS = {
    **dict.fromkeys(("h", "H"), "* 3600000000"),
    **dict.fromkeys(("min", "T"), "* 60000000"),
    **dict.fromkeys(("s", "S"), "* 1000000"),
    **dict.fromkeys(("ms", "L"), "* 1000"),
    **dict.fromkeys(("us", "U"), ""),
    **dict.fromkeys(("ns", "N"), "// 1000"),
}
MONTHS_IN = {"M": 1, "Q": 3, "Y": 12, "A": 12}
MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
PERIOD = re.compile(r"period\[(?P<frequency>\d*(?P<unit>[A-Za-z]+?)E?(?:-(?P<end>[A-Z]{3}))?)\]")
DURATION = re.compile(r"timedelta64\[(?P<unit>[mun]?s)\]")
TOO_WIDE = LoadGuess(
    reading="Its decimals have more than 38 digits, so they were read as floating point, with about 16.",
    fix="Write them with 38 digits or fewer, or as text.",
)


class Converted(NamedTuple):
    sql: str
    type: str
    note: str


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    yield [Found(lambda: part_of_parquet(work.connection, path))]


def part_of_parquet(connection: Connection, path: Path) -> Part:
    reader = read_parquet(path)
    columns = connection.execute(f"DESCRIBE FROM {reader}").fetchall()
    check_width(len(columns))
    cells = cell_names(len(columns))
    values = list(cells)
    part = Part("", [column[0].strip() for column in columns])
    meant, too_wide = _types_meant(connection, path), _too_wide(connection, path)
    for place, (name, type_, *_) in enumerate(columns):
        part.types[place] = "VARCHAR" if type_ == '"NULL"' else type_
        if "STRUCT(" in type_:
            part.aliases[place] = list(_fields_in(connection.sqltype(type_), name))
        if converted := _converted(cells[place], type_, meant.get(name, "")):
            values[place] = f"{converted.sql} AS {cells[place]}"
            part.types[place], part.column_conversions[place] = converted.type, converted.note
        elif type_ == "DOUBLE" and name in too_wide:
            part.column_guesses[place] = TOO_WIDE
    part.relation = f"(SELECT NULL AS line, {', '.join(values)} FROM {reader} AS parquet({', '.join(cells)}))"
    return part


def _fields_in(type_: DuckDBPyType, path: str) -> Iterator[str]:
    """The dotted path of each field of a struct, at any depth."""
    if type_.id not in ("struct", "list", "map"):
        return
    for name, child in type_.children:
        inner = f"{path}.{name}" if type_.id == "struct" else path
        if inner != path:
            yield inner
        if isinstance(child, DuckDBPyType):
            yield from _fields_in(child, inner)


def _types_meant(connection: Connection, path: Path) -> dict[str, str]:
    """By column name, as pandas spells them."""
    metadata = dict(connection.execute(f"SELECT key, value FROM parquet_kv_metadata({exact_path(path)})").fetchall())
    types = {}
    with suppress(KeyError, TypeError, ValueError):
        for column in json.loads(metadata[b"pandas"])["columns"]:
            types[column["field_name"]] = str(column["numpy_type"])
    for name, unit in duration_units(metadata.get(b"ARROW:schema", b"")).items():
        types[name] = f"timedelta64[{unit}]"
    return types


def _too_wide(connection: Connection, path: Path) -> set[str]:
    sql = f"SELECT name FROM parquet_schema({exact_path(path)}) WHERE precision > 38"
    return {name for (name,) in connection.execute(sql).fetchall()}


def _converted(cell: str, type_: str, meant: str) -> Converted | None:
    if type_ == "TIMESTAMPTZ_NS":
        # Time zones, and clients before DuckDB 2.0, know only the usual type.
        instant = "TIMESTAMP WITH TIME ZONE"
        return Converted(f"{cell}::{instant}", instant, "Its instants were read to the microsecond.")
    if type_ != "BIGINT":
        return None
    if duration := DURATION.fullmatch(meant):
        sql = f"to_microseconds({cell} {AS_MICROSECONDS[duration['unit']]})"
        return Converted(sql, "INTERVAL", f"Counts of {duration['unit']} were read as durations.")
    if (period := PERIOD.fullmatch(meant)) and (start := _start_of_period(cell, period["unit"], period["end"])):
        type_ = "TIMESTAMP" if period["unit"] in AS_MICROSECONDS else "DATE"
        note = f"Periods of pandas' frequency {period['frequency']} were read as their starts."
        return Converted(f"({start})::{type_}", type_, note)
    return None


def _start_of_period(count: str, unit: str, end: str | None) -> str | None:
    """pandas counts periods from 1970. `end` is the month that ends a year, or the day that ends a week."""
    if unit in AS_MICROSECONDS:
        return f"make_timestamp({count} {AS_MICROSECONDS[unit]})"
    if unit in MONTHS_IN:
        early = 11 - MONTHS.index(end or "DEC")
        return f"DATE '1970-01-01' + to_months(({count} * {MONTHS_IN[unit]} - {early})::INTEGER)"
    if unit == "W":
        days = f"{count} * 7 + {WEEKDAYS.index(end or 'SUN')} - 10"
    elif unit == "B":  # Monday to Friday, from a Thursday
        days = f"{count} + 2 * floor(({count} + 3) / 5)"
    elif unit == "D":
        days = count
    else:
        return None
    return f"DATE '1970-01-01' + ({days})::INTEGER"
