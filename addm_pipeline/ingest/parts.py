"""What every format is read into: tables of parts, each a relation that DuckDB can scan."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from uuid import uuid4

from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import MAX_ROW_CHARACTERS, SourceError
from addm_pipeline.ingest.layout.body import Body, SetAside
from addm_pipeline.ingest.layout.cells import Row, TrueNumber
from addm_pipeline.ingest.layout.header import Header, find_header
from addm_pipeline.models.sources import DeclaredForeignKey
from addm_pipeline.store.duck import Connection

HEAD_ROWS = 300
SAMPLE_ROWS = 2_000
SAMPLE_CELLS = 200_000
LONGEST_KEPT_LINE = 10_000


@dataclass(frozen=True)
class Workspace:
    """What a format's reader is given beside its file."""

    settings: SourceSettings
    scratch: Path
    connection: Connection


@dataclass
class Part:
    """One file's rows of a table."""

    relation: str  # SQL with the columns line, c0, c1...
    names: list[str]  # '' where the header has none
    types: dict[int, str] = field(default_factory=dict)  # by place, where the source declares them; the rest is text
    sample: list[list[str]] = field(default_factory=list)
    has_header: bool = True
    delimiter: str = ""
    conversions: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    set_aside: Path | None = None  # JSON Lines of line, reason, is_data and text
    rejected_rows: int = 0
    path: str = ""
    true_numbers: set[int] = field(default_factory=set)  # the places of columns that store fractions as numbers
    units: dict[int, str] = field(default_factory=dict)  # by place, where the header has a row of them
    column_comments: dict[str, str] = field(default_factory=dict)
    primary_key: list[str] = field(default_factory=list)
    foreign_keys: list[tuple[str, DeclaredForeignKey]] = field(default_factory=list)  # each with its target's schema
    # For a part that DuckDB reads straight from the source: a slower reading, for when that fails.
    carefully: Callable[[], "Part"] | None = None


@dataclass
class Found:
    """A table in a source. It is read only if it is wanted, and may fail alone."""

    read: Callable[[], Part]
    table: str | None = None  # a database's name for it
    schema: str = "main"
    sheet: str | None = None  # in a file that has several tables
    comment: str | None = None


def new_file(scratch: Path, suffix: str = "") -> Path:
    return scratch / f"{uuid4().hex}{suffix}"


def _exact_path(path: Path) -> str:
    """The path as an SQL string that DuckDB will not take for a pattern."""
    return literal("".join(f"[{sign}]" if sign in "[*?" else sign for sign in path.as_posix()))


def read_parquet(path: Path) -> str:
    return f"read_parquet({_exact_path(path)}, hive_partitioning = false)"


def read_csv(path: Path, columns: Sequence[str], **options: object) -> str:
    """SQL that reads text columns and guesses nothing."""
    given = {"auto_detect": False, "header": False, "hive_partitioning": False, "compression": "none", "delim": ","}
    given |= {"quote": '"', "escape": '"', "comment": "", "strict_mode": True, **options}
    types = ", ".join(f"{name}: 'VARCHAR'" for name in columns)
    settings = ", ".join(f"{name} = {literal(value)}" for name, value in given.items())
    return f"read_csv({_exact_path(path)}, columns = {{{types}}}, {settings})"


def line_size(path: Path) -> dict[str, int]:
    """Options for a file that may have long lines. DuckDB's buffer is otherwise 16 times the longest."""
    size = min(path.stat().st_size + 1024, 4 * MAX_ROW_CHARACTERS)
    return {"max_line_size": size, "buffer_size": size + 1024}


def cell_names(width: int) -> list[str]:
    return [f"c{place}" for place in range(width)]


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
    part = spool(chain(titles, body.sort(rows)), header.names, scratch)
    part.has_header, part.units, part.assumptions = bool(header.rows), header.units, list(header.assumptions)
    if header.rows and header.titles:
        part.conversions.append(f"The header is on line {header.rows[0].line}.")
    if len(header.rows) > 1:
        part.conversions.append(f"The header has {len(header.rows)} rows.")
    if body.footer:
        part.conversions.append(f"The footer from line {body.footer[0].line} was left out.")
    if body.filled_up:
        part.conversions.append(f"{counted(body.filled_up, 'line')} ended early; the last cells there are NULL.")
    return part


def _as_json(aside: SetAside) -> str:
    row = aside.row
    text = (row.text or "\t".join(row.cells)).rstrip("\r\n\t")[:LONGEST_KEPT_LINE].encode(errors="replace").decode()
    return json.dumps({"line": row.line, "reason": aside.reason, "is_data": aside.is_data, "text": text}) + "\n"


def read_set_aside(file: Path) -> str:
    columns = "{line: 'BIGINT', reason: 'VARCHAR', is_data: 'BOOLEAN', text: 'VARCHAR'}"
    return (
        f"read_json({_exact_path(file)}, format = 'newline_delimited', columns = {columns}, hive_partitioning = false)"
    )
