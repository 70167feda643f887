"""Hand-written wording whose numbers disagree with the rule that it describes."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.conditions import AgeLimit, Condition
from addm_pipeline.policy.language.format import Rule, Scoring
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.soundness import DECISION, SCORING
from addm_pipeline.policy.prompts.sentences import number

COUNTING = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
FRACTIONS = {"full": "1", "half": "0.5", "three quarters": "0.75", "quarter": "0.25", "double": "2"}
NUMBER = re.compile(
    r"(?P<over>(?:more than|over|above|exceeds|>)\s*)?(?P<under>(?:fewer than|less than|under|below|<)\s*)?"
    r"(?<![\w.$€£/:])(?P<number>-?\d{1,18}(?:\.\d{1,18})?)(?![\d/:]|\.\d)(?:[\s-]*(?P<unit>%|[a-z]+))?"
)
# A number of these is about something else than the rule: "waits of 30 minutes".
OTHER_UNITS = re.compile(r"%|(second|minute|min|hour|star|dollar|euro|pound|percent|people|guest|am|pm|st|nd|rd|th)s?")
DAYS_IN = {"day": Decimal(1), "week": Decimal(7), "month": Decimal(365) / 12, "year": Decimal(365)}

Claim = tuple[Place, str, list[Decimal], list[Decimal]]  # the text, the numbers that it gets wrong, and the rule's


def wording(resolved: ResolvedPolicy) -> Iterator[Fault]:
    scoring = resolved.policy.scoring
    claims = [*_points_claims(scoring), *_recency_claims(scoring)]
    if scoring.thresholds:
        claims += _score_claims(scoring, resolved.own_rules)
    else:
        claims += (_count_claim(place, one) for place, one in resolved.policy.decision.conditions() if one.tests)
    for place, text, wrong, right in claims:
        if wrong and right:
            problem = f"'{text}' says {number(wrong[0])}, but the rule has {listed(map(number, right))}. Change one."
            yield Fault(place, "wording_mismatch", problem)


def _numbers(text: str | None) -> Iterator[re.Match[str]]:
    text = re.sub(r"\b(no|any|some|every|which|that) one\b|\d{4}-\d\d-\d\d", "", (text or "").lower())
    text = re.sub(r"\b(a )?single\b", "1", text).replace("−", "-")
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    return NUMBER.finditer(re.sub(rf"\b({'|'.join(COUNTING)})\b", lambda word: str(COUNTING.index(word[0])), text))


def _days(limit: AgeLimit | None) -> list[Decimal]:
    if not limit or not limit.is_limited:
        return []
    return [(limit.max_age_years or 0) * 365 + Decimal(limit.max_age_days or 0)]


def _limits(limits: Iterable[AgeLimit | None]) -> list[Decimal]:
    return [Decimal(one.max_age_years or one.max_age_days or 0) for one in limits if one and one.is_limited]


def _is_age(found: re.Match[str], limits: Iterable[AgeLimit | None], unit: str) -> bool:
    """Months are taken as near enough, since 90 days are often called 3 months."""
    days = Decimal(found["number"]) * DAYS_IN[unit]
    return any(abs(days - own) <= (own / 50 if unit != "day" else 0) for limit in limits for own in _days(limit))


def _time_unit(found: re.Match[str]) -> str | None:
    unit = (found["unit"] or "").removesuffix("s")
    return unit if unit in DAYS_IN else None


def _count_claim(place: Place, condition: Condition) -> Claim:
    parts = [part for _, part in condition.walk()]
    counts = {Decimal(count) for one in parts for count in (one.least, one.max_count, one.most_recent) if count}
    windows = [one.within_window for one in parts if one.within_window]
    wrong, right = [], sorted(counts)
    for found in _numbers(condition.text):
        if unit := _time_unit(found):
            if windows and not _is_age(found, windows, unit):
                return (*place, "text"), condition.text or "", [Decimal(found["number"])], _limits(windows)
        elif not OTHER_UNITS.fullmatch(found["unit"] or ""):
            meant = Decimal(found["number"]) + bool(found["over"]) - bool(found["under"])
            wrong += [] if meant in counts or not meant else [Decimal(found["number"])]
    return (*place, "text"), condition.text or "", wrong, right


def _points_claims(scoring: Scoring) -> Iterator[Claim]:
    for key, entries in (("severity_points", scoring.severity_points), ("modifiers", scoring.modifiers)):
        for index, entry in enumerate(entries):
            for field, text in (("label", entry.label), ("description", entry.description or "")):
                said = [Decimal(one["number"]) for one in _numbers(text) if one["unit"] in ("point", "points", "pts")]
                wrong = [points for points in said if abs(points) != abs(entry.points)]
                yield (*SCORING, key, index, field), text, wrong, [entry.points]


def _recency_claims(scoring: Scoring) -> Iterator[Claim]:
    for index, band in enumerate(scoring.recency_rules):
        place, limits = (*SCORING, "recency_rules", index), scoring.recency_rules[max(index - 1, 0) : index + 1]
        said = list(_numbers(band.age))
        unit = next(filter(None, map(_time_unit, reversed(said))), "year")  # "2-3 years" names its unit once
        ages = [one for one in said if Decimal(one["number"]) and not _is_age(one, limits, _time_unit(one) or unit)]
        yield (*place, "age"), band.age or "", [Decimal(one["number"]) for one in ages], _limits(limits)
        if band.weight and band.factor is not None:
            wrong = [factor for factor in _factors(band.weight) if factor != band.factor]
            yield (*place, "weight"), band.weight, wrong, [band.factor]


def _factors(text: str) -> list[Decimal]:
    """What follows 'or', 'unless' or 'if' tells of an exception."""
    text = re.split(r"\b(?:or|unless|if|when)\b", text.lower())[0]
    text = re.sub(rf"\b(?:a |one[ -])?({'|'.join(FRACTIONS)})\b", lambda word: FRACTIONS[word[1]], text)
    return [Decimal(one["number"]) / (100 if one["unit"] in ("%", "percent") else 1) for one in _numbers(text)]


def _score_claims(scoring: Scoring, rules: list[Rule]) -> Iterator[Claim]:
    bounds = [(one.verdict, bound) for one in scoring.thresholds for bound in (one.min_score, one.max_score)]
    every = sorted({bound for _, bound in bounds if bound is not None})
    for index, rule in enumerate(rules):
        own = [bound for verdict, bound in bounds if verdict == rule.verdict and bound is not None]
        written = {"conditions": [one.text or "" for one in rule.conditions], "especially_when": rule.especially_when}
        for key, texts in written.items():
            for position, text in enumerate(texts):
                wrong = _wrong_scores(text, own, every) if re.search(r"\b(score|points)\b", text.lower()) else []
                yield (*DECISION, "rules", index, key, position), text, wrong, own or every


def _wrong_scores(text: str, own: list[Decimal], every: list[Decimal]) -> list[Decimal]:
    """A range may end at a neighbour's bound or just short of it, but it must name one of its own."""
    said = {Decimal(one["number"]): bool(one["over"] or one["under"]) for one in _numbers(text)}
    if own and not any(score in own for score in said):
        return list(said)
    near = {bound + step for bound in every for step in (-1, 1)} | {Decimal(0)}
    return [score for score, is_strict in said.items() if score not in every and (is_strict or score not in near)]
