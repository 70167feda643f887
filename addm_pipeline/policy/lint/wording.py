"""Hand-written wording whose numbers disagree with the rule that it describes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.ages import AgeLimit
from addm_pipeline.policy.language.conditions import Condition
from addm_pipeline.policy.language.fields import number, number_in
from addm_pipeline.policy.language.filters import Filter
from addm_pipeline.policy.language.format import Rule, Scoring
from addm_pipeline.policy.language.predicates import OneOf, Range, Recent, without_negation
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.soundness import DECISION, SCORING
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.words.names import is_named, singular
from addm_pipeline.words.vocabulary import groups, vocabulary

NUMBER = re.compile(
    r"(?P<over>(?:more than|over|above|exceeds|>)\s*)?(?P<under>(?:fewer than|less than|under|below|<)\s*)?"
    r"(?<![\w.$€£/:])(?P<number>-?\d{1,18}(?:\.\d{1,18})?)(?![\d/:]|\.\d)(?:[\s-]*(?P<unit>%|[a-z]+))?"
)
PERCENT = ("%", "percent")
AS_A_SHARE = re.compile(r"(%|percent)\+? *(of|or)\b|\bat (least|most) [\d.]+ *(%|percent)")
DAYS_IN = {"day": Decimal(1), "week": Decimal(7), "month": Decimal(365) / 12, "year": Decimal(365)}

Claim = tuple[Place, str, list[Decimal], list[Decimal]]  # the text, the numbers that it gets wrong, and the rule's


def wording(resolved: ResolvedPolicy) -> Iterator[Fault]:
    scoring = resolved.policy.scoring
    claims = [*_points_claims(scoring), *_recency_claims(scoring)]
    if scoring.thresholds:
        claims += _score_claims(scoring, resolved.own_rules)
    else:
        for where, condition in resolved.policy.decision.conditions():
            if condition.tests and condition.text:
                claims += _condition_claims((*where, "text"), condition)
                yield from _rate_without_a_rate((*where, "text"), condition, resolved.terms)
    faults: dict[Place, Fault] = {}
    for place, text, wrong, right in claims:
        if wrong and right:
            problem = f"'{text}' says {number(wrong[0])}, but the rule has {listed(map(number, right))}. Change one."
            faults.setdefault(place, Fault(place, "wording_mismatch", problem))
    yield from faults.values()


def _numbers(text: str | None) -> Iterator[re.Match[str]]:
    text = re.sub(r"\b(no|any|some|every|which|that) one\b|\d{4}-\d\d-\d\d", "", (text or "").lower())
    text = re.sub(r"\b(a )?single\b", "1", text).replace("−", "-")
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    counting = groups("policies.counting")["numbers"]
    return NUMBER.finditer(re.sub(rf"\b({'|'.join(counting)})\b", lambda word: str(counting.index(word[0])), text))


def _days(limit: AgeLimit | None) -> list[Decimal]:
    if not limit or not limit.is_limited:
        return []
    return [(limit.max_age_years or 0) * 365 + Decimal(limit.max_age_days or 0)]


def _limits(limits: Iterable[AgeLimit | None]) -> list[Decimal]:
    return [Decimal(age.max_age_years or age.max_age_days or 0) for age in limits if age and age.is_limited]


def _is_age(found: re.Match[str], limits: Iterable[AgeLimit | None], unit: str) -> bool:
    """Months are taken as near enough, since 90 days are often called 3 months."""
    days = Decimal(found["number"]) * DAYS_IN[unit]
    return any(abs(days - own) <= (own / 50 if unit != "day" else 0) for limit in limits for own in _days(limit))


def _time_unit(found: re.Match[str]) -> str | None:
    unit = singular(found["unit"] or "")
    return unit if unit in DAYS_IN else None


def _condition_claims(place: Place, condition: Condition) -> Iterator[Claim]:
    text, parts = condition.text or "", [part for _, part in condition.walk()]
    counts = {Decimal(count) for part in parts for count in _counts(part) if count}
    amounts = {limit for part in parts for limit in _amounts(part)}
    rates = [limit * 100 for part in parts if part.rate for limit in part.rate.range.limits.values()]
    windows = [part.within_window for part in parts if part.within_window]
    windows += [AgeLimit(max_age_days=part.within_any_days) for part in parts if part.within_any_days is not None]
    for found in _numbers(text):
        said = Decimal(found["number"])
        if said in amounts:
            continue
        if found["unit"] in PERCENT:
            yield place, text, [] if said in rates else [said], rates
        elif unit := _time_unit(found):
            yield place, text, [] if _is_age(found, windows, unit) else [said], _limits(windows)
        elif not is_named(found["unit"] or "", vocabulary("policies.other_units")):
            meant = said + bool(found["over"]) - bool(found["under"])
            yield place, text, [] if meant in counts or not meant else [said], sorted(counts | amounts)


def _counts(condition: Condition) -> list[int | None]:
    ratio = condition.rate or condition.average
    if ratio or condition.sum or condition.score or condition.entity:
        return [condition.most_recent, ratio.min_volume if ratio else None]
    return [condition.least, condition.max_count, condition.most_recent]


def _filters(condition: Condition) -> list[Filter]:
    filters = [condition.filter, condition.requires, condition.exists, condition.entity]
    filters += [condition.rate.of] if condition.rate else []
    filters += [figure.among for figure in (condition.rate, condition.sum, condition.average) if figure]
    return [entries for entries in filters if entries]


def _amounts(condition: Condition) -> Iterator[Decimal]:
    """The numbers that it compares a value, a sum or a score with."""
    for figure in filter(None, (condition.sum, condition.average, condition.score)):
        yield from figure.range.limits.values()
    for entries in _filters(condition):
        for predicate in map(without_negation, entries.values()):
            if isinstance(predicate, Range):
                yield from predicate.limits.values()
            elif isinstance(predicate, Recent):
                yield from (
                    Decimal(predicate.age.days),
                    Decimal(predicate.age.months),
                    Decimal(predicate.age.months) / 12,
                )
            elif isinstance(predicate, OneOf):
                yield from filter(None, map(number_in, predicate.values))


def _rate_without_a_rate(place: Place, condition: Condition, terms: Mapping[str, Term]) -> Iterator[Fault]:
    """As with `rate over 2%` beside a count. A percentage that a term itself speaks of is no rate of items."""
    text, parts = condition.text or "", [part for _, part in condition.walk()]
    if any(part.rate for part in parts):
        return
    explained = {limit * scale for part in parts for limit in _amounts(part) for scale in (1, 100)}
    for name in {name for part in parts for entries in _filters(part) for name in entries} & terms.keys():
        definition = " ".join(
            [terms[name].description, *(f"{own.label} {own.description}" for own in terms[name].values)]
        )
        explained |= {Decimal(found["number"]) for found in _numbers(definition) if found["unit"] in PERCENT}
    for found in _numbers(text):
        if found["unit"] not in PERCENT or Decimal(found["number"]) in explained:
            continue
        is_compared = found["over"] or found["under"] or AS_A_SHARE.search(text.lower())
        if is_compared or is_named(text, vocabulary("policies.rates")):
            problem = (
                f"'{text}' speaks of a rate of {found['number']}%, but the rule tests none. Use `rate`, or reword it."
            )
            yield Fault(place, "wording_mismatch", problem)
            return


def _points_claims(scoring: Scoring) -> Iterator[Claim]:
    for key, entries in (("severity_points", scoring.severity_points), ("modifiers", scoring.modifiers)):
        for index, entry in enumerate(entries):
            for field, text in (("label", entry.label), ("description", entry.description or "")):
                units = vocabulary("policies.points")
                said = [Decimal(found["number"]) for found in _numbers(text) if found["unit"] in units]
                wrong = [points for points in said if abs(points) != abs(entry.points)]
                yield (*SCORING, key, index, field), text, wrong, [entry.points]


def _recency_claims(scoring: Scoring) -> Iterator[Claim]:
    for index, band in enumerate(scoring.recency_rules):
        place, limits = (*SCORING, "recency_rules", index), scoring.recency_rules[max(index - 1, 0) : index + 1]
        said = list(_numbers(band.age))
        unit = next(filter(None, map(_time_unit, reversed(said))), "year")  # "2-3 years" names its unit once
        ages = [age for age in said if Decimal(age["number"]) and not _is_age(age, limits, _time_unit(age) or unit)]
        yield (*place, "age"), band.age or "", [Decimal(age["number"]) for age in ages], _limits(limits)
        if band.weight and band.factor is not None:
            wrong = [factor for factor in _factors(band.weight) if factor != band.factor]
            yield (*place, "weight"), band.weight, wrong, [band.factor]


def _factors(text: str) -> list[Decimal]:
    """What follows 'or', 'unless' or 'if' tells of an exception."""
    text = re.split(r"\b(?:or|unless|if|when)\b", text.lower())[0]
    fractions = {words[0]: factor for factor, words in groups("policies.fractions").items()}
    text = re.sub(rf"\b(?:a |one[ -])?({'|'.join(fractions)})\b", lambda word: fractions[word[1]], text)
    return [Decimal(found["number"]) / (100 if found["unit"] in PERCENT else 1) for found in _numbers(text)]


def _score_claims(scoring: Scoring, rules: list[Rule]) -> Iterator[Claim]:
    bounds = [(own.verdict, bound) for own in scoring.thresholds for bound in (own.min_score, own.max_score)]
    every = sorted({bound for _, bound in bounds if bound is not None})
    for index, rule in enumerate(rules):
        own = [bound for verdict, bound in bounds if verdict == rule.verdict and bound is not None]
        written = {"conditions": [part.text or "" for part in rule.conditions], "especially_when": rule.especially_when}
        for key, texts in written.items():
            for position, text in enumerate(texts):
                wrong = _wrong_scores(text, own, every) if re.search(r"\b(score|points)\b", text.lower()) else []
                yield (*DECISION, "rules", index, key, position), text, wrong, own or every


def _wrong_scores(text: str, own: list[Decimal], every: list[Decimal]) -> list[Decimal]:
    """A range may end at a neighbour's bound or just short of it, but it must name one of its own."""
    said = {Decimal(found["number"]): bool(found["over"] or found["under"]) for found in _numbers(text)}
    if own and not any(score in own for score in said):
        return list(said)
    near = {bound + step for bound in every for step in (-1, 1)} | {Decimal(0)}
    return [score for score, is_strict in said.items() if score not in every and (is_strict or score not in near)]
