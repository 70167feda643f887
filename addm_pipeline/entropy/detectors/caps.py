"""A heap of rows on the greatest value, which shows that larger ones were cut off."""

from collections.abc import Iterator

from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.observations import Observation, convention_score
from addm_pipeline.entropy.scan import Scan
from addm_pipeline.entropy.wording import figure, portion

NEIGHBOURS = 10
HEAP = 5  # times the rows of the commonest value just below


def observe_caps(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.numbers:
        spread = column.spread
        if len(spread.values) < 3 * NEIGHBOURS:
            continue
        *below, top = spread.values[-NEIGHBOURS - 1 :]
        is_heap = spread.counts[top] >= max(spread.size / 100, HEAP * max(spread.counts[value] for value in below))
        is_money = column.name in facts.units and facts.units[column.name].is_money
        is_natural_end = top <= 0 or (top in (1, 100) and not is_money)
        if is_heap and not is_natural_end:
            [rows] = scan.rows_of(column, [top])
            evidence = (
                f"{portion(rows, scan.rows)} hold exactly the greatest value, {figure(top)}. It looks like a cap."
            )
            fix = "Load the uncapped values. Until then, sums and averages are too low."
            yield column.observed("value.outliers", "cap", convention_score(rows / scan.rows), evidence, fix)
