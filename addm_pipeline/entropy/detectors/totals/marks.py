"""Rows that may be totals, and how they weigh against the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from addm_pipeline.common.text import listed
from addm_pipeline.entropy.conditions import is_set, other_than
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import figure, quoted, some

MOST_LABELS = 8
MOST_LEVELS = 16
EXACT, ROUNDED = 2e-4, 0.01  # how far a sum may be off


@dataclass(frozen=True)
class Mark:
    """The rows that have one of these values in a column; with no values, those where it is empty."""

    column: Column
    values: Sequence[str | float] = ()
    is_labelled: bool = True  # false where nothing but the empty cell marks them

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

    sum: float
    rows: int
    peak: float


@dataclass(frozen=True)
class Trial:
    """Each measure over the marked rows and over the rest."""

    marks: list[Mark]
    weights: dict[Column, tuple[Weight, Weight]]

    def as_totals(self, tolerance: float) -> Totals | None:
        """Each level of totals repeats the sum of the parts once."""
        for column, (marked, rest) in self.weights.items():
            if not rest.sum or not 0.5 < (ratio := marked.sum / rest.sum) < MOST_LEVELS or rest.rows < 2:
                continue
            levels = round(ratio)
            allowed = tolerance if marked.peak > rest.peak else EXACT
            is_fewer = 1.3 * marked.rows <= levels * rest.rows
            if is_fewer and abs(ratio - levels) <= allowed * levels and len(column.spread.values) > 2:
                times = "the same as" if levels == 1 else f"{levels} times as much as"
                return Totals(self.marks, f"Their {column.name} adds up to {times} that of all the other rows.", levels)
        return None

    @property
    def is_large(self) -> bool:
        """Whether in most measures the marked rows hold the greatest value, and are twice the others' size."""
        large = [
            marked.peak >= rest.peak > 0 and abs(marked.sum) * rest.rows >= 1.9 * abs(rest.sum) * marked.rows
            for marked, rest in self.weights.values()
        ]
        return sum(large) >= len(large) / 2


def label_columns(scan: Scan) -> list[Column]:
    """Columns that may say what a row is about, text first."""
    columns = [column for column in scan.with_role("category", "text", "key", "time") if column.kind != "other"]
    return sorted(columns, key=lambda column: column.kind != "text")


def any_of(marks: Sequence[Mark]) -> str:
    return f"({' OR '.join(mark.sql for mark in marks)})" if len(marks) > 1 else marks[0].sql


def weigh(scan: Scan, measures: list[Column], guesses: Sequence[list[Mark]]) -> list[Trial]:
    """A trial of each guess, from one pass that groups the rows by the guesses that mark them."""
    if not (guesses := [marks for marks in guesses if marks]):
        return []
    values = [f"{column.sql}::DOUBLE" for column in measures]
    figures = ", ".join(f"[coalesce(fsum({one}), 0), count({one}), coalesce(max(abs({one})), 0)]" for one in values)
    groups = scan.select(f"[{', '.join(map(any_of, guesses))}], [{figures}]", "GROUP BY 1 ORDER BY 1")

    def weight(guess: int, measure: int, is_marked: bool) -> Weight:
        chosen = [found[measure] for flags, found in groups if flags[guess] == is_marked]
        sums, rows, peaks = zip((0, 0, 0), *chosen, strict=True)
        return Weight(sum(sums), int(sum(rows)), max(peaks))

    return [
        Trial(marks, {one: (weight(guess, at, True), weight(guess, at, False)) for at, one in enumerate(measures)})
        for guess, marks in enumerate(guesses)
    ]
