"""The words of a question or a comment, for matching it with names."""

import re
from functools import lru_cache

from addm_pipeline.common.text import words
from addm_pipeline.words.names import CACHED_NAMES, plain, stem
from addm_pipeline.words.vocabulary import vocabulary

STOP_WORDS = vocabulary("prose.stop_words")
VERB_ENDING = re.compile(r"(?<=\w{3})(ied|ing|ed)$")
# What a verb's ending replaces or doubles: price and pricing, ship and shipped.
BEFORE_AN_ENDING = re.compile(r"(?<=\w{3})[eyi]$|(?<=\w{2}([^\Wls\d]))\1$")


@lru_cache(maxsize=CACHED_NAMES)
def root(word: str) -> str:
    """A word's stem without a verb's ending, since a question asks with verbs about what names say with nouns.

    >>> root("booked") == root("bookings"), root("shipped") == root("ships")
    (True, True)
    """
    return BEFORE_AN_ENDING.sub("", VERB_ENDING.sub("", stem(word)))


def topic_words(text: str) -> list[str]:
    """The roots of the words that say what a text is about.

    >>> topic_words("Which of our cafés were booked?")
    ['caf', 'book']
    """
    return [root(word) for word in words(plain(text)) if word not in STOP_WORDS]
