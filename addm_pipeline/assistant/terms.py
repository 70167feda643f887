"""Text as the terms that the index holds."""

import re
from functools import lru_cache

from addm_pipeline.words.names import name_words, plain
from addm_pipeline.words.prose import STOP_WORDS, root, topic_words
from addm_pipeline.words.vocabulary import groups

TOKEN = re.compile(r"[^\W_]+")
SYNONYM_WEIGHT = 0.4
_GROUPS = [frozenset(topic_words(" ".join(group))) for group in groups("prose.related").values()]


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> tuple[str, ...]:
    """The roots of its words, and codes such as V2 whole."""
    codes = [token for token in TOKEN.findall(plain(text).lower()) if not token.isalpha()]
    roots = topic_words(" ".join(name_words(text)))
    return tuple(dict.fromkeys([*(word for word in roots if len(word) > 1), *codes] or roots))


def query_terms(query: str) -> dict[str, float]:
    """Each term with its weight. Entities' names are indexed as they are spelled, so whole words are included."""
    spelled = [token for token in TOKEN.findall(plain(query).lower()) if token not in STOP_WORDS]
    own = {*terms_of(query), *spelled, *map(root, spelled)}
    similar = {term for group in _GROUPS if group & own for term in group}
    return dict.fromkeys(sorted(similar), SYNONYM_WEIGHT) | dict.fromkeys(sorted(own), 1.0)
