"""The two factors that need no language model, with the best embeddings that can be had."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from addm_pipeline.context.aggregator import logit
from addm_pipeline.context.cache import Clock
from addm_pipeline.context.classifier import Classification, Classifier
from addm_pipeline.context.embeddings import EmbeddingError, Encoder
from addm_pipeline.context.memory import Recalled
from addm_pipeline.context.similarity import Similarity
from addm_pipeline.context.weights import shipped
from addm_pipeline.context.wording import gist
from addm_pipeline.llm.errors import ModelError

Found = TypeVar("Found")

SAME_MODEL_COSINE = 0.95
RETRY_SECONDS = 300


@dataclass(frozen=True)
class Closeness:
    """Log-odds of the similarity scores. None where there is nothing to compare the query with."""

    to_history: float | None = None
    to_catalog: float | None = None

    @property
    def log_odds(self) -> float | None:
        return max((score for score in (self.to_history, self.to_catalog) if score is not None), default=None)

    @property
    def source(self) -> str:
        return "conversation" if self.log_odds == self.to_history else "catalog"

    def margin(self, threshold: float) -> float | None:
        """Log-odds above the threshold, or None for no vote.

        A catalog only adds reasons to retrieve: people ask about their data in words that no column has.
        """
        margins = []
        if self.to_history is not None:
            margins.append(self.to_history - logit(threshold))
        if self.to_catalog is not None and self.to_catalog > logit(threshold):
            margins.append(self.to_catalog - logit(threshold))
        return sum(margins) if margins else None


class Reader:
    def __init__(self, encoder: Encoder | None) -> None:
        trained = shipped()
        self.name = encoder.name if encoder else None
        # Any model's cosines can be rescaled, but the classifier knows the dimensions of only one.
        self._own_encoder = encoder if encoder and _is_trained_on(encoder) else None
        self._classifier = Classifier(trained.with_embeddings if self._own_encoder else trained.rules)
        self._weights = trained.with_embeddings if encoder else trained.rules
        self._similarity = Similarity(encoder, trained.scale)

    def classify(self, query: str, has_history: bool) -> Classification:
        vector = self._own_encoder.each([gist(query)])[0] if self._own_encoder else None
        return self._classifier.classify(query, has_history, vector)

    def compare(self, query: str, history: Sequence[Recalled], catalog: tuple[str, ...]) -> Closeness:
        query = gist(query)
        return Closeness(
            to_history=self._weights.history.at(self._similarity.to_history(query, history)),
            to_catalog=self._weights.catalog.at(self._similarity.to_catalog(query, catalog)),
        )


class Readers:
    """Reads with embeddings while they can be had, and otherwise by rules, trying again now and then."""

    def __init__(self, load: Callable[[], Encoder] | None, clock: Clock) -> None:
        self._load, self._clock = load, clock
        self._rules, self._retry_at = Reader(None), 0.0
        self._embedded: Reader | None = None
        self._problem = "Embeddings are turned off."
        self._lock = threading.Lock()

    def use(self, work: Callable[[Reader], Found]) -> tuple[Found, str | None]:
        """What `work` finds, and the reason if it had only rules."""
        if self._load and self._clock() >= self._retry_at:
            try:
                with self._lock:
                    reader = self._embedded = self._embedded or Reader(self._load())
                return work(reader), None
            except (EmbeddingError, ModelError) as error:
                self._problem, self._retry_at = str(error), self._clock() + RETRY_SECONDS
                logging.getLogger("addm_pipeline.context").warning("%s The context decision uses rules alone.", error)
        return work(self._rules), self._problem


def _is_trained_on(encoder: Encoder) -> bool:
    own, known = encoder.anchors[0], np.array(shipped().fingerprint)
    return own.shape == known.shape and bool(own @ known > SAME_MODEL_COSINE)
