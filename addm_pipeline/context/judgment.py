"""The factors of one decision, and their account in fields and in words."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from addm_pipeline.config.assistant import ContextSettings
from addm_pipeline.context.aggregator import Tally, sigmoid, tally
from addm_pipeline.context.assessment import Opinion
from addm_pipeline.context.classifier import DESCRIPTIONS, Classification
from addm_pipeline.context.reader import Closeness


@dataclass(frozen=True)
class Judgment:
    settings: ContextSettings
    threshold: float
    classification: Classification
    closeness: Closeness
    fallback: str | None  # why there were no embeddings
    opinion: Opinion = field(default_factory=Opinion)

    @cached_property
    def result(self) -> Tally:
        if not self.settings.enabled:
            return Tally({}, {}, probability=1)
        return tally(self.classification.votes(self._margin) | self.opinion.votes, self.settings)

    @property
    def _margin(self) -> float | None:
        return self.closeness.margin(self.threshold)

    def fields(self) -> dict[str, Any]:
        query_type, certainty = self.classification.likeliest(self._margin or 0)
        score = 0.0 if self.closeness.log_odds is None else round(sigmoid(self.closeness.log_odds), 4)
        assessment = self.opinion.assessment
        ai = {
            "decision": assessment and assessment.decision,
            "confidence": assessment.confidence if assessment else 0.0,
        }
        factors: dict[str, dict[str, Any]] = {
            "similarity": {"score": score},
            "ai_decision": ai,
            "query_type": {"type": query_type, "certainty": round(certainty, 4)},
        }
        weights, contributions = self.result.weights, self.result.contributions
        return {
            "context_required": self.result.context_required,
            "confidence": round(self.result.confidence, 4),
            "reasoning": self._reasoning(query_type, score),
            "similarity_score": score,
            "query_type": query_type,
            "domain": self.classification.domain,
            "ai_assessment": ai | {"reasoning": assessment.reasoning if assessment else self.opinion.no_vote},
            "factors": {
                name: own | {"weight": weights.get(name, 0.0), "contribution": round(contributions.get(name, 0.0), 4)}
                for name, own in factors.items()
            },
        }

    def _reasoning(self, query_type: str, score: float) -> str:
        if not self.settings.enabled:
            return "The context decision is turned off, so every query retrieves."
        sentences = [f"The query reads as {DESCRIPTIONS[query_type]}."]
        if self.closeness.log_odds is not None:
            side = "at or above" if score >= self.threshold else "under"
            compared = f"{side} the threshold of {self.threshold:.2f}"
            sentences.append(f"Its similarity to the {self.closeness.source} is {score:.2f}, {compared}.")
        if assessment := self.opinion.assessment:
            sentences.append(f"The model would {'retrieve' if assessment.decision else 'not retrieve'}.")
            if self.opinion.no_vote:
                sentences.append(f"{self.opinion.no_vote} It has no vote.")
        if self.result.context_required and self.result.confidence <= 0.5:
            sentences.append("The factors are in doubt, and doubt retrieves.")
        if self.fallback:
            sentences.append(f"{self.fallback} Rules were used instead.")
        return " ".join(sentences)
