"""Values that stand for "missing": -999, 9999-12-31, or a zero that cannot be."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from addm_pipeline.entropy.names import DURATION, QUANTITY, RATIO, SIGNED
from addm_pipeline.entropy.observations import Observation, error_score
from addm_pipeline.entropy.scan import Column, Scan, Spread
from addm_pipeline.entropy.wording import figure, portion, rounded, rule, tally
from addm_pipeline.words.vocabulary import word_set

MOST_SENTINELS = 4
NINES = re.compile(r"9+[6-9](\.9+)?0*|9(\.9+)|8{3,}|7{3,}|32767|32768|65535|2147483647|2147483648|4294967295")
FIRST_DAYS = ("1753-01-01", "1800-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1901-01-01", "1904-01-01")
EPOCH_DAYS = ("1969-12-31", "1970-01-01")
LAST_DAYS = ("2049-12-31", "2050-12-31", "2079-06-06", "2099-01-01", "2099-12-31", "2100-01-01", "2100-12-31")
NEVER_ZERO = word_set(
    """pressure bp sbp dbp systolic diastolic bmi mass weight wt height glucose insulin thickness cholesterol chol
    pulse heart bpm hemoglobin haemoglobin creatinine age year yr salary wage sqft sqm area ph diameter"""
)
PRICES = word_set("price rent income valuation")
OFTEN_ZERO = QUANTITY | RATIO | DURATION | SIGNED | word_set("rain rainfall precipitation precip snow wind gain loss")


def sentinels(scan: Scan) -> Iterator[Observation]:
    for column in scan.columns:
        if found := _among_values(scan, column) | _not_finite(scan, column):
            column.profile.sentinels = found
            yield _observe(scan, column, found)


def _among_values(scan: Scan, column: Column) -> dict[str, int]:
    if column.kind == "number" and column.role != "key":
        return _numbers(scan, column)
    return _dates(scan, column) if column.kind == "date" else {}


def _observe(scan: Scan, column: Column, found: dict[str, int]) -> Observation:
    rows, values = sum(found.values()), column.spread.values
    stand_in = tally(found) if len(found) > 1 else next(iter(found))
    others = f", while the other values run from {rounded(values[0])} to {rounded(values[-1])}" if values else ""
    evidence = f"{stand_in} seems to stand for missing on {portion(rows, scan.rows)}{others}."
    fix = f"Add the rule {rule(column=scan.target(column), missing=list(found))}."
    return column.observed("value.nulls", "sentinel", error_score(rows / scan.rows), evidence, fix)


def _numbers(scan: Scan, column: Column) -> dict[str, int]:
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
    column.spread = spread.without(found)
    return dict(zip(map(figure, found), scan.rows_of(column, found), strict=True))


def _is_code(column: Column, value: float, rest: Spread) -> bool:
    """Whether a run of nines lies too far out to be one of the values."""
    low, high = rest.values[0], rest.values[-1]
    gap, width, rows = max(low - value, value - high), high - low, column.counts[value]
    if value <= -99 and rest.quantile(0.01) >= 0:
        return gap > 0 or rows >= 3
    if column.profile.is_money:  # 99 and 999.99 are usual prices
        is_rare_price = abs(value) >= 9999 or (abs(value) >= 999 and len(rest.values) >= 20 and rows >= 3)
        return is_rare_price and gap > width / 2 and (rows >= 3 or gap > 3 * width)
    if value < 0 <= low:
        return rows >= 2 and not column.is_named(SIGNED)
    if abs(value) < 96:
        return rows >= 3 and rest.is_whole and gap >= width >= 2 and not column.is_named(QUANTITY | DURATION)
    is_heap = rows >= 5 and len(rest.values) >= 20 and rows >= 3 * rest.size / len(rest.values)
    return rest.size >= 4 and gap > width * (0.15 if is_heap else 0.75 if rows > 1 else 3)


def _is_stand_in(column: Column, value: float, spread: Spread) -> bool:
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
    if column.profile.is_money or len(rest.values) < 20 or rows < max(5, spread.size / 500):
        return False
    if value < 0 <= rest.quantile(0.01):
        return low - value > 5 * _step(rest) and not column.is_named(SIGNED | QUANTITY)
    return max(low - value, value - high) > 3 * (high - low)


def _is_impossible_zero(column: Column, rest: Spread) -> bool:
    low, middle = rest.values[0], rest.quantile(0.5)
    if len(rest.values) < 10 or low < 2.5 * _step(rest):
        return False
    if column.role == "time" or (column.is_named(NEVER_ZERO) and not column.is_named(SIGNED)):
        return True
    if column.profile.is_money:  # no fee or tip is usual, but no price among dear things is not
        return column.is_named(PRICES) and column.share_of([0]) <= 0.15 and low > middle / 4
    if column.is_named(OFTEN_ZERO) or column.share_of([0]) > 0.2:
        return False
    thins_out = rest.quantile(0.05) - low > 1.5 * (rest.quantile(0.25) - rest.quantile(0.2))
    return (
        len(rest.values) >= 20 and low >= 5 * _step(rest) and (low > 0.4 * middle or (thins_out and low > middle / 5))
    )


def _step(spread: Spread) -> float:
    """The usual distance between neighbours among the least values."""
    least = spread.values[:20]
    return median(after - before for before, after in pairwise(least))


def _not_finite(scan: Scan, column: Column) -> dict[str, int]:
    if column.source.type not in ("FLOAT", "DOUBLE") or (not column.profile.null_count and scan.is_whole):
        return {}
    found = dict(scan.select(f"{column.sql}::VARCHAR, count(*)", f"WHERE NOT isfinite({column.sql}) GROUP BY 1"))
    if scan.is_whole:  # the sample holds them as None
        column.profile.null_count -= sum(found.values())
    return dict(sorted(found.items()))


def _dates(scan: Scan, column: Column) -> dict[str, int]:
    values = sorted(column.counts)
    ends = dict.fromkeys([*values[:MOST_SENTINELS], *values[-MOST_SENTINELS:]])
    found = [value for value in ends if not value[:4].isdecimal() or not "0002" < value < "2999"]
    usual = [value for value in ends if value[:10] in (*FIRST_DAYS, *EPOCH_DAYS, *LAST_DAYS)]
    others = [value for value in values if value not in found and value not in usual]
    for value in usual if others else []:
        year = int(value[:4])
        if max(int(others[0][:4]) - year, year - int(others[-1][:4])) >= 5:
            found.append(value)
    return dict(zip(found, scan.rows_of(column, found), strict=True))
