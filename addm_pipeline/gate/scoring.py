"""From how far another reading moves the answer to a score."""

from addm_pipeline.common.entropy import CRITICAL, HIGH, MEASURE_SCORE, MEDIUM, Dimension
from addm_pipeline.config.behavior import BehaviorSettings

STEP = 0.01  # keeps a score just under a threshold
UNDECLARED = 0.35  # nothing is known to be wrong, and nothing says that it is right
SLIGHT_ERROR_CEILING = 0.39
LARGE_SHARE = 0.2  # of values left out of an aggregate, from which that is a compound risk
DEFAULT_OVERRIDES = BehaviorSettings().dimension_behavior


def error_score(change: float, material: float) -> float:
    """Grows with the movement. A measured error is asked about and not refused, as its alternative is at hand."""
    if change < material:
        return _between(MEDIUM, SLIGHT_ERROR_CEILING, change / material)
    return _between(HIGH, CRITICAL - STEP, change)


def disclosed(dimension: Dimension | None, change: float) -> float:
    """A score that balanced mode states and does not ask about."""
    asked_from = HIGH
    if dimension in DEFAULT_OVERRIDES:
        asked_from = DEFAULT_OVERRIDES[dimension].clarification_threshold
    return _between(MEDIUM, asked_from - STEP, change)


def aggregated_without(dimension: Dimension, share: float) -> dict[Dimension, float]:
    """What is combined when an aggregate leaves out this share of its values."""
    if share < LARGE_SHARE:
        return {}
    return {dimension: _between(HIGH + STEP, 1, share), "computational.aggregations": MEASURE_SCORE}


def _between(low: float, high: float, share: float) -> float:
    return round(low + (high - low) * min(1.0, share), 3)
