"""Every table and column with its scores, the worst tables first."""

from collections import defaultdict
from dataclasses import dataclass, field

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.entropy import Dimension
from addm_pipeline.entropy.reports import profiled_sources
from addm_pipeline.store.generation import Generation

MOST_COLUMNS = 5000  # after these, a table shows only its highest scores


@dataclass(frozen=True)
class Cell:
    dimension: Dimension
    score: float
    evidence: str
    fix: str


@dataclass(frozen=True)
class ColumnRow:
    name: str
    anchor: str
    data_type: str
    role: str
    cells: list[Cell]  # the highest first

    @property
    def score(self) -> float:
        return self.cells[0].score if self.cells else 0.0

    @property
    def scores(self) -> dict[Dimension, float]:
        return {cell.dimension: cell.score for cell in self.cells}


@dataclass
class TableRow:
    source: SourceTable
    anchor: str
    fault: str | None  # why its scores are missing or out of date
    columns: dict[str, ColumnRow] = field(default_factory=dict)
    shows_columns: bool = True

    def anchor_of(self, column: str | None) -> str:
        return self.columns[column].anchor if self.shows_columns and column in self.columns else self.anchor

    @property
    def score(self) -> float:
        return max((column.score for column in self.columns.values()), default=0.0)

    @property
    def scores(self) -> dict[Dimension, float]:
        """The highest in each dimension."""
        cells = sorted((cell for column in self.columns.values() for cell in column.cells), key=lambda cell: cell.score)
        return {cell.dimension: cell.score for cell in cells}


def table_rows(generation: Generation) -> dict[str, TableRow]:
    """Anchors are numbered, so that no name of a user's ends up in a URL or a selector."""
    tables = {
        name: TableRow(source, f"t{number}", _fault(source, profile))
        for number, (name, (source, profile)) in enumerate(profiled_sources(generation).items())
    }
    cells = defaultdict(list)
    for row in generation.records("FROM meta.column_entropy ORDER BY score DESC, dimension"):
        cell = Cell(row["dimension"], row["score"], row["evidence"], row["fix"] or "")
        cells[row["table_name"], row["column_name"]].append(cell)
    for row in generation.records("FROM meta.column_profiles"):
        if table := tables.get(row["table_name"]):
            name, anchor = row["column_name"], f"{table.anchor}c{len(table.columns)}"
            table.columns[name] = ColumnRow(name, anchor, row["data_type"], row["role"], cells[table.source.name, name])
    ranked = dict(sorted(tables.items(), key=lambda item: (not item[1].fault, -item[1].score, item[0])))
    columns_before = 0
    for table in ranked.values():
        table.shows_columns = columns_before < MOST_COLUMNS
        columns_before += len(table.columns)
    return ranked


def _fault(source: SourceTable, profile: TableProfile | None) -> str | None:
    if source.status != "loaded":
        return source.status
    return None if profile else "unprofiled"
