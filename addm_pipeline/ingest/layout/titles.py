"""Finding where a table starts, under titles, comments and lines such as `Exported,2024-03-01`."""

from collections import Counter
from itertools import pairwise

from addm_pipeline.ingest.layout.cells import VALUES, Row, are_names, are_names_or_years, filled, kind_of

ROWS_JUDGED = 40
FULL = 0.6  # of the columns in use, that a header names


def table_start(rows: list[Row]) -> int:
    """The place of the first row that is about as full as those of the table."""
    counts = [len(filled(row.cells)) for row in rows]
    solid = [row for row, count in zip(rows, counts, strict=True) if count > 1 and not is_comment(row)]
    if len(solid) < 2 and not (solid and solid[0] is rows[-1]):
        return next((place for place, row in enumerate(rows) if not is_comment(row)), 0)
    lengths = Counter(len(row.cells) for row in solid)
    length = next((size for size, count in lengths.items() if count > max(1, len(solid) / 4)), max(lengths))
    table = [row.cells for row in solid if len(row.cells) == length][:ROWS_JUDGED]
    usual = sorted(len(filled(cells)) for cells in table)[len(table) // 2]
    for place in range(_after_key_values(rows, counts), len(rows)):
        cells = rows[place].cells
        has_blank_corner = counts[place] == 1 and len(cells) == usual == 2 and not cells[0]
        if (counts[place] >= max(2, FULL * usual) or has_blank_corner) and not _is_remark(rows, place, length):
            return place
    return 0


def is_comment(row: Row) -> bool:
    return any(text.startswith(("# ", "##", "//")) for text in (*row.cells[:1], row.text or ""))


def _is_remark(rows: list[Row], place: int, length: int) -> bool:
    """Whether a row is a comment or a title that only happens to be split like the table's `length` cells."""
    row, below = rows[place], next((other for other in rows[place + 1 : place + 4] if filled(other.cells)), None)
    if not below:
        return False
    if is_comment(row):
        return len(row.cells) != length or are_names(below.cells) or is_comment(below)
    if row.cells[0].rstrip().endswith(":") and kind_of(row.cells[-1]) != "text":
        return True
    if len(row.cells) > length == len(below.cells) and are_names(below.cells) and _names_values(rows[place + 1 :]):
        return True  # as a logger describes itself
    is_short = len(row.cells) < length or (length == 3 and not row.cells[-1])
    is_fuller_below = len(filled(below.cells)) > len(filled(row.cells))
    if is_fuller_below and below is not rows[place + 1] and not are_names(row.cells) and are_names(below.cells):
        return True  # a dated title, and a blank row
    return is_short and is_fuller_below and bool(row.cells[0]) and (are_names(below.cells) or len(below.cells) < length)


def _names_values(rows: list[Row]) -> bool:
    """Whether the first row has a word above each of several columns of values."""
    names, *below = [row.cells for row in rows[:ROWS_JUDGED] if filled(row.cells)]
    last = below[-1] if below else []
    above = [kind_of(name) for name, cell in zip(names, last, strict=False) if kind_of(cell) in VALUES]
    return len(above) > 1 and set(above) == {"text"}


def is_small_table(rows: list[Row]) -> bool:
    """Two names above rows of numbers, as against keys with their values."""
    pairs = [cells for row in rows if len(cells := filled(row.cells)) == 2]
    is_numeric = [all(kind_of(cells[place]) == "number" for cells in pairs[1:]) for place in (0, 1)]
    return len(pairs) > 2 and are_names(pairs[0]) and any(is_numeric)


def _after_key_values(rows: list[Row], counts: list[int]) -> int:
    """The place after a block of rows with one or two cells, where a blank row and a row of names follow it."""
    found = 0
    for place, (count, following) in enumerate(pairwise(counts[:ROWS_JUDGED]), 1):
        if count > 2:
            break
        names = rows[place].cells
        is_header = are_names(names) or (following > 2 and are_names_or_years(names))
        if not count and following > 1 and is_header and all(row.cells != names for row in rows[:place]):
            if is_small_table(rows[:place]) and sum(below > 2 for below in counts[place:]) <= place:
                break  # and no summary of a larger one
            has_values = any(kind_of(cell) in VALUES for row in rows[place + 1 : place + 4] for cell in row.cells)
            if (has_values or following > 2) and place <= max(8, len(rows) - place):
                found = place
    return found
