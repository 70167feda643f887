"""What the checks found apart, taken together."""

from itertools import combinations

from addm_pipeline.catalog.nodes import node_kind, node_name
from addm_pipeline.common.entropy import Dimension
from addm_pipeline.gate.findings import Finding

# Faults of one table that make each other worse when one query has both.
COMPOUNDING: tuple[set[Dimension], ...] = (
    {"structural.relations", "computational.filters"},
    {"semantic.temporal", "value.ranges"},
)


def merged(findings: list[Finding]) -> list[Finding]:
    return _compounded(_without_repeats(findings))


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    """The worst of each kind on each target, as that is what a waiver or a choice names."""
    worst: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        known = worst.setdefault((finding.kind, finding.target), finding)
        if finding.entropy > known.entropy:
            worst[finding.kind, finding.target] = finding
    return list(worst.values())


def _compounded(findings: list[Finding]) -> list[Finding]:
    """The lesser of two compounding findings carries the risk, since the greater is often asked about anyway."""
    for lesser, greater in combinations(sorted(findings, key=lambda finding: finding.entropy), 2):
        scores = {finding.dimension: finding.entropy for finding in (lesser, greater) if finding.dimension}
        if set(scores) in COMPOUNDING and _table_of(lesser) == _table_of(greater):
            lesser.combines |= scores
    return findings


def _table_of(finding: Finding) -> str:
    name = node_name(finding.target)
    return name.rpartition(".")[0] if node_kind(finding.target) == "column" else name
