"""What keeps a policy from being executed: parts that are only words, and parts that can never match."""

from collections.abc import Iterator, Mapping

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.conditions import Condition
from addm_pipeline.policy.language.fields import Filter
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.terms import Term

DECISION, SCORING = ("normative", "decision"), ("normative", "scoring")
ONLY_LISTED_TERMS = "A filter takes only the terms under `normative.terms`."


def errors_in(resolved: ResolvedPolicy) -> Iterator[Fault]:
    yield from _unknown_verdicts(resolved)
    for place, problem in _dead_parts(resolved):
        yield Fault(place, "dead_condition", problem, "error")
    if not resolved.policy.decision.default and not any(prompt_only_parts(resolved)):
        problem = "No rule has `default: true`, so some entities would get no verdict. Add one."
        yield Fault((*DECISION, "rules"), "no_default", problem, "error")


def prompt_only_parts(resolved: ResolvedPolicy) -> Iterator[Fault]:
    for place, lack in _lacks(resolved):
        yield Fault(place, "prompt_only", f"This is only words. To compute verdicts, give it {lack}.")


def _lacks(resolved: ResolvedPolicy) -> Iterator[tuple[Place, str]]:
    scoring = resolved.policy.scoring
    for index, entry in enumerate(scoring.severity_points):
        if entry.filter is None:
            yield (*SCORING, "severity_points", index), "a `filter`"
    for index, modifier in enumerate(scoring.modifiers):
        if modifier.filter is None and modifier.entity is None:
            yield (*SCORING, "modifiers", index), "a `filter` or an `entity`"
    for index, band in enumerate(scoring.recency_rules):
        if band.factor is None:
            yield (*SCORING, "recency_rules", index), "a `factor`"
        elif not band.is_limited and index + 1 < len(scoring.recency_rules):
            yield (*SCORING, "recency_rules", index), "`max_age_years` or `max_age_days`"
    if not scoring.thresholds:
        yield from ((place, "a `filter`") for place, one in resolved.policy.decision.conditions() if not one.tests)
        for index, rule in enumerate(resolved.policy.decision.rules):
            if not rule.conditions and not rule.default:
                yield (*DECISION, "rules", index), "`conditions`, or `default: true`"


def _unknown_verdicts(resolved: ResolvedPolicy) -> Iterator[Fault]:
    decision, thresholds = resolved.policy.decision, resolved.policy.scoring.thresholds
    named: dict[Place, str] = {(*SCORING, "thresholds", index): one.verdict for index, one in enumerate(thresholds)}
    for index, rule in enumerate(decision.rules):
        if rule.default or not resolved.rules_superseded:
            named[*DECISION, "rules", index] = rule.verdict
    for place, verdict in named.items():
        if verdict not in decision.verdicts:
            problem = unknown_name("verdict", verdict, decision.verdicts)
            yield Fault((*place, "verdict"), "unknown_verdict", problem, "error")


def _dead_parts(resolved: ResolvedPolicy) -> Iterator[tuple[Place, str]]:
    scoring, terms = resolved.policy.scoring, resolved.terms
    yield from _dead_filter((*SCORING, "filter"), scoring.filter, terms)
    for key, entries in (("severity_points", scoring.severity_points), ("modifiers", scoring.modifiers)):
        for index, entry in enumerate(entries):
            yield from _dead_filter((*SCORING, key, index, "filter"), entry.filter, terms, scoring.filter)
    for index, modifier in enumerate(scoring.modifiers):
        for column in (column for column, words in (modifier.entity or {}).items() if not words):
            yield (*SCORING, "modifiers", index, "entity"), f"Never matches: no words are given for {column}."
    for index, band in enumerate(scoring.recency_rules):
        if discard := band.discard_when:
            yield from _dead_filter((*SCORING, "recency_rules", index, "discard_when", "filter"), discard.filter, terms)
    if not scoring.thresholds:
        for place, condition in resolved.policy.decision.conditions():
            yield from _dead_condition(place, condition, terms)


def _dead_condition(place: Place, condition: Condition, terms: Mapping[str, Term]) -> Iterator[tuple[Place, str]]:
    yield from _dead_filter((*place, "filter"), condition.filter, terms)
    yield from _dead_filter((*place, "requires"), condition.requires, terms, condition.filter)
    yield from _dead_filter((*place, "exists"), condition.exists, terms)
    if condition.since:
        yield from _dead_filter((*place, "since", "filter"), condition.since.filter, terms)
    for key, most in (("max_count", condition.max_count), ("most_recent", condition.most_recent)):
        if most is not None and condition.least > most:
            yield (*place, "min_count"), f"Never matches: min_count is {condition.least}, and {key} is {most}."


def _dead_filter(
    place: Place, entries: Filter | None, terms: Mapping[str, Term], within: Filter | None = None
) -> Iterator[tuple[Place, str]]:
    """`within` is another filter that the same item has to match."""
    for name, values in (entries or {}).items():
        allowed = (within or {}).get(name)
        if name not in terms:
            yield (*place, name), f"Never matches. {unknown_name('term', name, terms)} {ONLY_LISTED_TERMS}"
        elif unknown := [value for value in values if not terms[name].value(value)]:
            yield (*place, name), f"Never matches. {unknown_name(f'{name} value', unknown[0], terms[name].ids)}"
        elif not values:
            yield (*place, name), f"Never matches: no values are given for {name}."
        elif allowed and {value.lower() for value in values}.isdisjoint(value.lower() for value in allowed):
            yield (*place, name), f"Never matches: {name} cannot be both {'/'.join(allowed)} and {'/'.join(values)}."
