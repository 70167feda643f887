"""A script that writes a workbook's sheets as JSON Lines: python sheet_dump.py WORKBOOK FOLDER MEMORY CELLS [SHEET].

calamine holds a whole sheet in memory, gaps included, and aborts its process when it cannot. So it gets a process
of its own, with a cap. This file imports nothing of the package, to start quickly.
"""

import contextlib
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

CHUNK_BYTES = 2**20
BOOK_MEMBERS = ("workbook.xml", "_rels/workbook.xml.rels")
# In an xlsx sheet: a cell with an error, and a formula that no spreadsheet program has worked out.
FAILED_CELL = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?:[^>]* t="e"[^>]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>([^<]+)'
    rb'|(?![^>]* t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>)'
)
Failures = dict[int, dict[int, str]]  # by row and column, from 0


def dump(path: Path, folder: Path, most_cells: int, wanted: str | None) -> Iterator[dict[str, object]]:
    with path.open("rb") as content:
        workbook = CalamineWorkbook.from_filelike(content)
    for place, about in enumerate(workbook.sheets_metadata):
        is_wanted = about.name.casefold() == wanted.casefold() if wanted else about.visible == SheetVisibleEnum.Visible
        file = None
        if is_wanted and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_index(place)
            if sheet.height * sheet.width > most_cells:
                raise MemoryError
            if sheet.start:
                file = folder / f"{place}.jsonl"
                rows = _rows(sheet, _failures(path, about.name))
                with file.open("w") as out:
                    out.writelines(json.dumps(row, default=_text) + "\n" for row in rows)
        yield {"name": about.name, "file": file and str(file)}


def _failures(path: Path, sheet: str) -> Failures:
    """calamine gives these cells as empty ones. Only xlsx is searched."""
    found: Failures = {}
    with (
        contextlib.suppress(zipfile.BadZipFile, KeyError, ElementTree.ParseError),
        zipfile.ZipFile(path) as archive,
        archive.open(_member_of(archive, sheet)) as xml,
    ):
        rest = b""
        while chunk := xml.read(CHUNK_BYTES):
            rows, _, rest = (rest + chunk).rpartition(b"row>")
            for letters, number, error in FAILED_CELL.findall(rows) if b"<f" in rows or b't="e"' in rows else ():
                column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                found.setdefault(int(number) - 1, {})[column - 1] = error.decode() or "#UNCALCULATED!"
    return found


def _member_of(archive: zipfile.ZipFile, sheet: str) -> str:
    book, links = (ElementTree.fromstring(archive.read(f"xl/{name}")) for name in BOOK_MEMBERS)
    ids = {
        one.get("name"): value
        for one in book.iterfind(".//{*}sheet")
        for key, value in one.items()
        if key.endswith("}id")
    }
    target = {link.get("Id"): link.get("Target", "") for link in links}[ids[sheet]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _rows(sheet: CalamineSheet, failures: Failures) -> Iterator[list[object]]:
    """Rows from the first. A label that is merged downwards is repeated; a number is not, or sums would grow."""
    left = sheet.start[1] if sheet.start else 0
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        merged.setdefault(top, []).append((column - left, bottom))
    repeated: dict[int, tuple[object, int]] = {}
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[object] = [_as_shown(cell) for cell in cells]
        for column, error in failures.get(number, {}).items():
            if 0 <= column - left < len(row):
                row[column - left] = error
        repeated = {column: (value, bottom) for column, (value, bottom) in repeated.items() if bottom >= number}
        for column, (value, _) in repeated.items():
            row[column] = value
        for column, bottom in merged.get(number, []):
            if 0 <= column < len(row) and not isinstance(row[column], int | float):
                repeated[column] = row[column], bottom
        yield row


def _as_shown(cell: object) -> object:
    """Excel keeps 15 digits, so 0.30000000000000004 is 0.3."""
    if not isinstance(cell, float):
        return cell
    shown = cell if cell.is_integer() else float(f"{cell:.15g}")
    return int(shown) if shown.is_integer() and abs(shown) < 2**53 else shown


def _text(cell: object) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)


def main(path: str, folder: str, memory: str, cells: str, sheet: str | None = None) -> dict[str, object]:
    with contextlib.suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (int(memory), int(memory)))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        return {"sheets": list(dump(Path(path), Path(folder), int(cells), sheet))}
    except CalamineError as error:
        return {} if "limit exceeded" in str(error) else {"damage": str(error)}
    except MemoryError:
        return {}
    except OSError as error:
        return {"errno": error.errno}


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
