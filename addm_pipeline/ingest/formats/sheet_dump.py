"""A script that writes a workbook's sheets as JSON Lines: python sheet_dump.py WORKBOOK FOLDER MEMORY CELLS [SHEET].

calamine holds a whole sheet in memory, gaps included, and aborts its process when it cannot. So it gets a process
of its own, with a cap. This file imports nothing of the package, to start quickly.
"""

import contextlib
import json
import sys
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def dump(workbook: CalamineWorkbook, folder: Path, most_cells: int, wanted: str | None) -> Iterator[dict[str, object]]:
    for place, about in enumerate(workbook.sheets_metadata):
        is_wanted = about.name.casefold() == wanted.casefold() if wanted else about.visible == SheetVisibleEnum.Visible
        file = None
        if is_wanted and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_index(place)
            if sheet.height * sheet.width > most_cells:
                raise MemoryError
            if sheet.start:
                file = folder / f"{place}.jsonl"
                with file.open("w") as out:
                    out.writelines(json.dumps(row, default=_text) + "\n" for row in _rows(sheet))
        yield {"name": about.name, "file": file and str(file)}


def _rows(sheet: CalamineSheet) -> Iterator[list[object]]:
    """Rows from the first. A label that is merged downwards is repeated; a number is not, or sums would grow."""
    left = sheet.start[1] if sheet.start else 0
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        merged.setdefault(top, []).append((column - left, bottom))
    repeated: dict[int, tuple[object, int]] = {}
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[object] = [_as_shown(cell) for cell in cells]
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
        with Path(path).open("rb") as file:
            return {"sheets": list(dump(CalamineWorkbook.from_filelike(file), Path(folder), int(cells), sheet))}
    except CalamineError as error:
        return {} if "limit exceeded" in str(error) else {"damage": str(error)}
    except MemoryError:
        return {}
    except OSError as error:
        return {"errno": error.errno}


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
