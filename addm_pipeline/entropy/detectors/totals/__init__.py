"""Total and subtotal rows that stand among their parts."""

from collections.abc import Iterator

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.entropy.detectors.totals.labels import by_label_and_size, by_label_and_sum
from addm_pipeline.entropy.detectors.totals.marks import any_of
from addm_pipeline.entropy.detectors.totals.sums import by_half_of_the_sum, by_position
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.scan import Scan
from addm_pipeline.entropy.wording import portion, rule

SCORE = 0.75
MOST_MEASURES = 8
WAYS = (by_label_and_sum, by_position, by_half_of_the_sum, by_label_and_size)  # the surest first


def total_rows(scan: Scan) -> Iterator[Observation]:
    amounts = [column for column in scan.numbers if column.role != "ratio"]
    measures = sorted(amounts, key=lambda column: (-column.filled, not column.profile.is_money))[:MOST_MEASURES]
    if not measures or scan.rows < 3 or not (found := next(filter(None, (way(scan, measures) for way in WAYS)), None)):
        return
    condition = any_of(found.marks)
    rows = scan.profile.total_rows = RowSet(
        condition=condition,
        others=" AND ".join(mark.others for mark in found.marks),
        columns=list(dict.fromkeys(mark.column.name for mark in found.marks)),
        count=scan.count(condition),
        description=f"rows whose {' or whose '.join(map(str, found.marks))}",
    )
    evidence = f"Totals stand among their parts on {portion(rows.count, scan.rows)}: {rows.description}. {found.proof}"
    fix = f"Add the rule {rule(table=scan.source.name, default_filter=rows.others)}."
    for column in amounts:
        yield column.observed("computational.aggregations", "total_rows", SCORE, evidence, fix)
