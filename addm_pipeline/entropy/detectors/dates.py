"""Dates that can be read in more than one way: day and month order, formats and time zones."""

import re
from collections.abc import Iterator

from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.observations import CONFLICT, UNDECLARED, Observation
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import quoted, rule, some, tally

OPEN_ORDER = 0.39
MIXED_BUT_READ = 0.45  # each value was read with certainty, but the column has more than one origin
DATE_LIKE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b.*|\d\d?[ -][A-Za-z]{3,9}[ ,-]+\d{2,4}|[A-Za-z]{3,9} \d\d?, \d{4}"
)


def observe_dates(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.of_kind("date"):
        yield from _order_and_formats(scan, column)
        yield from _zones(column)
    for column in scan.of_kind("text"):
        dates = [value for value in column.counts if DATE_LIKE.fullmatch(value) and re.search(r"\d{4}", value)]
        if column.purpose != "key" and column.share_of(dates) >= 0.6:
            yield _left_as_text(column, dates)


def _order_and_formats(scan: Scan, column: ColumnScan) -> Iterator[Observation]:
    source = column.source
    is_mixed = len(source.date_formats) > 1
    if source.date_order_assumed:
        order = str(source.date_order)
        evidence = f"No value tells whether the day or the month comes first. It was read {order.replace('_', ' ')}."
        fix = f"Add the rule {rule(column=scan.target(column), date_order=order)}, or the other order."
        yield column.observed("semantic.temporal", "date_order", CONFLICT if is_mixed else OPEN_ORDER, evidence, fix)
    if is_mixed:
        evidence = f"It is written in {len(source.date_formats)} formats: {tally(source.date_formats)}."
        fix = "Write every date as YYYY-MM-DD in the source."
        yield column.observed("semantic.temporal", "date_formats", MIXED_BUT_READ, evidence, fix)


def _zones(column: ColumnScan) -> Iterator[Observation]:
    offsets = column.source.utc_offsets
    fix = f"Name the zone that your days are in, with a rule such as {rule(time_zone='UTC')}."
    if len(offsets) > 1 and "" in offsets:
        evidence = f"Some times have a UTC offset and some have none: {tally(offsets)}."
        yield column.observed("semantic.temporal", "offsets", CONFLICT, evidence, "Give every time its offset.")
    elif len(offsets) > 1:
        evidence = f"Its times have {len(offsets)} UTC offsets: {tally(offsets)}. Days are cut in UTC."
        yield column.observed("semantic.temporal", "time_zone", MIXED_BUT_READ, evidence, fix)
    elif column.source.type.endswith("TIME ZONE") and column.has_time_of_day:
        evidence = "It holds instants, and nothing says in which zone a day begins. Days are cut in UTC."
        yield column.observed("semantic.temporal", "time_zone", UNDECLARED, evidence, fix)


def _left_as_text(column: ColumnScan, dates: list[str]) -> Observation:
    by_shape = {re.sub(r"[A-Za-z]+", "A", re.sub(r"\d\d?", "9", value)): value for value in reversed(dates)}
    evidence = f"It holds dates as text, which sort and compare wrongly: {some(map(quoted, by_shape.values()))}."
    score = CONFLICT if len(by_shape) > 1 else UNDECLARED
    return column.observed("semantic.temporal", "date_formats", score, evidence, "Store them as dates in the source.")
