"""`compound_risks` and `contracts` in addm.yaml."""

from typing import Literal

from pydantic import Field

from addm_pipeline.common.entropy import Dimension
from addm_pipeline.common.yamlfile import Section


class CompoundRisk(Section):
    dimensions: tuple[Dimension, Dimension]
    threshold: float = Field(default=0.5, ge=0, le=1)
    multiplier: float = Field(default=1.5, gt=0)
    level: Literal["medium", "high", "critical"]
    impact: str = "Two uncertainties make each other worse."

    def score(self, scores: dict[Dimension, float]) -> float | None:
        """The combined score, or None unless both dimensions exceed the threshold."""
        first, second = (scores.get(dimension, 0.0) for dimension in self.dimensions)
        return min(1.0, (first + second) / 2 * self.multiplier) if min(first, second) > self.threshold else None


class Contract(Section):
    max_score: float = Field(ge=0, le=1)
    allow_critical_risks: bool = False


DEFAULT_RISKS = [
    CompoundRisk(
        dimensions=("semantic.units", "computational.aggregations"),
        multiplier=2.0,
        level="critical",
        impact="Adding up values in different units gives a number with no meaning.",
    ),
    CompoundRisk(
        dimensions=("value.nulls", "computational.aggregations"),
        level="high",
        impact="An aggregate depends heavily on how the missing values are treated.",
    ),
    CompoundRisk(
        dimensions=("structural.relations", "computational.filters"),
        level="high",
        impact="Joins and filters can each drop or repeat rows, so it is unclear which rows are counted.",
    ),
    CompoundRisk(
        dimensions=("structural.types", "computational.aggregations"),
        threshold=0.6,
        level="high",
        impact="An aggregate leaves out the cells that could not be read.",
    ),
    CompoundRisk(
        dimensions=("semantic.temporal", "value.ranges"),
        multiplier=1.3,
        level="medium",
        impact="Unclear dates and an incomplete range make periods hard to compare.",
    ),
]

DEFAULT_CONTRACTS = {
    "regulatory": Contract(max_score=0.2),
    "executive": Contract(max_score=0.5),
    "operational": Contract(max_score=0.6),
    "exploratory": Contract(max_score=0.8, allow_critical_risks=True),
}
