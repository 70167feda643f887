"""Total and subtotal rows that stand among their parts."""

from collections.abc import Iterator, Mapping

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.entropy.detectors.totals.labels import by_label_and_size, by_label_and_sum, read_labels
from addm_pipeline.entropy.detectors.totals.marks import any_of
from addm_pipeline.entropy.detectors.totals.sums import by_half_of_the_sum, by_position
from addm_pipeline.entropy.facts import Facts, Ratio, TotalRows, Unit
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, rule

SCORE = 0.75
MOST_MEASURES = 8


def find_total_rows(scan: Scan, ratios: Mapping[str, Ratio], units: Mapping[str, Unit]) -> TotalRows | None:
    def likelihood(column: ColumnScan) -> tuple[int, bool]:
        return column.filled, column.name in units and units[column.name].is_money

    measures = sorted(_amounts(scan, ratios), key=likelihood, reverse=True)[:MOST_MEASURES]
    if not measures or scan.rows < 3:
        return None
    labels = read_labels(scan, measures)
    found = (  # the surest way first
        by_label_and_sum(scan, measures, labels)
        or by_position(scan, measures)
        or by_half_of_the_sum(scan, measures)
        or by_label_and_size(scan, measures, labels)
    )
    if not found:
        return None
    condition = any_of(found.marks)
    rows = RowSet(
        condition=condition,
        others=" AND ".join(mark.others for mark in found.marks),
        columns=list(dict.fromkeys(mark.column.name for mark in found.marks)),
        count=scan.count(condition),
        description=f"rows whose {' or whose '.join(map(str, found.marks))}",
    )
    return TotalRows(rows=rows, proof=found.proof)


def observe_total_rows(scan: Scan, facts: Facts) -> Iterator[Observation]:
    if not facts.total_rows:
        return
    rows, proof = facts.total_rows.rows, facts.total_rows.proof
    evidence = f"Totals stand among their parts on {portion(rows.count, scan.rows)}: {rows.description}. {proof}"
    fix = f"Add the rule {rule(table=scan.source.name, default_filter=rows.others)}."
    for column in _amounts(scan, facts.ratios):
        yield column.observed("computational.aggregations", "total_rows", SCORE, evidence, fix)


def _amounts(scan: Scan, ratios: Mapping[str, Ratio]) -> list[ColumnScan]:
    return [column for column in scan.numbers if column.name not in ratios or ratios[column.name].adds_up]
