"""From what a check measured to a scored finding."""

from collections.abc import Iterable, Iterator

from addm_pipeline.common.entropy import CRITICAL, HIGH, MEASURE_SCORE, MEDIUM, Dimension
from addm_pipeline.config.behavior import BehaviorSettings
from addm_pipeline.gate.findings import KINDS, Alternative, Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.rule import Rule

STEP = 0.01  # keeps a score just under a threshold
UNDECLARED = 0.35  # nothing is known to be wrong, and nothing says that it is right
SLIGHT_ERROR_CEILING = 0.39
LARGE_SHARE = 0.2  # of values left out of an aggregate, from which that is a compound risk
DEFAULT_OVERRIDES = BehaviorSettings().dimension_behavior


def score_of(kind: str, change: float, material: float) -> float:
    """Grows with the movement. A measured error is asked about and not refused, as its alternative is at hand."""
    dimension, nature = KINDS[kind]
    if nature == "convention":
        return disclosed(dimension, change)
    if change < material:
        return _between(MEDIUM, SLIGHT_ERROR_CEILING, change / material)
    return _between(HIGH, CRITICAL - STEP, change)


def disclosed(dimension: Dimension | None, change: float) -> float:
    """A score that balanced mode states and does not ask about."""
    override = DEFAULT_OVERRIDES.get(dimension) if dimension else None
    return _between(MEDIUM, (override.clarification_threshold if override else HIGH) - STEP, change)


def aggregated_without(dimension: Dimension, share: float) -> dict[Dimension, float]:
    """What is combined when an aggregate leaves out this share of its values."""
    if share < LARGE_SHARE:
        return {}
    return {dimension: _between(HIGH + STEP, 1, share), "computational.aggregations": MEASURE_SCORE}


def finding(kind: str, target: str, message: str, entropy: float, **fields: object) -> Finding:
    dimension, nature = KINDS[kind]
    known = {"kind": kind, "dimension": dimension, "nature": nature, "target": target}
    return Finding.model_validate({**known, "message": message, "entropy": entropy, **fields})


def if_moved(
    probes: Probes,
    kind: str,
    target: str,
    problem: str,
    alternatives: Iterable[Alternative],
    *,
    assumption: str,
    question: str,
    fix: str,
    rule: Rule | None = None,
    only_disclose: bool = False,
    combines: dict[Dimension, float] | None = None,
) -> Iterator[Finding]:
    """A finding, sized by the first alternative that changes the answer; nothing when none does."""
    if moved := [alternative for alternative in alternatives if alternative.relative_change]:
        first, change = moved[0], moved[0].relative_change or 0
        only_disclose = only_disclose or probes.query.is_preview
        yield finding(
            kind,
            target,
            f"{problem} {first.label}: {first.effect}.",
            disclosed(KINDS[kind][0], change) if only_disclose else score_of(kind, change, probes.material_change),
            alternatives=moved,
            assumption=assumption,
            question=question,
            fix=fix,
            rule=rule,
            combines=combines or {},
        )


def _between(low: float, high: float, share: float) -> float:
    return round(low + (high - low) * min(1.0, share), 3)
