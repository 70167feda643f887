"""How close a query is to its conversation and to the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from addm_pipeline.common.text import words
from addm_pipeline.context.cache import Cache
from addm_pipeline.context.embeddings import Encoder, Vectors
from addm_pipeline.context.memory import Recalled
from addm_pipeline.context.wording import normalized, topic_words

CATALOGS_KEPT = 32
MANY_WORDS = 5
BY_CHANCE = {"catalog": 0.35, "history": 0.25}  # the best cosine that unrelated texts often reach


@dataclass(frozen=True)
class Catalog:
    words: frozenset[str]
    table_words: frozenset[str]
    vectors: Vectors | None


class Similarity:
    """Measures cosines, on the scale of the model that the weights were trained on, and shared words."""

    def __init__(self, encoder: Encoder | None, scale: tuple[float, float]) -> None:
        self._encoder, self._scale = encoder, scale
        self._catalogs: Cache[Catalog] = Cache(size=CATALOGS_KEPT)

    def measure(self, query: str, history: Sequence[Recalled], names: tuple[str, ...]) -> dict[str, float]:
        """Empty when there is nothing to compare the query with."""
        if not history and not names:
            return {}
        catalog = self._catalogs.get_or_make(names, lambda: self._read(names))
        asked, said = set(topic_words(query)), [frozenset(topic_words(turn.content)) for turn in history]
        new_words = asked.difference(catalog.words, *said)
        measures = {"new_words": min(len(new_words) / MANY_WORDS, 1)}
        if names:
            measures["catalog"] = 1
            measures["catalog_words"] = _share(asked, catalog.words)
            measures["table_words"] = _share(asked, catalog.table_words)
        if history:
            measures["history"] = 1
            measures["history_words"] = max(t.weight * _share(asked, s) for t, s in zip(history, said, strict=True))
        return measures | (self._cosines(self._encoder, query, history, catalog) if self._encoder else {})

    def _cosines(self, encoder: Encoder, query: str, history: Sequence[Recalled], catalog: Catalog) -> dict[str, float]:
        # Earlier replies are long, and say again what their questions say.
        turns = [*(turn for turn in history[:-1] if turn.role != "assistant"), *history[-1:]]
        vectors = encoder.each([query, *(normalized(turn.content) for turn in turns)])
        best, measures = {}, {}
        if catalog.vectors is not None:
            # Not a matrix product, whose threads take longer to start than this does.
            best["catalog"] = float(self._rescaled(np.vecdot(catalog.vectors, vectors[0]), encoder).max())
        if turns:
            cosines, weights = self._rescaled(vectors[1:] @ vectors[0], encoder), [turn.weight for turn in turns]
            best["history"] = float((cosines * weights).max())
            measures["history_trend"] = float((cosines * weights).mean())
        for side, cosine in best.items():
            measures |= {f"{side}_cosine": cosine, f"{side}_close": max(cosine - BY_CHANCE[side], 0)}
        return measures | {"nearest": max(best.values(), default=0)}

    def _read(self, names: tuple[str, ...]) -> Catalog:
        tables = [name.rpartition(".")[0] for name in names]
        phrases = [phrase for phrase in dict.fromkeys(" ".join(words(name)) for name in [*names, *tables]) if phrase]
        return Catalog(
            words=frozenset(topic_words(" ".join(names))),
            table_words=frozenset(topic_words(" ".join(set(tables)))),
            vectors=self._encoder.each(phrases) if self._encoder and phrases else None,
        )

    def _rescaled(self, cosines: Vectors, encoder: Encoder) -> Vectors:
        (low, high), (own_low, own_high) = self._scale, encoder.scale
        return (low + (cosines - own_low) * (high - low) / max(own_high - own_low, 0.05)).clip(0, 1)


def _share(asked: set[str], known: frozenset[str]) -> float:
    """One shared word of one says less than three of three."""
    return len(asked & known) / (len(asked) + 1)
