"""Splitting delimited text into rows, so that one bad quote costs one line."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TextIO

from addm_pipeline.ingest.errors import MAX_CELL_CHARACTERS, MAX_ROW_CHARACTERS, SourceError
from addm_pipeline.ingest.layout.cells import Row, kind_of

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
MOST_WORDS = 100
END_OF_FILE = "\x1a\0"  # what DOS tools and interrupted copies leave


@dataclass(frozen=True)
class Dialect:
    delimiter: str = ","  # '' for a file of one column
    quote: str = '"'
    escape: str = ""  # '' where a quote is escaped by doubling it
    is_padded: bool = False  # spaces around the delimiter are layout
    cells_a_line: int | None = None  # where spaces are the delimiter and also stand unquoted in text

    def reader(self, lines: Iterable[str], strict: bool = True) -> Iterator[list[str]]:
        return csv.reader(
            lines,
            delimiter=self.delimiter or "\ue000",
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=self.escape if self.escape not in ("", self.quote) else None,
            skipinitialspace=self.is_padded,
            strict=strict,
        )

    def split_leniently(self, line: str, in_prose: bool = False) -> list[str]:
        """A quote ends a cell only before a delimiter, which forgives quotes that were never escaped.

        `in_prose`, a delimiter with a space after it does not count: "a "big", red box" is one cell.
        """
        cells, start = [], 0
        while start <= len(line):
            quoted = self.quote and self._opening.match(line, start)
            closings = self._closing.finditer(line, quoted.end()) if quoted else ()
            closing = next((end for end in closings if not (in_prose and line.startswith(" ", end.end() + 1))), None)
            if quoted and closing:
                inside = line[quoted.end() : closing.start()]
                cells.append(inside.replace((self.escape or self.quote) + self.quote, self.quote))
                start = closing.end() + 1
            elif quoted and self.quote not in line[quoted.end() :]:
                return []
            else:
                end = line.find(self.delimiter, start) if self.delimiter else -1
                cells.append(line[start : end if end >= 0 else None])
                start = end + 1 if end >= 0 else len(line) + 1
        return cells

    def rejoin_words(self, cells: list[str], line: str) -> list[str]:
        """Join the surplus cells where they are most like one text: unquoted, with most words, furthest right."""
        length = len(cells) - (self.cells_a_line or len(cells)) + 1
        is_quoted = [" " in cell or (cell and f"{self.quote}{cell}{self.quote}" in line) for cell in cells]
        is_word = [kind_of(cell) == "text" for cell in cells]
        starts = [start for start in range(len(cells) - length + 1) if not any(is_quoted[start : start + length])]
        start = max(starts, key=lambda start: (sum(is_word[start : start + length]), start), default=None)
        if start is None or not is_word[start]:
            return cells
        return [*cells[:start], " ".join(cells[start : start + length]), *cells[start + length :]]

    @cached_property
    def _opening(self) -> re.Pattern[str]:
        return re.compile(" *" * self.is_padded + re.escape(self.quote))

    @cached_property
    def _closing(self) -> re.Pattern[str]:
        ending = f"{re.escape(self.delimiter)}|$" if self.delimiter else "$"
        return re.compile(f"{re.escape(self.quote)}{' *' * (self.delimiter != ' ')}(?={ending})")


def lines_of(file: TextIO) -> Iterator[str]:
    while line := file.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise SourceError(f"Has a line longer than the limit of {MAX_ROW_CHARACTERS:,} characters.")
        if line := line.rstrip(END_OF_FILE):
            yield line


class Records:
    """The rows of some lines. Once `width` is set, it tells a cell of several lines from a quote left open."""

    def __init__(self, lines: Iterable[str], dialect: Dialect, first_line: int = 1) -> None:
        self.width: int | None = None
        self.mended = 0
        self._lines, self._dialect, self._number = iter(lines), dialect, first_line
        self._returned: deque[str] = deque()
        self._taken: list[str] = []

    def __iter__(self) -> Iterator[Row]:
        reader = self._dialect.reader(iter(self._take, None))
        while True:
            self._taken.clear()
            try:
                cells = next(reader, None)
            except csv.Error:
                cells, reader = None, self._dialect.reader(iter(self._take, None))
            if not self._taken:
                return
            if cells is None or (len(self._taken) > 1 and self.width and len(cells) > self.width):
                row = self._mend()
            else:
                row = Row(self._number, cells, "".join(self._taken))
            self._number += len(self._taken)
            yield self._finished(row)

    def _take(self) -> str | None:
        line = self._returned.popleft() if self._returned else next(self._lines, None)
        if line is not None:
            self._taken.append(line)
        return line

    def _mend(self) -> Row:
        """Read the first line alone, and give the others back."""
        self._returned.extendleft(reversed(self._taken[1:]))
        del self._taken[1:]
        line = self._taken[0]
        bare = line.rstrip("\r\n")
        cells = self._dialect.split_leniently(bare)
        if cells and self.width not in (None, len(cells)):
            as_a_spreadsheet = next(self._dialect.reader([bare], strict=False))
            others = (self._dialect.split_leniently(bare, in_prose=True), as_a_spreadsheet)
            cells = next((other for other in others if len(other) == self.width), [])
        is_broken = not cells
        self.mended += not is_broken
        return Row(self._number, cells or [bare], line, is_broken)

    def _finished(self, row: Row) -> Row:
        text = row.text or ""
        if self.width and len(text) > MAX_CELL_CHARACTERS and max(map(len, row.cells)) > MAX_CELL_CHARACTERS:
            raise SourceError(
                f"Line {row.line} has a cell longer than the limit of {MAX_CELL_CHARACTERS:,} characters."
            )
        if self._dialect.is_padded:
            row.cells[:] = (cell.strip(" ") for cell in row.cells)
        if (width := self._dialect.cells_a_line) and width < len(row.cells) < width + MOST_WORDS:
            row.cells[:] = self._dialect.rejoin_words(row.cells, text)
        if '="' in text:  # ="007" is how exports keep Excel from dropping zeros
            row.cells[:] = (cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell for cell in row.cells)
        return row
