"""Reading a table for the detectors: one query for a small table, and three narrow passes for a large one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.sql import identifier
from addm_pipeline.entropy.scan import ColumnScan, Scan, Spread
from addm_pipeline.store.duck import Connection

SAMPLE_ROWS = 10_000  # a table of under twice as many is read whole
MOST_COUNTED_VALUES = 5_000  # a column with fewer is counted exactly, whatever the table's size
LONGEST_CELL = 500
COLUMNS_PER_QUERY = 50
FLOATS = ("FLOAT", "DOUBLE")


def scan_table(connection: Connection, source: SourceTable, relation: str) -> Scan:
    reader = Reader(connection, source, relation)
    samples = reader.sample()
    if len(samples[0]) == source.row_count:
        columns = list(map(reader.whole_column, source.columns, samples))
    else:
        columns = list(map(reader.sampled_column, source.columns, samples, reader.extents()))
    return Scan(source, columns, connection, relation)


def estimate_distinct(counts: Counter[Any], sampled_share: float) -> int:
    """Chao's estimate for sampling without replacement: values seen once stand for those not seen."""
    frequencies = Counter(counts.values())
    once, twice = frequencies[1], frequencies[2]
    if not once or sampled_share >= 1:
        return len(counts)
    return len(counts) + round(once * once / (2 * twice + once * sampled_share / (1 - sampled_share)))


@dataclass(frozen=True)
class Extent:
    """A column's exact number of filled cells, and its least and greatest number or date."""

    filled: int
    least: Any
    greatest: Any


@dataclass(frozen=True)
class Reader:
    connection: Connection
    source: SourceTable
    relation: str

    def sample(self) -> Sequence[Sequence[Any]]:
        """Each column's cells on the same rows: the first and last, where totals stand, and a fixed scatter between."""
        source = self.source
        stride = source.row_count // SAMPLE_ROWS
        names = [f"c{index}" for index in range(len(source.columns))]
        cells = ", ".join(map(as_cell, source.columns, names))
        rows = f"{self.relation} AS source({', '.join(names)})"
        if stride > 1:
            shadowed = any(column.name.lower() == "file_row_number" for column in source.columns)
            position = "row_number() OVER () - 1" if shadowed else "file_row_number"
            chosen = f"hash(position) % {stride} = 0 OR position IN (0, {source.row_count - 1})"
            rows = f"(SELECT *, {position} AS position FROM {rows}) WHERE {chosen}"
        return list(zip(*self._fetch(f"SELECT {cells} FROM {rows}"), strict=True)) or [()] * len(names)

    def extents(self) -> list[Extent]:
        found: list[Any] = []
        for start in range(0, len(self.source.columns), COLUMNS_PER_QUERY):
            batch = self.source.columns[start : start + COLUMNS_PER_QUERY]
            found += self._fetch(f"SELECT {', '.join(map(_extent_sql, batch))} FROM {self.relation}")[0]
        return list(map(Extent, found[0::3], found[1::3], found[2::3]))

    def whole_column(self, column: SourceColumn, cells: Sequence[Any]) -> ColumnScan:
        counts = Counter(cells)
        empty = counts.pop(None, 0)
        not_finite = self._not_finite(column) if empty else {}  # the cells hold them as None
        return ColumnScan(
            column,
            cells,
            counts,
            is_exact=True,
            distinct=len(counts),
            filled=len(cells) - empty,
            nulls=empty - sum(not_finite.values()),
            not_finite=not_finite,
            spread=_spread(column, counts),
        )

    def sampled_column(self, column: SourceColumn, cells: Sequence[Any], extent: Extent) -> ColumnScan:
        counts = Counter(cells)
        del counts[None]
        distinct = estimate_distinct(counts, len(cells) / self.source.row_count)
        exact_counts = self._count_exactly(column) if distinct <= MOST_COUNTED_VALUES else None
        if exact_counts is None:
            for end in (extent.least, extent.greatest):
                if end is not None:
                    counts.setdefault(end, 1)
        else:
            counts, distinct = exact_counts, len(exact_counts)
        return ColumnScan(
            column,
            cells,
            counts,
            is_exact=exact_counts is not None,
            distinct=min(distinct, extent.filled),
            filled=extent.filled,
            nulls=self.source.row_count - extent.filled,
            not_finite=self._not_finite(column),
            spread=_spread(column, counts),
        )

    def _count_exactly(self, column: SourceColumn) -> Counter[Any] | None:
        """Rows by value; None if there are far more values than the sample suggested."""
        groups = f"SELECT {identifier(column.name)} AS value, count(*) AS n FROM {self.relation} GROUP BY 1"
        limit = 2 * MOST_COUNTED_VALUES
        found = self._fetch(
            f"SELECT {as_cell(column, 'value')}, n FROM ({groups}) ORDER BY n DESC, value LIMIT {limit}"
        )
        if len(found) == limit:
            return None
        counts = Counter[Any]()
        for value, rows in found:
            counts[value] += rows
        del counts[None]
        return counts

    def _not_finite(self, column: SourceColumn) -> dict[str, int]:
        if column.type not in FLOATS:
            return {}
        name = identifier(column.name)
        sql = f"SELECT {name}::VARCHAR, count(*) FROM {self.relation} WHERE NOT isfinite({name}) GROUP BY 1"
        return dict(sorted(self._fetch(sql)))

    def _fetch(self, sql: str) -> list[Any]:
        return self.connection.execute(sql).fetchall()


def as_cell(column: SourceColumn, value: str) -> str:
    """SQL that makes a value a Python number or text, which are far quicker to fetch than decimals and dates."""
    if kind_of(column.type) != "number":
        return f"left({value}::VARCHAR, {LONGEST_CELL})"
    if column.type in FLOATS:
        return f"CASE WHEN isfinite({value}) THEN {value}::DOUBLE END"
    return f"{value}::DOUBLE" if column.type.startswith("DECIMAL") else value


def _extent_sql(column: SourceColumn) -> str:
    name = identifier(column.name)
    if kind_of(column.type) not in ("number", "date"):
        return f"count({name}), NULL, NULL"
    finite = f" FILTER (isfinite({name}))" if column.type in FLOATS else ""
    least, greatest = as_cell(column, f"(min({name}){finite})"), as_cell(column, f"(max({name}){finite})")
    return f"count({name}), {least}, {greatest}"


def _spread(column: SourceColumn, counts: Counter[Any]) -> Spread:
    return Spread(counts if kind_of(column.type) == "number" else {})
