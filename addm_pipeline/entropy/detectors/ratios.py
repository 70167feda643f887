"""Rates, shares and averages, which do not add up; and percentages written on two scales."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from addm_pipeline.common.text import percent
from addm_pipeline.entropy.names import DURATION, MAYBE_MONEY, PHYSICAL, QUANTITY, RATIO
from addm_pipeline.entropy.observations import CONFLICT, UNDECLARED, Observation
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import rule
from addm_pipeline.words.vocabulary import word_set

PERCENT = word_set("pct perc percent percentage porcentaje prozent")
FRACTION_BELOW_ONE = word_set("discount disc tax vat margin commission interest conversion churn yield growth")
EXCHANGE = word_set("fx ex exch exchange xr")
VITAL_SIGN = word_set("heart pulse respiratory")
ALSO_OF_AMOUNTS = word_set("rate fx share")
PRICED_BY = word_set("hourly daily day nightly room bill billing")
NEIGHBOURS = 12  # how many columns around a ratio are tried as its parts
ROWS_TRIED = 60


def ratios(scan: Scan) -> Iterator[Observation]:
    numbers = scan.numbers
    has_months = any(column.is_named(word_set("mar may")) for column in numbers)  # then Apr is no interest rate
    named = {column for column in numbers if _is_named_ratio(column, RATIO - {"apr"} if has_months else RATIO)}
    for position, column in enumerate(numbers):
        if column not in named and (column.spread.is_whole or column.profile.is_money):
            continue
        nearby = numbers[max(0, position - NEIGHBOURS) : position + NEIGHBOURS // 2]
        found = _parts(column, [one for one in nearby if one is not column and one not in named], column in named)
        if found or column in named:
            yield from _observe(scan, column, found)


def _is_named_ratio(column: Column, ratio_words: frozenset[str]) -> bool:
    if column.source.unit == "%" or EXCHANGE.intersection(column.words[-1:]):
        return True
    if column.is_named(VITAL_SIGN):
        return False
    if column.is_named(ratio_words - ALSO_OF_AMOUNTS):
        return True
    if column.is_named(ALSO_OF_AMOUNTS):  # as in share_count, share_price or flat_rate_amount
        return "shares" not in column.words and not column.is_named(word_set("count cnt amount amt price total"))
    values = column.spread.values
    return column.is_named(FRACTION_BELOW_ONE) and values[0] >= -1 and values[-1] <= 1 and not column.spread.is_whole


def _parts(column: Column, others: Sequence[Column], is_named: bool) -> tuple[Column, Column, int] | None:
    """The numerator, denominator and factor that give the column on nearly every row tried."""
    rows = list(islice((row for row, cell in enumerate(column.cells) if cell), ROWS_TRIED))
    if len({column.cells[row] for row in rows}) < 3:
        return None
    places = max(len(f"{column.cells[row]:.8f}".rstrip("0").partition(".")[2]) for row in rows)
    if not is_named:
        # A quantity is also an amount over a price. A quotient shows by its long fractions, or by lying under 1.
        is_quotient = places > 2 or column.spread.values[-1] <= 1
        if not is_quotient or column.is_named(QUANTITY | DURATION | PHYSICAL | MAYBE_MONEY - {"margin"}):
            return None
        others = [other for other in others if other.spread.is_whole or other.profile.is_money]
    for top, bottom in permutations(others, 2):
        for factor in (1, 100):
            misses = (row for row in rows if not _fits(column, top, bottom, row, factor, 0.51 / 10**places))
            if not list(islice(misses, len(rows) // 20, len(rows) // 20 + 1)):
                return top, bottom, factor
    return None


def _fits(column: Column, top: Column, bottom: Column, row: int, factor: int, tolerance: float) -> bool:
    if top.cells[row] is None or not bottom.cells[row]:
        return False
    return bool(abs(factor * top.cells[row] / bottom.cells[row] - column.cells[row]) <= tolerance)


def _observe(scan: Scan, column: Column, parts: tuple[Column, Column, int] | None) -> Iterator[Observation]:
    profile, spread = column.profile, column.spread
    is_percent = column.source.unit == "%" or column.is_named(PERCENT)
    is_small = spread.values[0] >= -1 and spread.quantile(0.99) <= 1
    profile.role = "ratio"
    profile.is_money |= column.is_named(PRICED_BY) and column.words[-1] == "rate"
    profile.is_money &= not is_percent and not is_small and not column.is_named(EXCHANGE | FRACTION_BELOW_ONE)
    if column.source.unit == "%" or (parts and parts[2] == 100) or (is_percent and not is_small):
        profile.ratio_scale = "percent"
    elif is_small:
        profile.ratio_scale = "fraction"
    if parts:
        profile.ratio_of = (parts[0].name, parts[1].name)
        evidence = f"It is {parts[0].name} divided by {parts[1].name}, so it does not add up."
        fix = f"Aggregate it as sum({parts[0].name}) / sum({parts[1].name})."
    else:
        evidence = "It reads as a rate, a share or an average, which does not add up."
        fix = "Weight it when averaging."
    fix += f" To confirm, add the rule {rule(column=scan.target(column), role='ratio')}."
    yield column.observed("computational.aggregations", "non_additive", UNDECLARED, evidence, fix)
    if not parts and not profile.is_money and (is_percent or column.is_named(FRACTION_BELOW_ONE | {"share"})):
        yield from _two_scales(column)


def _two_scales(column: Column) -> Iterator[Observation]:
    """0.15 beside 15: two groups of values that would overlap if the small ones were multiplied by 100."""
    small = [value for value in column.spread.values if 0 < value < 1]
    large = [value for value in column.spread.values if value > 1]
    if min(len(small), len(large)) < 3 or large[-1] > 100 or large[0] < 4 * small[-1]:
        return
    if large[0] <= 100 * small[len(small) // 2] <= large[-1]:
        evidence = (
            f"Fractions ({small[0]} to {small[-1]}, {percent(column.share_of(small))} of the values) stand beside "
            f"percentages ({large[0]} to {large[-1]})."
        )
        yield column.observed("semantic.units", "unit_scale", CONFLICT, evidence, "Use one scale in the source.")
