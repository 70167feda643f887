"""What each column is for. Later detectors tell ratios and balances from plain measures."""

import re
from collections.abc import Iterable

from addm_pipeline.common.entropy import Role
from addm_pipeline.entropy.names import (
    CALENDAR,
    CATEGORY,
    DURATION,
    KEY,
    MAYBE_MONEY,
    MEASURED,
    MONEY,
    PHYSICAL,
    QUANTITY,
)
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.words.unit_labels import currency_in, unit_in
from addm_pipeline.words.vocabulary import word_set

PRICES = word_set("price cost fee charge revenue salary pay")
MOST_CATEGORIES = 1_000
MOST_COURSE_CREDITS = 60
LONGEST_CATEGORY = 60
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
PERIOD = re.compile(
    rf"(19|20)\d\d([-/ ]?(q[1-4]|[mw]\d\d?)|[-/](0[1-9]|1[0-2]))|(q[1-4]|\d\d|({MONTHS})[a-z]*)[-/ ](19|20)\d\d"
    rf"|({MONTHS})-\d\d|fy ?\d\d(\d\d)?|({MONTHS})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?",
    re.IGNORECASE,
)
# Years, and periods written as 202401 or 20240131.
CALENDAR_RANGES = ((1500, 2200), (190001, 220012), (19000101, 22001231))


def roles(scan: Scan) -> Iterable[Observation]:
    declared = {*scan.source.primary_key, *(name for key in scan.source.foreign_keys for name in key.columns)}
    for column in scan.columns:
        role = _role(column, scan)
        column.profile.role = "key" if column.name in declared and role != "time" else role
        column.profile.is_money = column.role == "measure" and _is_money(column)
    return ()


def _role(column: Column, scan: Scan) -> Role:
    if column.kind == "date" or column.source.type in ("TIME", "TIME WITH TIME ZONE"):
        return "time"
    if column.kind == "number":
        return _number_role(column, scan)
    if column.kind == "text":
        return _text_role(column)
    return "category" if column.kind == "flag" else "text"


def _number_role(column: Column, scan: Scan) -> Role:
    spread, source = column.spread, column.source
    if not spread.size or not spread.is_whole or source.currency or source.currency_column or source.unit:
        return "measure"
    last = column.words[-1] if column.words else ""
    if last.isdecimal() and column.words[-2:-1] in (("id",), ("key",), ("code",), ("phone",), ("zip",)):
        return "key"
    if _is_calendar(column, last):
        return "time"
    if (last in KEY or column.words[:1] == ("id",)) and not _counts_things(column):
        return "key"
    if len(spread.values) <= 50 and (last in CATEGORY or column.words[:1] in (("is",), ("has",))):
        return "category"
    if column.is_named(MEASURED) or currency_in(column.name):
        return "measure"
    if set(spread.values) <= {0, 1}:
        return "category"
    is_serial = spread.values[-1] - spread.values[0] + 1 == scan.rows == column.profile.distinct_count
    return "key" if is_serial and (scan.rows >= 10 or column is scan.columns[0]) else "measure"


def _counts_things(column: Column) -> bool:
    """`total_number` is a count, and `invoice_number` is not."""
    return column.words[-1] in ("num", "number", "no", "nbr") and column.words[0] in ("total", "avg", "max", "min")


def _is_calendar(column: Column, last: str) -> bool:
    low, high = column.spread.quantile(0.25), column.spread.quantile(0.75)
    if column.is_named(MONEY | QUANTITY - KEY) and last not in CALENDAR:
        return False
    if any(start <= low and high <= end for start, end in CALENDAR_RANGES):
        return last in CALENDAR or (not CALENDAR.isdisjoint(column.words) and last not in ("id", "no", "number"))
    is_part = last in CALENDAR | {"hour"} and set(column.words) <= CALENDAR | {"hour", "of", "fiscal", "calendar"}
    return is_part and low >= 0 and high <= 366


def _text_role(column: Column) -> Role:
    values, distinct = list(column.counts), column.profile.distinct_count
    if column.source.units:
        return "measure"
    if not values:
        return "text"
    if column.share_of(value for value in values if PERIOD.fullmatch(value)) >= 0.9:
        return "time"
    is_short = sum(map(len, values)) <= LONGEST_CATEGORY * len(values)
    is_few = is_short and distinct <= MOST_CATEGORIES and distinct <= max(column.filled / 2, min(column.filled - 1, 8))
    last = column.words[-1] if column.words else ""
    if last in KEY and not (is_few and last in ("code", "cd")):
        return "text" if last in ("phone", "fax", "tel", "mobile") else "key"
    if column.source.type == "UUID":
        return "key"
    return "category" if is_few or (is_short and last in CATEGORY and distinct <= 50) else "text"


def _is_money(column: Column) -> bool:
    source = column.source
    if source.currency or source.currency_column or currency_in(column.name):
        return True
    if source.unit or source.units or unit_in(column.name):
        return False
    if column.is_named(QUANTITY | DURATION | PHYSICAL):  # what counts is the last word: items_cost, but sales_count
        last = column.words[-1]
        return last in PRICES or (last in ("amount", "amt") and not column.is_named(PHYSICAL))
    if column.is_named(MONEY):
        is_small = column.spread.is_whole and max(column.spread.values, default=0) <= MOST_COURSE_CREDITS
        return column.is_named(MONEY - {"credit"}) or not is_small
    is_vague = column.is_named(MAYBE_MONEY - {"value", "val", "actual"})
    return is_vague and not column.spread.is_whole and all(round(value, 2) == value for value in column.spread.values)
