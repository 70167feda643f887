"""Values that stand for "missing": -999, 9999-12-31, or a zero that cannot be."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any

from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.names import DURATION, QUANTITY, RATIO, SIGNED
from addm_pipeline.entropy.observations import Observation, error_score
from addm_pipeline.entropy.scan import ColumnScan, Scan, Spread
from addm_pipeline.entropy.wording import figure, portion, rounded, rule, tally
from addm_pipeline.words.vocabulary import vocabulary

MOST_SENTINELS = 4
NINES = re.compile(r"9+[6-9](\.9+)?0*|9(\.9+)|8{3,}|7{3,}|32767|32768|65535|2147483647|2147483648|4294967295")
FIRST_DAYS = ("1753-01-01", "1800-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1901-01-01", "1904-01-01")
EPOCH_DAYS = ("1969-12-31", "1970-01-01")
LAST_DAYS = ("2049-12-31", "2050-12-31", "2079-06-06", "2099-01-01", "2099-12-31", "2100-01-01", "2100-12-31")
OFTEN_ZERO = QUANTITY | RATIO | DURATION | SIGNED | vocabulary("measures.often_zero")
COINCIDENCE = 1e-3


def find_sentinels(scan: Scan) -> dict[ColumnScan, list[Any]]:
    """Every column, with the values in it that stand for missing."""
    found: dict[ColumnScan, list[Any]] = {}
    for column in scan.columns:
        if column.kind == "number" and column.purpose != "key":
            found[column] = _numbers(column)
        else:
            found[column] = _dates(column) if column.kind == "date" else []
    known_gaps = [column for column, values in found.items() if 0 in values]
    for column in scan.numbers:
        if column not in known_gaps and any(_is_zero_together(column, other) for other in known_gaps):
            found[column].append(0)
    return found


def observe_sentinels(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.columns:
        if not (found := column.sentinels):
            continue
        rows, values = sum(found.values()), column.spread.values
        stand_in = tally(found) if len(found) > 1 else next(iter(found))
        others = f", while the other values run from {rounded(values[0])} to {rounded(values[-1])}" if values else ""
        evidence = f"{stand_in} seems to stand for missing on {portion(rows, scan.rows)}{others}."
        fix = f"Add the rule {rule(column=scan.target(column), missing=list(found))}."
        yield column.observed("value.nulls", "sentinel", error_score(rows / scan.rows), evidence, fix)


def _numbers(column: ColumnScan) -> list[float]:
    """Peel stand-ins off both ends. Codes such as 998 and 999 lie side by side, so each is held against the rest."""
    spread = column.spread
    ends = dict.fromkeys([*spread.values[:MOST_SENTINELS], *spread.values[-MOST_SENTINELS:]])
    codes = [value for value in ends if abs(value) >= 9 and NINES.fullmatch(figure(abs(value)))]
    rest = spread.without(codes)
    found = [value for value in codes if rest.size and _is_code(column, value, rest)]
    for end in (0, -1, 0):
        spread = spread.without(found)
        if len(spread.values) > 2 and _is_stand_in(column, spread.values[end], spread):
            found.append(spread.values[end])
    return found


def _is_code(column: ColumnScan, value: float, rest: Spread) -> bool:
    """Whether a run of nines lies too far out to be one of the values."""
    low, high = rest.values[0], rest.values[-1]
    gap, width, rows = max(low - value, value - high), high - low, column.counts[value]
    if value <= -99 and rest.quantile(0.01) >= 0:
        return gap > 0 or rows >= 3
    if column.reads_as_money:  # 99 and 999.99 are usual prices
        is_rare_price = abs(value) >= 9999 or (abs(value) >= 999 and len(rest.values) >= 20 and rows >= 3)
        return is_rare_price and gap > width / 2 and (rows >= 3 or gap > 3 * width)
    if value < 0 <= low:
        return rows >= 2 and not column.is_named(SIGNED)
    if abs(value) < 96:
        return rows >= 3 and rest.is_whole and gap >= width >= 2 and not column.is_named(QUANTITY | DURATION)
    is_heap = rows >= 5 and len(rest.values) >= 20 and rows >= 3 * rest.size / len(rest.values)
    if is_heap:  # the fewer rows it has, the farther out it must lie
        return gap > 0.15 * width
    return rest.size >= 4 and gap > width * (0.75 if rows > 1 else 3)


def _is_stand_in(column: ColumnScan, value: float, spread: Spread) -> bool:
    """Whether the least or greatest value is a heap of its own, apart from the others."""
    rows = spread.counts[value]
    if rows < 2 or value != int(value):
        return False
    rest = spread.without([value])
    low, high = rest.values[0], rest.values[-1]
    if value == -1 and low >= 0:
        is_tail = rows < rest.counts.get(0, 0) < rest.counts.get(1, 0) and not column.is_named(QUANTITY | DURATION)
        return high > 1 and not is_tail and not (low < 1 and column.is_named(SIGNED))
    if value == 0 and low > 0:
        return _is_impossible_zero(column, rest)
    if column.reads_as_money or len(rest.values) < 20 or rows < max(5, spread.size / 500):
        return False
    if value < 0 <= rest.quantile(0.01):
        return low - value > 5 * _step(rest) and not column.is_named(SIGNED | QUANTITY)
    return max(low - value, value - high) > 3 * (high - low)


def _is_impossible_zero(column: ColumnScan, rest: Spread) -> bool:
    low, middle = rest.values[0], rest.quantile(0.5)
    if not _keeps_clear_of_zero(rest):
        return False
    if column.purpose == "time" or (column.is_named(vocabulary("measures.never_zero")) and not column.is_named(SIGNED)):
        return True
    if column.reads_as_money:  # no fee or tip is usual, but no price among dear things is not
        is_rare = column.share_of([0]) <= 0.15 and len(rest.values) >= 20  # a short list may well have a free item
        return column.is_named(vocabulary("measures.never_free")) and is_rare and low > middle / 4
    is_often_zero = column.is_named(OFTEN_ZERO) and not column.is_named(vocabulary("ratios.readings"))
    if is_often_zero or column.share_of([0]) > 0.2:
        return False
    thins_out = rest.quantile(0.05) - low > 1.5 * (rest.quantile(0.25) - rest.quantile(0.2))
    return (
        len(rest.values) >= 20 and low >= 5 * _step(rest) and (low > 0.4 * middle or (thins_out and low > middle / 5))
    )


def _is_zero_together(column: ColumnScan, other: ColumnScan) -> bool:
    """Readings go missing together: whether this column is zero wherever the other's zero stands for missing."""
    if column.reads_as_money or column.is_named(OFTEN_ZERO) or column.spread.values[0] != 0:
        return False
    beside = [cell for cell, other_cell in zip(column.cells, other.cells, strict=True) if other_cell == 0]
    zeros = beside.count(0)
    is_telling = zeros >= 0.9 * len(beside) and column.share_of([0]) ** zeros < COINCIDENCE
    return is_telling and _keeps_clear_of_zero(column.spread.without([0]))


def _keeps_clear_of_zero(rest: Spread) -> bool:
    return len(rest.values) >= 10 and rest.values[0] >= 2.5 * _step(rest)


def _step(spread: Spread) -> float:
    """The usual distance between neighbours among the least values."""
    least = spread.values[:20]
    return median(after - before for before, after in pairwise(least))


def _dates(column: ColumnScan) -> list[str]:
    values = sorted(column.counts)
    ends = dict.fromkeys([*values[:MOST_SENTINELS], *values[-MOST_SENTINELS:]])
    found = [value for value in ends if not value[:4].isdecimal() or not "0002" < value < "2999"]
    usual = [value for value in ends if value[:10] in (*FIRST_DAYS, *EPOCH_DAYS, *LAST_DAYS)]
    others = [value for value in values if value not in found and value not in usual]
    if not others:
        return found
    first_year, last_year = int(others[0][:4]), int(others[-1][:4])
    return found + [value for value in usual if not first_year - 5 < int(value[:4]) < last_year + 5]
