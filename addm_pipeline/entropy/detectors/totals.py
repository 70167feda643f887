"""Total and subtotal rows that stand among their parts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from addm_pipeline.common.text import listed
from addm_pipeline.entropy.detectors.running_totals import rows_that_sum_others
from addm_pipeline.entropy.names import plain
from addm_pipeline.entropy.observations import CONFLICT, Observation, figure, portion, quoted, rule, some
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.models.profiles import RowSet

TOTAL = r"(grand|sub|zwischen|sous)?[ -]?(totals?|totaal|totale?s?|totaux|ttl|summe|gesamt(summe)?|insgesamt|suma|合計|合计)"
SURE = re.compile(rf"\W*({TOTAL}( general)?|sum|overall|world)\W*")
LIKELY = re.compile(rf".*\b({TOTAL}|sum|overall)\b.*|\W*(all|both|combined|company|national|global)\b.*|\*|tot")
# Groups of countries, which statistics list beside the countries and the world.
WORLD_PART = re.compile(
    r".*\b(income|oecd|developing|developed|small states|countries|situations|dividend|ida|ibrd|baltics)\b.*"
    r"|(euro(pean)? ?(area|zone|union)|eu ?\d*|arab world|oceania|g7|g20|(middle east|latin america|sub-saharan).*"
    r"|(?!south africa)((north|south|east|west|central)(ern)?[ -]?)*(africa|america|asia|europe)s?( (&|and) .*)?)( \(.*\))?"
)
MOST_MEASURES = 8
MOST_LABELS = 8


@dataclass(frozen=True)
class Mark:
    """Rows told by some values of a column; None stands for an empty cell."""

    column: Column
    values: Sequence[str | float | None]

    @property
    def sql(self) -> str:
        return f"{self.column.sql} IS NULL" if self.values == [None] else self.column.holds(self.values)

    def __str__(self) -> str:
        shown = [
            quoted(value) if isinstance(value, str) else figure(value) for value in self.values if value is not None
        ]
        return f"{self.column.name} is {some(shown) if len(shown) > 2 else listed(shown, 'or') or 'empty'}"


def total_rows(scan: Scan) -> Iterator[Observation]:
    amounts = [column for column in scan.numbers if column.role != "ratio"]
    measures = sorted(amounts, key=lambda column: (-column.filled, not column.profile.is_money))[:MOST_MEASURES]
    if not measures or scan.rows < 3:
        return
    if found := _by_label(scan, measures) or _by_position(scan, measures) or _by_size(scan, measures):
        marks, proof = found
        condition = f"({' OR '.join(mark.sql for mark in marks)})"
        rows = scan.profile.total_rows = RowSet(
            condition=condition,
            columns=[mark.column.name for mark in marks],
            count=scan.count(condition),
            description=f"rows whose {' or whose '.join(map(str, marks))}",
        )
        evidence = f"Totals stand among their parts on {portion(rows.count, scan.rows)}: {rows.description}. {proof}"
        fix = f"Add the rule {rule(table=scan.source.name, default_filter=f'NOT {condition}')}."
        for column in amounts:
            yield column.observed("computational.aggregations", "total_rows", CONFLICT + 0.1, evidence, fix)


def _labels(scan: Scan) -> list[Column]:
    """Columns that may say what a row is about."""
    return [column for column in scan.with_role("category", "text", "key", "time") if column.kind != "other"]


def _matching(scan: Scan, *patterns: re.Pattern[str]) -> list[Mark]:
    marks = []
    for column in (column for column in _labels(scan) if column.kind == "text"):
        folded = {value: plain(value).strip().lower() for value in column.counts if len(value) <= 60}
        values = sorted(value for value, text in folded.items() if any(one.fullmatch(text) for one in patterns))
        if values and column.share_of(values) < 1 - 1e-9 or (values and column.profile.null_count):
            marks.append(Mark(column, values))
    return marks[:MOST_LABELS]


def _by_label(scan: Scan, measures: list[Column]) -> tuple[list[Mark], str] | None:
    """A label alone proves little, as a supplier may be called Total: the marked rows must be large enough too."""
    likely = _matching(scan, SURE, LIKELY)
    sure = [Mark(mark.column, values) for mark in likely if (values := _sure_values(mark))]
    blanks = [Mark(column, [None]) for column in _labels(scan) if 0 < column.profile.null_count < 0.7 * scan.rows]
    blanks = sorted(blanks, key=lambda mark: -mark.column.profile.null_count)[:MOST_LABELS]
    singles = [[mark] for mark in (*likely, *sure, *blanks)]
    trials = [marks for marks in (likely, sure, *singles, blanks, [*likely, *blanks]) if marks]
    if not trials:
        return None
    weighed = _weigh(scan, measures, trials)
    exact = [(marks, *multiple) for marks, sums in weighed if (multiple := _multiple(measures, sums))]
    if exact:
        marks, times, proof = max(exact, key=lambda found: found[1])
        return marks, proof
    for marks, sums in weighed:
        if marks is sure or marks in [[mark] for mark in sure]:
            if sum(one.is_large for one in sums) > len(sums) / 2:
                wider = [Mark(mark.column, _with_world_parts(mark, likely)) for mark in marks]
                return wider, "They are far larger than the other rows."
    return None


def _sure_values(mark: Mark) -> list[str]:
    return [value for value in map(str, mark.values) if SURE.fullmatch(plain(value).strip().lower())]


def _with_world_parts(mark: Mark, likely: list[Mark]) -> Sequence[str | float | None]:
    """Beside a sure total, the column's other labels of that sort are subtotals."""
    values = next(list(other.values) for other in likely if other.column is mark.column)
    if any(str(value).strip().lower() == "world" for value in values):
        values += sorted(one for one in mark.column.counts if WORLD_PART.fullmatch(one.lower()) and one not in values)
    return sorted(values, key=lambda value: value not in mark.values)


@dataclass(frozen=True)
class Sums:
    """A measure over the marked rows and over the rest."""

    marked: float
    marked_rows: int
    rest: float
    rest_rows: int

    @property
    def is_large(self) -> bool:
        return self.marked_rows > 0 and abs(self.marked) * self.rest_rows >= 1.9 * abs(self.rest) * self.marked_rows > 0


def _weigh(scan: Scan, measures: list[Column], trials: list[list[Mark]]) -> list[tuple[list[Mark], list[Sums]]]:
    """Every trial's sums, from one pass that groups the rows by the trials that mark them."""
    flags = ", ".join(f"({' OR '.join(mark.sql for mark in marks)})" for marks in trials)
    sums = ", ".join(f"[coalesce(fsum({one.sql}::DOUBLE), 0), count({one.sql})]" for one in measures)
    groups = scan.select(f"[{flags}], {sums}", "GROUP BY 1 ORDER BY 1")

    def total(trial: int, is_marked: bool, measure: int) -> tuple[float, int]:
        chosen = [group[1 + measure] for group in groups if group[0][trial] == is_marked]
        return sum(amount for amount, _ in chosen), int(sum(rows for _, rows in chosen))

    return [
        (marks, [Sums(*total(trial, True, one), *total(trial, False, one)) for one in range(len(measures))])
        for trial, marks in enumerate(trials)
    ]


def _multiple(measures: list[Column], sums: list[Sums]) -> tuple[int, str] | None:
    """Each level of totals repeats the sum of the parts once, give or take rounding."""
    for column, one in zip(measures, sums, strict=True):
        if not one.rest or not 0 < (ratio := one.marked / one.rest) < 16 or one.rest_rows < 2:
            continue
        times = round(ratio)
        is_larger = one.marked_rows * 1.3 <= one.rest_rows * times
        if times and is_larger and abs(ratio - times) <= 2e-4 * times and len(column.spread.values) > 2:
            how_often = "the same as" if times == 1 else f"{times} times as much as"
            return times, f"Their {column.name} adds up to {how_often} that of all the other rows."
    return None


def _by_position(scan: Scan, measures: list[Column]) -> tuple[list[Mark], str] | None:
    for column in measures[:3] if scan.is_whole else []:
        if rows := rows_that_sum_others(column.cells):
            for label in [*sorted(_labels(scan), key=lambda label: label.kind != "text"), column]:
                values = Counter(label.cells[row] for row in sorted(rows))
                if None not in values and all(label.counts[value] == times for value, times in values.items()):
                    return [Mark(label, list(values))], f"The {column.name} of each is the sum of the rows beside it."
    return None


def _by_size(scan: Scan, measures: list[Column]) -> tuple[list[Mark], str] | None:
    """Under any label and in any order: the label of the greatest row weighs as much as all the others together."""
    cells = measures[0].cells
    top = max(range(len(cells)), key=lambda row: cells[row] or 0)
    whole = sum(filter(None, cells))
    trials = []
    for label in [label for label in _labels(scan) if label.profile.distinct_count > 3][:MOST_LABELS]:
        value = label.cells[top]
        part = sum(cell for cell, other in zip(cells, label.cells, strict=True) if cell and other == value)
        if value is not None and part >= 100 and 0.4 * whole < part < 0.6 * whole:
            trials.append([Mark(label, [value])])
    trials.sort(key=lambda marks: marks[0].column.kind != "text")
    for marks, sums in _weigh(scan, measures[:1], trials) if trials else []:
        if multiple := _multiple(measures[:1], sums):
            return marks, multiple[1]
    return None
