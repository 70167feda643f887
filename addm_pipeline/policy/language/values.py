"""Predicates applied to a term's type, and the few values that stand for all that it can have."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, islice

from addm_pipeline.policy.language.ages import Age
from addm_pipeline.policy.language.fields import number, number_in
from addm_pipeline.policy.language.predicates import (
    EqualTo,
    HasWords,
    Not,
    OneOf,
    Predicate,
    Range,
    Recent,
    numbers_around,
    without_negation,
)
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.words.vocabulary import groups, synonyms

MOST_PHRASE_SETS = 1024


def for_term(predicate: Predicate, term: Term) -> Predicate:
    """A test on a term with choices becomes the list of ids that pass, and one on a number compares numbers."""
    if term.has_choices:
        return OneOf(tuple(sorted(_ids_that_pass(predicate, term))))
    if isinstance(predicate, Not):
        return Not(for_term(predicate.inner, term))
    if isinstance(predicate, OneOf) and term.type == "number":
        return EqualTo(tuple(map(Decimal, predicate.values)))
    return predicate


def _ids_that_pass(predicate: Predicate, term: Term) -> set[str]:
    if isinstance(predicate, Not):
        return set(term.ids) - _ids_that_pass(predicate.inner, term)
    assert isinstance(predicate, OneOf)
    return {value.id for name in predicate.values if (value := term.value(name))}


def for_attribute(predicate: Predicate) -> Predicate:
    """An entity's column is compared as text, so an exact test also takes the spelling that loading gives a value."""
    if isinstance(predicate, Not):
        return Not(for_attribute(predicate.inner))
    if not isinstance(predicate, OneOf):
        return predicate
    spellings = list(predicate.values)
    for value in predicate.lowered:
        if value.isalpha() and (truth := synonyms("policies.truth").get(value)):
            # A single letter may be a code, such as a grade, so it stands for no other letter.
            spellings += [truth, *groups("policies.truth")[truth]] if len(value) > 1 else [truth]
        if "." in value and (amount := number_in(value)) is not None:
            spellings.append(number(amount))
    return OneOf(tuple(dict.fromkeys(spellings)))


def telling_values(term: Term | None, predicates: Sequence[Predicate]) -> tuple[list[str], bool]:
    """Values that between them pass and fail these predicates in every possible way, and whether that is certain.

    Without a term, they are those of an entity's column, which may be empty.
    """
    if term and term.has_choices:
        return term.ids, True
    limits: list[Decimal] = []
    exact: list[str] = []
    phrases: list[str] = []
    days: list[str] = []
    for predicate in map(without_negation, predicates):
        match predicate:
            case Range():
                limits += predicate.limits.values()
            case EqualTo(numbers):
                limits += numbers
            case OneOf(values):
                exact += values
            case HasWords():
                phrases += predicate.phrases
            case Recent():
                days += [str(predicate.first_day), str(Age(days=1).before(predicate.first_day))]
    if term and term.type == "number":
        return _numbers(limits), True
    other = "other" if term else ""
    while any(without_negation(predicate).accepts(other) for predicate in predicates):
        other += "x"
    phrase_sets = _phrase_sets(list(dict.fromkeys(phrases)))
    found = [other, *exact, *days, *phrase_sets, *(_numbers(limits) if limits else [])]
    kinds_of_test = bool(limits) + bool(exact) + bool(phrases)
    return list(dict.fromkeys(found)), kinds_of_test <= 1 and not days and len(phrase_sets) < MOST_PHRASE_SETS


def _numbers(limits: list[Decimal]) -> list[str]:
    """Negative ones last, as they make the least natural examples."""
    return [number(amount) for amount in sorted(numbers_around(limits), key=lambda amount: amount < 0)]


def _phrase_sets(phrases: list[str]) -> list[str]:
    subsets = (subset for size in range(1, len(phrases) + 1) for subset in combinations(phrases, size))
    return [", ".join(subset) for subset in islice(subsets, MOST_PHRASE_SETS)]
