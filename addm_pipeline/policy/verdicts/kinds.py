"""The few made-up items and entities that stand for all that some filters can tell apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import TypeVar

from addm_pipeline.policy.language.predicates import Predicate
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.policy.language.values import telling_values
from addm_pipeline.policy.verdicts.interpreter import Value, passes
from addm_pipeline.policy.verdicts.plan import Match, Plan

MAX_DRAFTS = 2000

Passed = frozenset[int]  # the positions of the matches that something passes
Entry = TypeVar("Entry")


class Kinds:
    """Values for each set of these matches that one item can pass. Without `terms`, the matches are on an entity.

    `is_whole` says whether it is certain that there is no other set.
    """

    def __init__(self, matches: Iterable[Match], terms: Mapping[str, Term] | None) -> None:
        self.matches, self.terms = list(dict.fromkeys(matches)), terms
        self.is_whole = True
        names = {name for match in self.matches for name in match.names}
        self.choices = {name: self._choices(name) for name in sorted(names)}

    def combined(self) -> dict[Passed, dict[str, Value]]:
        """Built name by name, merging the partial ones that the same matches are still open to."""
        partial: dict[Passed, dict[str, Value]] = {frozenset(range(len(self.matches))): {}}
        for name, choices in self.choices.items():
            grown: dict[Passed, dict[str, Value]] = {}
            for (still_open, values), (passed, value) in self._some(product(partial.items(), choices.items())):
                grown.setdefault(still_open & passed, values | {name: value} if value else values)
            partial = grown
        return partial

    def _choices(self, name: str) -> dict[Passed, Value]:
        """One value for each way of passing the predicates on this name."""
        term = None if self.terms is None else self.terms[name]
        values, is_whole = telling_values(term, [test for match in self.matches for test in _tests(match, name)])
        self.is_whole &= is_whole
        tests = [_tests(match, name) for match in self.matches]
        passed_by = {value: _passed(tests, value) for value in values}
        choices: dict[Passed, Value] = {}
        for value, passed in passed_by.items():
            choices.setdefault(passed, value)
        if term:
            choices.setdefault(_passed(tests, None), None)
        if term and not term.column:
            open_to_ties = {position for position, match in enumerate(self.matches) if match.accepts_ties}
            for passed, tie in self._some(_ties(passed_by, _passed(tests, None) | open_to_ties)):
                choices.setdefault(passed, tie)
        return choices

    def _some(self, entries: Iterator[Entry]) -> list[Entry]:
        taken = list(islice(entries, MAX_DRAFTS + 1))
        self.is_whole &= len(taken) <= MAX_DRAFTS
        return taken[:MAX_DRAFTS]


def is_covered(matches: Sequence[Match], others: Sequence[Match], terms: Mapping[str, Term] | None) -> bool:
    """Whether it is proved that whatever passes all of `matches` also passes one of `others`."""
    if not others:
        return False
    kinds = Kinds([*matches, *others], terms)
    own, covering = ({kinds.matches.index(match) for match in group} for group in (matches, others))
    escapes = any(own <= passed and covering.isdisjoint(passed) for passed in kinds.combined())
    return kinds.is_whole and not escapes


def terms_of(plans: Sequence[Plan]) -> dict[str, Term]:
    """A term that several plans have takes the values of all."""
    terms: dict[str, Term] = {}
    for name, term in (entry for plan in plans for entry in plan.terms.items()):
        known = terms.setdefault(name, term)
        if added := [value for value in term.values if not known.value(value.id)]:
            terms[name] = known.model_copy(update={"values": known.values + added})
    return terms


def _passed(tests: list[list[Predicate]], value: str | None) -> Passed:
    """`tests` are each match's predicates on this one name."""
    return frozenset(position for position, own in enumerate(tests) if all(passes(test, value, False) for test in own))


def _ties(passed_by: dict[str, Passed], at_most: Passed) -> Iterator[tuple[Passed, tuple[str, ...]]]:
    """A tie passes only what accepts all of its sides, so it can differ from every plain value."""
    sides = {passed: value for value, passed in passed_by.items()}.values()
    queue: list[tuple[Passed, tuple[str, ...]]] = [(at_most & passed, (value,)) for value, passed in passed_by.items()]
    seen = set()
    for passed, tie in queue:  # it grows as it is read
        for side in sides:
            if side not in tie and (narrower := passed & passed_by[side]) not in seen:
                seen.add(narrower)
                queue.append((narrower, tuple(sorted((*tie, side)))))
                yield queue[-1]


def _tests(match: Match, name: str) -> list[Predicate]:
    return [predicate for own, predicate in match.clauses if own == name]
