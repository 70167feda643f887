"""The words that tables and columns are named with: one way to split a name, and one way to stem a word."""

import unicodedata
from collections.abc import Set
from functools import lru_cache

from inflection import pluralize, singularize

from addm_pipeline.common.text import words
from addm_pipeline.words.vocabulary import vocabulary

KEY_WORDS = vocabulary("keys.id") | vocabulary("keys.code") | vocabulary("keys.number")

CACHED_NAMES = 50_000
LONGEST_RUN = 64  # letters; anything longer is no run of words
# A plural does not show which of two endings its singular has: cookies and cities, caches and batches, leaves and
# shelves, bases and analyses. Each pair of endings is folded into one.
FOLDED_ENDINGS = (("ie", "y"), ("che", "ch"), ("use", "u"), ("oe", "o"), ("ve", "f"), ("fe", "f"), ("sis", "se"))


@lru_cache(maxsize=CACHED_NAMES)
def name_words(name: str) -> tuple[str, ...]:
    """The lower-case words of a name, in any style. Words that were run together are taken apart.

    >>> name_words("UnitPrice2"), name_words("weightunitmeasurecode")
    (('unit', 'price', '2'), ('weight', 'unit', 'measure', 'code'))
    """
    found: list[str] = []
    for word in words(plain(name).replace("%", " pct ").replace("#", " no ")):
        found += _take_apart(word)
    return tuple(found)


@lru_cache(maxsize=CACHED_NAMES)
def stem(word: str) -> str:
    """A form that a lower-case noun shares with its plural, for comparing names. It need not be a word.

    Other endings stay, since a booking is no book and an accountant no account.

    >>> stem("movies") == stem("movie"), stem("people") == stem("person"), stem("booking") == stem("book")
    (True, True, False)
    """
    word = singular(singular(word))  # "quotas" gives "quota", which itself reads as a Latin plural
    for ending, folded in FOLDED_ENDINGS:
        if word.endswith(ending):
            return word.removesuffix(ending) + folded
    return word


def stems(name: str) -> frozenset[str]:
    """The stem of each word of a name: `stems("movie") <= stems("MoviesCount")`."""
    return frozenset(map(stem, name_words(name)))


@lru_cache(maxsize=CACHED_NAMES)
def singular(word: str) -> str:
    """The likeliest singular of a lower-case noun. To compare two words, use `stem`."""
    is_too_short = len(word) <= 3 and word.endswith("s")  # is, has, gas, ms
    return word if is_too_short else singularize(word)


def plural(noun: str) -> str:
    """The everyday plural of a noun, or of a phrase that ends in one.

    >>> plural("wine bar"), plural("bakery"), plural("bonus"), plural("premium"), plural("child")
    ('wine bars', 'bakeries', 'bonuses', 'premiums', 'children')
    """
    if noun.endswith(("us", "ss", "x")):  # the library leaves these alone, or makes them Latin
        return f"{noun}es"
    return f"{noun}s" if noun.endswith("um") else pluralize(noun)


@lru_cache(maxsize=CACHED_NAMES)
def terms(name: str) -> frozenset[str]:
    """Every form in which a vocabulary may list a word of the name: as written, taken apart, and in the singular."""
    written = {*words(plain(name)), *name_words(name)}
    return frozenset({*written, *map(singular, written)})


def is_named(name: str, listed: Set[str]) -> bool:
    """Whether a name has one of these words, or its plural.

    >>> is_named("totalprices", vocabulary("money"))
    True
    """
    return not listed.isdisjoint(terms(name))


def plain(text: str) -> str:
    """The text without accents."""
    if text.isascii():
        return text
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))


def is_whole_word(word: str) -> bool:
    """Whether a word only seems to end in another: `jobid` is a job's id, and `unpaid` is no id."""
    return word in vocabulary("splitting.whole_words") or word.endswith(tuple(vocabulary("splitting.whole_endings")))


def _take_apart(word: str) -> tuple[str, ...]:
    """Known words that spell the whole of it, or else a known ending and what stands before that."""
    if len(word) > LONGEST_RUN:
        return (word,)
    if parts := _known_words(word):
        return parts
    endings = [ending for ending in vocabulary("splitting.endings") if word[2:].endswith(ending)]
    if not endings or is_whole_word(word):
        return (word,)
    ending = max(endings, key=len)
    return (*_take_apart(word.removesuffix(ending)), ending)


def _known_words(word: str) -> tuple[str, ...] | None:
    """The fewest known words that spell a word, if any do."""
    spellings: dict[int, tuple[str, ...]] = {0: ()}  # by the number of letters that they cover
    for end in range(2, len(word) + 1):
        options = [(*before, word[start:end]) for start, before in spellings.items() if _is_known(word, start, end)]
        if options:
            spellings[end] = min(options, key=len)
    return spellings.get(len(word))


def _is_known(word: str, start: int, end: int) -> bool:
    part, known = word[start:end], vocabulary("splitting")
    if part in known or (start == 0 and part in vocabulary("splitting.beginnings")):
        return True
    if end == len(word) and part in vocabulary("splitting.endings"):
        return True
    # In `partsupplier` and `orderstatus` the s starts the next word, which the search finds as well.
    return part.endswith("s") and singular(part) in known
