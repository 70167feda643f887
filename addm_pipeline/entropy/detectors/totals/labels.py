"""Totals that a label announces. A label alone proves little, as a supplier may be called Total."""

import re

from addm_pipeline.entropy.detectors.totals.marks import EXACT, MOST_LABELS, ROUNDED, Mark, Totals, label_columns, weigh
from addm_pipeline.entropy.scan import Column, Scan

TOTAL = "(grand|sub|sous)?[ -]?(totale?s?|totaal|totaux|ttl)|(zwischen|gesamt)?summe|(ins)?gesamt|suma|合計|合计"
SURE = re.compile(rf"^\W*({TOTAL}|total g[eé]n[eé]ral|sum|overall|world)\W*$", re.IGNORECASE)
WORDED = re.compile(rf"\b({TOTAL}|sum|overall)\b|^\W*world\W*$", re.IGNORECASE)
VAGUE = re.compile(r"^\W*(all|both|combined|company|national|global)\b|^(\*|tot)$", re.IGNORECASE)
# Groups of countries, which statistics list beside the countries and the world.
WORLD_PART = re.compile(
    r"\b(income|oecd|developing|developed|small states|countries|situations|dividend|ida|ibrd|baltics)\b"
    r"|^(euro(pean)? ?(area|zone|union)|eu ?\d*|arab world|oceania|g7|g20|(middle east|latin america|sub-saharan).*"
    r"|(?!south africa)((north|south|east|west|central)(ern)?[ -]?)*(africa|america|asia|europe)s?( (&|and) .*)?)"
    r"( \(.*\))?$",
    re.IGNORECASE,
)
LONGEST_LABEL = 60


def by_label_and_sum(scan: Scan, measures: list[Column]) -> Totals | None:
    """Labelled rows, or rows with an empty label as ROLLUP writes them, that add up to the others."""
    sure, worded, vague = _marks(scan, SURE), _marks(scan, WORDED), _marks(scan, WORDED, VAGUE)
    gappy = [column for column in label_columns(scan) if 0 < column.profile.null_count < 0.7 * scan.rows]
    blank = [
        Mark(column, is_labelled=False) for column in sorted(gappy, key=lambda column: column.filled)[:MOST_LABELS]
    ]
    singles = [[mark] for mark in (*sure, *worded, *vague, *blank)]
    trials = weigh(scan, measures, [*singles, sure, worded, vague, blank, [*vague, *blank]])
    found = [trial.as_totals(ROUNDED if all(mark.is_labelled for mark in trial.marks) else EXACT) for trial in trials]
    return max(filter(None, found), key=lambda totals: totals.levels, default=None)


def by_label_and_size(scan: Scan, measures: list[Column]) -> Totals | None:
    """Plainly labelled rows that dwarf the others, where some parts are missing or overlap."""
    sure = _marks(scan, SURE)
    for trial in weigh(scan, measures, [sure, *([mark] for mark in sure)]):
        if trial.is_large:
            return Totals(list(map(_with_subtotals, trial.marks)), "They are far larger than the other rows.")
    return None


def _marks(scan: Scan, *patterns: re.Pattern[str]) -> list[Mark]:
    marks = []
    for column in (column for column in label_columns(scan) if column.kind == "text"):
        is_prose = column.role == "text" and not column.is_exact
        values = _matching(column, *([SURE] if is_prose else patterns))
        if values and (len(values) < len(column.counts) or column.profile.null_count):
            marks.append(Mark(column, values))
    # "Total" in a column of dates or numbers was loaded as an empty cell.
    marks += (Mark(one) for one in label_columns(scan) if any(map(SURE.search, one.source.unparsed_examples)))
    return marks[:MOST_LABELS]


def _matching(column: Column, *patterns: re.Pattern[str]) -> list[str]:
    short = [value for value in column.counts if len(value) <= LONGEST_LABEL]
    return sorted({value for pattern in patterns for value in filter(pattern.search, short)})


def _with_subtotals(mark: Mark) -> Mark:
    """Beside a sure total, the column's other labels of that sort are subtotals."""
    if not mark.values:
        return mark
    is_world = any(str(value).strip().lower() == "world" for value in mark.values)
    others = _matching(mark.column, WORLD_PART if is_world else WORDED)
    return Mark(mark.column, list(dict.fromkeys([*mark.values, *others])))
