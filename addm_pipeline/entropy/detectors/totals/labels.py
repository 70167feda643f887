"""Totals that a label announces. A label alone proves little, as a supplier may be called Total."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from addm_pipeline.common.sql import literal
from addm_pipeline.entropy.detectors.totals.marks import MOST_LABELS, Doubt, Mark, Totals, label_columns, weigh
from addm_pipeline.entropy.detectors.totals.world import groups_of_countries
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.words.vocabulary import vocabulary


def _any_of(name: str) -> str:
    return f"({'|'.join(map(re.escape, sorted(vocabulary(name))))})"


TOTAL = f"{_any_of('totals.prefixes')}?[ -]?{_any_of('totals.words')}|{_any_of('totals.others')}"
WORLD = re.compile(rf"^\W*{_any_of('totals.world')}\W*$", re.IGNORECASE)
SURE = re.compile(rf"^\W*({TOTAL})\W*$|{WORLD.pattern}", re.IGNORECASE)  # Total
WORDED = re.compile(rf"\b({TOTAL})\b|{WORLD.pattern}", re.IGNORECASE)  # North total
VAGUE = re.compile(rf"^\W*{_any_of('totals.vague')}\b|^{_any_of('totals.vague_alone')}$", re.IGNORECASE)  # All teams
# Matches whatever WORDED does, and is quick in SQL.
ANY_WORD = "|".join(sorted(vocabulary("totals.words") | vocabulary("totals.others") | vocabulary("totals.world")))
LONGEST_LABEL = 60
MOST_SEARCHED_LABELS = 1_000


@dataclass(frozen=True)
class Labels:
    """The values of one column that may announce a total, from the surest to the vaguest. Each list holds the last."""

    column: ColumnScan
    sure: list[str]
    worded: list[str]
    vague: list[str]


def read_labels(scan: Scan, measures: list[ColumnScan]) -> list[Labels]:
    found = []
    for column in label_columns(scan):
        if column.kind != "text":
            continue
        values = [value for value in column.counts if len(value) <= LONGEST_LABEL]
        if column.is_exact:
            found.append(_sorted_out(column, values))
        elif any(map(SURE.search, values)) or _large_rows_have_labels(scan, column, measures):
            found.append(_sorted_out(column, _search(scan, column)))
        elif column.purpose != "text":  # in prose, the words are everywhere
            found.append(_sorted_out(column, values))
    return found


def by_label_and_sum(scan: Scan, measures: list[ColumnScan], labels: list[Labels]) -> Totals | None:
    """Labelled rows, or rows with an empty label as ROLLUP writes them, that add up to the others."""
    sure = _marks(scan, [Mark(found.column, found.sure) for found in labels])
    worded = _marks(scan, [Mark(found.column, found.worded) for found in labels])
    vague = _marks(scan, [Mark(found.column, found.vague, Doubt.HINTED) for found in labels])
    blank = _blank_marks(scan)
    singles = [[mark] for mark in (*sure, *worded, *vague, *blank)]
    trials = weigh(scan, measures, [*singles, sure, worded, vague, blank, [*vague, *blank]])
    found = filter(None, (trial.as_totals() for trial in trials))
    return max(found, key=lambda totals: totals.levels, default=None)


def by_label_and_size(scan: Scan, measures: list[ColumnScan], labels: list[Labels]) -> Totals | None:
    """Plainly labelled rows that dwarf the others, where some parts are missing or overlap."""
    sure = _marks(scan, [Mark(found.column, found.sure) for found in labels])
    worded = {found.column: found.worded for found in labels}
    for trial in weigh(scan, measures, [sure, *([mark] for mark in sure)]):
        if not trial.is_large:
            continue
        marks, proof = [], "They are far larger than the other rows."
        for mark in trial.marks:
            # Beside a sure total, the column's other labels of that sort are subtotals.
            values = [*mark.values, *worded[mark.column]] if mark.values else []
            if values and all(WORLD.search(str(value)) for value in mark.values):
                groups = groups_of_countries(scan, mark.column)
                if groups is None and not trial.covers_the_rest:
                    continue  # a section of a newspaper, or a kind of music
                if groups:
                    proof = f"{mark.values[0]} dwarfs the other rows, and ISO 3166 lists none of these as a country."
                    values += groups
            marks.append(Mark(mark.column, list(dict.fromkeys(values))))
        if marks:
            return Totals(marks, proof)
    return None


def _sorted_out(column: ColumnScan, values: Iterable[str]) -> Labels:
    values = list(values)
    worded = sorted(filter(WORDED.search, values))
    vague = sorted({*worded, *filter(VAGUE.search, values)})
    return Labels(column, sure=list(filter(SURE.search, worded)), worded=worded, vague=vague)


def _large_rows_have_labels(scan: Scan, column: ColumnScan, measures: list[ColumnScan]) -> bool:
    """A sample misses a lone total, but not its size, since each column's greatest value is known."""
    conditions = []
    for measure in measures:
        spread = measure.spread
        usual = max(abs(spread.quantile(0.001)), abs(spread.quantile(0.999)))
        if max(-spread.values[0], spread.values[-1]) > 1.5 * usual:
            conditions.append(f"{measure.sql} NOT BETWEEN {literal(-usual)} AND {literal(usual)}")
    if not conditions:
        return any(map(WORDED.search, _labels_of_largest_sampled_rows(column, measures[0])))
    return any(map(WORDED.search, _search(scan, column, " OR ".join(conditions))))


def _labels_of_largest_sampled_rows(column: ColumnScan, measure: ColumnScan) -> list[str]:
    """Subtotals that are many enough to be in the sample are its largest rows."""
    large = measure.spread.quantile(0.999)
    pairs = zip(column.cells, measure.cells, strict=True)
    return [label for label, value in pairs if label and len(label) <= LONGEST_LABEL and value and value >= large]


def _search(scan: Scan, column: ColumnScan, rows: str = "TRUE") -> list[str]:
    """The labels, on these rows of the whole table, that have a word for a total in them."""
    label = f"{column.sql}::VARCHAR"
    has_word = f"length({label}) <= {LONGEST_LABEL} AND regexp_matches({label}, {literal(ANY_WORD)}, 'i')"
    found = scan.select(
        label, f"WHERE ({rows}) AND {has_word} GROUP BY 1 ORDER BY length({label}), 1 LIMIT {MOST_SEARCHED_LABELS}"
    )
    return [value for (value,) in found]


def _marks(scan: Scan, marks: list[Mark]) -> list[Mark]:
    """Those that mark some rows but not all."""
    telling = [mark for mark in marks if mark.values and (len(mark.values) < mark.column.distinct or mark.column.nulls)]
    # "Total" in a column of dates or numbers was loaded as an empty cell.
    unparsed = [
        Mark(column) for column in label_columns(scan) if any(map(SURE.search, column.source.unparsed_examples))
    ]
    return [*telling, *unparsed][:MOST_LABELS]


def _blank_marks(scan: Scan) -> list[Mark]:
    gappy = [column for column in label_columns(scan) if 0 < column.nulls < 0.7 * scan.rows]
    gappy.sort(key=lambda column: column.filled)
    first = scan.columns[0]
    return [Mark(column, doubt=Doubt.HINTED if column is first else Doubt.UNLABELLED) for column in gappy[:MOST_LABELS]]
