"""A script that writes a workbook's sheets as JSON Lines: python sheet_dump.py WORKBOOK FOLDER MEMORY CELLS [SHEET].

calamine holds a whole sheet in memory, gaps included, and aborts its process when it cannot. So it gets a process
of its own, with a cap. This file imports nothing of the package, to start quickly.

A line is a row of cells. A number whose format may say more about it is written as [number, format].
"""

import contextlib
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

CHUNK_BYTES = 2**20
UNCALCULATED = "#UNCALCULATED!"
# In an xlsx sheet: a cell with an error, and a formula with no saved value.
FAILED_CELL = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?:[^>]* t="e"[^>]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>([^<]+)'
    rb'|(?![^>]* t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>)'
)
SAVED_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*><f[^>]*>(?:[^<]*</f>)?<v>([^<]+)')
STYLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*? s="(\d+)"')
# What some libraries write otherwise: a prefix on each tag, and a cell's place after its other attributes.
TAG_PREFIX = re.compile(rb"(</?)\w+:")
LATE_PLACE = re.compile(rb'<c( [^>]*?)( r="[A-Z]+\d+")')
TELLING_FORMAT = re.compile(r'[$"]|\\[A-Za-z]|[^\x00-\x7f]|^0{3,}$')
BUILT_IN_FORMATS = dict.fromkeys(("5", "6", "7", "8", "42", "44"), "$0")  # unless the workbook spells them out
Cells = dict[int, dict[int, str]]  # by row and column, from 0


@dataclass
class Unseen:
    """What calamine does not give. Only xlsx is searched for it."""

    failures: Cells = field(default_factory=dict)
    formats: Cells = field(default_factory=dict)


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
                rows = _rows(sheet, _unseen(path, about.name))
                with file.open("w") as out:
                    out.writelines(json.dumps(row, default=_text) + "\n" for row in rows)
        yield {"name": about.name, "file": file and str(file)}


def _unseen(path: Path, sheet: str) -> Unseen:
    found = Unseen()
    with contextlib.suppress(zipfile.BadZipFile, KeyError, ElementTree.ParseError), zipfile.ZipFile(path) as archive:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        is_to_be_calculated = any(node.get("fullCalcOnLoad") in ("1", "true") for node in book.iterfind("{*}calcPr"))
        formats = _formats_by_style(archive)
        zeros: dict[int, list[int]] = {}  # the rows of formulas saved as 0, by column
        calculated: set[int] = set()  # the columns in which some formula has another value
        for xml in _whole_rows(archive, _member_of(archive, book, sheet)):
            has_formulas = b"<f" in xml
            if has_formulas or b't="e"' in xml:
                for row, column, error in _cells(FAILED_CELL, xml):
                    found.failures.setdefault(row, {})[column] = error.decode() or UNCALCULATED
            if has_formulas and is_to_be_calculated:
                for row, column, value in _cells(SAVED_FORMULA, xml):
                    if value == b"0":
                        zeros.setdefault(column, []).append(row)
                    else:
                        calculated.add(column)
            if formats:
                for row, column, style in _cells(STYLED_CELL, xml):
                    if style in formats:
                        found.formats.setdefault(row, {})[column] = formats[style]
        # A library that cannot calculate saves 0, and marks the workbook to be calculated when it is opened.
        for column in zeros.keys() - calculated:
            for row in zeros[column]:
                found.failures.setdefault(row, {})[column] = UNCALCULATED
    return found


def _whole_rows(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    """A sheet's XML in pieces that end with a row, spelled as Excel does."""
    with archive.open(member) as xml:
        rest = b""
        while chunk := xml.read(CHUNK_BYTES):
            rows, _, rest = (rest + chunk).rpartition(b"row>")
            if b":c " in rows:
                rows = TAG_PREFIX.sub(rb"\1", rows)
            if b'<c s="' in rows or b'<c t="' in rows:
                rows = LATE_PLACE.sub(rb"<c\2\1", rows)
            yield rows


def _cells(pattern: re.Pattern[bytes], xml: bytes) -> Iterator[tuple[int, int, bytes]]:
    for letters, number, found in pattern.findall(xml):
        yield int(number) - 1, _column_of(letters), found


@cache
def _column_of(letters: bytes) -> int:
    column = 0
    for letter in letters:
        column = column * 26 + letter - ord("A") + 1
    return column - 1


def _formats_by_style(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """The number formats that may hold a currency, a unit or leading zeros."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = dict(BUILT_IN_FORMATS)
    for node in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[node.get("numFmtId", "")] = node.get("formatCode", "")
    formats = {}
    for style, node in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        code = codes.get(node.get("numFmtId", ""), "")
        if TELLING_FORMAT.search(code):
            formats[b"%d" % style] = code
    return formats


def _member_of(archive: zipfile.ZipFile, book: ElementTree.Element, sheet: str) -> str:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    ids = {
        node.get("name"): value
        for node in book.iterfind(".//{*}sheet")
        for key, value in node.items()
        if key.endswith("}id")
    }
    target = {link.get("Id"): link.get("Target", "") for link in links}[ids[sheet]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _rows(sheet: CalamineSheet, unseen: Unseen) -> Iterator[list[object]]:
    """Rows from the first. A label that is merged downwards is repeated; a number is not, or sums would grow."""
    left = sheet.start[1] if sheet.start else 0
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        merged.setdefault(top, []).append((column - left, bottom))
    repeated: dict[int, tuple[object, int]] = {}
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[object] = [_as_shown(cell) for cell in cells]
        for column, error in unseen.failures.get(number, {}).items():
            if 0 <= column - left < len(row):
                row[column - left] = error
        repeated = {column: (value, bottom) for column, (value, bottom) in repeated.items() if bottom >= number}
        for column, (value, _) in repeated.items():
            row[column] = value
        for column, bottom in merged.get(number, []):
            if 0 <= column < len(row) and not isinstance(row[column], int | float):
                repeated[column] = row[column], bottom
        for column, code in unseen.formats.get(number, {}).items():
            if 0 <= column - left < len(row) and type(row[column - left]) in (int, float):
                row[column - left] = [row[column - left], code]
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
