"""The two factors that need no language model, with the best embeddings that can be had."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from addm_pipeline.context.cache import Clock
from addm_pipeline.context.classifier import Classification, Classifier
from addm_pipeline.context.embeddings import EmbeddingError, Encoder
from addm_pipeline.context.memory import Recalled
from addm_pipeline.context.similarity import Similarity
from addm_pipeline.context.weights import shipped
from addm_pipeline.context.wording import normalized
from addm_pipeline.llm.errors import ModelError

Found = TypeVar("Found")

SAME_MODEL_COSINE = 0.95
RETRY_SECONDS = 300


@dataclass(frozen=True)
class Closeness:
    log_odds: float | None  # None when there is nothing to compare the query with
    source: str = "conversation"  # or catalog: whichever is the closer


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
        query = normalized(query)
        vector = self._own_encoder.each([query])[0] if self._own_encoder else None
        return self._classifier.classify(query, has_history, vector)

    def compare(self, query: str, history: Sequence[Recalled], catalog: tuple[str, ...]) -> Closeness:
        measures = self._similarity.measure(normalized(query), history, catalog)
        if not measures:
            return Closeness(None)
        to_history, to_catalog = (
            measures.get(f"{side}_cosine", 0) + measures.get(f"{side}_words", -1) for side in ("history", "catalog")
        )
        return Closeness(self._weights.closeness(measures), "catalog" if to_catalog > to_history else "conversation")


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
