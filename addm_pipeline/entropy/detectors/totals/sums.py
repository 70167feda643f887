"""Totals that no label announces, found by arithmetic alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log

from addm_pipeline.entropy.detectors.totals.marks import MOST_LABELS, Doubt, Mark, Totals, label_columns, step_of, weigh
from addm_pipeline.entropy.scan import ColumnScan, Scan

# Under a subtotal. With both signs the running sum meets itself by chance, so runs must be short.
MOST_PARTS, MOST_SIGNED_PARTS = 200, 12
COVERED = 0.9
FIRST_ROWS = 2 * MOST_PARTS  # a longer column is read to its end only if these look promising
SMALLEST_TOTAL = 50  # small whole numbers add up to each other by chance


def by_position(scan: Scan, measures: list[ColumnScan]) -> Totals | None:
    """Rows that equal the sum of the rows just above or below them, at any number of levels."""
    if not scan.is_whole:
        return None
    for column in measures[:3]:
        rows = sorted(rows_that_sum_others(column.cells))
        if not rows or _may_be_chance(column, rows):
            continue
        for label in [*label_columns(scan), column]:
            values = Counter(label.cells[row] for row in rows)
            if None not in values and all(label.counts[value] == times for value, times in values.items()):
                return Totals(
                    [Mark(label, list(values))], f"The {column.name} of each is the sum of the rows beside it."
                )
    return None


def _may_be_chance(column: ColumnScan, totals: list[int]) -> bool:
    """100, 200, 300 and 600 may be four prices; 112, 207, 341 and 660 are hardly that."""
    step = step_of(column)
    return sum(log(max(1, abs(column.cells[row]) / step)) for row in totals) < log(SMALLEST_TOTAL)


def by_half_of_the_sum(scan: Scan, measures: list[ColumnScan]) -> Totals | None:
    """In any order of rows: the label of the greatest row weighs as much as all the others together."""
    cells = measures[0].cells
    top = max(range(len(cells)), key=lambda row: cells[row] or 0)
    whole, guesses = sum(filter(None, cells)), []
    for label in [label for label in label_columns(scan) if label.distinct > 3][:MOST_LABELS]:
        value = label.cells[top]
        part = sum(cell for cell, other in zip(cells, label.cells, strict=True) if cell and other == value)
        if value is not None and part >= 2 * SMALLEST_TOTAL and 0.4 * whole < part < 0.6 * whole:
            guesses.append([Mark(label, [value], Doubt.UNLABELLED)])
    return next(filter(None, (trial.as_totals() for trial in weigh(scan, measures[:1], guesses))), None)


def rows_that_sum_others(cells: Sequence[float | None]) -> set[int]:
    """Chance makes a few rows equal the sum of their neighbours, so nearly every row must be under some total."""
    filled = [(row, cell) for row, cell in enumerate(cells) if cell]
    values = {cell for _, cell in filled}
    if len(filled) < 4 or len(values) < 3 or max(map(abs, values)) < SMALLEST_TOTAL:
        return set()
    proved = []
    for rows in (filled, filled[::-1]):  # totals below their parts, or above
        for lone_parts in (False, True):
            if len(rows) > FIRST_ROWS and _fold(rows[:FIRST_ROWS], lone_parts).covered < FIRST_ROWS / 2:
                continue
            fold = _fold(rows, lone_parts)
            if fold.covered >= COVERED * len(filled) > 1.5 * len(fold.totals) and fold.is_telling:
                proved.append(fold)
    return min(proved, key=lambda fold: len(fold.sizes)).totals if proved else set()


@dataclass
class Fold:
    """What is left when each run of rows is replaced by the total that follows it."""

    totals: set[int] = field(default_factory=set)
    sizes: list[int] = field(default_factory=list)  # how many rows each remaining item stands for
    additions: int = 0  # a total of one part takes none

    @property
    def covered(self) -> int:
        return sum(size for size in self.sizes if size > 1)

    @property
    def is_telling(self) -> bool:
        return self.additions >= max(2, 0.8 * len(self.totals))


def _fold(rows: list[tuple[int, float]], lone_parts: bool) -> Fold:
    fold = Fold()
    sums = [0.0]  # the running sum over the items that remain
    places = {0.0: 0}  # after how many items each running sum was reached
    most_parts = MOST_SIGNED_PARTS if len({value > 0 for _, value in rows}) > 1 else MOST_PARTS
    for row, value in rows:
        start = places.get(round(sums[-1] - value, 4), len(fold.sizes))
        parts, size = len(fold.sizes) - start, 1
        is_sum = parts >= (1 if lone_parts else 2) and abs(sums[-1] - sums[start] - value) < 1e-4
        if is_sum and (parts <= most_parts or (not start and row == rows[-1][0])):
            fold.totals.add(row)
            fold.additions += parts - 1
            size += sum(fold.sizes[start:])
            del fold.sizes[start:], sums[start + 1 :]
        fold.sizes.append(size)
        sums.append(sums[-1] + value)
        places[round(sums[-1], 4)] = len(fold.sizes)
    return fold
