"""What a question in English asks for, as far as its words alone can tell."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from addm_pipeline.words.names import plain
from addm_pipeline.words.vocabulary import groups, synonyms, vocabulary

WORD = re.compile(r"\d[\d,]*(?:\.\d+)?|n't|[^\W\d_]+?(?=n't)|[^\W\d_]+")
PROPER_NAME = re.compile(r"\"([^\"]{2,60})\"|(?<!\w)'([^']{2,60})'(?!\w)|(?<=[\w,] )([A-Z][\w&.-]*(?: [A-Z][\w&.-]*)*)")
FIRST_YEAR, LAST_YEAR = 1900, 2100
NEGATION_REACH = 4  # words


@dataclass(frozen=True)
class Number:
    value: float
    before: str  # the few words before it
    after: str

    @property
    def is_year(self) -> bool:
        return self.value.is_integer() and FIRST_YEAR <= self.value <= LAST_YEAR

    @property
    def comparison(self) -> str | None:
        """`>=` for "at least 5" and for "5 or more"."""
        for sign, phrases in groups("questions.comparisons_after").items():
            if any(re.match(rf"(\w+ )?{phrase}\b", self.after) for phrase in phrases):
                return sign
        for sign, phrases in groups("questions.comparisons_before").items():
            if any(f" {self.before}".endswith(f" {phrase}") for phrase in phrases):
                return sign
        return None


class Question:
    """
    >>> asked = Question("Which five products sold at least 1,200 units?")
    >>> [(number.value, number.comparison) for number in asked.numbers]
    [(5.0, None), (1200.0, '>=')]
    """

    def __init__(self, text: str) -> None:
        self.text = text.replace("’", "'")
        self.words = words_of(self.text)
        self._spaced = f" {' '.join(self.words)} "

    def has(self, *phrases: str) -> bool:
        return any(f" {phrase} " in self._spaced for phrase in phrases)

    def has_any(self, listed: str) -> bool:
        """Whether it has a word of that list in the vocabulary `questions`."""
        return not vocabulary(f"questions.{listed}").isdisjoint(self.words)

    def position(self, phrase: str) -> int | None:
        """Of the phrase's first word among the question's."""
        before, found, _ = self._spaced.partition(f" {' '.join(words_of(phrase))} ")
        return len(before.split()) if found else None

    def negates(self, position: int) -> bool:
        return not vocabulary("questions.negations").isdisjoint(
            self.words[max(0, position - NEGATION_REACH) : position]
        )

    def negates_next(self, position: int) -> bool:
        """Only by the word just before, as in "non-deleted" and "excluding deleted"."""
        return position > 0 and self.words[position - 1] in vocabulary("questions.negations")

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.words) and self.words[0] in vocabulary("questions.yes_or_no")

    @cached_property
    def numbers(self) -> list[Number]:
        found = []
        for position, word in enumerate(self.words):
            digits = synonyms("questions.numbers").get(word) or word.replace(",", "")
            if not re.fullmatch(r"\d+(\.\d+)?", digits):
                continue
            value, after = float(digits), self.words[position + 1 : position + 5]
            if after and after[0].isalpha() and (multiplier := synonyms("questions.multipliers").get(after[0])):
                value, after = value * float(multiplier), after[1:]
            found.append(Number(value, " ".join(self.words[max(0, position - 5) : position]), " ".join(after)))
        return found

    @cached_property
    def proper_names(self) -> list[str]:
        """What is in quotes, and runs of capitalised words that start no sentence."""
        names = ["".join(parts).strip(" .") for parts in PROPER_NAME.findall(self.text)]
        return [name for name in names if len(name) > 2]

    @property
    def places(self) -> set[str]:
        """Where in a value it wants a text: `anywhere`, `at the start` or `at the end`."""
        return {place for place, phrases in groups("questions.places").items() if self.has(*phrases)}

    def ends(self, scale: str) -> set[str]:
        """Which ends, `high` and `low`, it asks for on a scale: `amount`, `date` or `age`."""
        ends = groups("questions.ends")
        if self.has(*ends["unclear"]):
            return {"high", "low"}
        text = re.sub(r" (at least|at most|a minimum of|a maximum of) ", " ", self._spaced)
        if scale == "amount":
            text = re.sub(r" most recent(ly)? ", " ", text)
        return {end for end in ("high", "low") if any(f" {word} " in text for word in ends[f"{end}_{scale}"])}


@lru_cache(maxsize=64)
def read_question(text: str | None) -> Question:
    return Question(text or "")


def words_of(text: str) -> list[str]:
    return [word.rstrip(",") for word in WORD.findall(plain(text).casefold())]
