"""An executable policy, reduced to what decides: measures of an entity's items, and tests on those measures.

The SQL query and the Python interpreter both run this form. Wording is no part of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Literal

from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.ages import Age
from addm_pipeline.policy.language.conditions import Logic
from addm_pipeline.policy.language.predicates import Predicate, Range, Recent, on_day, without_negation
from addm_pipeline.policy.language.terms import Term


@dataclass(frozen=True)
class Match:
    """Predicates that must all hold, each on one term of an item, or on one column of an entity."""

    clauses: tuple[tuple[str, Predicate], ...] = ()
    accepts_ties: bool = False  # a tied vote passes a predicate that accepts every side of it

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.clauses]

    def on_day(self, as_of: date) -> "Match":
        return Match(tuple((name, on_day(predicate, as_of)) for name, predicate in self.clauses), self.accepts_ties)

    @property
    def has_ages(self) -> bool:
        return any(isinstance(without_negation(predicate), Recent) for _, predicate in self.clauses)


@dataclass(frozen=True)
class After:
    event: Match


@dataclass(frozen=True)
class Newest:
    count: int


Scope = Age | date | After | Newest


def first_day(scope: Age | date, as_of: date) -> date:
    return scope.before(as_of) if isinstance(scope, Age) else scope


@dataclass(frozen=True)
class Measure:
    """A figure for the items that match, among those left by each scope in turn."""

    match: Match
    scopes: tuple[Scope, ...] = ()
    kind: Literal["count", "distinct", "sum"] = "count"
    term: str | None = None  # what is added up or told apart; an item without a value for it is left out
    span_days: int | None = None  # the largest figure of any span this long that ends on an item's date

    @property
    def is_additive(self) -> bool:
        """Whether each item adds its own share, whatever the others are."""
        return self.kind != "distinct" and self.span_days is None

    @property
    def is_plain_count(self) -> bool:
        return self.kind == "count" and self.is_additive and not self.term


@dataclass(frozen=True)
class Bounds:
    measure: int  # its place among the plan's measures
    range: Range


@dataclass(frozen=True)
class Ratio:
    """A rate or an average. Below the least volume there is none, so it is in no range."""

    amount: int
    per: int  # what the amount is divided by
    volume: int  # the number of items, which is `per` unless the rate is one of two sums
    range: Range
    min_volume: int


@dataclass(frozen=True)
class ScoreBounds:
    range: Range
    components: tuple[int, ...] = ()  # holds if the points of any of these do; without any, tests the total


@dataclass(frozen=True)
class Trait:
    """Holds for an entity whose columns match."""

    match: Match


@dataclass(frozen=True)
class Group:
    logic: Logic
    parts: tuple["Test", ...]


Check = Bounds | Ratio | ScoreBounds | Trait
Test = Group | Check


def checks_in(test: Test) -> Iterator[Check]:
    if isinstance(test, Group):
        for part in test.parts:
            yield from checks_in(part)
    else:
        yield test


@dataclass(frozen=True)
class Step:
    verdict: str
    test: Test
    place: Place


@dataclass(frozen=True)
class Award:
    label: str
    points: Decimal
    match: Match


@dataclass(frozen=True)
class Band:
    limit: Age | None
    factor: Decimal
    discard: Bounds | None = None


Ladder = tuple[Award, ...]  # an item earns the first of these that it matches


@dataclass(frozen=True)
class Plan:
    measures: tuple[Measure, ...]
    steps: tuple[Step, ...]
    default: str
    terms: dict[str, Term]  # those that it reads, without their wording
    scored: Measure | None = None  # the items that earn points; None: the policy has no score
    points: Ladder = ()
    modifiers: tuple[Award, ...] = ()
    components: tuple[Ladder, ...] = ()
    bonuses: tuple[Award, ...] = ()  # for the entity itself
    bands: tuple[Band, ...] = (Band(None, Decimal(1)),)  # the last has no limit

    @cached_property
    def parts(self) -> list[list[Ladder]]:
        """The score is kept in parts: one for each component, and a last one for all other points of items."""
        others = [self.points, *((modifier,) for modifier in self.modifiers)]
        return [*([component] for component in self.components), others]

    @cached_property
    def checks(self) -> list[Check]:
        tests = [step.test for step in self.steps] + [band.discard for band in self.bands if band.discard]
        return list(dict.fromkeys(check for test in tests for check in checks_in(test)))

    @cached_property
    def traits(self) -> list[Match]:
        """Everything that is asked of the entity's own columns."""
        tested = [check.match for check in self.checks if isinstance(check, Trait)]
        return list(dict.fromkeys([*tested, *(bonus.match for bonus in self.bonuses)]))

    @property
    def selections(self) -> list[Measure]:
        return [*self.measures, self.scored] if self.scored else list(self.measures)

    @property
    def scopes(self) -> list[Scope]:
        return list(dict.fromkeys(scope for measure in self.selections for scope in measure.scopes))

    @property
    def events(self) -> list[Match]:
        return [scope.event for scope in self.scopes if isinstance(scope, After)]

    @property
    def spans(self) -> list[int]:
        return [measure.span_days for measure in self.measures if measure.span_days is not None]

    @property
    def matches(self) -> list[Match]:
        """Everything that is asked of an item."""
        awards = [award.match for ladders in self.parts for ladder in ladders for award in ladder]
        return [*(measure.match for measure in self.selections), *self.events, *awards]

    @property
    def judged_terms(self) -> list[str]:
        return [name for name, term in self.terms.items() if not term.column]

    @property
    def ages_the_entity(self) -> bool:
        return any(trait.has_ages for trait in self.traits)

    @property
    def uses_dates(self) -> bool:
        return bool(self.scopes or self.spans) or len(self.bands) > 1
