"""Mending a header that is not split as the rows under it are. Each mend is an assumption."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.ingest.layout.cells import Row, are_names, are_names_or_years, filled, is_rule, usual_length
from addm_pipeline.ingest.layout.records import Dialect
from addm_pipeline.ingest.layout.titles import ROWS_JUDGED, is_comment

SPLIT_NUMBER = re.compile(r"(?:^|,)[-+]?\d+,\d+(?:,|\s*$)")  # by a decimal or thousands comma with no quotes


class Mended(NamedTuple):
    row: Row
    reading: str
    fix: str

    @property
    def guess(self) -> LoadGuess:
        return LoadGuess(reading=self.reading, fix=self.fix, bears_on="columns")


def split_again(rows: list[Row], dialect: Dialect) -> Mended | None:
    """The line above the data, where a stray quote, another delimiter or a comment sign hides its names."""
    width = usual_length([row for row in rows if not is_comment(row)])
    start = next((place for place, row in enumerate(rows) if len(row.cells) == width and not is_comment(row)), 0)
    if not start or width < 2 or len((row := rows[start - 1]).cells) == width:
        return None
    if (are_names_or_years(rows[start].cells) and not row.is_broken) or is_rule(row.cells):
        return None
    for names in _splits(row, dialect):
        if len(filled(names)) == len(names) == width and are_names(names):
            return Mended(
                Row(row.line, names, row.text),
                f"Line {row.line} was taken for the header, though it is not written like the rows.",
                "Correct that line.",
            )
    return None


def _splits(row: Row, dialect: Dialect) -> Iterator[list[str]]:
    text, quote = (row.text or "").strip().lstrip("# "), dialect.quote or '"'
    for delimiter in (dialect.delimiter, *",;\t|"):
        names = text.split(delimiter) if delimiter.strip(" ") else text.split()
        if delimiter != dialect.delimiter or text.count(quote) % 2 or is_comment(row):  # else a title in quotes
            yield [name.replace(quote, "").strip() for name in names]


def fitted_to_data(header: Row, rows: list[Row]) -> Mended | None:
    """A header that has a name too few or too many for every row."""
    names, below = header.cells, [row for row in rows[:ROWS_JUDGED] if filled(row.cells)]
    width = usual_length(below)
    if len(names) < 2 or len(below) < 2 or not are_names(names) or any(len(row.cells) != width for row in below):
        return None
    if len(filled(names)) == width and filled(names[width:]):
        return Mended(
            header._replace(cells=filled(names)),
            "The header has more cells than the rows, so its empty ones were left out.",
            "Check the columns' names.",
        )
    if width != len(names) + 1 or not all(row.cells[-1].strip() for row in below):
        return None
    has_commas = "," in (header.text or ",")
    is_like_r = not has_commas or all((row.text or "").startswith('"') for row in below)
    if is_like_r and len({row.cells[0] for row in below}) == len(below):
        return Mended(
            header._replace(cells=["", *names]),
            "The header is one name short, so the first column was taken for row names.",
            "Name each column.",
        )
    if has_commas and all(SPLIT_NUMBER.search(row.text or "") for row in below):
        return None
    return Mended(
        header._replace(cells=[*names, ""]),
        "The header is one name short, so the last column was left unnamed.",
        "Check the names, and add the missing one.",
    )
