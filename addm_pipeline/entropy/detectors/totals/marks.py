"""Rows that may be totals, and how they weigh against the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import gcd, prod

from addm_pipeline.common.text import listed
from addm_pipeline.entropy.conditions import is_set, other_than
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import figure, quoted, some

MOST_LABELS = 8
MOST_LEVELS = 16
EXACT, ROUNDED = 2e-4, 0.01  # how far a sum may be off
PLACES = 4  # decimal places that are told apart


class Doubt(IntEnum):
    """How long the odds against a coincidence must be, by what marks the rows. Small or round numbers match easily."""

    LABELLED = 1  # Total
    HINTED = 5  # All, Both, or nothing in the first column
    UNLABELLED = 100


@dataclass(frozen=True)
class Mark:
    """The rows that have one of these values in a column; with no values, those where it is empty."""

    column: ColumnScan
    values: Sequence[str | float] = ()
    doubt: Doubt = Doubt.LABELLED

    @property
    def is_labelled(self) -> bool:
        """Whether words in the cell, or in the text that it was loaded from, announce a total."""
        return self.doubt is Doubt.LABELLED or (self.doubt is Doubt.HINTED and bool(self.values))

    @property
    def sql(self) -> str:
        return self.column.holds(self.values) if self.values else f"({self.column.sql} IS NULL)"

    @property
    def others(self) -> str:
        return other_than(self.column, self.values) if self.values else is_set(self.column)

    def __str__(self) -> str:
        shown = [quoted(value) if isinstance(value, str) else figure(value) for value in self.values]
        return f"{self.column.name} is {some(shown) if len(shown) > 2 else listed(shown, 'or') or 'empty'}"


@dataclass(frozen=True)
class Totals:
    marks: list[Mark]
    proof: str
    levels: int = 1


@dataclass(frozen=True)
class Weight:
    """A measure over some rows."""

    sum: float = 0
    rows: int = 0
    peak: float = 0

    def __add__(self, other: "Weight") -> "Weight":
        return Weight(self.sum + other.sum, self.rows + other.rows, max(self.peak, other.peak))


@dataclass(frozen=True)
class Trial:
    """Each measure over the marked rows and over the rest."""

    marks: list[Mark]
    weights: dict[ColumnScan, tuple[Weight, Weight]]

    def as_totals(self) -> Totals | None:
        """Each level of totals repeats the sum of the parts once."""
        matches = {column: levels for column in self.weights if (levels := self._levels(column))}
        odds = prod(abs(self.weights[column][1].sum) / step_of(column) for column in matches)
        if not matches or odds < max(mark.doubt for mark in self.marks):
            return None
        column, levels = next(iter(matches.items()))
        times = "the same as" if levels == 1 else f"{levels} times as much as"
        return Totals(self.marks, f"Their {column.name} adds up to {times} that of all the other rows.", levels)

    @property
    def is_large(self) -> bool:
        """Whether in most measures the marked rows hold the greatest value, and are twice the others' size."""
        large = 0
        for marked, rest in self.weights.values():
            large += marked.peak >= rest.peak > 0 and abs(marked.sum) * rest.rows >= 1.9 * abs(rest.sum) * marked.rows
        return large >= len(self.weights) / 2

    @property
    def covers_the_rest(self) -> bool:
        """Whether in most measures the marked rows are as large as all the others together."""
        covering = sum(abs(marked.sum) >= abs(rest.sum) for marked, rest in self.weights.values())
        return covering >= len(self.weights) / 2

    def _levels(self, column: ColumnScan) -> int:
        """How many times the marked rows hold the sum of the others; 0 if that is no whole number."""
        marked, rest = self.weights[column]
        if not rest.sum or rest.rows < 2 or len(column.spread.values) <= 2:
            return 0
        ratio = marked.sum / rest.sum
        if not 0.5 < ratio < MOST_LEVELS:
            return 0
        if marked.peak < rest.peak and column.spread.values[0] >= 0:
            return 0  # no part is greater than its total
        levels = round(ratio)
        is_labelled = all(mark.is_labelled for mark in self.marks)
        tolerance = ROUNDED if is_labelled and marked.peak > rest.peak else EXACT
        are_fewer = 1.3 * marked.rows <= levels * rest.rows
        return levels if are_fewer and abs(ratio - levels) <= tolerance * levels else 0


def step_of(column: ColumnScan) -> float:
    """The greatest number that all values are multiples of: 100 in a column of 200, 300 and 500."""
    scale: int = 10**PLACES
    return max(1, gcd(*(round(value * scale) for value in column.spread.values if abs(value) < 1e200))) / scale


def label_columns(scan: Scan) -> list[ColumnScan]:
    """Columns that may say what a row is about, text first."""
    columns = [column for column in scan.used_as("category", "text", "key", "time") if column.kind != "other"]
    return sorted(columns, key=lambda column: column.kind != "text")


def any_of(marks: Sequence[Mark]) -> str:
    return f"({' OR '.join(mark.sql for mark in marks)})" if len(marks) > 1 else marks[0].sql


def weigh(scan: Scan, measures: list[ColumnScan], guesses: Sequence[list[Mark]]) -> list[Trial]:
    """A trial of each guess, from one pass that groups the rows by the guesses that mark them."""
    guesses = list(filter(None, guesses))
    if not guesses:
        return []
    flags, figures = ", ".join(map(any_of, guesses)), ", ".join(map(_weight_sql, measures))
    groups = scan.select(f"[{flags}], [{figures}]", "GROUP BY 1 ORDER BY 1")
    trials = []
    for guess, marks in enumerate(guesses):
        marked, rest = dict.fromkeys(measures, Weight()), dict.fromkeys(measures, Weight())
        for is_marked, weights in groups:
            side = marked if is_marked[guess] else rest
            for measure, (total, rows, peak) in zip(measures, weights, strict=True):
                side[measure] += Weight(total, int(rows), peak)
        trials.append(Trial(marks, {measure: (marked[measure], rest[measure]) for measure in measures}))
    return trials


def _weight_sql(measure: ColumnScan) -> str:
    value = f"{measure.sql}::DOUBLE"
    return f"[coalesce(fsum({value}), 0), count({value}), coalesce(max(abs({value})), 0)]"
