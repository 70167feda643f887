"""A few values so far out that they drive the sum. A long tail alone is normal."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import floor, inf, log10, sqrt

from addm_pipeline.catalog.nodes import column_node
from addm_pipeline.catalog.profiles import Outliers
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, percent
from addm_pipeline.entropy.facts import Extremes, Facts, Unit
from addm_pipeline.entropy.observations import Observation, ramp
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import rounded, rule, some

FEWEST_ROWS = 12
FEW = 0.03  # of the rows
LEAP = 4  # times as far from the median as the next value
DRIVES = 0.05  # of the sum


def find_extremes(scan: Scan, units: Mapping[str, Unit]) -> dict[str, Extremes]:
    found = {}
    for column in scan.numbers:
        is_mixed = column.name in units and units[column.name].mix
        if column.spread.size < FEWEST_ROWS or len(column.spread.values) < 5 or is_mixed:
            continue
        low, high = _fence(column, -1), _fence(column, 1)
        if low is None and high is None:
            continue
        count, share = _weigh(scan, column, low, high)
        if share >= DRIVES:
            found[column.name] = Extremes(outliers=Outliers(low=low, high=high, count=count), share_of_sum=share)
    return found


def observe_outliers(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column, extremes in scan.having(facts.extremes):
        outliers, share = extremes.outliers, extremes.share_of_sum
        values = sorted(_outside(column, outliers.low, outliers.high), key=abs, reverse=True)
        verb = "makes" if outliers.count == 1 else "make"
        evidence = (
            f"{counted(outliers.count, 'value')} of {column.filled:,} ({some(map(rounded, values))}) {verb} up "
            f"{percent(share)} of the sum. The median is {rounded(column.spread.quantile(0.5))}."
        )
        waiver = rule(waive="outliers", target=column_node(scan.source.name, column.name), reason="They are real")
        fix = f"Check them in the source. If they are right, prefer the median, or add the rule {waiver}."
        yield column.observed("value.outliers", "outliers", ramp(share, (DRIVES, 0.3), (0.8, 0.59)), evidence, fix)


def _outside(column: ColumnScan, low: float | None, high: float | None) -> list[float]:
    least, greatest = -inf if low is None else low, inf if high is None else high
    return [value for value in column.spread.values if not least <= value <= greatest]


def _fence(column: ColumnScan, side: int) -> float | None:
    """A round number in the innermost wide gap that has only a few rows beyond it."""
    spread = column.spread
    if spread.counts.get(0, 0) > spread.size / 5:
        spread = spread.without([0])
    middle = spread.quantile(0.5)
    near = side * (spread.quantile(0.5 + side * 0.25) - middle)
    far = side * (spread.quantile(0.5 + side * 0.4) - middle)
    # The more the bulk is skewed, the farther its honest tail reaches.
    reach = far * max(1.0, far / near if near else 1.0) ** 2.5
    distances = ((side * (value - middle), spread.counts[value]) for value in spread.values[::-side])
    fence, beyond = None, 0
    for (distance, rows), (inner, _) in pairwise(distances):
        beyond += rows
        if beyond > max(FEW * spread.size, min(3, spread.size // 10)) or inner <= 0:
            break
        if distance >= LEAP * inner and distance >= 2 * reach:
            between = sqrt(distance) * sqrt(inner)
            fence = round(middle + side * between, 1 - floor(log10(between)))
    return fence


def _weigh(scan: Scan, column: ColumnScan, low: float | None, high: float | None) -> tuple[int, float]:
    """How many rows are outside the fences, and their share of the sum of sizes."""
    if column.is_exact:
        extreme = _outside(column, low, high)
        sizes = {value: abs(value) * rows for value, rows in column.spread.counts.items()}
        return sum(scan.rows_of(column, extreme)), sum(sizes[value] for value in extreme) / sum(sizes.values())
    outside = f"{column.sql} < {literal(low)} OR {column.sql} > {literal(high)}"
    size = f"fsum(abs({column.sql}::DOUBLE))"
    count, share = scan.select(f"count_if({outside}), {size} FILTER ({outside}) / {size}", f"WHERE {column.is_real}")[0]
    return count, round(share or 0.0, 6)
