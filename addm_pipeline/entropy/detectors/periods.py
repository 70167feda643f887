"""Gaps in a time column, and a last month that is not over."""

from calendar import monthrange
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from statistics import median

from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.common.text import counted
from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.observations import Observation, convention_score
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import some

BUSY = 10  # rows in a usual period, from which an empty one is no accident
FEWEST_PERIODS = 4


def observe_periods(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.of_kind("date"):
        days = Counter[date]()
        for value, rows in column.counts.items():
            if value not in column.sentinels and value[4] == "-" and "(BC)" not in value:
                days[date.fromisoformat(value[:10])] += rows
        months = Counter[int]()
        for day, rows in days.items():
            months[day.year * 12 + day.month - 1] += rows
        if len(days) >= FEWEST_PERIODS:
            yield from _missing_months(column, months, len(days)) or _missing_days(column, days)
            yield from _partial_month(column, months, days)


def _holes(rows: Counter[int], is_series: bool) -> list[int]:
    """Empty periods between busy ones, in a column that has nearly all of them."""
    busy = 1 if is_series else BUSY
    if len(rows) < max(FEWEST_PERIODS, 0.7 * (max(rows) - min(rows) + 1)) or median(rows.values()) < busy:
        return []
    holes: list[int] = []
    for before, after in pairwise(sorted(rows)):
        if min(rows[before], rows[after]) >= busy / 2:
            holes += range(before + 1, after)
    return holes


def _missing_months(column: ColumnScan, months: Counter[int], days: int) -> list[Observation]:
    days_of_month = {value[8:10] for value in column.counts}  # months end on four different days
    holes = _holes(months, is_series=days == len(months) and len(days_of_month) <= 4)
    return _gaps(column, "month", [f"{hole // 12}-{hole % 12 + 1:02}" for hole in holes], len(months))


def _missing_days(column: ColumnScan, days: Counter[date]) -> list[Observation]:
    rows = Counter({day.toordinal(): rows for day, rows in days.items()})
    is_series = len(days) >= 28 and column.is_exact and len(set(rows.values())) == 1
    weekdays = {day.weekday() for day in days}
    holes = [day for day in map(date.fromordinal, _holes(rows, is_series)) if day.weekday() in weekdays]
    is_holidays = len(weekdays) < 7 and len(holes) < 0.06 * len(days)
    return [] if is_holidays else _gaps(column, "day", [str(day) for day in holes], len(days))


def _gaps(column: ColumnScan, period: str, holes: list[str], filled: int) -> list[Observation]:
    evidence = f"It has no rows for {counted(len(holes), period)} inside its range: {some(holes)}."
    score = convention_score(len(holes) / (filled + len(holes)))
    fix = f"Load the missing {period}s, if there was anything to record."
    return [column.observed("value.ranges", "gaps", score, evidence, fix)] if holes else []


def _partial_month(column: ColumnScan, months: Counter[int], days: Counter[date]) -> Iterator[Observation]:
    last = max(days)
    *earlier, latest = (months[month] for month in sorted(months)[-7:])
    if len(earlier) < 2 or (usual := median(earlier)) < BUSY or len(days) < 4 * len(months):
        return
    if last.day < 0.75 * monthrange(last.year, last.month)[1] and latest < 0.75 * usual:
        evidence = f"It ends on {last}, and that month has {latest / usual:.0%} of the rows of a usual one."
        fix = "Leave the last month out when comparing months."
        yield column.observed("value.ranges", "partial_period", MEDIUM, evidence, fix)
