"""The parts of a policy in words. Prompts, explanations and diffs all say them this way."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from addm_pipeline.common.text import listed
from addm_pipeline.policy.language.ages import AgeLimit
from addm_pipeline.policy.language.conditions import Average, Condition, Rate, Scoped, ScoreLimits, Sum
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.filters import Filter
from addm_pipeline.policy.language.format import Discard, Modifier, PointsBand, PointsEntry, Rule, Threshold
from addm_pipeline.policy.language.libraries import Wording
from addm_pipeline.policy.language.operators import fill
from addm_pipeline.policy.language.predicates import HasWords, without_negation
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.prompts.phrases import limits, percentage, predicate_phrase, quantity, with_unit


@dataclass(frozen=True)
class Line:
    """An entry of a nested list."""

    text: str
    depth: int = 0


def signed_points(points: Decimal) -> str:
    return ("+" if points > 0 else "") + quantity(points, "point")


def age(limit: AgeLimit) -> str:
    if limit.max_age_years is not None:
        return quantity(limit.max_age_years, "year")
    return quantity(limit.max_age_days or 0, "day")


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def score_range(threshold: Threshold) -> str:
    low, high = (None if bound is None else number(bound) for bound in (threshold.min_score, threshold.max_score))
    if low and high:
        return f"between {low} and {high}, both limits included"
    return f"{low} or more" if low else f"{high} or less"


class Sentences:
    """Without `with_own_wording`, a condition's `text` is left out, and each line says just what is tested."""

    def __init__(self, resolved: ResolvedPolicy, wording: Wording, with_own_wording: bool = True) -> None:
        self.terms, self.nouns, self.scoring = resolved.terms, resolved.policy.nouns, resolved.policy.scoring
        self.wording, self.with_own_wording = wording, with_own_wording

    def rule_heading(self, rule: Rule) -> str:
        if not rule.conditions:
            return "it fits the evidence"
        is_plain = len(rule.conditions) == 1 and rule.logic != "NONE"
        return "this is true" if is_plain else self._say(rule.logic, "heading")

    def items(self, *filters: Filter | None, single: bool = False) -> str:
        """As in: reviews where Food is "Good" or "Fair"."""
        noun, clauses = self.nouns.item if single else self.nouns.plural, self._clauses(*filters)
        return f"{noun} where {clauses}" if clauses else noun

    def condition(self, condition: Condition, depth: int = 0) -> Iterator[Line]:
        """Hand-written wording comes with the generated sentence, so a prompt never depends on the two agreeing."""
        if not condition.tests:
            yield Line(condition.text or "", depth)
            return
        generated = ", ".join([*self.scopes(condition), *self._span(condition), self._test(condition)])
        text = capitalized(generated)
        if condition.text and self.with_own_wording:
            text = f"{condition.text} (that is, {generated})"
        yield Line(text + (":" if condition.group else ""), depth)
        for part in condition.group[1] if condition.group else ():
            yield from self.condition(part, depth + 1)
        if condition.exception:
            first, *rest = self.condition(condition.exception, depth + 1)
            exception = self._say("EXCEPT", "exception", condition=first.text[:1].lower() + first.text[1:])
            yield from (Line(capitalized(exception), depth + 1), *rest)

    def points(self, entry: PointsEntry) -> str:
        label = f"{entry.label} ({entry.description.strip()})" if entry.description else entry.label
        text = f"{label}: {signed_points(entry.points)}"
        if isinstance(entry, Modifier) and entry.entity is not None:
            return f"{text}, once, if {self._entity_test(entry.entity)}" if entry.entity else f"{text}, once"
        return text if entry.filter is None else f"{text} for each scored {self.items(entry.filter, single=True)}"

    def band(self, band: PointsBand) -> str:
        label = f"{band.label}: " if band.label else ""
        return (
            f"{label}{signed_points(band.points)} {f'if {self._clauses(band.filter)}' if band.filter else 'otherwise'}"
        )

    def discard(self, discard: Discard) -> str:
        window = [self._window(discard)] if discard.is_limited else []
        return ", ".join([*window, self._count(discard.min_count, None, discard.filter)])

    def _entity_test(self, columns: Filter) -> str:
        tests = [f'"{column}" field {predicate_phrase(predicate, None)}' for column, predicate in columns.items()]
        sentence = self._say("ENTITY", "sentence", entity=self.nouns.entity, test=" and its ".join(tests))
        kinds = {type(without_negation(predicate)) for predicate in columns.values()}
        if HasWords in kinds:
            return f"{sentence} (as whole words or their plurals, in any letter case)"
        return sentence

    def _clauses(self, *filters: Filter | None) -> str:
        clauses = []
        for entries in filter(None, filters):
            for name, predicate in entries.items():
                clauses.append(f"{self._name(name)} {predicate_phrase(predicate, self.terms.get(name))}")
        return listed(clauses)

    def _name(self, term: str) -> str:
        return self.terms[term].name if term in self.terms else term

    def _say(self, operator: str, form: str, **values: object) -> str:
        return fill(self.wording[operator][form], **values)

    def _window(self, limit: AgeLimit) -> str:
        return self._say("WITHIN_WINDOW", "scope", items=self.nouns.plural, age=age(limit))

    def scopes(self, condition: Scoped) -> list[str]:
        scopes, since, plural = [], condition.since, self.nouns.plural
        if condition.within_window:
            scopes.append(self._window(condition.within_window))
        if since and since.date:
            scopes.append(self._say("SINCE", "date", items=plural, date=since.date))
        elif since:
            scopes.append(self._say("SINCE", "event", items=plural, event=self.items(since.filter, single=True)))
        if condition.most_recent:
            form = "single" if condition.most_recent == 1 else "scope"
            scopes.append(
                self._say("MOST_RECENT", form, count=condition.most_recent, items=plural, item=self.nouns.item)
            )
        return [f"and of those, {scope}" if index else scope for index, scope in enumerate(scopes)]

    def _test(self, condition: Condition) -> str:
        if condition.group:
            return self._say(condition.group[0], "heading")
        if condition.rate:
            return self._rate(condition.rate)
        if figure := condition.sum or condition.average:
            return self._sum_or_average(figure)
        if condition.score:
            return self._score(condition.score)
        if condition.entity:
            return self._entity_test(condition.entity)
        if condition.exists is not None:
            return self._say("EXISTS", "sentence", item=self.items(condition.exists, single=True))
        return self._count(
            condition.least, condition.max_count, condition.filter, condition.requires, distinct=condition.distinct
        )

    def _span(self, condition: Condition) -> list[str]:
        if condition.within_any_days is None:
            return []
        wanted = condition.sum.range if condition.sum else condition.count_range
        form = "some" if wanted.at_most is None and wanted.under is None else "fullest"
        return [self._say("WITHIN_ANY", form, days=quantity(condition.within_any_days, "day"))]

    def _rate(self, rate: Rate) -> str:
        form = "with_volume" if rate.min_volume > 1 else "sentence"
        return self._say(
            "RATE",
            f"{form}_by" if rate.by else form,
            term=self._name(rate.by or ""),
            limits=limits(rate.range, percentage),
            items=self.items(rate.among),
            test=self._clauses(rate.of) or "anything holds",
            min_volume=rate.min_volume,
            noun=self.nouns.plural,
        )

    def _sum_or_average(self, figure: Sum) -> str:
        term = self.terms.get(figure.of)
        amounts = limits(figure.range, lambda limit: with_unit(limit, term))
        parts = {"term": self._name(figure.of), "items": self.items(figure.among), "limits": amounts}
        if not isinstance(figure, Average):
            return self._say("SUM", "sentence", **parts)
        form = "with_volume" if figure.min_volume > 1 else "sentence"
        return self._say("AVERAGE", form, min_volume=figure.min_volume, **parts)

    def _score(self, score: ScoreLimits) -> str:
        amounts = limits(score.range, number)
        if score.any_component:
            labels = listed((component.label for component in self.scoring.components), "or")
            return self._say("SCORE", "any_component", components=labels, limits=amounts)
        return self._say(
            "SCORE", "component" if score.component else "total", component=score.component, limits=amounts
        )

    def _count(self, least: int, most: int | None, *filters: Filter | None, distinct: str | None = None) -> str:
        if most is None:
            form = "at_least"
        elif least == most:
            form = "exactly" if most else "zero"
        else:
            form = "between" if least else "at_most"
        single = form != "between" and (least if most is None else most) == 1
        items, are = self.items(*filters, single=single), "is" if single else "are"
        if distinct:
            items = self._say(
                "DISTINCT", "value" if single else "values", term=self._name(distinct), items=self.items(*filters)
            )
        return self._say("COUNT", form, min_count=least, max_count=most, items=items, are=are)
