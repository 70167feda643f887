"""Making a part from rows that pass through Python."""

import csv
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from addm_pipeline.catalog.sources import LONGEST_KEPT_LINE, LoadGuess
from addm_pipeline.common.text import counted
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import MAX_ROW_CHARACTERS, SourceError
from addm_pipeline.ingest.layout.body import Body, SetAside
from addm_pipeline.ingest.layout.cells import Row, TrueNumber
from addm_pipeline.ingest.layout.header import Header, find_header
from addm_pipeline.ingest.parts import Part, new_file
from addm_pipeline.ingest.scans import cell_names, line_size, read_csv

HEAD_ROWS = 300
SAMPLE_ROWS = 2_000
SAMPLE_CELLS = 200_000


def spool(rows: Iterable[Row | SetAside], names: list[str], scratch: Path) -> Part:
    """Write rows to a regular CSV file. A row may be short, and `names` may grow while the rows are read."""
    file, aside = new_file(scratch), new_file(scratch)
    sample: list[list[str]] = []
    count, step, rejected, first_rejected = 0, 1, 0, None
    with file.open("w", encoding="utf-8", errors="replace", newline="") as out, aside.open("w") as lines:
        write = csv.writer(out).writerow
        write(["line"])  # DuckDB takes the first line break that it meets for the file's, even inside quotes
        for row in rows:
            if isinstance(row, SetAside):
                rejected += row.is_data
                first_rejected = first_rejected or (row if row.is_data else None)
                lines.write(_as_json(row))
                continue
            if write((row.line, *row.cells)) > MAX_ROW_CHARACTERS:
                raise SourceError(f"Row {row.line} is longer than the limit of {MAX_ROW_CHARACTERS:,} characters.")
            if count % step == 0:
                sample.append(row.cells)
                if len(sample) > min(SAMPLE_ROWS, max(20, SAMPLE_CELLS // len(names or "_"))):
                    sample, step = sample[::2], step * 2
            count += 1
    if first_rejected and not count:
        raise SourceError(f"No row can be read. Line {first_rejected.row.line}: {first_rejected.reason}")
    options = {"skip": 1, "null_padding": True, "parallel": False, **line_size(file)}
    relation = read_csv(file, ["line", *cell_names(len(names))], **options)
    numbers = {
        place for cells in sample for place, cell in enumerate(cells) if type(cell) is TrueNumber and "." in cell
    }
    set_aside = aside if aside.stat().st_size else None
    return Part(relation, names, sample=sample, true_numbers=numbers, set_aside=set_aside, rejected_rows=rejected)


def head_of(rows: Iterator[Row], settings: SourceSettings) -> list[Row]:
    """Enough rows to find the header in."""
    head: list[Row] = []
    cells = 0
    for row in islice(rows, HEAD_ROWS + (settings.skip_rows or 0)):
        head.append(row)
        cells += len(row.cells)
        if cells > SAMPLE_CELLS and len(head) > 30 + (settings.skip_rows or 0):
            break
    return head


def part_of_grid(rows: Iterable[Row], settings: SourceSettings, scratch: Path) -> Part:
    """The table in the rows of a sheet."""
    rest = iter(rows)
    head = head_of(rest, settings)
    header = find_header(head, settings)
    return part_under(header, head, chain(head[header.height :], rest), settings, scratch)


def part_under(header: Header, head: list[Row], rows: Iterable[Row], settings: SourceSettings, scratch: Path) -> Part:
    """The part made of `rows`, which start under the header. `head` starts at the top."""
    body = Body(header, head[header.height :], settings.footer_rows)
    titles = (SetAside(row, "Stands above the header.", is_data=False) for row in header.titles if any(row.cells))
    notes = (SetAside(row, "Describes the columns.", is_data=False) for row in header.notes)
    part = spool(chain(titles, notes, body.sort(rows)), body.names, scratch)
    part.has_header, part.units, part.guesses = bool(header.rows), header.units, list(header.guesses)
    if header.rows and header.titles:
        part.conversions.append(f"The header is on line {header.rows[0].line}.")
    if len(header.rows) > 1:
        part.conversions.append(f"The header has {len(header.rows)} rows.")
    if body.footer:
        part.conversions.append(f"The footer from line {body.footer[0].line} was left out.")
    if body.gained_lines:
        reading = (
            f"From line {body.first_gained_line}, lines have more cells than the header. "
            "The last ones were taken for new columns."
        )
        fix = "Check that, and name the columns in the header."
        part.guesses.append(LoadGuess(reading=reading, fix=fix, bears_on="columns", rows=body.gained_lines))
    if body.filled_up:
        part.conversions.append(f"{counted(body.filled_up, 'line')} ended early; the last cells there are NULL.")
    return part


def _as_json(aside: SetAside) -> str:
    row = aside.row
    text = (row.text or "\t".join(row.cells)).rstrip("\r\n\t")[:LONGEST_KEPT_LINE].encode(errors="replace").decode()
    return json.dumps({"line": row.line, "reason": aside.reason, "is_data": aside.is_data, "text": text}) + "\n"
