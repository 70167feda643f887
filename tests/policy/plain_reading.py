"""The rules as the manual words them, applied to one entity. It shares no code with the evaluators."""

from datetime import date, timedelta
from fractions import Fraction


def fits(review, *filters):
    return all(review["values"].get(term) in values for one in filters for term, values in (one or {}).items())


def is_within(review, limit, as_of):
    if review["date"] is None:
        return False
    if limit.max_age_days is not None:
        return as_of - review["date"] <= timedelta(limit.max_age_days)
    day = review["date"]
    return (day.year * 12 + day.month + limit.max_age_years * 12, day.day) >= (as_of.year * 12 + as_of.month, as_of.day)


def combine(logic, results):
    return {"ANY": any(results), "ALL": all(results), "NONE": not any(results)}[logic]


def is_met(condition, reviews, as_of):
    if condition.within_window:
        reviews = [one for one in reviews if is_within(one, condition.within_window, as_of)]
    dated = [one for one in reviews if one["date"]]
    if condition.since and condition.since.date:
        reviews = [one for one in dated if one["date"] >= condition.since.date]
    elif condition.since and (events := [one["date"] for one in dated if fits(one, condition.since.filter)]):
        reviews = [one for one in dated if one["date"] > max(events)]
    if condition.most_recent:
        reviews = sorted(reviews, key=lambda one: (one["date"] or date.min, int(one["id"])))[-condition.most_recent :]
    if condition.exception and is_met(condition.exception, reviews, as_of):
        return False
    for logic, parts in (("ANY", condition.any), ("ALL", condition.all), ("NONE", condition.none)):
        if parts:
            return combine(logic, [is_met(part, reviews, as_of) for part in parts])
    count = sum(fits(one, condition.filter, condition.requires, condition.exists) for one in reviews)
    if condition.max_count is not None:
        return (condition.min_count or 0) <= count <= condition.max_count
    return count >= (1 if condition.min_count is None else condition.min_count)


def weight(review, reviews, bands, as_of):
    for band in bands:
        if review["date"] is None or not band.is_limited or is_within(review, band, as_of):
            discard = band.discard_when
            recent = [one for one in reviews if discard and (not discard.is_limited or is_within(one, discard, as_of))]
            is_discarded = discard and sum(fits(one, discard.filter) for one in recent) >= discard.min_count
            return 0 if is_discarded else Fraction(band.factor)
    return 0 if bands else 1


def total_score(scoring, reviews, entity, as_of):
    total = Fraction(0)
    for review in (one for one in reviews if fits(one, scoring.filter)):
        points = next((entry.points for entry in scoring.severity_points if fits(review, entry.filter)), 0)
        points += sum(one.points for one in scoring.modifiers if one.entity is None and fits(review, one.filter))
        total += Fraction(points) * weight(review, reviews, scoring.recency_rules, as_of)
    for modifier in (one for one in scoring.modifiers if one.entity is not None):
        columns = modifier.entity.items()
        if all(any(word.lower() in entity[column].lower() for word in words) for column, words in columns):
            total += Fraction(modifier.points)
    return total


def verdict_and_score(policy, reviews, entity, as_of):
    scoring, rules = policy.normative.scoring, policy.normative.decision.rules
    score = scoring and total_score(scoring, reviews, entity, as_of)
    if scoring and scoring.thresholds:
        given = (
            one.verdict
            for one in scoring.thresholds
            if (one.min_score is None or score >= one.min_score) and (one.max_score is None or score <= one.max_score)
        )
    else:
        given = (
            rule.verdict
            for rule in rules
            if rule.conditions and combine(rule.logic, [is_met(one, reviews, as_of) for one in rule.conditions])
        )
    return next(given, next(rule.verdict for rule in rules if rule.default)), score
