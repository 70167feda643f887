"""Puts one query through the checks: each suspects what it can, and each suspicion is then confirmed or dropped."""

import logging
from dataclasses import dataclass, field

from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.errors import LimitError
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.gate.checks import CHECKS, not_analysed
from addm_pipeline.gate.checks.not_analysed import Obstacle
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.gate.suspicion import Check, Suspicion
from addm_pipeline.sql.positions import line_of
from addm_pipeline.sql.query import Query

log = logging.getLogger(__name__)


@dataclass
class Checkup:
    findings: list[Finding] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)  # the kinds that applied and finished
    unfinished: dict[str, Obstacle] = field(default_factory=dict)  # by kind


def run_checks(probes: Probes) -> Checkup:
    query, checkup = probes.query, Checkup()
    if not query.tables:
        return checkup
    for check in CHECKS:
        is_explained = check.KIND.is_last_resort and any(map(_is_material_error, checkup.findings))
        if query.features.issuperset(check.KIND.needs) and not is_explained:
            _run(check, probes, checkup)
    for finding in checkup.findings:
        finding.line = finding.line or _first_use(query, finding.target)
    if checkup.unfinished:
        checkup.findings.append(not_analysed.unfinished(query.tables[0], checkup.unfinished))
    return checkup


def _run(check: Check, probes: Probes, checkup: Checkup) -> None:
    kind = check.KIND.name
    try:
        suspicions = list(check.suspect(probes.query))
    except Exception as error:
        checkup.unfinished[kind] = _obstacle(error, kind)
        return
    for suspicion in suspicions:
        if _is_known(suspicion, checkup.findings):
            continue
        try:
            finding = suspicion.confirm(probes)
        except Exception as error:
            checkup.unfinished[kind] = _obstacle(error, kind)
            finding = suspicion.unconfirmed(probes.query)
        if finding:
            checkup.findings.append(finding)
    if kind not in checkup.unfinished:
        checkup.checked.append(kind)


def _is_known(suspicion: Suspicion, findings: list[Finding]) -> bool:
    """An error on this target stops the query already: one of this kind, or one that this convention would repeat."""
    kind = suspicion.kind
    for finding in filter(_is_material_error, findings):
        is_repeated = kind.nature == "convention" and kind.dimension == finding.dimension
        if finding.target == suspicion.target and (finding.kind == kind.name or is_repeated):
            return True
    return False


def _is_material_error(finding: Finding) -> bool:
    return finding.nature == "error" and finding.entropy >= HIGH


def _obstacle(error: Exception, kind: str) -> Obstacle:
    if isinstance(error, LimitError):
        return "limit"
    if isinstance(error, QueryError):
        log.debug("A probe for %s did not run: %s", kind, error)
        return "engine"
    log.error("A fault in ADDM stopped the check for %s", kind, exc_info=error)
    return "fault"


def _first_use(query: Query, target: str) -> int | None:
    nodes = [use.trail.node for use in query.uses if use.column.target == target]
    nodes += [scan.node for scan in query.scans if scan.table and scan.table.target == target]
    return next(filter(None, map(line_of, nodes)), None)
