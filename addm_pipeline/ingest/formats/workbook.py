"""Excel and OpenDocument workbooks: a table for each visible sheet that has cells."""

import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path

from pydantic import BaseModel

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import MAX_SHEET_CELLS, MAX_WORKBOOK_MEMORY, SourceError, check_expansion
from addm_pipeline.ingest.formats.json_records import cell_of, decode
from addm_pipeline.ingest.formats.number_formats import formatted
from addm_pipeline.ingest.layout.cells import Row
from addm_pipeline.ingest.parts import Found, Part, Workspace, new_file
from addm_pipeline.ingest.spooling import part_of_grid

DUMP_SCRIPT = Path(__file__).with_name("sheet_dump.py")


class Sheet(BaseModel):
    name: str
    file: Path | None  # None where it is empty, hidden or not asked for


class Dump(BaseModel):
    sheets: list[Sheet] | None = None
    damage: str | None = None
    errno: int | None = None


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    sheets = _dump(path, work.settings.sheet, work.scratch)
    names = [sheet.name for sheet in sheets]
    if work.settings.sheet and work.settings.sheet.casefold() not in map(str.casefold, names):
        raise SourceError(unknown_name("sheet", work.settings.sheet, names))
    found = [
        Found(partial(_read, sheet.file, work.settings, work.scratch), sheet=sheet.name)
        for sheet in sheets
        if sheet.file
    ]
    if not found:
        raise SourceError("Has no visible sheet with cells. Remove it, or export it again.")
    yield found


def _dump(path: Path, sheet: str | None, scratch: Path) -> list[Sheet]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            check_expansion(sum(member.file_size for member in archive.infolist()), path.stat().st_size)
    folder = new_file(scratch)
    folder.mkdir()
    arguments = [DUMP_SCRIPT, path, folder, MAX_WORKBOOK_MEMORY, MAX_SHEET_CELLS, *([sheet] if sheet else [])]
    run = subprocess.run([sys.executable, "-P", *map(str, arguments)], capture_output=True, check=False)
    if run.returncode and b"memory allocation" not in run.stderr:
        raise SourceError("The workbook reader stopped on it. Open it and save it again, or export it as CSV.")
    dump = Dump.model_validate_json(run.stdout or "{}")
    if dump.errno:
        raise OSError(dump.errno, os.strerror(dump.errno))
    if dump.damage:
        raise SourceError(f"Is damaged, has a password or is no workbook ({dump.damage}). Open it and save it again.")
    if dump.sheets is None:
        raise SourceError(
            f"Expands past the limit of {MAX_SHEET_CELLS:,} cells a sheet or {MAX_WORKBOOK_MEMORY // 10**6:,} MB. "
            "Delete stray cells far from the table, or export it as CSV."
        )
    return dump.sheets


def _read(file: Path, settings: SourceSettings, scratch: Path) -> Part:
    with_fractions: set[int] = set()  # told from every row, or a currency might take 1.125 for thousands

    def row_of(number: int, line: str) -> Row:
        cells: list[str] = []
        for value in decode(line):
            if isinstance(value, list):  # a number and its format
                if "." in value[0]:
                    with_fractions.add(len(cells))
                value = formatted(*value)
            cells.append(cell_of(value))
        return Row(number, cells)

    with file.open() as lines:
        part = part_of_grid(starmap(row_of, enumerate(lines, 1)), settings, scratch)
    part.true_numbers |= with_fractions
    return part
