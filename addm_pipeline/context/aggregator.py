"""One decision from the factors' votes: the weighted mean of their log-odds."""

import math
from collections import deque
from dataclasses import dataclass

from addm_pipeline.config.assistant import ContextSettings

# A needless search costs milliseconds and a missed one costs the answer, so doubt retrieves.
MISS_COST = 2  # in needless searches
RETRIEVE_FROM = 1 / (1 + MISS_COST)  # the chance at which the two mistakes cost the same
# Between these chances that context is needed, a model is asked. They too lean against a missed retrieval.
UNSURE_FROM, UNSURE_TO = 0.05, 0.8
# The factors see different things, so their evidence adds up, and a mean alone would understate it. With this gain
# and the default weights, the type's vote counts once and the similarity's twice, which training allows for.
GAIN, SIMILARITY_GAIN = 3, 2
THRESHOLD_STEP = 0.02


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))


def sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


@dataclass(frozen=True)
class Tally:
    weights: dict[str, float]  # of the factors that voted; they sum to 1
    contributions: dict[str, float]  # weight times log-odds, positive for retrieval
    probability: float  # that context is needed

    @property
    def context_required(self) -> bool:
        return self.probability >= RETRIEVE_FROM

    @property
    def confidence(self) -> float:
        return self.probability if self.context_required else 1 - self.probability

    @property
    def is_unsure(self) -> bool:
        return UNSURE_FROM <= self.probability <= UNSURE_TO

    @property
    def primary_factor(self) -> str | None:
        side = 1 if self.context_required else -1
        return max(self.contributions, key=lambda factor: side * self.contributions[factor], default=None)


def tally(votes: dict[str, float], settings: ContextSettings) -> Tally:
    """A factor with no vote gives its weight to the others."""
    given = {
        "similarity": settings.similarity_weight,
        "ai_decision": settings.ai_decision_weight,
        "query_type": settings.query_type_weight,
    }
    total = sum(given[factor] for factor in votes)
    weights = {factor: given[factor] / total for factor in votes if given[factor]}
    contributions = {factor: weight * votes[factor] for factor, weight in weights.items()}
    return Tally(weights, contributions, sigmoid(sum(contributions.values()) * (GAIN if len(weights) > 1 else 1)))


class AdaptiveThreshold:
    """Moves one step for each reported mistake of the kind that is costing more in the window."""

    def __init__(self, settings: ContextSettings) -> None:
        self.value = settings.similarity_threshold
        self._settings = settings
        self._costs: deque[int] = deque(maxlen=settings.adaptation_window)

    def observe(self, retrieved: bool, was_needed: bool) -> None:
        settings = self._settings
        cost = 0 if retrieved == was_needed else 1 if retrieved else -MISS_COST
        self._costs.append(cost)
        if settings.enable_adaptive_thresholds and cost * sum(self._costs) > 0:
            moved = self.value + math.copysign(THRESHOLD_STEP, cost)
            self.value = round(min(max(moved, settings.min_threshold), settings.max_threshold), 4)
