"""The rules as the manual words them, applied to one entity. It shares no code with the product.

A review has an `id`, a time `at` or None, and `values`: text, None, or the list of the sides of a tie.
"""

import operator
import re
from datetime import date, datetime, timedelta
from fractions import Fraction

SIGNS = {"over": operator.gt, "at_least": operator.ge, "under": operator.lt, "at_most": operator.le}
NUMBER_TERMS = ("wait", "cost")


def number(text):
    return Fraction(text) if re.fullmatch(r"-?[\d.]+", text) else None


def is_in(amount, limits):
    return all(SIGNS[key](amount, Fraction(limits[key])) for key in SIGNS.keys() & limits.keys())


def passes(value, test, name, bare="is", as_of=None):
    """None for a comparison of what is no number."""
    test = {bare: test} if isinstance(test, list) else test
    if "not" in test:
        inner = passes(value, test["not"], name, bare, as_of)
        return None if inner is None else not inner
    if is_limited(test):
        return is_within({"at": datetime.fromisoformat(value)}, test, as_of) if value[:4].isdigit() else None
    if "has" in test:
        words = f" {' '.join(value.lower().replace(',', ' ').split())} "
        return any(f" {word.lower()}{ending} " in words for word in test["has"] for ending in ("", "s"))
    if "is" in test and name not in NUMBER_TERMS:
        return value.lower() in [own.lower() for own in test["is"]]
    if number(value) is None:
        return None
    return number(value) in map(Fraction, test["is"]) if "is" in test else is_in(number(value), test)


def fits(review, *filters, ties=False):
    for name, test in (entry for entries in filters for entry in (entries or {}).items()):
        value = review["values"].get(name)
        if value is None or (isinstance(value, list) and not ties):
            return False
        if not all(passes(side, test, name) for side in (value if isinstance(value, list) else [value])):
            return False
    return True


def is_limited(limit):
    return "max_age_days" in limit or "max_age_years" in limit


def is_within(review, limit, as_of):
    if review["at"] is None:
        return False
    day = review["at"].date()
    if "max_age_days" in limit:
        return as_of - day <= timedelta(limit["max_age_days"])
    months = Fraction(limit["max_age_years"]) * 12
    return (day.year * 12 + day.month + months, day.day) >= (as_of.year * 12 + as_of.month, as_of.day)


def narrowed(scoped, reviews, as_of, ties):
    if "within_window" in scoped:
        reviews = [review for review in reviews if is_within(review, scoped["within_window"], as_of)]
    dated, since = [review for review in reviews if review["at"]], scoped.get("since", {})
    if "date" in since:
        reviews = [review for review in dated if review["at"].date() >= date.fromisoformat(since["date"])]
    elif since and (events := [review["at"] for review in dated if fits(review, since["filter"], ties=ties)]):
        reviews = [review for review in dated if review["at"] > max(events)]
    if "most_recent" in scoped:
        reviews = sorted(reviews, key=lambda review: (review["at"] or datetime.min, int(review["id"])))
        reviews = reviews[-scoped["most_recent"] :]
    return reviews


def combine(logic, results):
    return {"ANY": any(results), "ALL": all(results), "NONE": not any(results)}[logic]


def values_of(name, reviews):
    values = [value for review in reviews if isinstance(value := review["values"].get(name), str)]
    return [amount for amount in map(number, values) if amount is not None] if name in NUMBER_TERMS else values


def largest(figure, reviews, days):
    if days is None:
        return figure(reviews)
    dated = [(review["at"].date(), review) for review in reviews if review["at"]]
    return max((figure([own for day, own in dated if 0 <= (last - day).days <= days]) for last, _ in dated), default=0)


def is_met(condition, reviews, entity, scores, as_of):
    reviews, days = narrowed(condition, reviews, as_of, ties=True), condition.get("within_any_days")

    def matching(*filters):
        return [review for review in reviews if fits(review, *filters, ties=True)]

    if "except" in condition and is_met(condition["except"], reviews, entity, scores, as_of):
        return False
    for key in condition.keys() & {"any", "all", "none"}:
        return combine(key.upper(), [is_met(part, reviews, entity, scores, as_of) for part in condition[key]])
    if "entity" in condition:
        return all(passes(entity.get(name, ""), test, name, as_of=as_of) for name, test in condition["entity"].items())
    if score := condition.get("score"):
        labels = scores.keys() - {None} if score.get("any_component") else [score.get("component")]
        return any(is_in(scores[label], score) for label in labels)
    if rate := condition.get("rate"):
        every, some = matching(rate.get("among")), matching(rate.get("among"), rate["of"])
        whole, part = (sum(values_of(rate["by"], own)) if "by" in rate else len(own) for own in (every, some))
        return len(every) >= rate.get("min_volume", 1) and whole > 0 and is_in(Fraction(part) / whole, rate)
    if total := condition.get("sum"):
        return is_in(largest(lambda own: sum(values_of(total["of"], own)), matching(total.get("among")), days), total)
    if mean := condition.get("average"):
        amounts = values_of(mean["of"], matching(mean.get("among")))
        return len(amounts) >= mean.get("min_volume", 1) and is_in(sum(amounts) / len(amounts), mean)
    figure = (lambda own: len(set(values_of(condition["distinct"], own)))) if "distinct" in condition else len
    count = largest(figure, matching(*map(condition.get, ("filter", "requires", "exists"))), days)
    if "max_count" in condition:
        return condition.get("min_count", 0) <= count <= condition["max_count"]
    return count >= condition.get("min_count", 1)


def weight(review, reviews, bands, as_of):
    for band in bands:
        if review["at"] is None or not is_limited(band) or is_within(review, band, as_of):
            if discard := band.get("discard_when"):
                recent = [own for own in reviews if not is_limited(discard) or is_within(own, discard, as_of)]
                if sum(fits(own, discard["filter"]) for own in recent) >= discard.get("min_count", 1):
                    return 0
            return Fraction(band["factor"])
    return 0 if bands else 1


def scores_of(scoring, reviews, entity, as_of):
    """By component, and the total under None."""
    components = {component["label"]: component["bands"] for component in scoring.get("components", [])}
    scores, modifiers = dict.fromkeys([None, *components], Fraction(0)), scoring.get("modifiers", [])
    for review in narrowed(scoring, reviews, as_of, ties=False):
        if not fits(review, scoring.get("filter")):
            continue
        factor = weight(review, reviews, scoring.get("recency_rules", []), as_of)
        ladders = [(None, scoring.get("severity_points", [])), *components.items()]
        for label, ladder in ladders + [(None, [modifier]) for modifier in modifiers if "filter" in modifier]:
            points = next((Fraction(entry["points"]) for entry in ladder if fits(review, entry["filter"])), 0)
            for key in {None, label}:
                scores[key] += points * factor
    for modifier in (modifier for modifier in modifiers if "entity" in modifier):
        if all(passes(entity.get(name, ""), test, name, "has") for name, test in modifier["entity"].items()):
            scores[None] += Fraction(modifier["points"])
    return scores


def verdict_and_score(normative, reviews, entity, as_of):
    reviews = [review for review in reviews if not review["at"] or review["at"].date() <= as_of]
    scoring, rules = normative.get("scoring"), normative["decision"]["rules"]
    scores = {None: None} if scoring is None else scores_of(scoring, reviews, entity, as_of)
    for threshold in (scoring or {}).get("thresholds", []):
        limits = {
            key: threshold[own]
            for key, own in (("at_least", "min_score"), ("at_most", "max_score"))
            if own in threshold
        }
        if is_in(scores[None], limits):
            return threshold["verdict"], scores[None]
    for rule in [] if (scoring or {}).get("thresholds") else rules:
        results = [is_met(condition, reviews, entity, scores, as_of) for condition in rule.get("conditions", [])]
        if results and combine(rule.get("logic", "ANY"), results):
            return rule["verdict"], scores[None]
    return next(rule["verdict"] for rule in rules if rule.get("default")), scores[None]
