"""Repairs a query one error at a time. Each repair is gated afresh, since it can mend or uncover another error."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from addm_pipeline.common.errors import AddmError
from addm_pipeline.gate.choices import with_repair
from addm_pipeline.gate.comparison import compare
from addm_pipeline.gate.findings import EVERY_REPAIR, ROWS_KEPT, Alternative, Finding
from addm_pipeline.gate.records import Request
from addm_pipeline.gate.ruling import standing_findings
from addm_pipeline.gate.state import State

if TYPE_CHECKING:
    from addm_pipeline.gate.inspection import Inspection

MOST_REPAIRS = 8
MOST_ROWS_TO_TRY = 1_000_000  # over more, the combined repair costs too much to run before `fix` asks for it


@dataclass(frozen=True)
class Repaired:
    request: Request  # with the repaired SQL, and a choice for each repair
    inspection: "Inspection"
    mended: list[Finding]


def repair(request: Request, inspection: "Inspection", state: State) -> Repaired:
    mended: list[Finding] = []
    tried = {inspection.sql}
    while len(mended) < MOST_REPAIRS and (finding := _first_repairable(request, inspection, state)):
        next_request = with_repair(request, finding)
        next_inspection = state.inspect(next_request)
        if next_inspection.sql in tried:  # two repairs undo each other
            break
        tried.add(next_inspection.sql)
        mended.append(finding)
        request, inspection = next_request, next_inspection
    return Repaired(request, inspection, mended)


def offer_every_repair(request: Request, inspection: "Inspection", state: State) -> None:
    """Where one repair is not enough, the first error gets an alternative that has them all."""
    first = _first_repairable(request, inspection, state)
    if not first or inspection.rows_read > MOST_ROWS_TO_TRY:
        return
    try:
        repaired = repair(request, inspection, state)
    except AddmError:  # the single repairs still stand
        return
    if len(repaired.mended) < 2:
        return
    before, after = inspection.result, repaired.inspection.result
    change = compare(before, after, inspection.figures)
    every_repair = Alternative(
        id=EVERY_REPAIR,
        label=f"With all {len(repaired.mended)} errors of the query repaired",
        sql=repaired.inspection.sql,
        columns=after.columns,
        rows=after.rows[:ROWS_KEPT],
        relative_change=change.size if len(after.columns) == len(before.columns) else None,
        effect=change.phrase,
        is_repair=True,
    )
    first.alternatives.append(every_repair)


def _first_repairable(request: Request, inspection: "Inspection", state: State) -> Finding | None:
    standing = standing_findings(request, inspection.findings, state)
    return next((finding for finding in standing if finding.repair), None)
