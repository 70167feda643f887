"""Reading a table for the detectors: one query for a small table, and three narrow passes for a large one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.entropy.scan import Column, Scan, Spread
from addm_pipeline.entropy.wording import figure
from addm_pipeline.store.duck import Connection

SAMPLE_ROWS = 10_000  # a table of under twice as many is read whole
MOST_COUNTED_VALUES = 5_000  # a column with fewer is counted exactly, whatever the table's size
MOST_LISTED_VALUES = 50
LONGEST_CELL = 500
COLUMNS_PER_QUERY = 50


def scan_table(connection: Connection, source: SourceTable, relation: str) -> Scan:
    samples = _sample(connection, source, relation)
    columns = [_column(column, cells, source.row_count) for column, cells in zip(source.columns, samples, strict=True)]
    profiles = {column.name: column.profile for column in columns}
    profile = TableProfile(
        name=source.name, source_version=source.version, row_count=source.row_count, columns=profiles
    )
    scan = Scan(source, profile, columns, connection, relation)
    if not scan.is_whole:
        for start in range(0, len(columns), COLUMNS_PER_QUERY):
            batch = columns[start : start + COLUMNS_PER_QUERY]
            _add_extremes(scan, batch)
            _count_exactly(scan, [column for column in batch if column.profile.distinct_count <= MOST_COUNTED_VALUES])
    for column in columns:
        _describe(column, source.row_count)
    return scan


def _as_cell(column: SourceColumn, value: str) -> str:
    """SQL that makes a value a Python number or text, which are far quicker to fetch than decimals and dates."""
    if kind_of(column.type) != "number":
        return f"left({value}::VARCHAR, {LONGEST_CELL})"
    if column.type in ("FLOAT", "DOUBLE"):
        return f"CASE WHEN isfinite({value}) THEN {value}::DOUBLE END"
    return f"{value}::DOUBLE" if column.type.startswith("DECIMAL") else value


def _sample(connection: Connection, source: SourceTable, relation: str) -> Sequence[Sequence[Any]]:
    """Each column's cells on the same rows: the first and last, where totals stand, and a fixed scatter between."""
    stride = source.row_count // SAMPLE_ROWS
    names = [f"c{index}" for index in range(len(source.columns))]
    cells = ", ".join(map(_as_cell, source.columns, names))
    rows = f"{relation} AS source({', '.join(names)})"
    if stride > 1:
        shadowed = any(column.name.lower() == "file_row_number" for column in source.columns)
        position = "row_number() OVER () - 1" if shadowed else "file_row_number"
        chosen = f"hash(position) % {stride} = 0 OR position IN (0, {source.row_count - 1})"
        rows = f"(SELECT *, {position} AS position FROM {rows}) WHERE {chosen}"
    fetched = connection.execute(f"SELECT {cells} FROM {rows}").fetchall()
    return list(zip(*fetched, strict=True)) or [()] * len(names)


def _column(source: SourceColumn, cells: Sequence[Any], rows: int) -> Column:
    counts = Counter(cells)
    filled = len(cells) - counts.pop(None, 0)
    profile = ColumnProfile(name=source.name, data_type=source.type, role="text", distinct_count=len(counts))
    if len(cells) < rows:
        profile.distinct_count = estimate_distinct(counts, len(cells) / rows)
    return Column(source, profile, filled, cells, counts, is_exact=len(cells) == rows)


def estimate_distinct(counts: Counter[Any], sampled_share: float) -> int:
    """Chao's estimate for sampling without replacement: values seen once stand for those not seen."""
    frequencies = Counter(counts.values())
    once, twice = frequencies[1], frequencies[2]
    if not once or sampled_share >= 1:
        return len(counts)
    return len(counts) + round(once * once / (2 * twice + once * sampled_share / (1 - sampled_share)))


def _add_extremes(scan: Scan, columns: list[Column]) -> None:
    """The exact number of filled cells, and the least and greatest number or date."""
    expressions = []
    for column in columns:
        finite = f" FILTER (isfinite({column.sql}))" if column.source.type in ("FLOAT", "DOUBLE") else ""
        ends = [_as_cell(column.source, f"({end}({column.sql}){finite})") for end in ("min", "max")]
        expressions += [f"count({column.sql})", *(ends if column.kind in ("number", "date") else ["NULL", "NULL"])]
    found = iter(scan.select(", ".join(expressions))[0])
    for column, filled, least, greatest in zip(columns, found, found, found, strict=True):
        column.filled = filled
        column.counts.update(
            end for end in dict.fromkeys((least, greatest)) if end is not None and end not in column.counts
        )


def _count_exactly(scan: Scan, columns: list[Column]) -> None:
    for column in columns:
        groups = f"SELECT {column.sql} AS value, count(*) AS n FROM {scan.relation} GROUP BY 1"
        limit = 2 * MOST_COUNTED_VALUES
        sql = f"SELECT {_as_cell(column.source, 'value')}, n FROM ({groups}) ORDER BY n DESC, value LIMIT {limit}"
        if len(found := scan.connection.execute(sql).fetchall()) < limit:
            column.counts, column.is_exact = Counter(), True
            for value, rows in found:
                column.counts[value] += rows
            del column.counts[None]
            column.profile.distinct_count = len(column.counts)


def _describe(column: Column, rows: int) -> None:
    profile, counts = column.profile, column.counts
    text = figure if column.kind == "number" else str
    profile.null_count = rows - column.filled
    profile.distinct_count = min(profile.distinct_count, column.filled)
    if column.kind == "number":
        column.spread = Spread(counts)
    if counts and column.kind in ("number", "date"):
        profile.minimum, profile.maximum = text(min(counts)), text(max(counts))
    if column.is_exact and len(counts) <= MOST_LISTED_VALUES and column.kind != "other":
        ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        profile.values = {text(value): count for value, count in ranked}
