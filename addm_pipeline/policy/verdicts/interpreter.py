"""A plan run in Python on one entity's items: for explanations, example cases and the search for counterexamples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Context, Decimal, localcontext

from addm_pipeline.policy.verdicts.plan import (
    After,
    Age,
    Award,
    Band,
    Group,
    Newest,
    Plan,
    Scope,
    Step,
    Tally,
    Test,
    matches,
)

EXACT = Context(prec=60)


@dataclass(frozen=True)
class Item:
    id: str
    date: date | None
    values: Mapping[str, str | None]  # by term; None where the vote was tied


@dataclass(frozen=True)
class Sums:
    """All that a verdict depends on."""

    counts: tuple[int, ...]  # by tally
    points: tuple[Decimal, ...]  # by band, unweighted


@dataclass(frozen=True)
class Outcome:
    verdict: str
    score: Decimal | None
    step: Step | None  # None: the default


def evaluate(plan: Plan, items: Sequence[Item], bonuses: Sequence[Award], as_of: date) -> Outcome:
    return decide(plan, add_up(plan, items, as_of), bonuses)


def add_up(plan: Plan, items: Sequence[Item], as_of: date) -> Sums:
    points = [Decimal(0)] * len(plan.bands)
    for item in items:
        if awards := awards_of(plan, item):
            points[band_of(plan, item, as_of)] += sum(award.points for award in awards)
    return Sums(tuple(len(counted_by(tally, items, as_of)) for tally in plan.tallies), tuple(points))


def decide(plan: Plan, sums: Sums, bonuses: Sequence[Award]) -> Outcome:
    with localcontext(EXACT):
        weighted = (points * weight_of(band, sums) for band, points in zip(plan.bands, sums.points, strict=True))
        score = sum(weighted, Decimal(0)) + sum(bonus.points for bonus in bonuses)
    step = next((step for step in plan.steps if holds(step.test, sums, score)), None)
    return Outcome(step.verdict if step else plan.default, None if plan.scored is None else score, step)


def holds(test: Test, sums: Sums, score: Decimal = Decimal(0)) -> bool:
    if isinstance(test, Group):
        results = (holds(part, sums, score) for part in test.parts)
        return all(results) if test.logic == "ALL" else any(results) == (test.logic == "ANY")
    value = score if test.tally is None else sums.counts[test.tally]
    return (test.low is None or value >= test.low) and (test.high is None or value <= test.high)


def awards_of(plan: Plan, item: Item) -> list[Award]:
    if plan.scored is None or not matches(plan.scored, item.values):
        return []
    base = [award for award in plan.points if matches(award.match, item.values)][:1]
    return base + [award for award in plan.modifiers if matches(award.match, item.values)]


def bonuses_of(plan: Plan, attributes: Mapping[str, str | None]) -> list[Award]:
    def has(column: str, words: Sequence[str]) -> bool:
        return any(word in (attributes.get(column) or "").lower() for word in words)

    return [bonus for bonus in plan.bonuses if all(has(column, words) for column, words in bonus.match)]


def band_of(plan: Plan, item: Item, as_of: date) -> int:
    """An item with no date cannot be shown to be old, so it takes the first band."""
    fits = (not band.limit or not item.date or item.date >= band.limit.before(as_of) for band in plan.bands)
    return next(index for index, fit in enumerate(fits) if fit)


def weight_of(band: Band, sums: Sums) -> Decimal:
    return Decimal(0) if band.discard and holds(band.discard, sums) else band.factor


def counted_by(tally: Tally, items: Sequence[Item], as_of: date) -> list[Item]:
    for scope in tally.scopes:
        items = _narrowed(items, scope, as_of)
    return [item for item in items if matches(tally.match, item.values)]


def newest_first(items: Sequence[Item]) -> list[Item]:
    """Ids are compared by length first, which puts numbers in their order."""
    return sorted(items, key=lambda item: (bool(item.date), item.date, len(item.id), item.id), reverse=True)


def _narrowed(items: Sequence[Item], scope: Scope, as_of: date) -> Sequence[Item]:
    if isinstance(scope, Newest):
        return newest_first(items)[: scope.count]
    if isinstance(scope, After):
        event = max((item.date for item in items if item.date and matches(scope.event, item.values)), default=None)
        return [item for item in items if item.date and item.date > event] if event else items
    start = scope.before(as_of) if isinstance(scope, Age) else scope
    return [item for item in items if item.date and item.date >= start]
