"""A plan run in Python on one entity's items: for explanations, example cases and the search for counterexamples."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Context, Decimal, localcontext

from addm_pipeline.policy.language.fields import number_in
from addm_pipeline.policy.language.predicates import Predicate
from addm_pipeline.policy.verdicts.plan import (
    After,
    Award,
    Band,
    Bounds,
    Group,
    Ladder,
    Match,
    Measure,
    Newest,
    Plan,
    Ratio,
    Scope,
    ScoreBounds,
    Step,
    Test,
    Trait,
    first_day,
)

EXACT = Context(prec=60)
ZERO = Decimal(0)
EACH_COPY = "{n}"  # in a made-up item's text value: every copy has a value of its own

Value = str | tuple[str, ...] | None  # a value, the sides of a tied vote, or nothing known


@dataclass(frozen=True)
class Item:
    id: str
    date: date | None
    values: Mapping[str, Value]  # by term
    time: datetime.time = datetime.time.min
    copies: int = 1  # a made-up item can stand for many alike

    @property
    def moment(self) -> datetime.datetime:
        """An item without a date is older than all others."""
        return datetime.datetime.combine(self.date or date.min, self.time)


@dataclass(frozen=True)
class Sums:
    """All that a verdict takes from the items."""

    figures: tuple[Decimal, ...]  # by measure
    points: tuple[Decimal, ...]  # unweighted, by part of the score and then by recency band


@dataclass(frozen=True)
class Outcome:
    verdict: str
    score: Decimal | None
    step: Step | None  # None: the default


class Standing:
    """One entity under one plan. `traits` are those of the plan's tests on the entity's columns that hold."""

    def __init__(self, plan: Plan, sums: Sums, traits: Collection[Match]) -> None:
        self.plan, self.sums, self.traits = plan, sums, traits
        self.bonuses = [bonus for bonus in plan.bonuses if bonus.match in traits]
        self.weights = [ZERO if self.discards(band) else band.factor for band in plan.bands]
        self.part_scores = [ZERO] * len(plan.parts)
        with localcontext(EXACT):
            for position, points in enumerate(sums.points):
                part, band = divmod(position, len(plan.bands))
                self.part_scores[part] += points * self.weights[band]
            self.score = sum(self.part_scores, ZERO) + sum(bonus.points for bonus in self.bonuses)

    def outcome(self) -> Outcome:
        step = next((step for step in self.plan.steps if self.holds(step.test)), None)
        return Outcome(step.verdict if step else self.plan.default, self.score if self.plan.scored else None, step)

    def discards(self, band: Band) -> bool:
        return bool(band.discard and self.holds(band.discard))

    def holds(self, test: Test) -> bool:
        figures = self.sums.figures
        match test:
            case Group("ALL", parts):
                return all(map(self.holds, parts))
            case Group(logic, parts):
                return any(map(self.holds, parts)) == (logic == "ANY")
            case Bounds():
                return test.range.includes(figures[test.measure])
            case Ratio():
                exists = figures[test.volume] >= test.min_volume and figures[test.per] > 0
                with localcontext(EXACT):
                    return exists and test.range.includes(figures[test.amount], figures[test.per])
            case ScoreBounds():
                scores = [self.part_scores[index] for index in test.components] or [self.score]
                return any(map(test.range.includes, scores))
            case Trait():
                return test.match in self.traits


def evaluate(plan: Plan, items: Sequence[Item], attributes: Mapping[str, str], as_of: date) -> Outcome:
    return Standing(plan, add_up(plan, items, as_of), traits_of(plan, attributes, as_of)).outcome()


def add_up(plan: Plan, items: Sequence[Item], as_of: date) -> Sums:
    items = [item for item in items if not item.date or item.date <= as_of]
    points = [ZERO] * (len(plan.parts) * len(plan.bands))
    for item in selected_by(plan.scored, items, as_of) if plan.scored else ():
        band = band_of(plan, item, as_of)
        for part, ladders in enumerate(plan.parts):
            earned = sum(award.points for award in awards_of(ladders, item))
            points[part * len(plan.bands) + band] += earned * item.copies
    figures = [_figure(plan, measure, selected_by(measure, items, as_of)) for measure in plan.measures]
    return Sums(tuple(figures), tuple(points))


def traits_of(plan: Plan, attributes: Mapping[str, str], as_of: date) -> list[Match]:
    """An attribute that is not given is empty."""
    values = {name: attributes.get(name, "") for trait in plan.traits for name in trait.names}
    return [trait for trait in plan.traits if matches(trait.on_day(as_of), values)]


def matches(match: Match, values: Mapping[str, Value]) -> bool:
    return all(passes(predicate, values.get(name), match.accepts_ties) for name, predicate in match.clauses)


def passes(predicate: Predicate, value: Value, accepts_ties: bool) -> bool:
    if isinstance(value, tuple):
        return accepts_ties and bool(value) and all(map(predicate.accepts, value))
    return value is not None and bool(predicate.accepts(value))


def awards_of(ladders: Sequence[Ladder], item: Item) -> list[Award]:
    firsts = (next((award for award in ladder if matches(award.match, item.values)), None) for ladder in ladders)
    return [award for award in firsts if award]


def band_of(plan: Plan, item: Item, as_of: date) -> int:
    """An item with no date cannot be shown to be old, so it takes the first band."""
    fits = (not band.limit or not item.date or item.date >= band.limit.before(as_of) for band in plan.bands)
    return next(index for index, fit in enumerate(fits) if fit)


def selected_by(measure: Measure, items: Sequence[Item], as_of: date) -> list[Item]:
    for scope in measure.scopes:
        items = _narrowed(items, scope, as_of)
    return [item for item in items if matches(measure.match, item.values)]


def newest_first(items: Sequence[Item]) -> list[Item]:
    """Ids are compared by length first, which puts numbers in their order."""
    return sorted(items, key=lambda item: (bool(item.date), item.moment, len(item.id), item.id), reverse=True)


def _figure(plan: Plan, measure: Measure, items: list[Item]) -> Decimal:
    if measure.span_days is None:
        return _aggregate(plan, measure, items)
    span, dated = timedelta(measure.span_days), [(item.date, item) for item in items if item.date]
    figures = []
    for last in {day for day, _ in dated}:
        figures.append(_aggregate(plan, measure, [item for day, item in dated if day <= last and last - day <= span]))
    return max(figures, default=ZERO)


def _aggregate(plan: Plan, measure: Measure, items: list[Item]) -> Decimal:
    if not measure.term:
        return Decimal(sum(item.copies for item in items))
    known = [(value, item.copies) for item in items if isinstance(value := item.values.get(measure.term), str)]
    if plan.terms[measure.term].type != "number":
        own_values = sum(copies for value, copies in known if EACH_COPY in value)
        return Decimal(own_values + len({value for value, _ in known if EACH_COPY not in value}))
    numbers = [(amount, copies) for value, copies in known if (amount := number_in(value)) is not None]
    if measure.kind == "distinct":
        return Decimal(len({amount for amount, _ in numbers}))
    if measure.kind == "count":
        return Decimal(sum(copies for _, copies in numbers))
    with localcontext(EXACT):
        return sum((amount * copies for amount, copies in numbers), ZERO)


def _narrowed(items: Sequence[Item], scope: Scope, as_of: date) -> Sequence[Item]:
    if isinstance(scope, Newest):
        return _first_copies(newest_first(items), scope.count)
    if isinstance(scope, After):
        event = max((item.moment for item in items if item.date and matches(scope.event, item.values)), default=None)
        return [item for item in items if item.date and item.moment > event] if event else items
    start = first_day(scope, as_of)
    return [item for item in items if item.date and item.date >= start]


def _first_copies(items: list[Item], room: int) -> list[Item]:
    taken = []
    for item in items:
        if room <= 0:
            break
        taken.append(item if item.copies <= room else replace(item, copies=room))
        room -= item.copies
    return taken
