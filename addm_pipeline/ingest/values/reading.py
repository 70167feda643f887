"""How one column is read."""

from dataclasses import dataclass

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.common.text import words
from addm_pipeline.config.sources import ColumnSettings
from addm_pipeline.ingest.values.shapes import Shapes, is_error, is_missing

MOSTLY = 0.8


@dataclass
class TextColumn:
    """A column before it is typed."""

    name: str
    cell: str  # SQL for its text
    shapes: Shapes
    settings: ColumnSettings
    has_true_numbers: bool = False  # its source stores numbers as such, so a point in them is a decimal point

    def __post_init__(self) -> None:
        self.words = words(self.name)
        self.missing = {shape: count for shape, count in self.shapes.items() if is_missing(shape)}
        self.errors = set(filter(is_error, self.shapes))
        without_value = self.errors | self.missing.keys()
        self.filled = {shape: count for shape, count in self.shapes.items() if shape not in without_value}
        self.filled_count = sum(self.filled.values())

    def is_mostly(self, read: int) -> bool:
        return read > 0 and read >= MOSTLY * self.filled_count


@dataclass
class Reading:
    facts: SourceColumn
    sql: str
    currency_sql: str | None = None  # for amounts in several currencies
    is_lossy: bool = False  # some filled cell becomes NULL

    @classmethod
    def as_text(cls, column: TextColumn) -> "Reading":
        return cls(SourceColumn(name=column.name, type="VARCHAR"), column.cell)
