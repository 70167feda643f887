"""Trying sets of made-up items on plans, smallest first: to reach each verdict, or to tell two policies apart."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import combinations, islice, product
from operator import add
from typing import TypeVar

from addm_pipeline.policy.verdicts.interpreter import Item, Outcome, Sums, add_up, bonuses_of, decide
from addm_pipeline.policy.verdicts.plan import After, Age, Bounds, Group, Newest, Plan, Test, matches

MAX_KINDS, MAX_DRAFTS = 200, 2000
MAX_ENTITIES = 32

Value = TypeVar("Value")


@dataclass(frozen=True)
class Case:
    items: tuple[Item, ...]
    entity: Mapping[str, str]
    outcomes: tuple[Outcome, ...]  # by plan


class Search:
    """Breadth first, so the first case with some property is a smallest one.

    Items that no plan can tell apart are one kind, and sets that give the same sums are one state. When the states run
    out within the budget, every possibility has been seen, and `is_complete` says so.
    """

    def __init__(self, plans: Sequence[Plan], values: Mapping[str, Sequence[str]], budget: int) -> None:
        self.plans, self.budget = plans, budget
        self.is_complete = False
        self.size_covered = 0  # every set of at most this many items has been tried
        scopes = [scope for plan in plans for scope in plan.scopes]
        fixed_dates = [scope for scope in scopes if isinstance(scope, date)]
        self.as_of = max([date(2026, 1, 1), *fixed_dates])
        self._order_matters = any(isinstance(scope, After | Newest) for scope in scopes)
        self._caps = [_caps(plan) for plan in plans]
        # Whether it has every kind of item and entity. On another day, ages would fall elsewhere among fixed dates.
        self.is_whole = not fixed_dates or self._starts() == set(fixed_dates)
        self._entities = self._sample(self._each_entity(), MAX_ENTITIES)
        self._kinds = self._each_kind(values)

    def __iter__(self) -> Iterator[Case]:
        bonuses = [[bonuses_of(plan, entity) for plan in self.plans] for entity in self._entities]
        for items, sums in self._states():
            for entity, awards in zip(self._entities, bonuses, strict=True):
                yield Case(items, entity, tuple(map(decide, self.plans, sums, awards)))

    def _states(self) -> Iterator[tuple[tuple[Item, ...], list[Sums]]]:
        level: list[tuple[tuple[Item, ...], list[Sums]]] = [((), self._add_up(()))]
        seen: set[Hashable] = {self._key(level[0][1])}
        yield level[0]
        kinds, tries = [(kind, self._add_up([kind])) for kind in self._kinds], 0
        cost = len(self._entities) * (1 + sum(len(plan.tallies) for plan in self.plans) // 10)
        while level:
            parents, level = level, []
            for (items, sums), (kind, own) in product(parents, kinds):
                tries += cost * (len(items) + 1) if self._order_matters else cost
                if tries > self.budget:
                    return
                if self._order_matters:
                    if (grown := self._followed_by(items, kind)) is not None:
                        level.append((grown, self._add_up(grown)))
                        yield level[-1]
                elif (key := self._key(total := list(map(_plus, sums, own)))) not in seen:
                    seen.add(key)
                    level.append(((*items, kind), total))
                    yield level[-1]
            self.size_covered += 1
        self.is_complete = self.is_whole and not self._order_matters

    def _followed_by(self, items: tuple[Item, ...], kind: Item) -> tuple[Item, ...] | None:
        """Sets are built oldest first, a day apart."""
        assert kind.date
        last = items[-1].date if items else None
        day = kind.date if not last or kind.date > last else last + timedelta(1)
        fits = day <= self.as_of and not any(kind.date < start <= day for start in self._starts())
        return (*items, replace(kind, date=day)) if fits else None

    def _add_up(self, items: Sequence[Item]) -> list[Sums]:
        return [add_up(plan, items, self.as_of) for plan in self.plans]

    def _key(self, sums: Sequence[Sums]) -> Hashable:
        return tuple(map(_state, self.plans, self._caps, sums))

    def _starts(self) -> set[date]:
        limits = [limit for plan in self.plans for limit in (*plan.scopes, *(band.limit for band in plan.bands))]
        days = (limit.before(self.as_of) if isinstance(limit, Age) else limit for limit in limits)
        return {day for day in days if isinstance(day, date)}

    def _dates(self) -> list[date | None]:
        """The first day of each period that the plans tell apart, newest first, and then no date."""
        starts = sorted(self._starts(), reverse=True)
        days = [*starts, Age(months=12).before(min(starts, default=self.as_of))]
        return [*days] if self._order_matters else [*days, None]

    def _each_kind(self, choices: Mapping[str, Sequence[str]]) -> list[Item]:
        """Built term by term, merging the partial items that the same filters can still match."""
        filters = [dict(match) for match in dict.fromkeys(match for plan in self.plans for match in plan.matches)]
        partial: dict[frozenset[int], dict[str, str]] = {frozenset(range(len(filters))): {}}
        for term in sorted({term for plan in self.plans for term in plan.terms}):
            effects: dict[frozenset[int], dict[str, str]] = {}
            for value in (*choices[term], None):
                passed = frozenset(index for index, one in enumerate(filters) if value in one.get(term, [value]))
                effects.setdefault(passed, {term: value} if value else {})
            grown: dict[frozenset[int], dict[str, str]] = {}
            for (alive, values), (passed, more) in self._sample(product(partial.items(), effects.items()), MAX_DRAFTS):
                grown.setdefault(alive & passed, values | more)
            partial = grown
        kinds: dict[Hashable, Item] = {}
        for day, values in self._sample(product(self._dates(), partial.values()), MAX_DRAFTS):
            item = Item("", day, values)
            events = tuple(matches(event, values) for plan in self.plans for event in plan.events)
            kinds.setdefault((*self._add_up([item]), *events, self._order_matters and day), item)
        return self._sample(iter(kinds.values()), MAX_KINDS)

    def _each_entity(self) -> Iterator[dict[str, str]]:
        """Entities with no words in their columns, then with one, then with two..."""
        words = dict.fromkeys(
            (column, word)
            for plan in self.plans
            for bonus in plan.bonuses
            for column, own in bonus.match
            for word in own
        )
        seen = set()
        subsets = (subset for size in range(len(words) + 1) for subset in combinations(words, size))
        for subset in self._sample(subsets, MAX_ENTITIES**2):
            entity = {column: ", ".join(word for own, word in subset if own == column) for column, _ in subset}
            if (awards := tuple(tuple(bonuses_of(plan, entity)) for plan in self.plans)) not in seen:
                seen.add(awards)
                yield entity

    def _sample(self, values: Iterator[Value], most: int) -> list[Value]:
        taken = list(islice(values, most + 1))
        self.is_whole &= len(taken) <= most
        return taken[:most]


def _plus(first: Sums, second: Sums) -> Sums:
    return Sums(tuple(map(add, first.counts, second.counts)), tuple(map(add, first.points, second.points)))


def _state(plan: Plan, caps: list[int], sums: Sums) -> Hashable:
    """Only the points of a band that may be discarded need keeping apart."""
    bands = list(zip(plan.bands, sums.points, strict=True))
    settled = sum(points * band.factor for band, points in bands if not band.discard)
    return *map(min, sums.counts, caps), settled, *(points for band, points in bands if band.discard)


def _caps(plan: Plan) -> list[int]:
    """For each tally, the count beyond which no test tells a difference."""
    caps = [0] * len(plan.tallies)
    for test in (*(step.test for step in plan.steps), *(band.discard for band in plan.bands if band.discard)):
        for bounds in _bounds_in(test):
            if bounds.tally is not None:
                caps[bounds.tally] = int(max(caps[bounds.tally], bounds.low or 0, (bounds.high or 0) + 1))
    return caps


def _bounds_in(test: Test) -> Iterator[Bounds]:
    if isinstance(test, Group):
        for part in test.parts:
            yield from _bounds_in(part)
    else:
        yield test
