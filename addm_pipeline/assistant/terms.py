"""Text as the terms that the index holds."""

import re
import unicodedata
from functools import lru_cache

from addm_pipeline.context.wording import STOP_WORDS, stem, topic_words

TOKEN = re.compile(r"[^\W_]+")
SYNONYM_WEIGHT = 0.4
# What people say, and what columns are called.
SYNONYMS = (
    "revenue sales turnover income spend spent amount total sold orders",
    "price cost expensive cheap fee charge",
    "customer cust client buyer account",
    "employee emp staff worker headcount personnel",
    "salary pay wage earn compensation",
    "supplier vendor",
    "product item article sku goods",
    "quantity qty units",
    "country nation",
    "city town",
    "department dept division team",
    "invoice bill",
    "shipment delivery shipping freight",
    "temperature temp warm cold hot",
    "category type kind genre segment",
    "percent percentage pct rate share",
)
_GROUPS = [frozenset(topic_words(group)) for group in SYNONYMS]


def folded(text: str) -> str:
    """Without accents, which people often leave out when they type."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> tuple[str, ...]:
    """The stems of its words, and codes such as V2 whole."""
    plain = folded(text)
    codes = [token for token in TOKEN.findall(plain.lower()) if not token.isalpha()]
    stems = topic_words(plain)
    return tuple(dict.fromkeys([*(word for word in stems if len(word) > 1), *codes] or stems))


def query_terms(query: str) -> dict[str, float]:
    """Each term with its weight. Entities' names are indexed as they are spelled, so whole words are included."""
    spelled = [token for token in TOKEN.findall(folded(query).lower()) if token not in STOP_WORDS]
    own = {*terms_of(query), *spelled, *map(stem, spelled)}
    similar = {term for group in _GROUPS if group & own for term in group}
    return dict.fromkeys(sorted(similar), SYNONYM_WEIGHT) | dict.fromkeys(sorted(own), 1.0)
