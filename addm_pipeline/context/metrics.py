"""What is recorded of each decision, and the monitoring figures."""

import math
from collections import Counter, defaultdict
from typing import Any

from pydantic import BaseModel

DECISION, OUTCOME, FAILURE = "context_decision", "context_outcome", "context_failure"
FACTORS = {
    "similarity": "similarity_primary",
    "ai_decision": "ai_assessment_primary",
    "query_type": "query_type_primary",
}


class Decision(BaseModel):
    decision_id: str
    agent_id: str
    conversation_id: str
    user_id: str | None
    query: str
    context_required: bool
    confidence: float
    reasoning: str
    similarity_score: float
    query_type: str
    domain: str
    primary_factor: str | None
    ai_decision: bool | None  # None when no model gave one
    ai_confidence: float | None
    required_without_ai: bool
    similarity_threshold: float
    embeddings: str | None
    cache_hits: int
    cache_lookups: int
    processing_time_ms: float
    context_needed: bool | None = None  # once an outcome is reported


class Outcome(BaseModel):
    """Whether context turned out to be needed, and what that did to the threshold."""

    decision_id: str
    context_needed: bool
    context_required: bool
    confidence: float
    threshold_before: float
    threshold_after: float


class Monitor:
    """Running sums, so that a long-lived agent does not grow."""

    def __init__(self, threshold: float) -> None:
        self.threshold, self.failures = threshold, 0
        self._sums: dict[str, float] = defaultdict(float)
        self._confusion: Counter[tuple[bool, bool]] = Counter()

    def count(self, decision: Decision) -> None:
        self.threshold = decision.similarity_threshold
        self._add(
            decisions=1,
            required=decision.context_required,
            confidence=decision.confidence,
            milliseconds=decision.processing_time_ms,
            hits=decision.cache_hits,
            lookups=decision.cache_lookups,
            assessed=decision.ai_decision is not None,
            **{decision.primary_factor or "no_factor": 1},
        )

    def learn(self, outcome: Outcome) -> None:
        self.threshold = outcome.threshold_after
        self._confusion[outcome.context_required, outcome.context_needed] += 1
        change = abs(outcome.threshold_after - outcome.threshold_before)
        self._add(
            adjustments=change > 0,
            change=change,
            judged_confidence=outcome.confidence,
            judged_squares=outcome.confidence**2,
            right_confidence=outcome.confidence * (outcome.context_required == outcome.context_needed),
        )

    def figures(self) -> dict[str, Any]:
        """A rate is None while nothing has been counted for it."""
        sums, decisions = self._sums, self._sums["decisions"]
        hits, passes = self._confusion[True, True], self._confusion[False, False]
        needless, misses = self._confusion[True, False], self._confusion[False, True]
        return {
            "total_decisions_made": int(decisions),
            "context_required_rate": _rate(sums["required"], decisions),
            "average_processing_time_ms": _rate(sums["milliseconds"], decisions),
            "success_rate": _rate(decisions, decisions + self.failures),
            "cache_hit_rate": _rate(sums["hits"], sums["lookups"]),
            "ai_assessment_usage": _rate(sums["assessed"], decisions),
            "adaptive_threshold_adjustments": int(sums["adjustments"]),
            "outcomes_reported": self._confusion.total(),
            "overall_accuracy": _rate(hits + passes, self._confusion.total()),
            "precision_context_required": _rate(hits, hits + needless),
            "recall_context_required": _rate(hits, hits + misses),
            "precision_no_context": _rate(passes, passes + misses),
            "recall_no_context": _rate(passes, passes + needless),
            "average_confidence": _rate(sums["confidence"], decisions),
            "confidence_accuracy_correlation": self._correlation(hits + passes),
            "decision_factor_usage": {name: _rate(sums[factor], decisions) for factor, name in FACTORS.items()},
            "threshold_distribution": {
                "current_similarity_threshold": self.threshold,
                "threshold_adjustments_count": int(sums["adjustments"]),
                "avg_threshold_change": _rate(sums["change"], sums["adjustments"]),
            },
        }

    def _add(self, **amounts: float) -> None:
        for name, amount in amounts.items():
            self._sums[name] += amount

    def _correlation(self, right: int) -> float | None:
        """Pearson's, between a decision's confidence and its being right."""
        count, confidence = self._confusion.total(), self._sums["judged_confidence"]
        spread = (count * self._sums["judged_squares"] - confidence**2) * right * (count - right)
        return _rate(count * self._sums["right_confidence"] - confidence * right, math.sqrt(max(round(spread, 9), 0)))


def _rate(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None
