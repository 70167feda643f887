"""What a column's own name and values say that it is for, and whether it reads as money."""

import re

from addm_pipeline.entropy.facts import Purpose
from addm_pipeline.entropy.names import KEY, MAYBE_MONEY, MEASURED, MONEY, NOT_MONEY, PHYSICAL, QUANTITY, RATIO
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.words.names import is_named
from addm_pipeline.words.unit_labels import currency_in, unit_in
from addm_pipeline.words.vocabulary import vocabulary

CALENDAR = vocabulary("time")
CATEGORY = vocabulary("categories")
MOST_CATEGORIES = 1_000
MOST_CODES = 50  # of a column that only its name makes a category
LONGEST_CATEGORY = 60
MOST_COURSE_CREDITS = 60
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
PERIOD = re.compile(
    rf"(19|20)\d\d([-/ ]?(q[1-4]|[mw]\d\d?)|[-/](0[1-9]|1[0-2]))|(q[1-4]|\d\d|({MONTHS})[a-z]*)[-/ ](19|20)\d\d"
    rf"|({MONTHS})-\d\d|fy ?\d\d(\d\d)?|({MONTHS})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?",
    re.IGNORECASE,
)
# Years, and periods written as 202401 or 20240131.
CALENDAR_RANGES = ((1500, 2200), (190001, 220012), (19000101, 22001231))


def purpose_of(scan: Scan, column: ColumnScan) -> Purpose:
    purpose = _by_name_and_values(scan, column)
    declared_keys = [scan.source.primary_key, *(key.columns for key in scan.source.foreign_keys)]
    if purpose != "time" and any(column.name in key for key in declared_keys):
        return "key"
    return purpose


def reads_as_money(scan: Scan, measure: ColumnScan) -> bool:
    source, spread = measure.source, measure.spread
    if source.currency or source.currency_column or currency_in(measure.name) or is_tariff(scan, measure):
        return True
    if source.unit or source.units or unit_in(measure.name):
        return False
    if measure.is_named(NOT_MONEY):  # what counts is the last word: items_cost, but sales_count
        is_amount = measure.last_word in vocabulary("money.amounts") and not measure.is_named(PHYSICAL)
        return is_amount or measure.last_word in vocabulary("money.prices")
    if measure.is_named(MONEY):
        is_small = spread.is_whole and max(spread.values, default=0) <= MOST_COURSE_CREDITS
        return measure.is_named(MONEY - {"credit"}) or not is_small
    is_vague = measure.is_named(MAYBE_MONEY - vocabulary("money.too_vague"))
    return is_vague and not spread.is_whole and all(round(value, 2) == value for value in spread.values)


def is_tariff(scan: Scan, measure: ColumnScan) -> bool:
    """Whether it is a price or a wage that is named as a rate: `hourly_rate`, `price_per_seat`, `pay_history.rate`.

    Such a column adds up as any price does: its sum is what one of each costs, or an hour of everyone's work.
    """
    rate_words, tariffs = vocabulary("ratios.of_prices"), vocabulary("money.tariffs")
    is_other_ratio = measure.is_named(
        RATIO - rate_words | vocabulary("ratios.below_one") | vocabulary("money.exchange")
    )
    if not measure.is_named(rate_words) or is_other_ratio or measure.source.unit == "%":
        return False
    if not measure.spread.size or measure.spread.quantile(0.5) <= 1:
        return False
    words = tuple(word for word in measure.words if not currency_in(word))
    if "per" in words:
        subject = words[: words.index("per")]
        return subject == ("rate",) or not tariffs.isdisjoint(subject)
    if words == ("rate",):
        return is_named(scan.source.table, tariffs)
    is_priced = words[-2:-1] and words[-2] in vocabulary("money.priced_by")
    return words[-1:] == ("rate",) and bool(is_priced or measure.is_named(tariffs - {"fee", "charge"}))


def _by_name_and_values(scan: Scan, column: ColumnScan) -> Purpose:
    if column.kind == "date" or column.source.type in ("TIME", "TIME WITH TIME ZONE"):
        return "time"
    if column.kind == "number":
        return _of_numbers(scan, column)
    if column.kind == "text":
        return _of_text(column)
    return "category" if column.kind == "flag" else "text"


def _of_numbers(scan: Scan, column: ColumnScan) -> Purpose:
    spread, source, last = column.spread, column.source, column.last_word
    if not spread.size or not spread.is_whole or source.currency or source.currency_column or source.unit:
        return "measure"
    if last.isdecimal() and not vocabulary("keys.numbered").isdisjoint(column.words[-2:-1]):
        return "key"
    if _is_calendar(column):
        return "time"
    if (last in KEY or column.words[:1] == ("id",)) and not _counts_things(column):
        return "key"
    is_flag = not vocabulary("categories.flag_prefixes").isdisjoint(column.words[:1])
    if len(spread.values) <= MOST_CODES and (last in CATEGORY or is_flag):
        return "category"
    if column.is_named(MEASURED) or currency_in(column.name):
        return "measure"
    if set(spread.values) <= {0, 1}:
        return "category"
    is_serial = spread.values[-1] - spread.values[0] + 1 == scan.rows == column.distinct
    return "key" if is_serial and (scan.rows >= 10 or column is scan.columns[0]) else "measure"


def _counts_things(column: ColumnScan) -> bool:
    """`total_number` is a count, and `invoice_number` is not."""
    return column.last_word in vocabulary("keys.number") and column.words[0] in vocabulary("measures.summaries")


def _is_calendar(column: ColumnScan) -> bool:
    low, high, last = column.spread.quantile(0.25), column.spread.quantile(0.75), column.last_word
    if column.is_named(MONEY | QUANTITY - KEY) and last not in CALENDAR:
        return False
    if any(start <= low and high <= end for start, end in CALENDAR_RANGES):
        return not CALENDAR.isdisjoint(column.words) and last not in ("id", "no", "number")
    is_part_of_date = last in CALENDAR | {"hour"} and set(column.words) <= CALENDAR | vocabulary("time.qualifiers")
    return is_part_of_date and low >= 0 and high <= 366


def _of_text(column: ColumnScan) -> Purpose:
    values, last = list(column.counts), column.last_word
    if column.source.units:
        return "measure"
    if not values:
        return "text"
    if column.share_of(value for value in values if PERIOD.fullmatch(value)) >= 0.9:
        return "time"
    is_short = sum(map(len, values)) <= LONGEST_CATEGORY * len(values)
    recurs = column.distinct <= max(column.filled / 2, min(column.filled - 1, 8))
    is_few = is_short and recurs and column.distinct <= MOST_CATEGORIES
    if last in vocabulary("keys.phones"):
        return "text"
    if last in KEY and not (is_few and last in vocabulary("keys.code")):
        return "key"
    if column.source.type == "UUID":
        return "key"
    return "category" if is_few or (is_short and last in CATEGORY and column.distinct <= MOST_CODES) else "text"
