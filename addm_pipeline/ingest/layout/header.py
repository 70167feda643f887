"""Telling titles, header rows and data apart in the first rows of a file or a sheet."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import SourceError, check_width
from addm_pipeline.ingest.layout.cells import Kind, Row, filled, kind_of
from addm_pipeline.ingest.values.units import currency_of, unit_of

MOST_HEADER_ROWS = 4
ROWS_JUDGED = 40
FULL = 0.6  # of the columns in use, that a header names
YEAR = re.compile(r"(1[89]|2[01])\d\d")


@dataclass(frozen=True)
class Header:
    titles: list[Row]  # what stands above it
    rows: list[Row]  # none where the data starts at once
    names: list[str]  # '' for a column that has none
    kinds: dict[int, Kind]  # by place, for the columns that hold numbers or dates

    @property
    def height(self) -> int:
        return len(self.titles) + len(self.rows)


def find_header(rows: list[Row], settings: SourceSettings) -> Header:
    start = _skipped(rows, settings.skip_rows) if settings.skip_rows is not None else _table_start(rows)
    start += next((place for place, row in enumerate(rows[start:]) if filled(row.cells)), len(rows))
    if start >= len(rows):
        raise SourceError("Has no rows. Remove it, or export it again.")
    check_width(len(rows[start].cells))
    block = rows[start:]
    width = _width(block)
    body = [row.cells for row in block[1:] if len(row.cells) == width and filled(row.cells)][:ROWS_JUDGED]
    kinds = _column_kinds(body or [row.cells for row in block[1:ROWS_JUDGED]])
    height = settings.header_rows if settings.header_rows is not None else _header_height(block, body, kinds)
    if settings.skip_rows is None and settings.header_rows is None and height and start:
        grouped = _is_group_row(rows[start - 1].cells, block[0].cells)
        start, height = start - grouped, height + grouped
    header = rows[start : start + height]
    return Header(rows[:start], header, _names(header, width), kinds)


def is_label_row(cells: list[str], kinds: dict[int, Kind], least: int) -> bool:
    """Whether the row has words in at least `least` of the columns that hold values, and no value in any."""
    found = [kind_of(cells[place]) for place in kinds if place < len(cells)]
    return found.count("text") >= least and "number" not in found and "value" not in found


def _skipped(rows: list[Row], lines: int) -> int:
    return sum(row.line <= lines for row in rows)


def _width(rows: list[Row]) -> int:
    """The header's width, unless it only differs from the data's by empty cells at the end."""
    first = rows[0].cells
    below = [row.cells for row in rows[1:ROWS_JUDGED] if filled(row.cells)]
    usual = Counter(map(len, below)).most_common(1)[0][0] if below else len(first)
    surplus = first[usual:] + [cell for cells in below if len(cells) == usual for cell in cells[len(first) :]]
    return len(first) if filled(surplus) else usual


def _table_start(rows: list[Row]) -> int:
    """The first row that is about as full as those of the table."""
    counts = [len(filled(row.cells)) for row in rows]
    solid = [row for row, count in zip(rows, counts, strict=True) if count > 1 and not _is_comment(row)]
    if len(solid) < 2 and not (solid and solid[0] is rows[-1]):
        return next((place for place, row in enumerate(rows) if not _is_comment(row)), 0)
    lengths = Counter(len(row.cells) for row in solid)
    length = next((size for size, count in lengths.items() if count > max(1, len(solid) / 4)), max(lengths))
    table = [row.cells for row in solid if len(row.cells) == length][:ROWS_JUDGED]
    usual = sorted(len(filled(cells)) for cells in table)[len(table) // 2]
    after_gap = _after_key_values(rows, counts)
    for place in range(after_gap, len(rows)):
        cells = rows[place].cells
        has_corner = counts[place] == 1 == usual - 1 and not cells[0] and len(cells) == 2
        is_full = counts[place] >= max(2, FULL * usual) or has_corner
        if is_full and not _is_remark(rows, place, length):
            return place
    return 0


def _is_comment(row: Row) -> bool:
    return bool(row.cells) and row.cells[0].startswith(("# ", "##", "//"))


def _is_remark(rows: list[Row], place: int, length: int) -> bool:
    """A comment or a title that happens to be split like a row: the header is the row below it."""
    row, below = rows[place], [other for other in rows[place + 1 : place + 4] if filled(other.cells)]
    if not below:
        return False
    has_names_below = all(kind_of(cell) in ("text", "empty") for cell in below[0].cells)
    if _is_comment(row):
        return len(row.cells) != length or has_names_below or _is_comment(below[0])
    if row.cells[0].rstrip().endswith(":") and kind_of(row.cells[-1]) != "text":
        return True
    is_fuller = len(filled(below[0].cells)) > len(filled(row.cells))
    return (
        (len(row.cells) < length or len(filled(row.cells)) == 2 == length - 1)
        and is_fuller
        and (has_names_below or len(below[0].cells) < length)
        and bool(row.cells[0] and filled(row.cells[1:2]))
    )


def _after_key_values(rows: list[Row], counts: list[int]) -> int:
    """The place after a block such as `Exported,2024-03-01`, where a blank row and a row of names follow it."""
    found = 0
    for place, (count, following) in enumerate(pairwise(counts[:ROWS_JUDGED])):
        if count > 2:
            break
        if not count and following > 1 and all(kind_of(cell) in ("text", "empty") for cell in rows[place + 1].cells):
            below = rows[place + 2 : place + 5]
            is_repeat = any(row.cells == rows[place + 1].cells for row in rows[:place])
            has_values = any(kind_of(cell) in ("number", "value") for row in below for cell in row.cells)
            if not is_repeat and (has_values or following > 2) and place < max(8, len(rows) - place):
                found = place + 1
    return found


def _column_kinds(body: list[list[str]]) -> dict[int, Kind]:
    kinds = {}
    for place in range(max(map(len, body), default=0)):
        found = Counter(kind_of(cells[place]) for cells in body if place < len(cells))
        del found["empty"], found["missing"]
        # Further header rows are among the first few, so the last row counts double.
        found[kind_of(body[-1][place]) if place < len(body[-1]) else "empty"] += 1
        if found["number"] + found["value"] > found["text"]:
            kinds[place] = max(("number", "value"), key=found.__getitem__)
    return kinds


def _header_height(block: list[Row], body: list[list[str]], kinds: dict[int, Kind]) -> int:
    if not _is_header(block[0].cells, body, kinds):
        return 0
    height = 1
    while height < min(len(block), MOST_HEADER_ROWS) and _continues(
        block[height - 1].cells, block[height].cells, body[height:], kinds
    ):
        height += 1
    return height


def _is_header(cells: list[str], body: list[list[str]], kinds: dict[int, Kind]) -> bool:
    """A first row is the header unless it looks like the rows below it."""
    own = {place: kind_of(cell) for place, cell in enumerate(cells)}
    values = [place for place, kind in own.items() if kind in ("number", "value")]
    if not body:
        return len(values) < max(1, len(filled(cells)) / 3) or _are_labels(cells, values, body)
    if not kinds:
        others = [row for row in body if row != cells]
        return not any(
            sum(row[place] == cell for row in others) > 1 for place, cell in enumerate(cells[: len(body[0])]) if cell
        )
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
    if cells == above:
        return True
    if not filled(cells) or len(cells) != len(above) or not body:
        return False
    labels = [cells[place].strip() for place in kinds if place < len(cells) and cells[place].strip()]
    has_groups = _has_gaps(above) or not all(map(str.strip, above[: max(kinds, default=0) + 1]))
    if has_groups and labels and all(map(YEAR.fullmatch, labels)):
        return _are_labels(cells, [place for place in kinds if cells[place].strip()], body)
    if any(
        row[place] == cells[place]
        for row in body
        for place in kinds
        if cells[place:] and kind_of(cells[place]) == "text"
    ):
        return False
    are_units = all(unit_of(label) or currency_of(label) or label[0] in "([" for label in labels)
    return is_label_row(cells, kinds, 1 if has_groups or are_units else 2)


def _has_gaps(cells: list[str]) -> bool:
    """Whether the names do not tell the columns apart."""
    named = filled(cells)
    return len(set(named)) < len(named) or (
        bool(named) and cells.index(named[-1]) - cells.index(named[0]) >= len(named)
    )


def _is_group_row(above: list[str], header: list[str]) -> bool:
    """Whether a sparse row holds the groups that tell repeated names apart: Q1 over units and revenue, then Q2."""
    named = filled(header)
    is_needed = len(set(named)) < len(named) or any(
        cell and not name for cell, name in zip(above, header, strict=False)
    )
    return is_needed and len(above) == len(header) and bool(filled(above[1:]))


def _names(rows: list[Row], width: int) -> list[str]:
    """Each column's cells, joined. An upper cell also stands over the unnamed columns to its right."""
    grid = [[*(cell.strip(" \t\r\n\u00a0\ufeff\u200b") for cell in row.cells), *[""] * width][:width] for row in rows]
    for upper in grid[:-1]:
        for place in range(1, width):
            if not upper[place] and grid[-1][place] and grid[-1][place - 1]:
                upper[place] = upper[place - 1]
    return [" ".join(dict.fromkeys(row[place] for row in grid if row[place])) for place in range(width)]
