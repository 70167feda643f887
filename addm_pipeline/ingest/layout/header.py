"""Telling header rows from data, and naming the columns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import SourceError, check_width
from addm_pipeline.ingest.layout.cells import VALUES, YEAR, Kind, Row, are_names, filled, kind_of, usual_length
from addm_pipeline.ingest.layout.mending import fitted_to_data
from addm_pipeline.ingest.layout.names import are_units, has_gaps, label, names_and_units
from addm_pipeline.ingest.layout.notes import TOTAL, is_filler, with_notes
from addm_pipeline.ingest.layout.titles import ROWS_JUDGED, is_small_table, table_start
from addm_pipeline.words.names import name_words
from addm_pipeline.words.vocabulary import vocabulary

MOST_HEADER_ROWS = 4


@dataclass(frozen=True)
class Header:
    titles: list[Row]  # what stands above it
    rows: list[Row]  # none where the data starts at once
    notes: list[Row]  # rows under it that describe the columns
    names: list[str]  # '' for a column that has none
    kinds: dict[int, Kind]  # by place, for the columns that hold numbers or dates
    units: dict[int, str]  # by place, from a row of units
    guesses: list[LoadGuess]

    @property
    def height(self) -> int:
        return len(self.titles) + len(self.rows) + len(self.notes)


def find_header(rows: list[Row], settings: SourceSettings) -> Header:
    """`rows` are the first of a file or a sheet."""
    is_free = settings.skip_rows is None
    start = table_start(rows) if is_free else sum(row.line <= (settings.skip_rows or 0) for row in rows)
    start += next((place for place, row in enumerate(rows[start:]) if filled(row.cells)), len(rows))
    if start >= len(rows):
        raise SourceError("Has no rows. Remove it, or export it again.")
    guesses = []
    if settings.header_rows != 0 and (fitted := fitted_to_data(rows[start], rows[start + 1 :])):
        rows = [*rows[:start], fitted.row, *rows[start + 1 :]]
        guesses.append(fitted.guess)
    width = _width(rows[start:])
    check_width(width)
    body = [row.cells for row in rows[start + 1 :] if len(row.cells) == width and filled(row.cells)][:ROWS_JUDGED]
    kinds = _column_kinds(body or [row.cells for row in rows[start + 1 : start + ROWS_JUDGED]])
    height = _header_height(rows[start:], body, kinds) if settings.header_rows is None else settings.header_rows
    if is_free and settings.header_rows is None:
        start, height = _with_rows_above(rows, start, height, width)
    own, notes = rows[start : start + height], list[Row]()
    if own and settings.header_rows is None:
        own, notes = with_notes(own, rows[start + height :], kinds)
    named = [row.cells for row in own if not is_filler(row.cells)]
    if settings.header_rows is None and not notes and _names_the_rest(named, rows[start + height :]):
        own = [*own, rows[start + height]]
        named[-1] = [above or cell for above, cell in zip(named[-1], own[-1].cells, strict=True)]
    names, units = names_and_units(named, width, kinds)
    header = Header(rows[:start], own, notes, names, kinds, units, guesses)
    if settings.header_rows is None:
        guesses += _doubts(header, named, rows[header.height :])
    return header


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


def _names_the_rest(named: list[list[str]], below: list[Row]) -> bool:
    """Whether the next row fills just the columns that a tall header left blank, as a pivot table's index does."""
    if len(named) < 2 or len(below) < 2:
        return False
    blank = [not any(label(cells, place) for cells in named) for place in range(len(named[-1]))]
    # Where such rows come again, they head sections of the data.
    alike = [row for row in below[:ROWS_JUDGED] if list(map(bool, row.cells)) == blank]
    return any(blank) and alike == below[:1]


def _doubts(header: Header, named: list[list[str]], below: list[Row]) -> Iterator[LoadGuess]:
    fix = "Set header_rows in addm.yaml."
    if not named:
        reading = "The first row looks like data, so the columns are numbered."
        yield _about_rows(1, reading, "If not, set header_rows: 1 in addm.yaml.")
    elif header.notes:
        yield _about_rows(len(header.notes), f"The data was taken to start after line {header.notes[-1].line}.", fix)
    elif below and len(below[0].cells) == len(named[0]) and is_label_row(below[0].cells, header.kinds, 1):
        reading = f"Line {below[0].line} has words where the others have values, and was read as data."
        yield _about_rows(1, reading, f"If it is part of the header, set header_rows: {len(named) + 1} in addm.yaml.")
    elif named[-1] != named[0] and all(named[0]) and not has_gaps(named[0]) and not are_units(named[-1], header.kinds):
        yield _about_rows(len(named) - 1, f"The first {len(named)} rows were joined as the header.", fix)
    if is_small_table(header.titles):
        lines = sum(bool(filled(row.cells)) for row in header.titles)
        reading = "A smaller table above the header was left out."
        yield _about_rows(lines, reading, "Set skip_rows in addm.yaml, or save it on its own.")


def _about_rows(rows: int, reading: str, fix: str) -> LoadGuess:
    return LoadGuess(reading=reading, fix=fix, bears_on="rows", rows=rows)


def _is_sparse_row(cells: list[str], width: int) -> bool:
    return len(cells) == width and (bool(filled(cells[1:])) or not are_names(cells))


def _width(rows: list[Row]) -> int:
    """The header's width, unless it only differs from the data's by empty cells at the end."""
    first = rows[0].cells
    below = [row.cells for row in rows[1:ROWS_JUDGED] if filled(row.cells)]
    usual = usual_length(rows[1:ROWS_JUDGED]) or len(first)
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
            place for row in below for place, cell in enumerate(row) if cell and cell == label(cells, place)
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
    if cells == above or is_filler(cells):
        return True
    if not filled(cells) or len(cells) != len(above) or not body:
        return False
    labelled = [place for place in kinds if label(cells, place)]
    has_groups = has_gaps(above) or not all(label(above, place) for place in labelled)
    if has_groups and labelled and all(YEAR.fullmatch(label(cells, place)) for place in labelled):
        return _are_labels(cells, labelled, body)
    if any(row[place] == cells[place] for row in body for place in labelled):
        return False
    needs_one = has_groups or are_units(cells, kinds) or _is_unlike_data(cells, body, labelled)
    return is_label_row(cells, kinds, 1 if needs_one else 2)


def _is_unlike_data(cells: list[str], body: list[list[str]], labelled: list[int]) -> bool:
    """One word above numbers may be a remark, such as `pending`. This looks for a second sign of a heading."""
    if any(kind_of(row[place]) == "text" for row in body for place in labelled):
        return False
    others = [place for place in range(len(cells)) if place not in labelled]
    if any(TOTAL.match(cells[place]) for place in others):
        return False
    has_own_style = all(_style(cells[place]) not in {_style(row[place]) for row in body} for place in others)
    is_heading = all(not vocabulary("loading.headings").isdisjoint(name_words(cells[place])) for place in labelled)
    return is_heading or (bool(others) and len(body) > 1 and has_own_style)


def _style(cell: str) -> tuple[bool, ...]:
    return bool(cell), cell[:1].isupper(), cell.isupper(), any(map(str.isdigit, cell))


def _is_group_row(above: list[str], header: list[str]) -> bool:
    """Whether a sparse row holds the groups that tell repeated names apart: Q1 over units and revenue, then Q2."""
    named = filled(header)
    fills_a_blank = any(cell and not name for cell, name in zip(above, header, strict=False))
    return len(above) == len(header) and bool(filled(above[1:])) and (len(set(named)) < len(named) or fills_a_blank)
