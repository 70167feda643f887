"""Totals that no label announces, found by arithmetic alone."""

from collections import Counter
from collections.abc import Sequence

from addm_pipeline.entropy.detectors.totals.marks import EXACT, MOST_LABELS, Mark, Totals, label_columns, weigh
from addm_pipeline.entropy.scan import Column, Scan

# Under a subtotal. With both signs the running sum meets itself by chance, so runs must be short.
MOST_PARTS, MOST_SIGNED_PARTS = 200, 12
COVERED = 0.9
SMALLEST_TOTAL = 50  # small whole numbers add up to each other by chance


def by_position(scan: Scan, measures: list[Column]) -> Totals | None:
    """Rows that equal the sum of the rows just above or below them, at any number of levels."""
    for column in measures[:3] if scan.is_whole else []:
        if rows := sorted(rows_that_sum_others(column.cells)):
            for label in [*label_columns(scan), column]:
                values = Counter(label.cells[row] for row in rows)
                if None not in values and all(label.counts[value] == times for value, times in values.items()):
                    proof = f"The {column.name} of each is the sum of the rows beside it."
                    return Totals([Mark(label, list(values))], proof)
    return None


def by_half_of_the_sum(scan: Scan, measures: list[Column]) -> Totals | None:
    """In any order of rows: the label of the greatest row weighs as much as all the others together."""
    cells = measures[0].cells
    top = max(range(len(cells)), key=lambda row: cells[row] or 0)
    whole, guesses = sum(filter(None, cells)), []
    for label in [label for label in label_columns(scan) if label.profile.distinct_count > 3][:MOST_LABELS]:
        value = label.cells[top]
        part = sum(cell for cell, other in zip(cells, label.cells, strict=True) if cell and other == value)
        if value is not None and part >= 2 * SMALLEST_TOTAL and 0.4 * whole < part < 0.6 * whole:
            guesses.append([Mark(label, [value])])
    return next(filter(None, (trial.as_totals(EXACT) for trial in weigh(scan, measures[:1], guesses))), None)


def rows_that_sum_others(cells: Sequence[float | None]) -> set[int]:
    """Chance makes a few rows equal the sum of their neighbours, so nearly every row must be under some total."""
    filled = [(row, cell) for row, cell in enumerate(cells) if cell]
    if (
        len(filled) < 4
        or len({cell for _, cell in filled}) < 3
        or max(abs(cell) for _, cell in filled) < SMALLEST_TOTAL
    ):
        return set()
    readings = [_fold(rows, lone_parts) for rows in (filled, filled[::-1]) for lone_parts in (False, True)]
    return min(readings, key=lambda reading: reading[0])[1]


def _fold(rows: list[tuple[int, float]], lone_parts: bool) -> tuple[int, set[int]]:
    """Replace each run of rows by the total that follows it. Gives how many items remain, and the totals."""
    sums = [0.0]  # the running sum over the items that remain
    sizes: list[int] = []  # how many rows stand under each of them
    places: dict[float, int] = {0.0: 0}  # where each running sum was reached
    totals, proofs = set(), 0
    is_signed = len({value > 0 for _, value in rows}) > 1
    for row, value in rows:
        start = places.get(round(sums[-1] - value, 4), len(sizes))
        parts = len(sizes) - start
        is_run = parts > 0 and abs(sums[-1] - sums[start] - value) < 1e-4
        is_short = parts <= (MOST_SIGNED_PARTS if is_signed else MOST_PARTS)
        is_grand_total = not start and row == rows[-1][0]
        size = 1
        if is_run and (parts > 1 or lone_parts) and (is_short or is_grand_total):
            totals.add(row)
            proofs += parts - 1
            size += sum(sizes[start:])
            del sizes[start:], sums[start + 1 :]
        sizes.append(size)
        sums.append(sums[-1] + value)
        places[round(sums[-1], 4)] = len(sizes)
    is_proved = sum(size for size in sizes if size > 1) >= COVERED * len(rows) and proofs >= max(2, 0.8 * len(totals))
    return (len(sizes), totals) if is_proved and len(totals) < 0.6 * len(rows) else (len(rows), set())
