"""What a detector saw, and the scales that its scores are on."""

from pydantic import BaseModel

from addm_pipeline.common.entropy import Dimension

SETTLED = 0.1  # a rule or a waiver deals with it
NORMAL = 0.15  # worth knowing, and usual in sound data
UNDECLARED = 0.35  # nothing is known to be wrong, but a reader has to assume
CONFLICT = 0.65  # the data shows that a plain reading is wrong

# Kinds that say something only about a quantity.
OF_MEASURES = {"sentinel", "outliers", "cap", "impossible", "non_additive", "total_rows", "unit_unknown", "unit_scale"}


class Observation(BaseModel):
    column: str
    dimension: Dimension
    kind: str  # what a waiver calls it: the kind of the gate's finding, where there is one
    score: float
    evidence: str
    fix: str


def ramp(share: float, *points: tuple[float, float]) -> float:
    """The score at a share of the rows, on straight lines between (share, score) points and level outside them."""
    before = points[0]
    for point in points:
        if before[0] < share <= point[0]:
            return round(before[1] + (point[1] - before[1]) * (share - before[0]) / (point[0] - before[0]), 2)
        before = point
    return points[0][1] if share <= points[0][0] else points[-1][1]


def error_score(share: float) -> float:
    """For rows that make a result wrong: high from 1% of the rows, and critical from half of them."""
    return ramp(share, (0, 0.3), (0.01, 0.61), (0.5, 0.8), (1, 0.95))


def convention_score(share: float) -> float:
    """For rows that have several fair readings: always medium."""
    return ramp(share, (0, 0.3), (0.05, 0.35), (0.19, 0.5), (0.2, 0.51), (0.5, 0.59))
