"""Telling header rows from data, and naming the columns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from addm_pipeline.common.units import currency_of, unit_of
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import SourceError, check_width
from addm_pipeline.ingest.layout.cells import VALUES, Kind, Row, are_names, filled, kind_of
from addm_pipeline.ingest.layout.titles import ROWS_JUDGED, table_start

MOST_HEADER_ROWS = 4
RULE = re.compile(r"[-=+| ]*[-=]{3}[-=+| ]*")  # as database shells draw under the names
YEAR = re.compile(r"(1[89]|2[01])\d\d")


@dataclass(frozen=True)
class Header:
    titles: list[Row]  # what stands above it
    rows: list[Row]  # none where the data starts at once
    names: list[str]  # '' for a column that has none
    kinds: dict[int, Kind]  # by place, for the columns that hold numbers or dates
    units: dict[int, str]  # by place, from a row of units
    assumptions: list[str]

    @property
    def height(self) -> int:
        return len(self.titles) + len(self.rows)


def find_header(rows: list[Row], settings: SourceSettings) -> Header:
    """`rows` are the first of a file or a sheet."""
    is_free = settings.skip_rows is None
    start = table_start(rows) if is_free else sum(row.line <= (settings.skip_rows or 0) for row in rows)
    start += next((place for place, row in enumerate(rows[start:]) if filled(row.cells)), len(rows))
    if start >= len(rows):
        raise SourceError("Has no rows. Remove it, or export it again.")
    if has_row_names := settings.header_rows != 0 and _has_row_names(rows[start:]):
        rows = [*rows[:start], rows[start]._replace(cells=["", *rows[start].cells]), *rows[start + 1 :]]
    width = _width(rows[start:])
    check_width(width)
    body = [row.cells for row in rows[start + 1 :] if len(row.cells) == width and filled(row.cells)][:ROWS_JUDGED]
    kinds = _column_kinds(body or [row.cells for row in rows[start + 1 : start + ROWS_JUDGED]])
    height = _header_height(rows[start:], body, kinds) if settings.header_rows is None else settings.header_rows
    if is_free and settings.header_rows is None:
        start, height = _with_rows_above(rows, start, height, width)
    named = [row.cells for row in rows[start : start + height] if not _is_rule(row.cells)]
    names, units = _names_and_units(named, width, kinds)
    below = rows[start + height : start + height + 1]
    assumptions = list(_doubts(named, below, kinds, has_row_names)) if settings.header_rows is None else []
    return Header(rows[:start], rows[start : start + height], names, kinds, units, assumptions)


def is_label_row(cells: list[str], kinds: dict[int, Kind], least: int) -> bool:
    """Whether the row has words in at least `least` of the columns that hold values, and no value in any."""
    found = [kind_of(cells[place]) for place in kinds if place < len(cells)]
    return found.count("text") >= least and not any(kind in VALUES for kind in found)


def _with_rows_above(rows: list[Row], start: int, height: int, width: int) -> tuple[int, int]:
    """The header's start and height, once what looked like titles is judged again."""
    if height:
        is_grouped = start > 0 and _is_group_row(rows[start - 1].cells, rows[start].cells)
        return start - is_grouped, height + is_grouped
    first = start  # with no header under them, they are sparse data or a header with few names
    while first and _is_sparse_row(rows[first - 1].cells, width):
        first -= 1
    return first, int(first < start and are_names(rows[first].cells))


def _doubts(header: list[list[str]], below: list[Row], kinds: dict[int, Kind], has_row_names: bool) -> Iterator[str]:
    if not header:
        yield "The first row looks like data, so the columns are numbered. If not, set header_rows: 1 in addm.yaml."
    elif below and len(below[0].cells) == len(header[0]) and is_label_row(below[0].cells, kinds, 1):
        yield (
            f"Line {below[0].line} has words where the others have values, and was read as data. If it is part of "
            f"the header, set header_rows: {len(header) + 1} in addm.yaml."
        )
    elif header[-1] != header[0] and all(header[0]) and not _has_gaps(header[0]) and not _are_units(header[-1], kinds):
        yield f"The first {len(header)} rows were joined as the header. Set header_rows in addm.yaml."
    if has_row_names:
        yield "The header is one name short, so the first column was taken for row names. Name each column."


def _has_row_names(rows: list[Row]) -> bool:
    """As R writes tables. Among commas, a surplus cell is likelier a decimal comma."""
    below = [row.cells for row in rows[1:ROWS_JUDGED] if row.cells]
    is_longer = all(len(cells) == len(rows[0].cells) + 1 and cells[-1].strip() for cells in below)
    is_header = len(rows[0].cells) > 1 and "," not in (rows[0].text or ",") and are_names(rows[0].cells)
    return is_longer and is_header and len({cells[0] for cells in below}) == len(below) > 1


def _is_rule(cells: list[str]) -> bool:
    return bool(RULE.fullmatch(" ".join(cells)))


def _is_sparse_row(cells: list[str], width: int) -> bool:
    return len(cells) == width and (bool(filled(cells[1:])) or not are_names(cells))


def _width(rows: list[Row]) -> int:
    """The header's width, unless it only differs from the data's by empty cells at the end."""
    first = rows[0].cells
    below = [row.cells for row in rows[1:ROWS_JUDGED] if filled(row.cells)]
    usual = Counter(map(len, below)).most_common(1)[0][0] if below else len(first)
    surplus = first[usual:] + [cell for cells in below if len(cells) == usual for cell in cells[len(first) :]]
    return len(first) if filled(surplus) else usual


def _column_kinds(body: list[list[str]]) -> dict[int, Kind]:
    kinds = {}
    for place in range(max(map(len, body), default=0)):
        found = Counter(kind_of(cells[place]) for cells in body if place < len(cells))
        del found["empty"], found["missing"]
        # Further header rows are among the first few, so the last row counts double.
        found[kind_of(body[-1][place]) if place < len(body[-1]) else "empty"] += 1
        if found["number"] + found["value"] > found["text"]:
            kinds[place] = max(VALUES, key=found.__getitem__)
    return kinds


def _header_height(block: list[Row], body: list[list[str]], kinds: dict[int, Kind]) -> int:
    if not _is_header(block[0].cells, body, kinds):
        return 0
    rows = [row.cells for row in block[:MOST_HEADER_ROWS]]
    ends = (height for height, pair in enumerate(pairwise(rows), 1) if not _continues(*pair, body[height:], kinds))
    return next(ends, len(rows))


def _is_header(cells: list[str], body: list[list[str]], kinds: dict[int, Kind]) -> bool:
    """A first row is the header unless it looks like the rows below it."""
    own = {place: kind_of(cell) for place, cell in enumerate(cells)}
    values = [place for place, kind in own.items() if kind in VALUES]
    if not body:
        return len(values) < max(1, len(filled(cells)) / 3) or _are_labels(cells, values, body)
    if not kinds:
        # Among words alone, the only sign of data is that a value comes again.
        below = [row for row in body if row != cells]
        repeats = Counter(
            place for row in below for place, cell in enumerate(row) if cell and cell == _label(cells, place)
        )
        return max(repeats.values(), default=0) < 2
    alike = sum(own.get(place) == kind for place, kind in kinds.items())
    unlike = sum(own.get(place, "empty") not in (kind, "empty", "missing") for place, kind in kinds.items())
    return alike <= 2 * unlike or _are_labels(cells, values, body)


def _are_labels(cells: list[str], places: list[int], body: list[list[str]]) -> bool:
    """Whether the numbers in a row name their columns: years, or 1, 2, 3 after a word."""
    texts = [cells[place].strip() for place in places]
    if all(map(YEAR.fullmatch, texts)):
        below = [row[place] for row in body for place in places if place < len(row) and row[place]]
        return sum(bool(YEAR.fullmatch(cell)) for cell in below) <= len(below) / 2
    if len(texts) < 3 or not all(text.isascii() and text.isdecimal() and len(text) < 9 for text in texts):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(texts)}
    return len(steps) == 1 and steps != {0} and (places[0] > 0 or texts[0] == "0" or len(texts) > 4)


def _continues(above: list[str], cells: list[str], body: list[list[str]], kinds: dict[int, Kind]) -> bool:
    """Whether a row is more header: a repeat, the names under their groups, or a row of units."""
    if cells == above or _is_rule(cells):
        return True
    if not filled(cells) or len(cells) != len(above) or not body:
        return False
    labelled = [place for place in kinds if _label(cells, place)]
    has_groups = _has_gaps(above) or not all(_label(above, place) for place in labelled)
    if has_groups and labelled and all(YEAR.fullmatch(_label(cells, place)) for place in labelled):
        return _are_labels(cells, labelled, body)
    if any(row[place] == cells[place] for row in body for place in labelled):
        return False
    return is_label_row(cells, kinds, 1 if has_groups or _are_units(cells, kinds) else 2)


def _label(cells: list[str], place: int) -> str:
    return cells[place].strip() if place < len(cells) and kind_of(cells[place]) != "missing" else ""


def _are_units(cells: list[str], kinds: dict[int, Kind]) -> bool:
    labels = [label for place in kinds if (label := _label(cells, place))]
    return bool(labels) and all(unit_of(label) or currency_of(label) or label[0] in "([" for label in labels)


def _has_gaps(cells: list[str]) -> bool:
    """Whether the names do not tell the columns apart."""
    places = [place for place, cell in enumerate(cells) if cell.strip()]
    return bool(places) and len({cells[place] for place in places}) <= places[-1] - places[0]


def _is_group_row(above: list[str], header: list[str]) -> bool:
    """Whether a sparse row holds the groups that tell repeated names apart: Q1 over units and revenue, then Q2."""
    named = filled(header)
    fills_a_blank = any(cell and not name for cell, name in zip(above, header, strict=False))
    return len(above) == len(header) and bool(filled(above[1:])) and (len(set(named)) < len(named) or fills_a_blank)


def _names_and_units(rows: list[list[str]], width: int, kinds: dict[int, Kind]) -> tuple[list[str], dict[int, str]]:
    """A last row of units joins the names only where they need it."""
    if len(rows) < 2 or not _are_units(rows[-1], kinds):
        return _names(rows, width), {}
    plain = _names(rows[:-1], width)
    units = {place: unit for place in kinds if (unit := _label(rows[-1], place).strip("()[]"))}
    return _names(rows, width) if _has_gaps(plain) else plain, units


def _names(rows: list[list[str]], width: int) -> list[str]:
    """Each column's cells, joined. An upper cell also stands over the unnamed columns to its right."""
    grid = [[*(cell.strip(" \t\r\n\u00a0\ufeff\u200b") for cell in row), *[""] * width][:width] for row in rows]
    for upper in grid[:-1]:
        for place in range(1, width):
            if not upper[place] and grid[-1][place] and grid[-1][place - 1]:
                upper[place] = upper[place - 1]
    return [" ".join(dict.fromkeys(row[place] for row in grid if row[place])) for place in range(width)]
