"""Which of a column's values a text that matches none of them was meant to be."""

import re
from collections.abc import Callable, Sequence

from addm_pipeline.words.countries import country_of
from addm_pipeline.words.names import plain, stem
from addm_pipeline.words.vocabulary import synonyms, vocabulary

SYNONYM_TABLES = ("categories.synonyms", "categories.yes_or_no", "categories.sexes", "values.states")
MOSTLY = 0.6
LONGEST_CODE, LONGEST_CAPITAL_CODE = 3, 5
SHORTEST_WITH_A_TYPO, SHORTEST_WITH_TWO = 5, 9
VALUES_SAMPLED = 50


def letters(text: str) -> str:
    """The text without case, accents, spaces or punctuation. A sign that ends it stays, as in `A+` and `C#`."""
    return re.sub(r"[\W_]+(?=\w)|[^\w+#-]", "", plain(text).casefold())


def same_letters(text: str, values: Sequence[str]) -> list[str]:
    """
    >>> same_letters("new york", ["New York ", "NEW-YORK", "Newark"])
    ['New York ', 'NEW-YORK']
    """
    wanted = letters(text)
    return [value for value in values if wanted and letters(value) == wanted]


def nearest(text: str, values: Sequence[str]) -> list[str]:
    """The spellings of the one value that the text evidently stands for. Empty if there is none, or several.

    >>> nearest("USA", ["France", "United States"]), nearest("Iraq", ["France", "Iran"])
    (['United States'], [])
    """
    is_a_known_name, synonymous = _synonymous(text, values)
    if synonymous or is_a_known_name:
        return synonymous
    for resembles in (_is_plural, _is_typo, _is_acronym, _abbreviation_test(text, values), _is_part):
        found = [value for value in values if resembles(text, value)]
        if found:
            return found if len(set(map(letters, found))) == 1 else []
    return []


def country_named(text: str) -> str | None:
    return country_of(text) or synonyms("values.nationalities").get(letters(text))


def _synonymous(text: str, values: Sequence[str]) -> tuple[bool, list[str]]:
    """Whether the text is a known name of the column's kind of thing, and the values that mean the same."""
    readers: list[Callable[[str], str | None]] = [_reader(table) for table in reversed(SYNONYM_TABLES)]
    sample = values[:VALUES_SAMPLED]
    # Two letters can be a state's code or a country's, so the reader that knows most of the values comes first.
    shares = [(sum(bool(read(value)) for value in sample), read) for read in [country_named, *readers]]
    known, read = max(shares, key=lambda pair: pair[0])
    if known >= MOSTLY * len(sample) and (meaning := read(text)):
        return True, [value for value in values if read(value) == meaning]
    read = _reader("categories.synonyms")
    return False, [value for value in values if read(text) and read(value) == read(text)]


def _reader(table: str) -> Callable[[str], str | None]:
    return lambda text: synonyms(table).get(letters(text))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text).casefold())


def _is_plural(text: str, value: str) -> bool:
    return text[:2].casefold() == value[:2].casefold() and [*map(stem, _words(text))] == [*map(stem, _words(value))]


def _is_typo(text: str, value: str) -> bool:
    """Other digits, a letter that stands alone and a prefix such as `un` each make another value."""
    from rapidfuzz.distance import OSA

    shorter, longer = sorted((letters(text), letters(value)), key=len)
    allowed = 2 if len(shorter) >= SHORTEST_WITH_TWO else 1
    if len(longer) < SHORTEST_WITH_A_TYPO or OSA.distance(shorter, longer, score_cutoff=allowed) > allowed:
        return False
    if longer.removesuffix(shorter) in vocabulary("values.opposites"):
        return False
    differing = set(_words(text)) ^ set(_words(value))
    return re.findall(r"\d", text) == re.findall(r"\d", value) and all(len(word) > 2 for word in differing)


def _is_acronym(text: str, value: str) -> bool:
    short, long = sorted((text, value), key=len)
    initials = "".join(word[0] for word in _words(long) if word not in ("of", "and", "the"))
    return short.isupper() and len(initials) > 1 and letters(short) == initials


def _abbreviation_test(text: str, values: Sequence[str]) -> Callable[[str, str], bool]:
    """`C` for `Cancelled` or `Jan` for `January`, where either the text or the whole column is in such codes."""
    longest = max((len(value.strip()) for value in values), default=0)
    is_cut_short = longest < len(text) and longest <= LONGEST_CAPITAL_CODE and all(map(str.isupper, values))
    is_coded = longest <= LONGEST_CODE or is_cut_short
    is_code = len(text) <= LONGEST_CODE and all(len(value.strip()) > LONGEST_CODE for value in values)

    def abbreviates(text: str, value: str) -> bool:
        short, long = sorted((letters(text), letters(value)), key=len)
        return (is_coded or is_code) and short.isalpha() and len(long) > LONGEST_CODE and long.startswith(short)

    return abbreviates


def _is_part(text: str, value: str) -> bool:
    """`Ford` for `Ford Motor Company`, and the other way round."""
    fewer, more = sorted((_words(text), _words(value)), key=len)
    if not fewer or len("".join(fewer)) <= LONGEST_CODE or more[: len(fewer)] != fewer:
        return False
    added = more[len(fewer) :]
    return bool(added) and not any(word in vocabulary("values.qualifiers") or word.isdigit() for word in added)
