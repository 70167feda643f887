"""Finding totals by arithmetic alone: rows that equal the sum of the rows above or below them."""

from collections.abc import Sequence

MOST_PARTS = 200  # under a subtotal; a grand total may have any number
COVERED = 0.9


def rows_that_sum_others(cells: Sequence[float | None]) -> set[int]:
    """Chance makes a few rows equal the sum of their neighbours, so nearly every row must be under some total."""
    filled = [(row, cell) for row, cell in enumerate(cells) if cell]
    if len(filled) < 4 or len({cell for _, cell in filled}) < 3 or max(abs(cell) for _, cell in filled) < 50:
        return set()
    readings = [_fold(rows, lone_parts) for rows in (filled, filled[::-1]) for lone_parts in (False, True)]
    return min(readings, key=lambda reading: reading[0])[1]


def _fold(rows: list[tuple[int, float]], lone_parts: bool) -> tuple[int, set[int]]:
    """Replace each run of rows by the total that follows it. Gives how many items remain, and the totals."""
    sums = [0.0]  # the running sum over the items that remain
    sizes: list[int] = []  # how many rows stand under each of them
    places: dict[float, int] = {0.0: 0}  # where each running sum was reached
    totals, proofs = set(), 0
    for row, value in rows:
        start = places.get(round(sums[-1] - value, 4), len(sizes))
        parts = len(sizes) - start
        is_run = parts > 0 and abs(sums[-1] - sums[start] - value) < 1e-4
        size = 1
        if is_run and (parts > 1 or lone_parts) and (parts <= MOST_PARTS or not start):
            totals.add(row)
            proofs += parts - 1
            size += sum(sizes[start:])
            del sizes[start:], sums[start + 1 :]
        sizes.append(size)
        sums.append(sums[-1] + value)
        places[round(sums[-1], 4)] = len(sizes)
    is_proved = sum(size for size in sizes if size > 1) >= COVERED * len(rows) and proofs >= max(2, 0.8 * len(totals))
    return (len(sizes), totals) if is_proved and len(totals) < 0.6 * len(rows) else (len(rows), set())
