"""Predicates and limits in words."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from addm_pipeline.common.text import listed
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.predicates import EqualTo, HasWords, Not, OneOf, Predicate, Range, Recent
from addm_pipeline.policy.language.terms import Term

WITHIN = {"over": "more than", "at_least": "at least", "under": "less than", "at_most": "at most"}
OUTSIDE = {"over": "at most", "at_least": "less than", "under": "at least", "at_most": "more than"}


def predicate_phrase(predicate: Predicate, term: Term | None, is_negated: bool = False) -> str:
    """What follows a term's or a column's name: `is "Mild" or "Severe"`, `is more than 2 days`."""
    match predicate:
        case Not(inner):
            return predicate_phrase(inner, term, not is_negated)
        case Range() if is_negated:
            sides = [f"{OUTSIDE[key]} {with_unit(limit, term)}" for key, limit in predicate.limits.items()]
            return f"is {listed(sides, 'or')}"
        case Range():
            return f"is {limits(predicate, lambda limit: with_unit(limit, term))}"
        case HasWords(phrases):
            return f"{'does not contain' if is_negated else 'contains'} {_quoted(phrases)}"
        case Recent(age):
            span = quantity(Decimal(age.months) / 12, "year") if age.months else quantity(age.days, "day")
            return f"is a date {'more than' if is_negated else 'at most'} {span} before the date of the assessment"
        case EqualTo(numbers):
            values = listed(map(number, numbers), "or")
        case OneOf() if term and term.type == "number":
            values = listed(predicate.values, "or")
        case OneOf():
            values = _quoted(map(term.label_of, predicate.values) if term else predicate.values)
    return f"is anything but {values}" if is_negated else f"is {values}"


def limits(wanted: Range, spell: Callable[[Decimal], str]) -> str:
    """`at least 2 but less than 8`: with `and`, it would read as the next clause of a filter."""
    return " but ".join(f"{WITHIN[key]} {spell(limit)}" for key, limit in wanted.limits.items())


def with_unit(amount: Decimal, term: Term | None) -> str:
    if not term or not term.unit:
        return number(amount)
    return f"{number(amount)}{'' if term.unit == '%' else ' '}{term.unit}"


def quantity(amount: Decimal | int, unit: str) -> str:
    return f"{number(amount)} {unit}{'' if abs(amount) == 1 else 's'}"


def percentage(share: Decimal) -> str:
    return f"{number(share * 100)}%"


def _quoted(words: Iterable[str]) -> str:
    return listed((f'"{word}"' for word in words), "or") or "nothing"
