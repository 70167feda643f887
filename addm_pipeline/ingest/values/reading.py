"""How one column is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.config.sources import ColumnSettings
from addm_pipeline.ingest.values.shapes import Shapes, is_error, is_missing
from addm_pipeline.words.names import name_words
from addm_pipeline.words.units import currency_of, unit_of
from addm_pipeline.words.vocabulary import vocabulary

MOSTLY = 0.8


@dataclass
class TextColumn:
    """A column before it is typed."""

    name: str
    cell: str  # SQL for its text
    shapes: Shapes
    settings: ColumnSettings
    has_true_numbers: bool = False  # its source stores numbers as such, so a point in them is a decimal point
    is_stored_as_text: bool = False  # its source could store numbers as such, and does not
    is_exact: bool = False  # its source declares it an exact number, of no set size
    header_unit: str | None = None  # from a row of units

    def __post_init__(self) -> None:
        self.words = name_words(self.name)
        self.last_word = self.words[-1] if self.words else ""
        self.missing = {shape: count for shape, count in self.shapes.items() if is_missing(shape)}
        self.errors = set(filter(is_error, self.shapes))
        without_value = self.errors | self.missing.keys()
        self.filled = {shape: count for shape, count in self.shapes.items() if shape not in without_value}
        self.filled_count = sum(self.filled.values())

    @cached_property
    def named_currency(self) -> str | None:
        """From `price_idr`, `Harga (Rp)` or a row of units."""
        if self.header_unit and (currency := currency_of(self.header_unit)):
            return currency
        last = re.split(r"[\s_(\[]+", self.name.rstrip(")] "))[-1]
        is_code = last.isupper() or last.lower() not in vocabulary("amounts.also_words")
        return (currency_of(last) or currency_of(last.upper())) if is_code else None

    @cached_property
    def named_unit(self) -> str | None:
        """From `weight_kg` or a row of units."""
        return unit_of(self.header_unit or (self.last_word if len(self.words) > 1 else ""))

    def cells(self, shapes: Iterable[str]) -> int:
        return sum(self.filled[shape] for shape in shapes)

    def is_mostly(self, read: int) -> bool:
        return read > 0 and read >= MOSTLY * self.filled_count


@dataclass
class Reading:
    facts: SourceColumn
    sql: str
    currency_sql: str | None = None  # for amounts in several currencies
    is_lossy: bool = False  # some filled cell becomes NULL
    may_merge: bool = False  # its numbers may be labels, of which 1.1 and 1.10 are two

    @classmethod
    def as_text(cls, column: TextColumn) -> "Reading":
        return cls(SourceColumn(name=column.name, type="VARCHAR"), column.cell)
