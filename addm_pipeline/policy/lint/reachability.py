"""Rules, thresholds and verdicts that no evidence can reach. Only what is proved is reported."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.format import Threshold
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.soundness import DECISION, SCORING
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.policy.verdicts.plan import Age, Group, Match, Plan, Tally, Test, plan_of
from addm_pipeline.policy.verdicts.search import Search

SEARCH_BUDGET = 30_000
INFINITY = Decimal("Infinity")


def unreachable(resolved: ResolvedPolicy) -> Iterator[Fault]:
    policy = resolved.policy
    givers: dict[Place, str] = {
        (*SCORING, "thresholds", index): one.verdict for index, one in enumerate(policy.scoring.thresholds)
    } or {
        (*DECISION, "rules", index): one.verdict for index, one in enumerate(policy.decision.rules) if not one.default
    }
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
    if not resolved.executable:
        return
    plan = plan_of(resolved)
    for index, award in enumerate(plan.points):
        if _is_covered(_both(plan.scored or (), award.match), [earlier.match for earlier in plan.points[:index]]):
            problem = f"'{award.label}' is never earned: an earlier entry always matches first. Move it up."
            yield Fault((*SCORING, "severity_points", index), "never_first", problem)


def _dead_steps(resolved: ResolvedPolicy) -> set[Place]:
    """The places of the steps that never decide; () stands for the default."""
    plan = plan_of(resolved) if resolved.executable else None
    if thresholds := resolved.policy.scoring.thresholds:
        return _dead_thresholds(thresholds, *(_score_range(plan) if plan else (-INFINITY, INFINITY)))
    if not plan:
        return set()
    steps = plan.steps
    shadowed = (
        step for index, step in enumerate(steps) if any(_implies(plan, step.test, one.test) for one in steps[:index])
    )
    return {step.place for step in shadowed} | _never_seen(plan, resolved.terms)


def _never_seen(plan: Plan, terms: Mapping[str, Term]) -> set[Place]:
    """Tries every combination of counts, on a plan that allows all that the real one does and has finitely many."""
    # Ages nest, but any item may or may not be within another scope, as though that were one more term.
    scopes = {one.scopes: str(one.scopes) for one in plan.tallies if not all(isinstance(s, Age) for s in one.scopes)}
    tallies = tuple(
        Tally((*one.match, (scopes[one.scopes], ("in",)))) if one.scopes in scopes else one for one in plan.tallies
    )
    relaxed = replace(plan, tallies=tallies, scored=None, points=(), modifiers=(), bonuses=())
    values = {name: term.ids for name, term in terms.items()} | {name: ["in"] for name in scopes.values()}
    search, unseen = Search([relaxed], values, SEARCH_BUDGET), {(), *(step.place for step in plan.steps)}
    for case in search if search.is_whole else ():
        step = case.outcomes[0].step
        unseen.discard(step.place if step else ())
        if not unseen:
            break
    return unseen if search.is_complete else set()


def _implies(plan: Plan, test: Test, other: Test) -> bool:
    """The plain cases, which the search would miss when the counts are large."""
    if isinstance(test, Group) and test.logic == "ANY":
        return all(_implies(plan, part, other) for part in test.parts)
    if isinstance(other, Group):
        results = (_implies(plan, test, part) for part in other.parts)
        return other.logic != "NONE" and (all(results) if other.logic == "ALL" else any(results))
    if isinstance(test, Group):
        return test.logic == "ALL" and any(_implies(plan, part, other) for part in test.parts)
    own, wider = plan.tallies[test.tally or 0], plan.tallies[other.tally or 0]
    is_narrower = wider.scopes == own.scopes[: len(wider.scopes)] and _is_covered(_both(own.match, ()), [wider.match])
    return is_narrower and other.high is None and (test.low or 0) >= (other.low or 0)


def _score_range(plan: Plan) -> tuple[Decimal, Decimal]:
    points = [award.points for award in plan.points + plan.modifiers]
    low = -INFINITY if min(points, default=0) < 0 else Decimal(0)
    high = INFINITY if max(points, default=0) > 0 else Decimal(0)
    bonuses = [bonus.points for bonus in plan.bonuses]
    return low + sum(one for one in bonuses if one < 0), high + sum(one for one in bonuses if one > 0)


def _dead_thresholds(thresholds: list[Threshold], low: Decimal, high: Decimal) -> set[Place]:
    """Tries a score at each bound, and one in each stretch between them."""
    ranges: dict[Place, tuple[Decimal, Decimal]] = {
        (*SCORING, "thresholds", index): (
            -INFINITY if one.min_score is None else one.min_score,
            INFINITY if one.max_score is None else one.max_score,
        )
        for index, one in enumerate(thresholds)
    }
    ranges[()] = -INFINITY, INFINITY
    marks = sorted({Decimal(0), low, high, *(bound for bounds in ranges.values() for bound in bounds)})
    scores = [*marks, *((first + second) / 2 for first, second in pairwise(marks))]
    return set(ranges) - {
        next(place for place, (least, most) in ranges.items() if least <= score <= most)
        for score in scores
        if low <= score <= high
    }


def _both(first: Match, second: Match) -> dict[str, set[str]]:
    allowed = {term: set(values) for term, values in first}
    return allowed | {term: allowed.get(term, set(values)) & set(values) for term, values in second}


def _is_covered(allowed: dict[str, set[str]], others: list[Match]) -> bool:
    """Whether each item with these values matches one of `others`. A term that is left open may be undecided."""
    regions = [allowed]
    for other in (other for other in others if all(term in allowed for term, _ in other)):
        regions = [rest for region in regions for rest in _outside(region, other)]
        if len(regions) > SEARCH_BUDGET:
            return False
    return not regions


def _outside(region: dict[str, set[str]], match: Match) -> Iterator[dict[str, set[str]]]:
    for term, values in match:
        if rest := region[term] - set(values):
            yield region | {term: rest}
        region = region | {term: region[term] & set(values)}
        if not region[term]:
            return
