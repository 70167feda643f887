"""CSV and its relatives. DuckDB reads a large regular file in place; any other goes through the tolerant reader."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import SourceError
from addm_pipeline.ingest.layout.body import Body
from addm_pipeline.ingest.layout.cells import Row
from addm_pipeline.ingest.layout.dialect import find_dialect
from addm_pipeline.ingest.layout.encoding import as_utf8, is_surely_plain
from addm_pipeline.ingest.layout.header import Header, find_header
from addm_pipeline.ingest.layout.mending import split_again
from addm_pipeline.ingest.layout.records import Dialect, Records, lines_of
from addm_pipeline.ingest.parts import Found, Part, Workspace
from addm_pipeline.ingest.scans import cell_names, read_csv
from addm_pipeline.ingest.spooling import HEAD_ROWS, head_of, part_under

LARGE_BYTES = 500_000
SNIFFED_CHARACTERS = 100_000
SLICES, SLICE_BYTES = 8, 30_000
DECLARATION = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
NUMBERS = re.compile(r"\d {2,}-?\d")
MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table)\b", re.IGNORECASE)
JOINED_WORDS = LoadGuess(
    reading="Spaces both divide the cells and stand inside text, so surplus words were joined into one cell.",
    fix="Export it with quotes or another delimiter.",
    bears_on="text",
)
ONE_COLUMN = LoadGuess(
    reading="It was read as one column.", fix="If it has more, set delimiter and quote in addm.yaml.", bears_on="text"
)


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    yield [Found(lambda: _read(path, work.settings, work.scratch))]


def _read(path: Path, settings: SourceSettings, scratch: Path) -> Part:
    file, conversions, guesses = as_utf8(path, scratch, settings.encoding)
    with _lines(file) as lines:
        first = _first_lines(lines, settings.skip_rows or 0)
    if first and MARKUP.match(first[0]):
        raise SourceError("Is an HTML or XML page, not delimited text. Download or export it again.")
    declared = DECLARATION.fullmatch(first[0]) if first else None
    skipped = max(settings.skip_rows or 0, bool(declared))
    dialect = find_dialect(first[skipped:] if declared else first, settings, declared[1] if declared else None)
    with _lines(file) as lines:
        head = head_of(iter(Records(islice(lines, skipped, None), dialect, skipped + 1)), settings)
    if settings.header_rows != 0 and (mended := split_again(head, dialect)):
        head = [mended.row if row.line == mended.row.line else row for row in head]
        guesses.append(mended.guess)
    text = TextFile(file, dialect, head, find_header(head, settings), settings, scratch, conversions, guesses)
    return text.in_place() or text.carefully()


@contextmanager
def _lines(file: Path) -> Iterator[Iterator[str]]:
    with file.open(encoding="utf-8-sig", newline="") as text:
        yield lines_of(text)


def _first_lines(lines: Iterator[str], skipped: int) -> list[str]:
    first: list[str] = []
    size = 0
    for line in islice(lines, skipped, skipped + 2 * HEAD_ROWS):
        first.append(line)
        size += len(line)
        if size > SNIFFED_CHARACTERS and len(first) > 10:
            break
    return first


def _looks_unsplit(rows: list[Row]) -> bool:
    """Whether lines that were read as one cell have a delimiter in the first, or numbers side by side in many."""
    lines = [row.cells[0] for row in rows if row.cells]
    return bool(re.search("[,;\t|]", lines[0])) or sum(map(bool, map(NUMBERS.search, lines))) > len(lines) / 3


@dataclass
class TextFile:
    path: Path  # in UTF-8
    dialect: Dialect
    head: list[Row]
    header: Header
    settings: SourceSettings
    scratch: Path
    conversions: list[str]
    guesses: list[LoadGuess]

    @property
    def body(self) -> list[Row]:
        return self.head[self.header.height :]

    def carefully(self) -> Part:
        with _lines(self.path) as lines:
            first_line = self.body[0].line if self.body else 1
            records = Records(islice(lines, first_line - 1, None) if self.body else (), self.dialect, first_line)
            records.width = len(self.header.names)
            part = self._part(records)
        if records.mended:
            part.conversions.append(
                f"Quotes that were not escaped were read as text on {counted(records.mended, 'line')}."
            )
        return part

    def in_place(self) -> Part | None:
        """For a file that is regular at its head, its tail and some places between. DuckDB checks the rest."""
        dialect, width = self.dialect, len(self.header.names)
        is_standard = (
            dialect.delimiter.isascii()
            and dialect.delimiter.strip(" ")
            and not dialect.escape
            and not dialect.is_padded
        )
        above = self.head[: self.header.height]
        is_simple_above = all(len((row.text or "").splitlines()) == 1 for row in above)
        if self.path.stat().st_size < LARGE_BYTES or not (is_standard and is_simple_above and self.body):
            return None
        *middle, tail = self._slices()
        ends = [row for row in (*self.body, *tail) if row.cells]
        if not tail or not self._is_regular(ends):
            return None
        sample = [row.cells for rows in (ends, *middle) for row in rows if len(row.cells) == width]
        return replace(self._part([]), relation=self._relation(), sample=sample, carefully=self.carefully)

    def _is_regular(self, rows: list[Row]) -> bool:
        sorted_rows = Body(self.header, self.body, self.settings.footer_rows).sort(rows)
        return all(isinstance(row, Row) for row in sorted_rows) and all(
            len(row.cells) == len(self.header.names) and '="' not in (row.text or "") for row in rows
        )

    def _slices(self) -> Iterator[list[Row]]:
        size = self.path.stat().st_size
        length = max(SLICE_BYTES, 4 * len(self.body[-1].text or ""))
        with self.path.open("rb") as file:
            for place in range(1, SLICES + 1):
                file.seek(max(0, size * place // SLICES - length))
                lines = list(io.StringIO(file.read(length).decode(errors="ignore"), newline=""))
                rows = list(Records(lines[1 : None if place == SLICES else -1], self.dialect))
                # A slice may start inside a cell of several lines.
                whole = (start for start, row in enumerate(rows) if len(row.cells) == len(self.header.names))
                yield rows[next(whole, len(rows)) :]

    def _relation(self) -> str:
        cells, dialect = cell_names(len(self.header.names)), self.dialect
        options = {"delim": dialect.delimiter, "quote": dialect.quote, "escape": dialect.quote}
        # Were '' the NULL, DuckDB would let a surplus empty cell pass, and so a row that is shifted.
        reader = read_csv(self.path, cells, skip=self.body[0].line - 1, nullstr="\ue000", **options)
        names = self.header.rows[0].cells if self.header.rows else []
        repeats = [f"{cell} = {literal(name)}" for cell, name in zip(cells, names, strict=False) if name]
        is_header, is_filled = " AND ".join(repeats[-2:]) or "FALSE", f"coalesce({', '.join(cells)}) IS NOT NULL"
        values = ", ".join(f"nullif({cell}, '') AS {cell}" for cell in cells)
        return f"""(SELECT NULL AS line, * FROM (SELECT {values} FROM {reader})
            WHERE if({is_header}, error('The header is repeated.'), {is_filled}))"""

    def _part(self, rows: Records | list[Row]) -> Part:
        part = part_under(self.header, self.head, rows, self.settings, self.scratch)
        part.conversions += self.conversions
        part.guesses += self.guesses
        if self.dialect.cells_a_line:
            part.guesses.append(JOINED_WORDS)
        if self.settings.delimiter is None and len(part.names) == 1 and _looks_unsplit(self.head):
            part.guesses.append(ONE_COLUMN)
        part.is_plain = is_surely_plain(self.path)
        part.delimiter = self.dialect.delimiter
        return part
