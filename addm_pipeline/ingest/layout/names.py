"""Naming the columns from the rows of a header."""

from addm_pipeline.ingest.layout.cells import Kind, kind_of
from addm_pipeline.words.units import currency_of, unit_of


def label(cells: list[str], place: int) -> str:
    return cells[place].strip() if place < len(cells) and kind_of(cells[place]) != "missing" else ""


def are_units(cells: list[str], kinds: dict[int, Kind]) -> bool:
    labels = [text for place in kinds if (text := label(cells, place))]
    return bool(labels) and all(unit_of(text) or currency_of(text) or text[0] in "([" for text in labels)


def has_gaps(cells: list[str]) -> bool:
    """Whether the names do not tell the columns apart."""
    places = [place for place, cell in enumerate(cells) if cell.strip()]
    return bool(places) and len({cells[place] for place in places}) <= places[-1] - places[0]


def names_and_units(rows: list[list[str]], width: int, kinds: dict[int, Kind]) -> tuple[list[str], dict[int, str]]:
    """A last row of units joins the names only where they need it."""
    if len(rows) < 2 or not are_units(rows[-1], kinds):
        return _names(rows, width), {}
    plain = _names(rows[:-1], width)
    units = {place: unit for place in kinds if (unit := label(rows[-1], place).strip("()[]"))}
    return _names(rows, width) if has_gaps(plain) else plain, units


def _names(rows: list[list[str]], width: int) -> list[str]:
    """Each column's cells, joined. An upper cell also stands over the unnamed columns to its right."""
    grid = [[*(cell.strip(" \t\r\n\u00a0\ufeff\u200b") for cell in row), *[""] * width][:width] for row in rows]
    for upper in grid[:-1]:
        for place in range(1, width):
            if not upper[place] and grid[-1][place] and grid[-1][place - 1]:
                upper[place] = upper[place - 1]
    return [" ".join(dict.fromkeys(row[place] for row in grid if row[place])) for place in range(width)]
