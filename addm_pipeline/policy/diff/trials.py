"""Looking for a case on which two plans disagree, where there are too many cases to try them all.

A case is a few kinds of item, each with a number of copies. Cases are varied at random, towards the numbers that the
plans name, and one is kept for further variation when it makes a new set of their tests hold. The seed is fixed.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from random import Random

from addm_pipeline.policy.language.ages import Age
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.predicates import numbers_around
from addm_pipeline.policy.verdicts.interpreter import EACH_COPY, Item, Standing, Value, add_up, passes, traits_of
from addm_pipeline.policy.verdicts.kinds import Kinds, terms_of
from addm_pipeline.policy.verdicts.plan import Bounds, Newest, Plan, Ratio, ScoreBounds
from addm_pipeline.policy.verdicts.search import Case, day_for, period_starts

MOST_KINDS_IN_A_CASE = 6


class Trials:
    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans, self.as_of, self._random = plans, day_for(plans), Random(0)
        self._matches = [match for plan in plans for match in plan.matches]
        self._values, self._counts, self._dates = self._telling_values(), self._telling_counts(), self._telling_dates()
        entities = (
            Kinds([trait.on_day(self.as_of) for plan in plans for trait in plan.traits], terms=None).combined().values()
        )
        self._entities = [{name: str(value) for name, value in values.items()} for values in entities]

    def disagreement(self, tries: int) -> Case | None:
        kept: dict[Hashable, Case] = {}
        candidate = Case((), {}, ())
        for _ in range(tries):
            standings = self._standings(candidate)
            if _disagree(standings):
                return self._shrunk(candidate)
            truths = tuple(standing.holds(check) for standing in standings for check in standing.plan.checks)
            kept.setdefault(truths, candidate)
            candidate = self._random.choice(list(kept.values()))
            for _ in range(self._random.randint(1, 3)):
                candidate = self._varied(candidate)
        return None

    def _standings(self, case: Case) -> list[Standing]:
        items = [replace(item, id=str(position)) for position, item in enumerate(case.items)]
        return [
            Standing(plan, add_up(plan, items, self.as_of), traits_of(plan, case.entity, self.as_of))
            for plan in self.plans
        ]

    def _varied(self, case: Case) -> Case:
        pick, items = self._random.choice, list(case.items)
        change = (
            pick(["add", "entity", "drop", "copies", "total", "step", "scale", "value", "date"]) if items else "add"
        )
        if change == "entity":
            return replace(case, entity=pick(self._entities))
        if change == "add":
            return replace(case, items=(*items[: MOST_KINDS_IN_A_CASE - 1], self._new_item()))
        if change == "scale":
            factor = pick([2, 3, pick(self._counts)])
            return replace(case, items=tuple(replace(item, copies=item.copies * factor) for item in items))
        item = items.pop(self._random.randrange(len(items)))
        others = sum(other.copies for other in items)
        copies = {
            "copies": pick(self._counts),
            "total": pick(self._counts) - others,
            "step": item.copies + pick([-1, 1]),
        }
        if change in copies:
            item = replace(item, copies=max(copies[change], 1))
        elif change == "date":
            item = replace(item, date=pick(self._dates))
        elif change == "value" and self._values:
            name = pick(list(self._values))
            item = replace(item, values={**item.values, name: pick(self._values[name])})
        return replace(case, items=tuple(items) if change == "drop" else (*items, item))

    def _new_item(self) -> Item:
        """One that passes some filter of the plans."""
        pick, choices = self._random.choice, dict(self._values)
        for name, predicate in pick(self._matches).clauses if self._matches else ():
            choices[name] = [value for value in choices[name] if passes(predicate, value, False)] or choices[name]
        values = {name: pick(own) for name, own in choices.items()}
        return Item("", pick([self.as_of, pick(self._dates)]), values, copies=pick([1, pick(self._counts)]))

    def _shrunk(self, case: Case) -> Case:
        while smaller := next((other for other in self._smaller(case) if _disagree(self._standings(other))), None):
            case = smaller
        return replace(case, outcomes=tuple(standing.outcome() for standing in self._standings(case)))

    def _smaller(self, case: Case) -> Iterator[Case]:
        for name in case.entity:
            yield replace(case, entity={other: value for other, value in case.entity.items() if other != name})
        if any(item.copies > 1 for item in case.items):
            yield replace(case, items=tuple(replace(item, copies=(item.copies + 1) // 2) for item in case.items))
        for position, item in enumerate(case.items):
            before, after = case.items[:position], case.items[position + 1 :]
            yield replace(case, items=before + after)
            for halvings in range(1, item.copies.bit_length()):
                yield replace(
                    case, items=(*before, replace(item, copies=item.copies - (item.copies >> halvings)), *after)
                )
            if item.date != self.as_of:
                yield replace(case, items=(*before, replace(item, date=self.as_of), *after))
            for name in item.values:
                fewer = {other: value for other, value in item.values.items() if other != name}
                yield replace(case, items=(*before, replace(item, values=fewer), *after))

    def _telling_values(self) -> dict[str, list[Value]]:
        terms = terms_of(self.plans)
        choices = Kinds(self._matches, terms).choices
        values: dict[str, list[Value]] = {name: [] for name in terms}
        for name, own in choices.items():
            values[name] += own.values()
        for plan in self.plans:
            for check in plan.checks:
                if not isinstance(check, Bounds | Ratio):
                    continue
                measure = plan.measures[check.measure if isinstance(check, Bounds) else check.amount]
                if measure.term and terms[measure.term].type == "number":
                    values[measure.term] += ["1", "2", *map(number, numbers_around([*check.range.limits.values()]))]
                elif measure.term:
                    values[measure.term] += terms[measure.term].ids or ["same", EACH_COPY]
        return values

    def _telling_counts(self) -> list[int]:
        marks: list[Decimal | int] = [1, 2]
        for plan in self.plans:
            marks += [scope.count for scope in plan.scopes if isinstance(scope, Newest)]
            for check in plan.checks:
                if isinstance(check, Ratio):
                    marks += [check.min_volume, *(1 / limit for limit in check.range.limits.values() if 0 < limit < 1)]
                elif isinstance(check, Bounds | ScoreBounds):
                    marks += check.range.limits.values()
        return sorted({max(int(mark) + step, 1) for mark in marks for step in (-1, 0, 1)})

    def _telling_dates(self) -> list[date]:
        """Each period's first day and the day before, and the same for each span back from those."""
        starts = {self.as_of, *period_starts(self.plans, self.as_of)}
        starts |= {Age(days=1).before(day) for day in starts}
        spans = [span + beyond for plan in self.plans for span in plan.spans for beyond in (0, 1)]
        return sorted(starts | {Age(days=span).before(day) for day in starts for span in spans})


def _disagree(standings: list[Standing]) -> bool:
    return len({standing.outcome().verdict for standing in standings}) > 1
