"""Values that cannot be: a negative age, a latitude of 200, an end before its start."""

from collections.abc import Iterator
from math import inf

from addm_pipeline.common.sql import literal
from addm_pipeline.entropy.names import SIGNED
from addm_pipeline.entropy.observations import Observation, error_score
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import portion, rounded, some
from addm_pipeline.words.vocabulary import word_set

# The first entry that a name matches gives its least and greatest possible value.
BOUNDS = (
    (word_set("latitude lat"), -90, 90),
    (word_set("longitude lon lng"), -180, 360),
    (word_set("age"), 0, 125),
    (word_set("humidity"), 0, 100),
    (word_set("probability prob"), 0, 100),
    (word_set("price weight height length width distance duration salary count headcount population speed"), 0, inf),
    (word_set("qty quantity hours minutes seconds"), 0, inf),
)
RARE = 0.1  # more than this share outside the bounds means that the name was misread
STARTS = word_set("start started begin from opened open created order ordered hire hired admission admitted birth")
ENDS = word_set("end ended to until closed resolved ship shipped delivered termination discharge discharged death")


def impossible_values(scan: Scan) -> Iterator[Observation]:
    for column in scan.numbers:
        yield from _out_of_bounds(scan, column)
    dates = scan.of_kind("date")
    start = next((column for column in dates if column.is_named(STARTS) and not column.is_named(ENDS)), None)
    for end in dates:
        if start and end.is_named(ENDS):
            yield from _before_start(scan, start, end)


def _bounds(column: Column) -> tuple[float, float]:
    if column.is_named(SIGNED | {"log", "z", "scaled", "normalized", "anomaly"}):
        return -inf, inf
    if column.profile.ratio_scale == "percent":
        return 0, 100
    if column.is_named(word_set("age")) and column.profile.unit not in (None, "yr"):
        return 0, inf
    return next(((low, high) for names, low, high in BOUNDS if column.is_named(names)), (-inf, inf))


def _out_of_bounds(scan: Scan, column: Column) -> Iterator[Observation]:
    low, high = _bounds(column)
    odd = [value for value in column.spread.values if not low <= value <= high]
    if not odd or column.share_of(odd) > RARE:
        return
    rows = scan.count(f"{column.sql} NOT BETWEEN {literal(low)} AND {literal(high)} AND {column.is_real}")
    bounds = f"below {low}" if odd[-1] < low else f"outside {low} to {high}"
    evidence = f"{portion(rows, scan.rows)} are {bounds}: {some(map(rounded, odd))}."
    score = error_score(rows / scan.rows)
    if column.is_named(word_set("qty quantity hours")) or column.profile.ratio_scale:
        score = min(score, 0.39)  # returns and corrections are written so, and a target can be passed
    yield column.observed("value.ranges", "impossible", score, evidence, "Check them in the source.")


def _before_start(scan: Scan, start: Column, end: Column) -> Iterator[Observation]:
    if not any(first and last and last[:10] < first[:10] for first, last in zip(start.cells, end.cells, strict=True)):
        return
    rows = scan.count(f"{end.sql}::DATE < {start.sql}::DATE AND {start.is_real} AND {end.is_real}")
    if 0 < rows <= RARE * scan.rows:
        evidence = f"It is before {start.name} on {portion(rows, scan.rows)}."
        score = error_score(rows / scan.rows)
        yield end.observed("value.ranges", "impossible", score, evidence, "Check those rows in the source.")
