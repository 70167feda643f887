"""An executable policy, reduced to what decides: sums over an entity's items, and tests on those sums.

The SQL evaluator and the Python one both run this form. Wording is no part of it.
"""

import calendar
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.conditions import AgeLimit, Condition, Logic
from addm_pipeline.policy.language.fields import Filter
from addm_pipeline.policy.language.format import RecencyRule
from addm_pipeline.policy.language.resolved import ResolvedPolicy

Match = tuple[tuple[str, tuple[str, ...]], ...]  # terms, each with the value ids that it may have


@dataclass(frozen=True)
class Age:
    months: int = 0
    days: int = 0

    def before(self, day: date) -> date:
        """The oldest date that is of at most this age on `day`."""
        year, month = divmod(day.year * 12 + day.month - 1 - self.months, 12)
        if year < 1:
            return date.min
        shifted = date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
        return shifted - timedelta(min(self.days, shifted.toordinal() - 1))


@dataclass(frozen=True)
class After:
    event: Match


@dataclass(frozen=True)
class Newest:
    count: int


Scope = Age | date | After | Newest


@dataclass(frozen=True)
class Tally:
    """The number of items that match, among those left by each scope in turn."""

    match: Match
    scopes: tuple[Scope, ...] = ()


@dataclass(frozen=True)
class Bounds:
    """A test on one of the plan's tallies, or on the score."""

    tally: int | None
    low: Decimal | int | None
    high: Decimal | int | None


@dataclass(frozen=True)
class Group:
    logic: Logic
    parts: tuple["Group | Bounds", ...]


Test = Group | Bounds


@dataclass(frozen=True)
class Step:
    verdict: str
    test: Test
    place: Place


@dataclass(frozen=True)
class Award:
    label: str
    points: Decimal
    match: Match  # for an entity: its columns, each with lower-cased words


@dataclass(frozen=True)
class Band:
    limit: Age | None
    factor: Decimal
    discard: Bounds | None = None


@dataclass(frozen=True)
class Plan:
    tallies: tuple[Tally, ...]
    steps: tuple[Step, ...]
    default: str
    scored: Match | None  # None: the policy has no score
    points: tuple[Award, ...]
    modifiers: tuple[Award, ...]
    bonuses: tuple[Award, ...]
    bands: tuple[Band, ...]  # the last has no limit

    @property
    def scopes(self) -> list[Scope]:
        return list(dict.fromkeys(scope for tally in self.tallies for scope in tally.scopes))

    @property
    def events(self) -> list[Match]:
        return [scope.event for scope in self.scopes if isinstance(scope, After)]

    @property
    def matches(self) -> list[Match]:
        awards = (award.match for award in self.points + self.modifiers)
        return [*(tally.match for tally in self.tallies), *self.events, self.scored or (), *awards]

    @property
    def terms(self) -> list[str]:
        return sorted({term for match in self.matches for term, _ in match})

    @property
    def uses_dates(self) -> bool:
        return bool(self.scopes) or len(self.bands) > 1


def plan_of(resolved: ResolvedPolicy) -> Plan:
    resolved.require_executable()
    return _Planner(resolved).plan()


def age_of(limit: AgeLimit) -> Age | None:
    return Age(int((limit.max_age_years or 0) * 12), limit.max_age_days or 0) if limit.is_limited else None


def matches(match: Match, values: Mapping[str, str | None]) -> bool:
    return all(values.get(term) in allowed for term, allowed in match)


class _Planner:
    def __init__(self, resolved: ResolvedPolicy) -> None:
        self.policy, self.terms = resolved.policy, resolved.terms
        self.tallies: dict[Tally, int] = {}

    def plan(self) -> Plan:
        scoring, default = self.policy.scoring, self.policy.decision.default
        assert default
        steps, bands = tuple(self._steps()), tuple(map(self._band, scoring.recency_rules))
        if not bands or bands[-1].limit:
            bands += (Band(None, Decimal(0 if bands else 1)),)
        return Plan(
            tallies=tuple(self.tallies),
            steps=steps,
            default=default.verdict,
            scored=self._match(scoring.filter) if self.policy.normative.scoring else None,
            points=tuple(Award(one.label, one.points, self._match(one.filter)) for one in scoring.severity_points),
            modifiers=tuple(
                Award(one.label, one.points, self._match(one.filter)) for one in scoring.modifiers if one.entity is None
            ),
            bonuses=tuple(
                Award(one.label, one.points, _words(one.entity)) for one in scoring.modifiers if one.entity is not None
            ),
            bands=bands,
        )

    def _steps(self) -> Iterator[Step]:
        thresholds = self.policy.scoring.thresholds
        for index, one in enumerate(thresholds):
            bounds = Bounds(None, one.min_score, one.max_score)
            yield Step(one.verdict, bounds, ("normative", "scoring", "thresholds", index))
        for index, rule in enumerate(() if thresholds else self.policy.decision.rules):
            if rule.conditions:
                test = Group(rule.logic, tuple(self._test(condition, ()) for condition in rule.conditions))
                yield Step(rule.verdict, test, ("normative", "decision", "rules", index))

    def _band(self, rule: RecencyRule) -> Band:
        assert rule.factor is not None
        if not (discard := rule.discard_when):
            return Band(age_of(rule), rule.factor)
        window = age_of(discard)
        tally = Tally(self._match(discard.filter), (window,) if window else ())
        return Band(age_of(rule), rule.factor, self._bounds(tally, discard.min_count, None))

    def _test(self, condition: Condition, scopes: tuple[Scope, ...]) -> Test:
        scopes += tuple(self._scopes(condition))
        test: Test
        if condition.group:
            test = Group(condition.group[0], tuple(self._test(part, scopes) for part in condition.group[1]))
        else:
            tally = Tally(self._match(condition.filter, condition.requires, condition.exists), scopes)
            test = self._bounds(tally, condition.least, condition.max_count)
        if condition.exception:
            return Group("ALL", (test, Group("NONE", (self._test(condition.exception, scopes),))))
        return test

    def _scopes(self, condition: Condition) -> Iterator[Scope]:
        if condition.within_window and (window := age_of(condition.within_window)):
            yield window
        if condition.since:
            yield condition.since.date or After(self._match(condition.since.filter))
        if condition.most_recent:
            yield Newest(condition.most_recent)

    def _bounds(self, tally: Tally, low: int, high: int | None) -> Bounds:
        return Bounds(self.tallies.setdefault(tally, len(self.tallies)), low, high)

    def _match(self, *filters: Filter | None) -> Match:
        allowed: dict[str, list[str]] = {}
        for term, values in (entry for entries in filters for entry in (entries or {}).items()):
            wanted = {value.lower() for value in values}
            allowed[term] = [one for one in allowed.get(term, self.terms[term].ids) if one.lower() in wanted]
        return tuple((term, tuple(values)) for term, values in sorted(allowed.items()))


def _words(columns: Filter) -> Match:
    return tuple((column, tuple(word.lower() for word in words)) for column, words in columns.items())
