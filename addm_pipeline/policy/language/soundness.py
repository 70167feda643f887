"""What keeps a policy from being executed: parts that are only words, and parts that can never match."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.conditions import Condition, Rate, Scoped, ScoreLimits
from addm_pipeline.policy.language.filters import Filter
from addm_pipeline.policy.language.format import Policy
from addm_pipeline.policy.language.predicates import HasWords, Not, OneOf, Predicate, Range, Recent, without_negation
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.terms import NO_NUMBER, Term
from addm_pipeline.policy.language.values import for_term, telling_values

DECISION, SCORING = ("normative", "decision"), ("normative", "scoring")
ONLY_LISTED_TERMS = "A filter takes only the terms under `normative.terms`."
EMPTY_RANGE = "Never matches: no number lies within these limits."
SHARES = Range(at_least=Decimal(0), at_most=Decimal(1))

Dead = Iterator[tuple[Place, str]]  # each part that can never match, and why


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
        for place, condition in resolved.policy.deciding_conditions:
            if not condition.tests:
                yield place, "a `filter`"
        for index, rule in enumerate(resolved.policy.decision.rules):
            if not rule.conditions and not rule.default:
                yield (*DECISION, "rules", index), "`conditions`, or `default: true`"


def _unknown_verdicts(resolved: ResolvedPolicy) -> Iterator[Fault]:
    decision, thresholds = resolved.policy.decision, resolved.policy.scoring.thresholds
    named: dict[Place, str] = {}
    for index, threshold in enumerate(thresholds):
        named[*SCORING, "thresholds", index] = threshold.verdict
    for index, rule in enumerate(decision.rules):
        if rule.default or not resolved.rules_superseded:
            named[*DECISION, "rules", index] = rule.verdict
    for place, verdict in named.items():
        if verdict not in decision.verdicts:
            problem = unknown_name("verdict", verdict, decision.verdicts)
            yield Fault((*place, "verdict"), "unknown_verdict", problem, "error")


def _dead_parts(resolved: ResolvedPolicy) -> Dead:
    scoring, terms = resolved.policy.scoring, resolved.terms
    yield from _dead_filter((*SCORING, "filter"), scoring.filter, terms)
    yield from _dead_scope(SCORING, scoring, terms)
    for key, entries in (("severity_points", scoring.severity_points), ("modifiers", scoring.modifiers)):
        for index, entry in enumerate(entries):
            yield from _dead_filter((*SCORING, key, index, "filter"), entry.filter, terms, scoring.filter)
    for position, component in enumerate(scoring.components):
        for index, points in enumerate(component.bands):
            place = (*SCORING, "components", position, "bands", index, "filter")
            yield from _dead_filter(place, points.filter, terms, scoring.filter)
    for index, modifier in enumerate(scoring.modifiers):
        yield from _dead_entity_filter((*SCORING, "modifiers", index, "entity"), modifier.entity)
    for index, band in enumerate(scoring.recency_rules):
        if discard := band.discard_when:
            yield from _dead_filter((*SCORING, "recency_rules", index, "discard_when", "filter"), discard.filter, terms)
    for where, condition in resolved.policy.deciding_conditions:
        yield from _dead_scope(where, condition, terms)
        yield from _dead_count(where, condition, terms)
        yield from _dead_figure(where, condition, terms)
        yield from _dead_entity_filter((*where, "entity"), condition.entity)
        if condition.score:
            yield from _dead_score((*where, "score"), condition.score, resolved.policy)


def _dead_scope(place: Place, scoped: Scoped, terms: Mapping[str, Term]) -> Dead:
    if scoped.since:
        yield from _dead_filter((*place, "since", "filter"), scoped.since.filter, terms)


def _dead_count(place: Place, condition: Condition, terms: Mapping[str, Term]) -> Dead:
    yield from _dead_filter((*place, "filter"), condition.filter, terms)
    yield from _dead_filter((*place, "requires"), condition.requires, terms, condition.filter)
    yield from _dead_filter((*place, "exists"), condition.exists, terms)
    if condition.distinct and condition.distinct not in terms:
        yield (*place, "distinct"), _unknown_term(condition.distinct, terms)
    for key, most in (("max_count", condition.max_count), ("most_recent", condition.most_recent)):
        if most is not None and condition.least > most:
            yield (*place, "min_count"), f"Never matches: min_count is {condition.least}, and {key} is {most}."


def _dead_figure(place: Place, condition: Condition, terms: Mapping[str, Term]) -> Dead:
    """A rate, a sum or an average."""
    figure = condition.rate or condition.sum or condition.average
    if not figure:
        return
    place = (*place, condition.tests[0])
    yield from _dead_filter((*place, "among"), figure.among, terms)
    if isinstance(figure, Rate):
        yield from _dead_filter((*place, "of"), figure.of, terms, figure.among)
        yield from _dead_amount((*place, "by"), figure.by, terms)
    else:
        yield from _dead_amount((*place, "of"), figure.of, terms)
    if figure.range.is_empty:
        yield place, EMPTY_RANGE
    elif (
        condition.rate and not condition.rate.by and (figure.over == SHARES.at_most or figure.under == SHARES.at_least)
    ):
        yield place, "Never matches: a rate is from 0% to 100%. Write one percent as 1% or 0.01."
    ratio = condition.rate or condition.average
    if ratio and condition.most_recent and ratio.min_volume > condition.most_recent:
        yield place, f"Never matches: min_volume is {ratio.min_volume}, and most_recent is {condition.most_recent}."


def _dead_amount(place: Place, name: str | None, terms: Mapping[str, Term]) -> Dead:
    if name and name not in terms:
        yield place, _unknown_term(name, terms)
    elif name and terms[name].type != "number":
        yield place, f"Never matches: {name} is no number. Give its term `type: number`."


def _dead_score(place: Place, score: ScoreLimits, policy: Policy) -> Dead:
    labels = [component.label for component in policy.scoring.components]
    if not policy.normative.scoring:
        yield place, "Never matches: the policy has no score. Add `normative.scoring`."
    elif score.any_component and not labels:
        yield place, "Never matches: the score has no `components`. Add them under `scoring`."
    elif score.component and score.component.lower() not in map(str.lower, labels):
        yield (*place, "component"), f"Never matches. {unknown_name('component', score.component, labels)}"
    elif score.range.is_empty:
        yield place, EMPTY_RANGE


def _dead_entity_filter(place: Place, entries: Filter | None) -> Dead:
    for column, predicate in (entries or {}).items():
        match without_negation(predicate):
            case OneOf(()) | HasWords(()):
                yield place, f"Never matches: no words are given for {column}."
            case Range() as limits if limits.is_empty:
                yield (*place, column), EMPTY_RANGE


def _dead_filter(place: Place, entries: Filter | None, terms: Mapping[str, Term], within: Filter | None = None) -> Dead:
    """`within` is another filter that the same item has to match."""
    for name, predicate in (entries or {}).items():
        if name not in terms:
            yield (*place, name), _unknown_term(name, terms)
            continue
        term, other = terms[name], (within or {}).get(name)
        if problem := _misfit(name, term, predicate):
            yield (*place, name), problem
        elif not _can_be_met(term, [predicate]):
            yield (*place, name), f"Never matches: no value of {name} passes this test."
        elif other and not _misfit(name, term, other) and not _can_be_met(term, [predicate, other]):
            yield (*place, name), f"Never matches: {name} cannot be both {_brief(other)} and {_brief(predicate)}."


def _misfit(name: str, term: Term, predicate: Predicate) -> str | None:
    """Why this kind of test does not suit the term."""
    match without_negation(predicate):
        case OneOf(()) | HasWords(()):
            return f"Never matches: no values are given for {name}."
        case OneOf(values) if term.has_choices:
            if unknown := [value for value in values if not term.value(value)]:
                return f"Never matches. {unknown_name(f'{name} value', unknown[0], term.ids)}"
        case OneOf(values) if term.type == "number":
            if words := [value for value in values if term.spelling_of(value) in (None, NO_NUMBER)]:
                return f"Never matches: {name} is a number, and '{words[0]}' is not. To compare, write {{over: 2}}."
        case Range() if term.type != "number":
            return f"Never matches: {name} is no number. List its values, or give its term `type: number`."
        case Recent():
            return "Never matches: an age in a filter is for an entity's date. For items, use `within_window`."
        case HasWords() if term.type != "text":
            return f"Never matches: `has` looks for words, and {name} is no text term. List its values."
    return None


def _can_be_met(term: Term, predicates: list[Predicate]) -> bool:
    typed = [for_term(predicate, term) for predicate in predicates]
    values, is_whole = telling_values(term, typed)
    return not is_whole or any(all(predicate.accepts(value) for predicate in typed) for value in values)


def _brief(predicate: Predicate) -> str:
    match predicate:
        case OneOf(values) | HasWords(values):
            return "/".join(values)
        case Range():
            return ", ".join(f"{key.replace('_', ' ')} {limit}" for key, limit in predicate.limits.items())
        case Not(inner):
            return f"not {_brief(inner)}"
    return str(predicate)


def _unknown_term(name: str, terms: Mapping[str, Term]) -> str:
    return f"Never matches. {unknown_name('term', name, terms)} {ONLY_LISTED_TERMS}"
