"""Rows between a header's names and the data that only describe the columns."""

import re
from itertools import takewhile

from addm_pipeline.ingest.layout.cells import YEAR, Kind, Row, filled, is_rule, kind_of
from addm_pipeline.ingest.layout.names import are_units, has_gaps, label
from addm_pipeline.ingest.layout.titles import ROWS_JUDGED
from addm_pipeline.words.vocabulary import vocabulary

MOST_NOTES = 12
LEAST_PERIODS = 6
TOTAL = re.compile(rf"({'|'.join(sorted(vocabulary('loading.totals')))})\b", re.IGNORECASE)
# Under the names: a row of units that has none, or the widths and types of an RDB file.
FILLER = re.compile(r" *[(\[]?[-–—][-–—()\[\] ]*|(?=.*[dn])\d+[sdn]( \d+[sdn])+")


def is_filler(cells: list[str]) -> bool:
    return is_rule(cells) or (len(cells) > 1 and bool(FILLER.fullmatch(" ".join(cells))))


def with_notes(own: list[Row], below: list[Row], kinds: dict[int, Kind]) -> tuple[list[Row], list[Row]]:
    """The rows that name the columns, and those that go on about them: questions, codes, release dates."""
    first = own[0].cells
    if len(facts := _facts_above_periods([*own[1:], *below[:ROWS_JUDGED]])) >= max(2, len(own)):
        return own[:1], facts
    if len(own) < 3 or not all(first) or has_gaps(first) or any(is_filler(row.cells) for row in own):
        return own, []
    more = list(takewhile(lambda row: _is_note(row.cells, kinds), below[: MOST_NOTES + 1]))
    if len(more) > MOST_NOTES or len(more) == len(below) or not _has_words(more, kinds):
        more = []
    if not more and are_units(own[-1].cells, kinds):
        return own, []
    height = 1 + are_units(own[1].cells, kinds)
    return own[:height], own[height:] + more


def _facts_above_periods(rows: list[Row]) -> list[Row]:
    """Rows such as `Unit` and `Series ID` at the top of a time series."""
    firsts = [label(row.cells, 0) for row in rows]
    count = len(list(takewhile(lambda cell: cell and not any(map(str.isdigit, cell)), firsts)))
    periods = firsts[count : count + LEAST_PERIODS]
    is_series = sum(bool(YEAR.match(cell)) or kind_of(cell) == "value" for cell in periods) == LEAST_PERIODS
    return rows[:count] if is_series and count <= MOST_NOTES and not any(map(TOTAL.match, firsts[:count])) else []


def _is_note(cells: list[str], kinds: dict[int, Kind]) -> bool:
    return bool(filled(cells)) and all(kind_of(label(cells, place)) != kind for place, kind in kinds.items())


def _has_words(rows: list[Row], kinds: dict[int, Kind]) -> bool:
    return any(kind_of(label(row.cells, place)) == "text" for row in rows for place in kinds)
