"""What a filter can ask of one value.

`accepts` gives None where SQL would give NULL: text that is no number is neither inside a range nor outside it.
"""

import operator
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from addm_pipeline.policy.language.ages import ANY_DAY, Age
from addm_pipeline.policy.language.fields import number_in
from addm_pipeline.words.names import plural

SIGNS = {"over": ">", "at_least": ">=", "under": "<", "at_most": "<="}
COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
ISO_DATE = r"^\d{4}-\d\d-\d\d"  # as loading writes dates, so that they sort as text
# Thai, Lao, Burmese, Khmer, Chinese and Japanese put no spaces between words.
UNSPACED_SCRIPTS = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff]")


@dataclass(frozen=True)
class OneOf:
    """The whole value is one of these, in any letter case."""

    values: tuple[str, ...]

    @cached_property
    def lowered(self) -> tuple[str, ...]:
        return tuple(value.lower() for value in self.values)

    def accepts(self, value: str) -> bool | None:
        return value.lower() in self.lowered


@dataclass(frozen=True)
class EqualTo:
    """What `OneOf` means for a number, where 1.50 is 1.5."""

    numbers: tuple[Decimal, ...]

    def accepts(self, value: str) -> bool | None:
        amount = number_in(value)
        return None if amount is None else amount in self.numbers


@dataclass(frozen=True)
class Range:
    over: Decimal | None = None
    at_least: Decimal | None = None
    under: Decimal | None = None
    at_most: Decimal | None = None

    @cached_property
    def limits(self) -> dict[str, Decimal]:
        """Those that are given, by their keys."""
        return {key: limit for key in SIGNS if (limit := getattr(self, key)) is not None}

    @property
    def is_empty(self) -> bool:
        return not any(self.includes(amount) for amount in numbers_around(list(self.limits.values())))

    def includes(self, amount: Decimal | int, per: Decimal | int = 1) -> bool:
        """Whether `amount / per` is in the range. Nothing is divided, so nothing is rounded."""
        return all(COMPARISONS[SIGNS[key]](amount, limit * per) for key, limit in self.limits.items())

    def lies_within(self, other: "Range") -> bool:
        amounts = numbers_around([*self.limits.values(), *other.limits.values()])
        return all(other.includes(amount) for amount in amounts if self.includes(amount))

    def accepts(self, value: str) -> bool | None:
        amount = number_in(value)
        return None if amount is None else self.includes(amount)


@dataclass(frozen=True)
class HasWords:
    """The value holds one of these phrases as whole words, or its plural: `Bar` is in `Wine Bars`, not in `Barn`."""

    phrases: tuple[str, ...]

    def pattern(self, letters: str = r"\w") -> str:
        """For lower-cased text. `letters` is the class of letters and digits, which each engine spells its own way."""
        return "|".join(_whole_words(phrase.lower(), letters) for phrase in self.phrases)

    def accepts(self, value: str) -> bool | None:
        return bool(self.phrases and re.search(self.pattern(), value.lower()))


@dataclass(frozen=True)
class Recent:
    """A date of at most this age. Only an entity's columns are tested so; items have scopes."""

    age: Age
    as_of: date = ANY_DAY  # see `on_day`

    @property
    def first_day(self) -> date:
        return self.age.before(self.as_of)

    def accepts(self, value: str) -> bool | None:
        if not re.match(ISO_DATE, value, re.ASCII):
            return None
        return value >= self.first_day.isoformat()


@dataclass(frozen=True)
class Not:
    inner: "Predicate"

    def accepts(self, value: str) -> bool | None:
        accepted = self.inner.accepts(value)
        return None if accepted is None else not accepted


Predicate = OneOf | EqualTo | Range | HasWords | Recent | Not


def without_negation(predicate: Predicate) -> OneOf | EqualTo | Range | HasWords | Recent:
    return without_negation(predicate.inner) if isinstance(predicate, Not) else predicate


def on_day(predicate: Predicate, as_of: date) -> Predicate:
    """With any age in it measured on this date."""
    if isinstance(predicate, Not):
        return Not(on_day(predicate.inner, as_of))
    return Recent(predicate.age, as_of) if isinstance(predicate, Recent) else predicate


def numbers_around(limits: list[Decimal]) -> list[Decimal]:
    """Each limit, and a round number from each stretch that the limits mark off."""
    marks = sorted(set(limits)) or [Decimal(0)]
    numbers = [marks[0] - 1]
    for mark, following in zip(marks, [*marks[1:], marks[-1] + 2], strict=True):
        step = Decimal(1)
        while mark + step >= following:
            step /= 10
        numbers += [mark, mark + step]
    return numbers


def _whole_words(phrase: str, letters: str) -> str:
    forms = [phrase]
    if phrase[-1].isalpha():
        forms += [f"{phrase}s", plural(phrase)]
    body = "|".join(map(re.escape, dict.fromkeys(forms)))
    before = _boundary(phrase[0], letters, edge="^", full_stop=r"(?:^|\D)\.")
    after = _boundary(phrase[-1], letters, edge="$", full_stop=r"\.(?:$|\D)")
    return f"{before}(?:{body}){after}"


def _boundary(character: str, letters: str, edge: str, full_stop: str) -> str:
    """What may stand beside a phrase's first or last character."""
    if character.isdigit():  # a decimal point does not end a number: neither 1 nor 5 is in 1.5
        return f"(?:{edge}|_|[^{letters}.]|{full_stop})"
    if character.isalpha() and not UNSPACED_SCRIPTS.match(character):
        return f"(?:{edge}|_|[^{letters}])"
    return ""
