"""Values that cannot be: a negative age, a latitude of 200, an end before its start."""

from collections.abc import Iterator
from math import inf

from addm_pipeline.common.sql import literal
from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.names import SIGNED
from addm_pipeline.entropy.observations import Observation, error_score
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, rounded, some
from addm_pipeline.words.vocabulary import vocabulary

AGE = vocabulary("measures.age")
REVERSIBLE = vocabulary("measures.reversible")
# The first entry that a name matches gives its least and greatest possible value.
BOUNDS = (
    (vocabulary("measures.latitude"), -90, 90),
    (vocabulary("measures.longitude"), -180, 360),
    (AGE, 0, 125),
    (vocabulary("measures.up_to_100"), 0, 100),
    (vocabulary("measures.never_negative") | vocabulary("measures.elapsed") | REVERSIBLE, 0, inf),
)
RARE = 0.1  # more than this share outside the bounds means that the name was misread
STARTS, ENDS = vocabulary("time.starts"), vocabulary("time.ends")


def observe_impossible_values(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.numbers:
        yield from _out_of_bounds(scan, column, facts)
    dates = scan.of_kind("date")
    start = next((column for column in dates if column.is_named(STARTS) and not column.is_named(ENDS)), None)
    for end in dates:
        if start and end.is_named(ENDS):
            yield from _before_start(scan, start, end)


def _bounds(column: ColumnScan, facts: Facts) -> tuple[float, float]:
    ratio, unit = facts.ratios.get(column.name), facts.units.get(column.name)
    if column.is_named(SIGNED | vocabulary("measures.transformed")):
        return -inf, inf
    if ratio and ratio.scale == "percent":
        return 0, 100
    if column.is_named(AGE) and unit and unit.name not in (None, "yr"):
        return 0, inf
    for names, low, high in BOUNDS:
        if column.is_named(names):
            return low, high
    return -inf, inf


def _out_of_bounds(scan: Scan, column: ColumnScan, facts: Facts) -> Iterator[Observation]:
    low, high = _bounds(column, facts)
    odd = [value for value in column.spread.values if not low <= value <= high]
    if not odd or column.share_of(odd) > RARE:
        return
    rows = scan.count(f"{column.sql} NOT BETWEEN {literal(low)} AND {literal(high)} AND {column.is_real}")
    bounds = f"below {low}" if odd[-1] < low else f"outside {low} to {high}"
    evidence = f"{portion(rows, scan.rows)} are {bounds}: {some(map(rounded, odd))}."
    score = error_score(rows / scan.rows)
    ratio = facts.ratios.get(column.name)
    if column.is_named(REVERSIBLE) or (ratio and ratio.scale):
        score = min(score, 0.39)  # returns and corrections are written so, and a target can be passed
    yield column.observed("value.ranges", "impossible", score, evidence, "Check them in the source.")


def _before_start(scan: Scan, start: ColumnScan, end: ColumnScan) -> Iterator[Observation]:
    if not any(first and last and last[:10] < first[:10] for first, last in zip(start.cells, end.cells, strict=True)):
        return
    rows = scan.count(f"{end.sql}::DATE < {start.sql}::DATE AND {start.is_real} AND {end.is_real}")
    if 0 < rows <= RARE * scan.rows:
        evidence = f"It is before {start.name} on {portion(rows, scan.rows)}."
        score = error_score(rows / scan.rows)
        yield end.observed("value.ranges", "impossible", score, evidence, "Check those rows in the source.")
