"""The type of a query, from its wording and its embedding."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from addm_pipeline.context.aggregator import SIMILARITY_GAIN, logit
from addm_pipeline.context.embeddings import Vectors
from addm_pipeline.context.weights import Weights
from addm_pipeline.context.wording import domain_of, signs_of

NEEDS_CONTEXT = {
    "follow_up": "a follow-up, with a reference to the earlier conversation",
    "data_question": "a question about data",
    "policy_question": "a question about a policy or a verdict",
    "assumption_question": "a question about assumptions",
    "document_question": "a question that documents would answer",
}
NEEDS_NONE = {
    "self_contained": "self-contained",
    "greeting": "a greeting, thanks or small talk",
    "command": "a command to the assistant",
}
DESCRIPTIONS = NEEDS_CONTEXT | NEEDS_NONE
TYPES = tuple(DESCRIPTIONS)
NEEDED, QUESTIONS = len(NEEDS_CONTEXT), len(NEEDS_CONTEXT) + 1  # how many of the first types are such
ONLY_THANKS = "cue:only_thanks"
SMALL_TALK_PULL = 0.6


@dataclass(frozen=True)
class Classification:
    """Two choices: between a question, a greeting and a command; and then between the types of question."""

    scores: NDArray[np.float64]
    domain: str
    is_thanks: bool

    def probabilities(self, closeness: float) -> dict[str, float]:
        """`closeness` is log-odds above the similarity threshold."""
        scores = self.scores + SIMILARITY_GAIN * closeness * pull_of_closeness(self.is_thanks)
        question, *others = softmax(np.append(0, scores[QUESTIONS:]))
        questions = softmax(scores[:QUESTIONS])
        return dict(zip(TYPES, map(float, [*question * questions, *others]), strict=True))

    def likeliest(self, closeness: float) -> tuple[str, float]:
        """The likeliest type on the likelier side, and its probability."""
        probabilities = self.probabilities(closeness)
        name = max(NEEDS_CONTEXT if self._log_odds(closeness) >= 0 else NEEDS_NONE, key=probabilities.__getitem__)
        return name, probabilities[name]

    def votes(self, closeness: float | None) -> dict[str, float]:
        """Log-odds that context is needed: the type's own, and how far similarity moves them."""
        alone = self._log_odds(0)
        if closeness is None:
            return {"query_type": alone}
        return {"query_type": alone, "similarity": (self._log_odds(closeness) - alone) / SIMILARITY_GAIN}

    def _log_odds(self, closeness: float) -> float:
        probabilities = self.probabilities(closeness)
        return logit(sum(probabilities[name] for name in NEEDS_CONTEXT))


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._embedding = np.array(weights.embedding)

    def classify(self, query: str, has_history: bool, vector: Vectors | None) -> Classification:
        known, signs = self._weights.signs, signs_of(query, has_history)
        scores = np.sum([self._weights.bias, *(known[sign] for sign in signs if sign in known)], axis=0)
        if vector is not None:
            scores = scores + vector @ self._embedding
        return Classification(scores, domain_of(query), ONLY_THANKS in signs)


def pull_of_closeness(is_thanks: bool) -> NDArray[np.float64]:
    """On each type's score. Closeness tells against small talk too, but cannot turn on-topic thanks into a question."""
    pull = np.zeros(len(TYPES))
    pull[:NEEDED] = 1
    pull[QUESTIONS:] = 0 if is_thanks else -SMALL_TALK_PULL
    return pull


def softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
