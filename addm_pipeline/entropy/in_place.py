"""A large table in place, as the detectors see it: a sample in memory, and exact passes on its server.

Where a pass cannot be had, the sample stands in for it, and the profile says that its counts are estimates.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.visit import Sample, Visit, shortened
from addm_pipeline.entropy.sampling import (
    COLUMNS_PER_QUERY,
    FLOATS,
    MOST_COUNTED_VALUES,
    Extent,
    Reader,
    as_cell,
    estimate_distinct,
)
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.store.duck import Connection

NOT_FINITE = ("nan", "inf", "-inf")
MOST_PLAIN_PASSES, SETS_PER_PASS = 6, 20

Grouping = list[SourceColumn]


@dataclass(frozen=True)
class ServerScan(Scan):
    """`relation` is the sample."""

    visit: Visit
    keys: Sequence[Sequence[str]]  # known to be filled and unique

    @property
    def is_whole(self) -> bool:
        return False

    @property
    def has_known_key(self) -> bool:
        return bool(self.keys)

    def select(self, expressions: str, clauses: str = "") -> list[tuple[Any, ...]]:
        found = self._exactly(expressions, clauses)
        return super().select(expressions, clauses) if found is None else found

    def counts(self, conditions: Sequence[str]) -> list[int]:
        counting = ", ".join(f"count(*) FILTER (WHERE {condition})" for condition in conditions)
        if found := self._exactly(counting, ""):
            return list(found[0])
        return [round(rows * self.rows / max(1, self.sample_size)) for rows in super().select(counting)[0]]

    def surplus_rows(self, columns: Sequence[ColumnScan], with_empty: bool) -> int:
        names = {column.name for column in columns}
        if any(names.issuperset(key) for key in self.keys):
            return 0
        if repeats := self.visit.repeats(self.source, [column.source for column in columns]):
            return repeats.surplus_with_empty if with_empty else repeats.surplus
        rows = [row for row in zip(*(column.cells for column in columns), strict=True) if with_empty or None not in row]
        return len(rows) - len(set(rows))  # at least

    def _exactly(self, expressions: str, clauses: str) -> list[tuple[Any, ...]] | None:
        try:
            sql = self.visit.translated(self.source, f"SELECT {expressions} FROM {self.source.sql_name} {clauses}")
        except QueryError as error:
            self.visit.skipped.append(str(error))
            return None
        found = self.visit.exactly(self.source, sql)
        return None if found is None else list(map(tuple, found))


def scan_held_table(connection: Connection, source: SourceTable, relation: str) -> Scan:
    """A small table, all of whose rows are in memory."""
    cells = _cells(connection, source.columns, relation)
    columns = list(map(Reader(connection, source, relation).whole_column, source.columns, cells))
    return Scan(source, columns, connection, relation)


def scan_in_place(visit: Visit, source: SourceTable, sample: Sample, keys: Sequence[Sequence[str]]) -> Scan:
    reader = ServerReader(visit.connect(), source, sample.relation, visit, {}, {})
    cells = _cells(reader.connection, source.columns, sample.relation)
    rows, extents = reader.exact_extents(cells)
    reader = replace(reader, source=source.model_copy(update={"row_count": max(rows, sample.rows)}))
    share = sample.rows / max(1, reader.source.row_count)
    few = []
    for column, its_cells in zip(source.columns, cells, strict=True):
        distinct = estimate_distinct(Counter(its_cells), share)
        if distinct <= MOST_COUNTED_VALUES and kind_of(column.type) != "other":
            few.append((column, distinct))
    for groupings in _passes(few):
        reader.count_values(groupings)
    columns = list(map(reader.sampled_column, source.columns, cells, extents))
    return ServerScan(reader.source, columns, reader.connection, sample.relation, visit, keys)


def _passes(few: Sequence[tuple[SourceColumn, int]]) -> list[list[Grouping]]:
    """How to count the values of these columns, each given with its number of values.

    A plain GROUP BY can use all of a server's workers, so columns are grouped together while their combinations are
    few. If that takes many passes, GROUPING SETS reads the table less often, though on PostgreSQL with one worker.
    """
    bundles: list[Grouping] = []
    combinations = 0
    for column, distinct in sorted(few, key=lambda pair: pair[1]):
        if bundles and combinations * distinct <= MOST_COUNTED_VALUES and len(bundles[-1]) < COLUMNS_PER_QUERY:
            bundles[-1].append(column)
            combinations *= max(1, distinct)
        else:
            bundles.append([column])
            combinations = max(1, distinct)
    together = 1 if len(bundles) <= MOST_PLAIN_PASSES else SETS_PER_PASS
    return [bundles[start : start + together] for start in range(0, len(bundles), together)]


@dataclass(frozen=True)
class ServerReader(Reader):
    """A few passes serve all the columns: for their ranges and NULLs, and for the values of those with few."""

    visit: Visit
    value_counts: dict[str, Counter[Any]]
    not_finite: dict[str, dict[str, int]]

    def exact_extents(self, cells: Sequence[Sequence[Any]]) -> tuple[int, list[Extent]]:
        """With the table's number of rows as it is now."""
        rows, extents, columns = self.source.row_count, [], self.source.columns
        for start in range(0, len(columns), COLUMNS_PER_QUERY):
            batch = columns[start : start + COLUMNS_PER_QUERY]
            figures = ", ".join(figure for column in batch for figure in self._extent_figures(column))
            found = self.visit.exactly(self.source, f"SELECT count(*), {figures} FROM {self.source.sql_name}")
            if not found:
                extents += [_estimated_extent(sample, rows) for sample in cells[start : start + len(batch)]]
                continue
            rows = found[0][0] if start == 0 else rows
            each = [found[0][at : at + 6] for at in range(1, len(found[0]), 6)]
            ends = self._as_cells(batch, [[own[1] for own in each], [own[2] for own in each]])
            for column, (empty, _, _, *odd), (least, greatest) in zip(batch, each, ends, strict=True):
                extents.append(Extent(max(0, rows - empty), least, greatest))
                self.not_finite[column.name] = {name: n for name, n in zip(NOT_FINITE, odd, strict=True) if n}
        return rows, extents

    def count_values(self, groupings: list[Grouping]) -> None:
        """A column is NULL on the rows of another grouping. If there are far more values than it seemed, none count."""
        server, limit = self.visit.server(self.source), 4 * MOST_COUNTED_VALUES * len(groupings)
        columns = [column for grouping in groupings for column in grouping]
        sets = ", ".join(f"({', '.join(column.sql for column in grouping)})" for grouping in groupings)
        texts = ", ".join(shortened(column, server.as_text(column, column.sql)) for column in columns)
        sql = f"SELECT {texts}, count(*) FROM {self.source.sql_name} GROUP BY GROUPING SETS ({sets}) LIMIT {limit}"
        found = self.visit.exactly(self.source, sql)
        if found is None or len(found) == limit:
            return
        for place, column in enumerate(columns):
            by_text = Counter[str]()
            for row in found:
                if row[place] is not None:
                    by_text[row[place]] += row[-1]
            commonest_first = sorted(by_text, key=lambda text: (-by_text[text], text))
            [values] = self._as_cells([column], [[text] for text in commonest_first])
            counts = Counter[Any]()
            for value, text in zip(values, commonest_first, strict=True):
                counts[value] += by_text[text]
            del counts[None]
            self.value_counts[column.name] = counts

    def _count_exactly(self, column: SourceColumn) -> Counter[Any] | None:
        return self.value_counts.get(column.name)

    def _not_finite(self, column: SourceColumn) -> dict[str, int]:
        with suppress(KeyError):
            return self.not_finite[column.name]
        return super()._not_finite(column)

    def _extent_figures(self, column: SourceColumn) -> list[str]:
        """SQL for its NULLs, its least and greatest value as text, and the rows of each value that is not finite."""
        server, name = self.visit.server(self.source), column.sql
        ends, odd, finite = ["NULL", "NULL"], ["0"] * len(NOT_FINITE), ""
        if column.type in FLOATS:
            infinity = "CAST('Infinity' AS double precision)"
            is_finite = f"{name} > -{infinity} AND {name} < {infinity}"  # false for NaN, however an engine orders it
            finite = f" FILTER (WHERE {is_finite})"
            tests = [
                f"NOT ({is_finite}) AND abs({name}) <> {infinity}",
                f"{name} = {infinity}",
                f"{name} = -{infinity}",
            ]
            odd = [f"count(*) FILTER (WHERE {test})" for test in tests]
        if kind_of(column.type) in ("number", "date"):
            ends = [server.as_text(column, f"({end}({name}){finite})") for end in ("min", "max")]
        return [f"count(*) - count({name})", *ends, *odd]

    def _as_cells(self, columns: Sequence[SourceColumn], rows: list[list[str | None]]) -> Sequence[Sequence[Any]]:
        """The server's text as the detectors' cells, column by column."""
        held, _ = self.visit.hold(columns, rows)
        cells = _cells(self.connection, columns, held)
        self.connection.execute(f"DROP TABLE {held}")
        return cells


def _cells(connection: Connection, columns: Sequence[SourceColumn], relation: str) -> Sequence[Sequence[Any]]:
    cells = ", ".join(as_cell(column, column.sql) for column in columns)
    rows = connection.execute(f"SELECT {cells} FROM {relation}").fetchall()
    return list(zip(*rows, strict=True)) or [()] * len(columns)


def _estimated_extent(cells: Sequence[Any], rows: int) -> Extent:
    filled = sum(cell is not None for cell in cells)
    return Extent(round(rows * filled / max(1, len(cells))), None, None)
