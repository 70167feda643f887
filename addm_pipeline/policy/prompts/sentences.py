"""The parts of a policy in words. Prompts, explanations and diffs all say them this way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from addm_pipeline.common.text import listed
from addm_pipeline.policy.language.conditions import AgeLimit, Condition
from addm_pipeline.policy.language.fields import Filter
from addm_pipeline.policy.language.format import Discard, Modifier, PointsEntry, Rule, Threshold
from addm_pipeline.policy.language.libraries import Wording
from addm_pipeline.policy.language.operators import fill
from addm_pipeline.policy.language.resolved import ResolvedPolicy


@dataclass(frozen=True)
class Line:
    """An entry of a nested list."""

    text: str
    depth: int = 0


def number(value: Decimal | int) -> str:
    """Without trailing zeros or an exponent."""
    text = f"{Decimal(value):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def quantity(amount: Decimal | int, unit: str) -> str:
    return f"{number(amount)} {unit}{'' if abs(amount) == 1 else 's'}"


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


def _alternatives(words: Sequence[str]) -> str:
    return listed((f'"{word}"' for word in words), "or") or "nothing"


class Sentences:
    def __init__(self, resolved: ResolvedPolicy, wording: Wording) -> None:
        self.terms, self.nouns, self.wording = resolved.terms, resolved.policy.nouns, wording

    def rule_heading(self, rule: Rule) -> str:
        if not rule.conditions:
            return "it fits the evidence"
        is_plain = len(rule.conditions) == 1 and rule.logic != "NONE"
        return "this is true" if is_plain else self._say(rule.logic, "heading")

    def items(self, *filters: Filter | None, single: bool = False) -> str:
        """As in: reviews where Food is "Good" or "Fair"."""
        clauses = [self._clause(name, values) for entries in filters for name, values in (entries or {}).items()]
        noun = self.nouns.item if single else self.nouns.plural
        return f"{noun} where {listed(clauses)}" if clauses else noun

    def condition(self, condition: Condition, depth: int = 0) -> Iterator[Line]:
        """Hand-written wording comes with the generated sentence, so a prompt never depends on the two agreeing."""
        if not condition.tests:
            yield Line(condition.text or "", depth)
            return
        generated = ", ".join([*self._scopes(condition), self._test(condition)])
        text = f"{condition.text} (that is, {generated})" if condition.text else capitalized(generated)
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
            return f"{text}, once{self._entity_test(entry.entity)}"
        return text if entry.filter is None else f"{text} for each scored {self.items(entry.filter, single=True)}"

    def discard(self, discard: Discard) -> str:
        window = [self._window(discard)] if discard.is_limited else []
        return ", ".join([*window, self._count(discard.min_count, None, discard.filter)])

    def _entity_test(self, columns: Filter) -> str:
        tests = [f'"{column}" field contains {_alternatives(words)}' for column, words in columns.items()]
        return f", if the {self.nouns.entity}'s {' and its '.join(tests)} (in any letter case)" if tests else ""

    def _clause(self, name: str, values: Sequence[str]) -> str:
        term = self.terms.get(name)
        labels = [term.label_of(value) for value in values] if term else values
        return f"{term.name if term else name} is {_alternatives(labels)}"

    def _say(self, operator: str, form: str, **values: object) -> str:
        return fill(self.wording[operator][form], **values)

    def _window(self, limit: AgeLimit) -> str:
        return self._say("WITHIN_WINDOW", "scope", items=self.nouns.plural, age=age(limit))

    def _scopes(self, condition: Condition) -> list[str]:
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
        if condition.exists is not None:
            return self._say("EXISTS", "sentence", item=self.items(condition.exists, single=True))
        return self._count(condition.least, condition.max_count, condition.filter, condition.requires)

    def _count(self, least: int, most: int | None, *filters: Filter | None) -> str:
        if most is None:
            form = "at_least"
        elif least == most:
            form = "exactly" if most else "zero"
        else:
            form = "between" if least else "at_most"
        single = form != "between" and (least if most is None else most) == 1
        items, are = self.items(*filters, single=single), "is" if single else "are"
        return self._say("COUNT", form, min_count=least, max_count=most, items=items, are=are)
