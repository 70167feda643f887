"""From a policy to its plan."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from addm_pipeline.policy.language.ages import age_of
from addm_pipeline.policy.language.conditions import Condition, Scoped, ScoreLimits
from addm_pipeline.policy.language.filters import Filter
from addm_pipeline.policy.language.format import Component, RecencyRule
from addm_pipeline.policy.language.predicates import Range
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.language.values import for_attribute, for_term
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
)


def plan_of(resolved: ResolvedPolicy) -> Plan:
    resolved.require_executable()
    return _Planner(resolved).plan()


class _Planner:
    def __init__(self, resolved: ResolvedPolicy) -> None:
        self.policy, self.terms = resolved.policy, resolved.terms
        self.measures: dict[Measure, int] = {}

    def plan(self) -> Plan:
        default = self.policy.decision.default
        assert default
        steps, bands = tuple(self._steps()), self._bands()
        plan = Plan(tuple(self.measures), steps, default.verdict, terms={}, bands=bands)
        if self.policy.normative.scoring:
            plan = self._with_scoring(plan)
        used = {name for match in plan.matches for name in match.names} | {measure.term for measure in plan.measures}
        return replace(
            plan, terms={name: self.terms[name].without_wording() for name in sorted(self.terms) if name in used}
        )

    def _with_scoring(self, plan: Plan) -> Plan:
        scoring = self.policy.scoring
        points = [Award(entry.label, entry.points, self._match(entry.filter)) for entry in scoring.severity_points]
        modifiers, bonuses = [], []
        for modifier in scoring.modifiers:
            if modifier.entity is None:
                modifiers.append(Award(modifier.label, modifier.points, self._match(modifier.filter)))
            else:
                bonuses.append(Award(modifier.label, modifier.points, _entity_match(modifier.entity)))
        return replace(
            plan,
            scored=Measure(self._match(scoring.filter), tuple(self._scopes(scoring))),
            points=tuple(points),
            modifiers=tuple(modifiers),
            components=tuple(map(self._ladder, scoring.components)),
            bonuses=tuple(bonuses),
        )

    def _ladder(self, component: Component) -> Ladder:
        awards = []
        for band in component.bands:
            label = f"{component.label} ({band.label})" if band.label else component.label
            awards.append(Award(label, band.points, self._match(band.filter)))
        return tuple(awards)

    def _steps(self) -> Iterator[Step]:
        thresholds = self.policy.scoring.thresholds
        for index, threshold in enumerate(thresholds):
            bounds = ScoreBounds(Range(at_least=threshold.min_score, at_most=threshold.max_score))
            yield Step(threshold.verdict, bounds, ("normative", "scoring", "thresholds", index))
        for index, rule in enumerate(() if thresholds else self.policy.decision.rules):
            if rule.conditions:
                test = Group(rule.logic, tuple(self._test(condition, ()) for condition in rule.conditions))
                yield Step(rule.verdict, test, ("normative", "decision", "rules", index))

    def _bands(self) -> tuple[Band, ...]:
        bands = tuple(map(self._band, self.policy.scoring.recency_rules))
        if not bands:
            return (Band(None, Decimal(1)),)
        return (*bands, Band(None, Decimal(0))) if bands[-1].limit else bands

    def _band(self, rule: RecencyRule) -> Band:
        assert rule.factor is not None
        if not (discard := rule.discard_when):
            return Band(age_of(rule), rule.factor)
        window = age_of(discard)
        count = self._number(Measure(self._match(discard.filter), (window,) if window else ()))
        return Band(age_of(rule), rule.factor, Bounds(count, Range(at_least=Decimal(discard.min_count))))

    def _test(self, condition: Condition, scopes: tuple[Scope, ...]) -> Test:
        scopes += tuple(self._scopes(condition))
        test = self._own_test(condition, scopes)
        if condition.exception:
            return Group("ALL", (test, Group("NONE", (self._test(condition.exception, scopes),))))
        return test

    def _own_test(self, condition: Condition, scopes: tuple[Scope, ...]) -> Test:
        def items(*filters: Filter | None) -> Measure:
            match = self._match(*filters, accepts_ties=True)
            return Measure(match, scopes, span_days=condition.within_any_days)

        if condition.group:
            logic, parts = condition.group
            return Group(logic, tuple(self._test(part, scopes) for part in parts))
        if condition.entity:
            return Trait(_entity_match(condition.entity))
        if condition.score:
            return self._score_test(condition.score)
        if rate := condition.rate:
            part, whole = items(rate.among, rate.of), items(rate.among)
            if rate.by:
                part, whole = replace(part, kind="sum", term=rate.by), replace(whole, kind="sum", term=rate.by)
            amount, per, volume = map(self._number, (part, whole, items(rate.among)))
            return Ratio(amount, per, volume, rate.range, rate.min_volume)
        if total := condition.sum:
            return Bounds(self._number(replace(items(total.among), kind="sum", term=total.of)), total.range)
        if mean := condition.average:
            numbers = replace(items(mean.among), term=mean.of)
            amount, volume = self._number(replace(numbers, kind="sum")), self._number(numbers)
            return Ratio(amount, volume, volume, mean.range, mean.min_volume)
        counted = items(condition.filter, condition.requires, condition.exists)
        if condition.distinct:
            counted = replace(counted, kind="distinct", term=condition.distinct)
        return Bounds(self._number(counted), condition.count_range)

    def _score_test(self, score: ScoreLimits) -> ScoreBounds:
        components = []
        for index, component in enumerate(self.policy.scoring.components):
            if score.any_component or component.label.lower() == (score.component or "").lower():
                components.append(index)
        return ScoreBounds(score.range, tuple(components))

    def _scopes(self, scoped: Scoped) -> Iterator[Scope]:
        if scoped.within_window and (window := age_of(scoped.within_window)):
            yield window
        if scoped.since:
            is_condition = isinstance(scoped, Condition)
            yield scoped.since.date or After(self._match(scoped.since.filter, accepts_ties=is_condition))
        if scoped.most_recent:
            yield Newest(scoped.most_recent)

    def _number(self, measure: Measure) -> int:
        """Conditions that need the same measure share it."""
        return self.measures.setdefault(measure, len(self.measures))

    def _match(self, *filters: Filter | None, accepts_ties: bool = False) -> Match:
        clauses = set()
        for entries in filter(None, filters):
            clauses |= {(name, for_term(predicate, self.terms[name])) for name, predicate in entries.items()}
        can_tie = any(not self.terms[name].column for name, _ in clauses)
        return Match(tuple(sorted(clauses, key=repr)), accepts_ties and can_tie)


def _entity_match(columns: Filter) -> Match:
    return Match(tuple((column, for_attribute(predicate)) for column, predicate in columns.items()))
