"""Trying sets of made-up items on plans, smallest first: to reach each verdict, or to tell two policies apart."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from operator import add

from addm_pipeline.policy.language.ages import ANY_DAY, Age
from addm_pipeline.policy.verdicts.interpreter import Item, Outcome, Standing, Sums, add_up, matches, traits_of
from addm_pipeline.policy.verdicts.kinds import MAX_DRAFTS, Kinds, terms_of
from addm_pipeline.policy.verdicts.plan import After, Bounds, Newest, Plan, Ratio, ScoreBounds, first_day

MAX_KINDS, MAX_ENTITIES = 200, 32


@dataclass(frozen=True)
class Case:
    items: tuple[Item, ...]
    entity: Mapping[str, str]
    outcomes: tuple[Outcome, ...]  # by plan


def only_counts(plan: Plan) -> bool:
    """Whether `Search` suits a plan. With a rate, a sum, a distinct count or a span, there is no end to its states."""
    has_ratio = any(isinstance(check, Ratio) for check in plan.checks)
    return not has_ratio and all(measure.is_plain_count for measure in plan.measures)


def day_for(plans: Sequence[Plan]) -> date:
    """An `as_of` that is after every date that the plans name."""
    return max([ANY_DAY, *(scope for plan in plans for scope in plan.scopes if isinstance(scope, date))])


def period_starts(plans: Sequence[Plan], as_of: date) -> set[date]:
    limits = [limit for plan in plans for limit in (*plan.scopes, *(band.limit for band in plan.bands))]
    return {first_day(limit, as_of) for limit in limits if isinstance(limit, Age | date)}


class Search:
    """Breadth first, so the first case with some property is a smallest one.

    Items that no plan can tell apart are one kind, and sets that give the same sums are one state. When the states run
    out within the budget, every possibility has been seen, and `is_complete` says so.
    """

    def __init__(self, plans: Sequence[Plan], budget: int) -> None:
        assert all(map(only_counts, plans))
        self.plans, self.budget = plans, budget
        self.is_complete = False
        self.size_covered = 0  # every set of at most this many items has been tried
        self.as_of = day_for(plans)
        self._starts = period_starts(plans, self.as_of)
        scopes = [scope for plan in plans for scope in plan.scopes]
        fixed_dates = {scope for scope in scopes if isinstance(scope, date)}
        self._order_matters = any(isinstance(scope, After | Newest) for scope in scopes)
        self._caps = [_caps(plan) for plan in plans]
        # Whether it has every kind of item and entity. On another day, ages would fall elsewhere among fixed dates.
        self.is_whole = not fixed_dates or self._starts == fixed_dates
        self._entities = self._each_entity()
        self._kinds = self._each_kind()

    def __iter__(self) -> Iterator[Case]:
        traits = [[traits_of(plan, entity, self.as_of) for plan in self.plans] for entity in self._entities]
        for items, sums in self._states():
            for entity, own in zip(self._entities, traits, strict=True):
                yield Case(
                    items, entity, tuple(standing.outcome() for standing in map(Standing, self.plans, sums, own))
                )

    def _states(self) -> Iterator[tuple[tuple[Item, ...], list[Sums]]]:
        level: list[tuple[tuple[Item, ...], list[Sums]]] = [((), self._add_up(()))]
        seen: set[Hashable] = {self._key(level[0][1])}
        yield level[0]
        kinds, tries = [(kind, self._add_up([kind])) for kind in self._kinds], 0
        cost = len(self._entities) * (1 + sum(len(plan.measures) for plan in self.plans) // 10)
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
        fits = day <= self.as_of and not any(kind.date < start <= day for start in self._starts)
        return (*items, replace(kind, date=day)) if fits else None

    def _add_up(self, items: Sequence[Item]) -> list[Sums]:
        return [add_up(plan, items, self.as_of) for plan in self.plans]

    def _key(self, sums: Sequence[Sums]) -> Hashable:
        return tuple(map(_state, self.plans, self._caps, sums))

    def _dates(self) -> list[date | None]:
        """The first day of each period that the plans tell apart, newest first, and then no date."""
        starts = sorted(self._starts, reverse=True)
        days = [*starts, Age(months=12).before(min(starts, default=self.as_of))]
        return [*days] if self._order_matters else [*days, None]

    def _each_kind(self) -> list[Item]:
        kinds = Kinds([match for plan in self.plans for match in plan.matches], terms_of(self.plans))
        # Ties come last, so that a case shows one only where it takes one.
        by_values = sorted(kinds.combined().values(), key=lambda values: tuple in map(type, values.values()))
        drafts = [Item("", day, values) for day, values in product(self._dates(), by_values)]
        events = [event for plan in self.plans for event in plan.events]
        distinct: dict[Hashable, Item] = {}
        for item in drafts[:MAX_DRAFTS]:
            is_event = [matches(event, item.values) for event in events]
            distinct.setdefault((*self._add_up([item]), *is_event, self._order_matters and item.date), item)
        self.is_whole &= kinds.is_whole and len(drafts) <= MAX_DRAFTS and len(distinct) <= MAX_KINDS
        return list(distinct.values())[:MAX_KINDS]

    def _each_entity(self) -> list[dict[str, str]]:
        """Those with the least in their columns come first."""
        kinds = Kinds([trait.on_day(self.as_of) for plan in self.plans for trait in plan.traits], terms=None)
        entities = [{name: str(value) for name, value in values.items()} for values in kinds.combined().values()]
        self.is_whole &= kinds.is_whole and len(entities) <= MAX_ENTITIES
        return sorted(entities, key=len)[:MAX_ENTITIES]


def _plus(first: Sums, second: Sums) -> Sums:
    return Sums(tuple(map(add, first.figures, second.figures)), tuple(map(add, first.points, second.points)))


def _state(plan: Plan, caps: list[Decimal], sums: Sums) -> Hashable:
    """Points need keeping apart only where a component is tested, or a band may be discarded."""
    counts = tuple(map(min, sums.figures, caps))
    if any(isinstance(check, ScoreBounds) and check.components for check in plan.checks):
        return counts, sums.points
    bands = list(zip(plan.bands * len(plan.parts), sums.points, strict=True))
    settled = sum(points * band.factor for band, points in bands if not band.discard)
    return counts, settled, *(points for band, points in bands if band.discard)


def _caps(plan: Plan) -> list[Decimal]:
    """For each measure, the count beyond which no test tells a difference."""
    caps = [Decimal(0)] * len(plan.measures)
    for check in plan.checks:
        if isinstance(check, Bounds):
            beyond = (check.range.at_most or Decimal(0)) + 1
            caps[check.measure] = max(caps[check.measure], check.range.at_least or beyond, beyond)
    return caps
