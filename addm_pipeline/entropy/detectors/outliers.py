"""A few values so far out that they drive the sum. A long tail alone is normal."""

from collections.abc import Iterator
from itertools import pairwise
from math import floor, log10, sqrt

from addm_pipeline.catalog.nodes import column_node
from addm_pipeline.catalog.profiles import Outliers
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, percent
from addm_pipeline.entropy.observations import Observation, ramp
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import rounded, rule, some

FEWEST_ROWS = 12
FEW = 0.03  # of the rows
LEAP = 4  # times as far from the median as the next value
DRIVES = 0.05  # of the sum


def outliers(scan: Scan) -> Iterator[Observation]:
    for column in scan.numbers if not scan.profile.total_rows else []:
        if column.spread.size < FEWEST_ROWS or len(column.spread.values) < 5 or column.profile.units:
            continue
        low, high = _fence(column, -1), _fence(column, 1)
        if low is None and high is None:
            continue
        extreme = [value for value in column.spread.values if _is_outside(value, low, high)]
        count, share = _weigh(scan, column, extreme, low, high)
        if share >= DRIVES:
            column.profile.outliers = Outliers(low=low, high=high, count=count)
            examples = some(map(rounded, sorted(extreme, key=abs, reverse=True)))
            evidence = (
                f"{counted(count, 'value')} of {column.filled:,} ({examples}) {'makes' if count == 1 else 'make'} up "
                f"{percent(share)} of the sum. The median is {rounded(column.spread.quantile(0.5))}."
            )
            waiver = rule(waive="outliers", target=column_node(scan.source.name, column.name), reason="They are real")
            fix = f"Check them in the source. If they are right, prefer the median, or add the rule {waiver}."
            yield column.observed("value.outliers", "outliers", ramp(share, (DRIVES, 0.3), (0.8, 0.59)), evidence, fix)


def _is_outside(value: float, low: float | None, high: float | None) -> bool:
    return (low is not None and value < low) or (high is not None and value > high)


def _fence(column: Column, side: int) -> float | None:
    """A round number in the innermost wide gap that has only a few rows beyond it."""
    spread = column.spread.without([0]) if column.spread.counts.get(0, 0) > column.spread.size / 5 else column.spread
    middle = spread.quantile(0.5)
    near, far = (side * (spread.quantile(0.5 + side * share) - middle) for share in (0.25, 0.4))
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


def _weigh(
    scan: Scan, column: Column, extreme: list[float], low: float | None, high: float | None
) -> tuple[int, float]:
    """How many rows are outside the fences, and their share of the sum of sizes."""
    if column.is_exact:
        sizes = {value: abs(value) * rows for value, rows in column.spread.counts.items()}
        return sum(scan.rows_of(column, extreme)), sum(sizes[value] for value in extreme) / sum(sizes.values())
    outside = f"{column.sql} < {literal(low)} OR {column.sql} > {literal(high)}"
    size = f"fsum(abs({column.sql}::DOUBLE))"
    count, share = scan.select(f"count_if({outside}), {size} FILTER ({outside}) / {size}", f"WHERE {column.is_real}")[0]
    return count, round(share or 0.0, 6)
