"""Rules, thresholds and verdicts that no evidence can reach. Only what is proved is reported."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.ages import Age
from addm_pipeline.policy.language.format import Threshold
from addm_pipeline.policy.language.predicates import OneOf, Range, numbers_around
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.soundness import DECISION, SCORING
from addm_pipeline.policy.language.terms import Term, Value
from addm_pipeline.policy.verdicts.interpreter import ZERO
from addm_pipeline.policy.verdicts.kinds import is_covered
from addm_pipeline.policy.verdicts.plan import (
    Bounds,
    Check,
    Group,
    Ladder,
    Match,
    Measure,
    Newest,
    Plan,
    Ratio,
    ScoreBounds,
    Test,
    Trait,
)
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.policy.verdicts.search import Search

SEARCH_BUDGET = 30_000
SWITCH = Term(name="switch", values=[Value(id="on")], column="switch")
NEVER = Group("ANY", ())


def unreachable(resolved: ResolvedPolicy) -> Iterator[Fault]:
    policy = resolved.policy
    givers: dict[Place, str] = {}
    for index, threshold in enumerate(policy.scoring.thresholds):
        givers[*SCORING, "thresholds", index] = threshold.verdict
    for index, rule in enumerate(() if givers else policy.decision.rules):
        if not rule.default:
            givers[*DECISION, "rules", index] = rule.verdict
    dead = _dead_steps(resolved)
    for place in (place for place in givers if place in dead):
        problem = f"This never gives {givers[place]}: nothing can meet it, or an earlier one always matches first."
        yield Fault(place, "never_first", problem)
    given = {verdict for place, verdict in givers.items() if place not in dead}
    if policy.decision.default and () not in dead:
        given.add(policy.decision.default.verdict)
    for index, verdict in enumerate(policy.decision.verdicts):
        if verdict not in given:
            yield Fault((*DECISION, "verdicts", index), "unreachable_verdict", f"No evidence can lead to {verdict}.")


def shadowed_points(resolved: ResolvedPolicy) -> Iterator[Fault]:
    if not (resolved.executable and resolved.policy.normative.scoring):
        return
    plan = plan_of(resolved)
    assert plan.scored
    ladders: dict[Place, Ladder] = {(*SCORING, "severity_points"): plan.points}
    for position, component in enumerate(plan.components):
        ladders[*SCORING, "components", position, "bands"] = component
    for place, ladder in ladders.items():
        for index, award in enumerate(ladder):
            if is_covered([plan.scored.match, award.match], [earlier.match for earlier in ladder[:index]], plan.terms):
                problem = f"'{award.label}' is never earned: an earlier entry always matches first. Move it up."
                yield Fault((*place, index), "never_first", problem)


def _dead_steps(resolved: ResolvedPolicy) -> set[Place]:
    """The places of the steps that never decide; () stands for the default."""
    plan = plan_of(resolved) if resolved.executable else None
    if thresholds := resolved.policy.scoring.thresholds:
        return _dead_thresholds(thresholds, _score_range(plan) if plan else Range())
    if not plan:
        return set()
    dead = _never_seen(plan)
    for index, step in enumerate(plan.steps):
        if any(_implies(plan, step.test, earlier.test) for earlier in plan.steps[:index]):
            dead.add(step.place)
    return dead


def _never_seen(plan: Plan) -> set[Place]:
    """Tries every combination of counts, on a plan that allows all that the real one does and has finitely many."""
    search = Search([_Relaxation(plan).relaxed()], SEARCH_BUDGET)
    unseen = {(), *(step.place for step in plan.steps)}
    for case in search if search.is_whole else ():
        step = case.outcomes[0].step
        unseen.discard(step.place if step else ())
        if not unseen:
            break
    return unseen if search.is_complete else set()


class _Relaxation:
    """What the search cannot count becomes a switch: one more term, which any item may or may not have."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.terms = plan, dict(plan.terms)
        self.measures: dict[Measure, int] = {}

    def relaxed(self) -> Plan:
        steps = tuple(replace(step, test=self._test(step.test)) for step in self.plan.steps)
        return Plan(tuple(self.measures), steps, self.plan.default, self.terms)

    def _test(self, test: Test) -> Test:
        if isinstance(test, Group):
            return Group(test.logic, tuple(map(self._test, test.parts)))
        if isinstance(test, ScoreBounds) and not _overlap(test.range, _score_range(self.plan, test.components)):
            return NEVER
        if not (isinstance(test, Bounds) and self.plan.measures[test.measure].is_plain_count):
            return self._bounds(Measure(self._switched(Match(), repr(test))), Range(at_least=Decimal(1)))
        measure = self.plan.measures[test.measure]
        # An item that is there only to turn a switch on must not be counted.
        measure = replace(measure, match=self._switched(measure.match, "(is real)"))
        if not all(isinstance(scope, Age) for scope in measure.scopes):  # ages nest, so they can stay
            measure = Measure(self._switched(measure.match, repr(measure.scopes)))
        return self._bounds(measure, test.range)

    def _switched(self, match: Match, name: str) -> Match:
        self.terms[name] = SWITCH
        return replace(match, clauses=(*match.clauses, (name, OneOf(("on",)))))

    def _bounds(self, measure: Measure, limits: Range) -> Bounds:
        return Bounds(self.measures.setdefault(measure, len(self.measures)), limits)


def _implies(plan: Plan, test: Test, other: Test) -> bool:
    """The plain cases, which the search would miss when the counts are large or the tests are no counts."""
    if isinstance(test, Group) and test.logic == "ANY":
        return all(_implies(plan, part, other) for part in test.parts)
    if isinstance(other, Group):
        results = (_implies(plan, test, part) for part in other.parts)
        return other.logic != "NONE" and (all(results) if other.logic == "ALL" else any(results))
    if isinstance(test, Group):
        return test.logic == "ALL" and any(_implies(plan, part, other) for part in test.parts)
    return _check_implies(plan, test, other)


def _check_implies(plan: Plan, check: Check, other: Check) -> bool:
    if isinstance(check, Trait) and isinstance(other, Trait):
        return is_covered([check.match], [other.match], terms=None)
    if isinstance(check, ScoreBounds) and isinstance(other, ScoreBounds):
        return check.components == other.components and check.range.lies_within(other.range)
    if isinstance(check, Ratio) and isinstance(other, Ratio):
        is_same_ratio = (check.amount, check.per) == (other.amount, other.per)
        return is_same_ratio and check.min_volume >= other.min_volume and check.range.lies_within(other.range)
    if not (isinstance(check, Bounds) and isinstance(other, Bounds) and check.range.lies_within(other.range)):
        return False
    own, wider = plan.measures[check.measure], plan.measures[other.measure]
    if own == wider:
        return True
    # A count of more items is no smaller, so it keeps a lower limit.
    if not wider.is_plain_count or own.kind == "sum" or other.range.at_most is not None:
        return False
    return wider.scopes == own.scopes[: len(wider.scopes)] and is_covered([own.match], [wider.match], plan.terms)


def _score_range(plan: Plan, components: tuple[int, ...] = ()) -> Range:
    """Limits that the total score cannot pass, or the points of any of these components."""
    assert plan.scored
    ladders = [plan.components[index] for index in components] or [ladder for part in plan.parts for ladder in part]
    bonuses = [] if components else [bonus.points for bonus in plan.bonuses]
    most_items = min((scope.count for scope in plan.scored.scopes if isinstance(scope, Newest)), default=None)
    heaviest = max(band.factor for band in plan.bands)

    def furthest(sign: int) -> Decimal | None:
        per_item = sum((max([ZERO, *(sign * award.points for award in ladder)]) for ladder in ladders), ZERO)
        if per_item and most_items is None:
            return None
        return sign * (per_item * (most_items or 0) * heaviest + sum(max(ZERO, sign * points) for points in bonuses))

    return Range(at_least=furthest(-1), at_most=furthest(1))


def _overlap(first: Range, second: Range) -> bool:
    amounts = numbers_around([*first.limits.values(), *second.limits.values()])
    return any(first.includes(amount) and second.includes(amount) for amount in amounts)


def _dead_thresholds(thresholds: list[Threshold], possible: Range) -> set[Place]:
    """Tries a score at each bound, and one in each stretch between them."""
    ranges: dict[Place, Range] = {}
    for index, threshold in enumerate(thresholds):
        ranges[*SCORING, "thresholds", index] = Range(at_least=threshold.min_score, at_most=threshold.max_score)
    ranges[()] = Range()
    dead = set(ranges)
    for score in numbers_around([limit for own in (possible, *ranges.values()) for limit in own.limits.values()]):
        if possible.includes(score):
            dead.discard(next(place for place, own in ranges.items() if own.includes(score)))
    return dead
