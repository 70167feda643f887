"""A run of lines that has more cells than the header: an export that gained a column while it was appended to."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from addm_pipeline.ingest.layout.cells import Kind, Row, filled, fits_kinds

LEAST_RUN = 3  # fewer lines are likelier to hold a stray delimiter
LINES_JUDGED = 200
MOST_MISFITS = 0.1
THOUSANDS = re.compile(r"[^\d,]{0,4}\d{1,3}(,\d{3})+(\.\d+)?")


def mark_runs(rows: Iterable[Row], width: int, kinds: dict[int, Kind]) -> Iterator[Row]:
    """The same rows, with `has_gained` set on those whose surplus cells are columns of their own."""
    has_usual_rows, length_of_run = False, 0
    for length, group in groupby(rows, _length):
        if length <= width:
            if length == width:
                has_usual_rows, length_of_run = True, 0
            yield from group
            continue
        while lines := list(islice(group, LINES_JUDGED)):
            if has_usual_rows and length != length_of_run and _is_run(lines, width, kinds):
                length_of_run = length
            for row in lines:
                yield row._replace(has_gained=True) if length == length_of_run else row


def _length(row: Row) -> int:
    return len(row.cells)


def _is_run(lines: list[Row], width: int, kinds: dict[int, Kind]) -> bool:
    fitting = [row.cells for row in lines if fits_kinds(row.cells, kinds)]
    misfits = len(lines) - len(fitting)
    if len(fitting) < LEAST_RUN or misfits > max(1, MOST_MISFITS * len(lines)):
        return False
    with_surplus = [cells for cells in fitting if filled(cells[width:])]
    return not all(_is_split_cell(cells, width) for cells in with_surplus)


def _is_split_cell(cells: list[str], width: int) -> bool:
    """Whether a comma with no quotes round it explains the surplus: 1,234 or `Lee, Al`."""
    is_prose = any(cell.startswith(" ") for cell in cells[1:]) and not all(cell.startswith(" ") for cell in cells[1:])
    return is_prose or THOUSANDS.fullmatch(",".join(cells[width - 1 :])) is not None
