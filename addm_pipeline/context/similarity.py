"""How close a query is to its conversation and to the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from addm_pipeline.context.cache import Cache
from addm_pipeline.context.embeddings import Encoder, Vectors
from addm_pipeline.context.memory import Recalled
from addm_pipeline.context.wording import gist
from addm_pipeline.words.names import name_words
from addm_pipeline.words.prose import topic_words

Measures = dict[str, float]

CATALOGS_KEPT = 32
MANY_WORDS = 3
TURN_CHARACTERS = 160  # embedded; the time goes by length, and the opening gives the topic
SHORTEST_MISTYPED = 6  # letters; a shorter word is often one slip away from another
NOUN_ENDINGS = ("al", "er", "or", "ment", "ion")
CATALOG_BY_CHANCE, HISTORY_BY_CHANCE = 0.35, 0.25  # the best cosine that unrelated texts often reach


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

    def to_catalog(self, query: str, names: tuple[str, ...]) -> Measures:
        """No measure falls when a name is added. Empty when there is no catalog."""
        if not names:
            return {}
        catalog = self._catalogs.get_or_make(names, lambda: self._read(names))
        asked = set(topic_words(query))
        known = _found_in(asked, catalog.words)
        measures = {
            "words": _share(known, asked),
            "word_count": min(len(known) / MANY_WORDS, 1),
            "every_word": float(bool(asked) and known == asked),
            "table_words": _share(_found_in(asked, catalog.table_words), asked),
        }
        if self._encoder and catalog.vectors is not None:
            # Not a matrix product, whose threads take longer to start than this does.
            cosines = np.vecdot(catalog.vectors, self._encoder.each([query])[0])
            best = float(self._rescaled(cosines, self._encoder).max())
            measures |= {"cosine": best, "close": max(best - CATALOG_BY_CHANCE, 0)}
        return measures

    def to_history(self, query: str, history: Sequence[Recalled]) -> Measures:
        """Empty when there is no history."""
        if not history:
            return {}
        asked = set(topic_words(query))
        said = [asked.intersection(topic_words(turn.content)) for turn in history]
        measures = {
            "words": max(turn.weight * _share(shared, asked) for turn, shared in zip(history, said, strict=True)),
            "new_words": min(len(asked.difference(*said)) / (2 * MANY_WORDS), 1),
        }
        if self._encoder:
            # Earlier replies are long, and say again what their questions say.
            turns = [*(turn for turn in history[:-1] if turn.role != "assistant"), history[-1]]
            vectors = self._encoder.each([query, *(gist(turn.content[:TURN_CHARACTERS]) for turn in turns)])
            cosines = self._rescaled(vectors[1:] @ vectors[0], self._encoder) * [turn.weight for turn in turns]
            best = float(cosines.max())
            measures |= {"cosine": best, "close": max(best - HISTORY_BY_CHANCE, 0), "trend": float(cosines.mean())}
        return measures

    def _read(self, names: tuple[str, ...]) -> Catalog:
        tables = [" ".join(name_words(name.rpartition(".")[0])) for name in names]
        columns = [" ".join(name_words(name)) for name in names]
        phrases = [phrase for phrase in dict.fromkeys([*columns, *tables]) if phrase]
        return Catalog(
            words=frozenset(topic_words(" ".join([*names, *columns, *map(str.lower, names)]))),
            table_words=frozenset(topic_words(" ".join(set(tables)))),
            vectors=self._encoder.each(phrases) if self._encoder and phrases else None,
        )

    def _rescaled(self, cosines: Vectors, encoder: Encoder) -> Vectors:
        (low, high), (own_low, own_high) = self._scale, encoder.scale
        return (low + (cosines - own_low) * (high - low) / max(own_high - own_low, 0.05)).clip(0, 1)


def _found_in(asked: set[str], known: frozenset[str]) -> set[str]:
    """The words that are known, are a known one's verb (rent and rental), or are one slip of the keyboard from one."""
    found = asked & known
    for word in asked - known:
        is_derived = any(word + ending in known for ending in NOUN_ENDINGS)
        is_long = len(word) >= SHORTEST_MISTYPED
        if is_derived or (is_long and process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1)):
            found.add(word)
    return found


def _share(shared: set[str], asked: set[str]) -> float:
    """One shared word of one says less than three of three."""
    return len(shared) / (len(asked) + 1)
