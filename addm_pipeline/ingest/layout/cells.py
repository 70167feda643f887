"""Rows of cells as a file or a sheet has them, and the kinds of cell that show where a table is."""

import re
from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple

from addm_pipeline.ingest.values.columns import is_value
from addm_pipeline.ingest.values.number_shapes import parse_number
from addm_pipeline.ingest.values.shapes import is_error, is_missing, shape_of

Kind = Literal["empty", "missing", "number", "value", "text"]  # a value is a date, a time or a boolean
VALUES: tuple[Kind, Kind] = ("number", "value")
YEAR = re.compile(r"(1[89]|2[01])\d\d")
RULE = re.compile(r"[-=+|: ]*[-=]{3}[-=+|: ]*")  # as database shells draw under the names


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str | None = None  # as written, in a text file
    is_broken: bool = False  # its quotes do not pair up
    has_gained: bool = False  # it is in a run of lines that have more columns than the header


class TrueNumber(str):
    """A cell that its source stores as a number, written with a decimal point."""

    __slots__ = ()


def kind_of(cell: str) -> Kind:
    return _kind_of_shape(shape_of(cell))


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell and not cell.isspace()]


def fits_kinds(cells: list[str], kinds: dict[int, Kind]) -> bool:
    """Whether the row has nothing else where the columns hold numbers or dates."""
    return all(
        kind_of(cells[place]) in (kind, "empty", "missing") for place, kind in kinds.items() if place < len(cells)
    )


def are_names(cells: list[str]) -> bool:
    return all(kind_of(cell) not in VALUES for cell in cells)


def are_names_or_years(cells: list[str]) -> bool:
    return are_names([cell for cell in cells if not YEAR.fullmatch(cell.strip())])


def is_rule(cells: list[str]) -> bool:
    return bool(RULE.fullmatch(" ".join(cells)))


def usual_length(rows: list[Row]) -> int:
    """The commonest number of cells in rows that are not blank, or 0."""
    lengths = Counter(len(row.cells) for row in rows if filled(row.cells))
    return max(lengths, key=lengths.__getitem__, default=0)


@lru_cache(maxsize=2**14)
def _kind_of_shape(shape: str) -> Kind:
    if not shape.strip():
        return "empty"
    if is_missing(shape) or is_error(shape):
        return "missing"
    if number := parse_number(shape):
        return "number" if number.is_known_unit or not number.unit else "text"
    return "value" if is_value(shape) else "text"
