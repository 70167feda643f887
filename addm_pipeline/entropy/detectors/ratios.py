"""Rates and averages, which do not add up; shares of one whole, which do; and percentages written on two scales."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, permutations
from math import prod
from typing import Literal

from addm_pipeline.common.text import percent
from addm_pipeline.entropy.detectors.purposes import is_tariff
from addm_pipeline.entropy.facts import Facts, Ratio
from addm_pipeline.entropy.names import MAYBE_MONEY, NOT_MONEY, RATIO
from addm_pipeline.entropy.observations import CONFLICT, UNDECLARED, Observation
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import rule
from addm_pipeline.words.vocabulary import vocabulary

PERCENT = vocabulary("ratios.percent")
BELOW_ONE = vocabulary("ratios.below_one")
EXCHANGE = vocabulary("money.exchange")
NEIGHBOURS = 12  # how many columns around a ratio are tried as its parts
ROWS_TRIED = 60
MOST_GROUP_COLUMNS = 5
ROUNDING = 0.01  # how far rounded shares may miss their whole


@dataclass(frozen=True)
class Quotient:
    numerator: ColumnScan
    denominator: ColumnScan
    factor: int  # 100 for a percentage


def find_ratios(scan: Scan) -> dict[str, Ratio]:
    numbers = scan.numbers
    has_months = any(column.is_named(vocabulary("time.months_around_april")) for column in numbers)
    ratio_words = RATIO - {"apr"} if has_months else RATIO
    named = {column for column in numbers if _is_named_ratio(column, ratio_words) and not is_tariff(scan, column)}
    ratios = {}
    for position, column in enumerate(numbers):
        is_named = column in named
        if not is_named and (column.spread.is_whole or column.reads_as_money):
            continue
        nearby = numbers[max(0, position - NEIGHBOURS) : position + NEIGHBOURS // 2]
        quotient = _quotient(
            column, [other for other in nearby if other is not column and other not in named], is_named
        )
        if quotient or is_named:
            ratios[column.name] = _describe(scan, column, quotient)
    return ratios


def observe_ratios(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column, ratio in scan.having(facts.ratios):
        if not ratio.adds_up:
            yield _does_not_add_up(scan, column, ratio)
        if not ratio.parts and not ratio.is_money and (_is_percent(column) or column.is_named(BELOW_ONE | {"share"})):
            yield from _two_scales(column)


def _is_named_ratio(column: ColumnScan, ratio_words: frozenset[str]) -> bool:
    unsure = vocabulary("ratios.unsure")
    if column.source.unit == "%" or column.last_word in EXCHANGE:
        return True
    if column.is_named(vocabulary("ratios.readings")):
        return False
    if column.is_named(ratio_words - unsure):
        return True
    if column.is_named(unsure):
        return not column.is_named(vocabulary("ratios.amounts"))
    values = column.spread.values
    return column.is_named(BELOW_ONE) and values[0] >= -1 and values[-1] <= 1 and not column.spread.is_whole


def _is_percent(column: ColumnScan) -> bool:
    return column.source.unit == "%" or column.is_named(PERCENT)


def _quotient(column: ColumnScan, others: Sequence[ColumnScan], is_named: bool) -> Quotient | None:
    """The two columns that give this one on nearly every row tried."""
    rows = list(islice((row for row, cell in enumerate(column.cells) if cell), ROWS_TRIED))
    if len({column.cells[row] for row in rows}) < 3:
        return None
    places = max(len(f"{column.cells[row]:.8f}".rstrip("0").partition(".")[2]) for row in rows)
    if not is_named:
        # A quantity is also an amount over a price. A quotient shows by its long fractions, or by lying under 1.
        looks_divided = places > 2 or column.spread.values[-1] <= 1
        if not looks_divided or column.is_named(NOT_MONEY | MAYBE_MONEY - {"margin"}):
            return None
        others = [other for other in others if other.spread.is_whole or other.reads_as_money]
    for numerator, denominator in permutations(others, 2):
        for factor in (1, 100):
            quotient = Quotient(numerator, denominator, factor)
            if _gives(quotient, column, rows, tolerance=0.51 / 10**places):
                return quotient
    return None


def _gives(quotient: Quotient, column: ColumnScan, rows: Sequence[int], tolerance: float) -> bool:
    misses = 0
    for row in rows:
        top, bottom = quotient.numerator.cells[row], quotient.denominator.cells[row]
        if top is None or not bottom or abs(quotient.factor * top / bottom - column.cells[row]) > tolerance:
            misses += 1
            if misses > len(rows) // 20:
                return False
    return True


def _describe(scan: Scan, column: ColumnScan, quotient: Quotient | None) -> Ratio:
    is_percent = _is_percent(column)
    is_small = column.spread.values[0] >= -1 and column.spread.quantile(0.99) <= 1
    scale: Literal["fraction", "percent"] | None = None
    if column.source.unit == "%" or (quotient and quotient.factor == 100) or (is_percent and not is_small):
        scale = "percent"
    elif is_small:
        scale = "fraction"
    may_be_shares = is_percent or column.is_named(vocabulary("ratios.shares")) or quotient is not None
    return Ratio(
        scale=scale,
        parts=(quotient.numerator.name, quotient.denominator.name) if quotient else None,
        is_money=column.reads_as_money and not (is_percent or is_small or column.is_named(EXCHANGE | BELOW_ONE)),
        adds_up=may_be_shares and _makes_wholes(scan, column, whole=1 if is_small else 100),
    )


def _makes_wholes(scan: Scan, column: ColumnScan, whole: int) -> bool:
    """Whether the values add up to the whole: over the table, or within each group of one or two other columns."""
    spread = column.spread
    if spread.values[0] < 0 or spread.values[-1] > whole or spread.size < 2:
        return False
    wholes = sum(value * rows for value, rows in spread.counts.items()) / spread.size * column.filled / whole
    labels = [label for label in scan.used_as("key", "category", "time") if 1 < label.distinct < scan.rows]
    labels = labels[:MOST_GROUP_COLUMNS]
    for group in [(), *combinations(labels, 1), *combinations(labels, 2)]:
        # There must be as many groups as wholes, which spares nearly every query.
        sizes = [label.distinct for label in group]
        if not 0.8 * max(sizes, default=1) <= wholes <= 1.2 * prod(sizes):
            continue
        keys = ", ".join(label.sql for label in group)
        miss = f"abs(fsum({column.sql}::DOUBLE) / {whole} - 1)"
        share_of_whole_groups = f"avg(({miss} <= {ROUNDING})::INTEGER) OVER ()"
        if (scan.select(share_of_whole_groups, f"WHERE {column.is_real} GROUP BY ({keys}) LIMIT 1")[0][0] or 0) >= 0.9:
            return True
    return False


def _does_not_add_up(scan: Scan, column: ColumnScan, ratio: Ratio) -> Observation:
    if ratio.parts:
        numerator, denominator = ratio.parts
        evidence = f"It is {numerator} divided by {denominator}, so it does not add up."
        fix = f"Aggregate it as sum({numerator}) / sum({denominator})."
    else:
        evidence = "It reads as a rate, a share or an average, which does not add up."
        fix = "Weight it when averaging."
    fix += f" To confirm, add the rule {rule(column=scan.target(column), role='ratio')}."
    return column.observed("computational.aggregations", "non_additive", UNDECLARED, evidence, fix)


def _two_scales(column: ColumnScan) -> Iterator[Observation]:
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
