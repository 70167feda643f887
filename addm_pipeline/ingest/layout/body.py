"""Sorting the rows under a header into data, and lines that are set aside with a reason."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from addm_pipeline.common.text import counted
from addm_pipeline.ingest.errors import check_width
from addm_pipeline.ingest.layout.cells import VALUES, Row, filled, fits_kinds, is_rule, kind_of
from addm_pipeline.ingest.layout.gained_cells import mark_runs
from addm_pipeline.ingest.layout.header import Header, is_label_row
from addm_pipeline.words.vocabulary import vocabulary

MOST_FOOTER_ROWS = 200
FOOTER_STARTS = "|".join(sorted(vocabulary("loading.footers")))
FOOTER = re.compile(rf"\W*({FOOTER_STARTS}|page \d|\d+ (rows?|records?))\b|[*©†#]", re.IGNORECASE)


class SetAside(NamedTuple):
    row: Row
    reason: str
    is_data: bool = True  # false for a title, a footer or a repeated header


class Body:
    """`head` is the first rows under the header, which show the file's habits."""

    def __init__(self, header: Header, head: list[Row], footer_rows: int | None) -> None:
        self._header, self._width, self._footer_rows = header, len(header.names), footer_rows
        self._repeats = [_trimmed(row.cells) for row in header.rows]
        self._starts = {start + cell for row in header.rows for cell in filled(row.cells) for start in ("", "\ufeff")}
        self._names = {name.casefold() for name in header.names if name}
        rows = [row.cells for row in head if len(filled(row.cells)) > 1]
        # A writer that leaves out empty cells at the end of a line seldom writes one there.
        ends_empty = any(len(cells) == self._width and not cells[-1] for cells in rows)
        short = sum(len(cells) < self._width for cells in rows)
        self._drops_ends = short > max(1, len(rows) / 3 if ends_empty else 0)
        self._adds_ends = not ends_empty or sum(len(cells) > self._width for cells in rows) > len(rows) / 4
        self.names = list(header.names)  # with those of the columns that lines gain
        self.gained_lines, self.first_gained_line = 0, 0
        self.filled_up = 0
        self.footer: list[Row] = []

    def sort(self, rows: Iterable[Row]) -> Iterator[Row | SetAside]:
        """Rows of the header's width, and the rest. Blank rows are dropped."""
        held: deque[Row] = deque()  # rows that are a footer if nothing follows them
        keep = MOST_FOOTER_ROWS if self._footer_rows is None else self._footer_rows
        after_blank, other_table = False, 0
        for row in mark_runs(rows, self._width, self._header.kinds):
            cells = row.cells
            is_usual = len(cells) == self._width > 2 and cells[0] and cells[2].strip() and not row.is_broken
            if is_usual and not (after_blank or other_table or held or self._footer_rows or cells[0] in self._starts):
                yield row
            elif not filled(cells):
                after_blank = True
            elif _trimmed(cells) in self._repeats:
                after_blank, other_table = False, 0
                yield SetAside(row, "Repeats the header.", is_data=False)
            elif row.has_gained and self._header.rows and _trimmed(cells[: self._width]) == self._repeats[-1]:
                after_blank, other_table = False, 0
                self.names += [name.strip() for name in cells[len(self.names) :]]
                yield SetAside(row, "Repeats the header, with more columns.", is_data=False)
            elif len(cells) != self._width and is_rule(cells):
                yield SetAside(row, "A ruled line.", is_data=False)
            elif len(held) < keep and not self._footer_rows and _continues_notes(held, cells):
                held.append(row)
            elif other_table := other_table or (row.line if self._starts_a_table(cells, after_blank) else 0):
                yield SetAside(
                    row, f"Belongs to another table, from line {other_table}. Save that as its own file or sheet."
                )
            else:
                is_remark = bool(self._footer_rows) or (not row.is_broken and self._may_be_footer(cells, after_blank))
                held.append(row)
                after_blank &= is_remark
                while len(held) > (keep if is_remark else 0):
                    yield self._fitted(held.popleft())
        self.footer = list(held)
        yield from (SetAside(row, "A footer.", is_data=False) for row in held)

    def _starts_a_table(self, cells: list[str], after_blank: bool) -> bool:
        names = {cell.strip().casefold() for cell in filled(cells)}
        if len(names) < 2 or not (after_blank or len(cells) != self._width or names <= self._names):
            return False
        if len(names & self._names) > max(1, len(names) / 2):
            return True
        is_all_words = all(kind_of(cell) == "text" for cell in filled(cells)) and not FOOTER.match(cells[0])
        least = 1 if len(_trimmed(cells)) != self._width else min(2, len(self._header.kinds)) or 1
        return after_blank and is_all_words and is_label_row(cells, self._header.kinds, least)

    def _may_be_footer(self, cells: list[str], after_blank: bool) -> bool:
        texts = filled(cells)
        if len(texts) > 2 or kind_of(texts[0]) != "text" or self._width == 1:
            return False
        if len(cells) == 1 and texts[0][0].isdecimal() and not after_blank and not FOOTER.match(texts[0]):
            return False  # likelier a row with the wrong delimiter
        first = cells.index(texts[0])
        is_out_of_place = first in self._header.kinds or (len(cells) != self._width and not self._drops_ends)
        if len(texts) == 2:
            return bool(FOOTER.match(texts[0])) and (after_blank or is_out_of_place)
        is_phrase = first == 0 and (" " in texts[0] or texts[0].endswith(":"))
        return after_blank or is_out_of_place or (is_phrase and bool(FOOTER.match(texts[0])))

    def _fitted(self, row: Row) -> Row | SetAside:
        cells, width = row.cells, self._width
        if row.is_broken:
            return SetAside(row, "Its quotes do not pair up. Close the quote, or double one that is part of the text.")
        if len(cells) == width:
            return row
        if row.has_gained and fits_kinds(cells, self._header.kinds):
            return self._with_gained_cells(row)
        if cells[0].startswith("#") and len(cells) < width:
            return SetAside(row, "A comment.", is_data=False)
        is_habit = self._drops_ends if len(cells) < width else self._adds_ends and not filled(cells[width:])
        if is_habit and fits_kinds(cells, self._header.kinds):
            self.filled_up += len(cells) < width
            return row._replace(cells=cells[:width])
        return SetAside(
            row, f"Has {counted(len(cells), 'cell')} where the table has {width}. Check its delimiters and quotes."
        )

    def _with_gained_cells(self, row: Row) -> Row:
        check_width(len(row.cells))
        self.names += [""] * (len(row.cells) - len(self.names))
        if not self.names[len(row.cells) - 1]:  # else a new header named them
            self.gained_lines += 1
            self.first_gained_line = self.first_gained_line or row.line
        return row


def _continues_notes(held: Iterable[Row], cells: list[str]) -> bool:
    """Under a heading such as `Notes:` come sentences, each perhaps after its mark."""
    texts = filled(cells)
    if len(texts) > 2 or kind_of(texts[-1]) in VALUES:
        return False
    headings = (filled(row.cells)[0].strip() for row in held)
    return any(FOOTER.match(heading) and heading.endswith(":") for heading in headings)


def _trimmed(cells: list[str]) -> list[str]:
    trimmed = [cell.strip().lstrip("\ufeff") for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed
