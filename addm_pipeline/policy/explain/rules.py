"""The rules that were tried on one entity, each line with its truth and the figure that it found."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from addm_pipeline.common.text import counted
from addm_pipeline.policy.explain.result import Check, RuleTried
from addm_pipeline.policy.language.conditions import Condition
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.format import Policy
from addm_pipeline.policy.language.predicates import Range
from addm_pipeline.policy.prompts.sentences import Sentences, score_range
from addm_pipeline.policy.verdicts.interpreter import Standing
from addm_pipeline.policy.verdicts.plan import Bounds, Group, Ratio, ScoreBounds, Step, Test, Trait

FEWEST_PLACES, MOST_PLACES = 2, 12


@dataclass(frozen=True)
class RuleTrace:
    policy: Policy
    say: Sentences
    standing: Standing
    attributes: Mapping[str, str | None] | None  # None: they may not be shown

    def tried(self) -> Iterator[RuleTried]:
        """In order, up to the one that fired."""
        for step in self.standing.plan.steps:
            yield (tried := self._tried(step))
            if tried.holds:
                return
        yield RuleTried(verdict=self.standing.plan.default, test="no other rule applies", holds=True)

    def _tried(self, step: Step) -> RuleTried:
        index, holds = int(step.place[-1]), self.standing.holds(step.test)
        if not isinstance(step.test, Group):
            test = f"the total score is {score_range(self.policy.scoring.thresholds[index])}"
            return RuleTried(verdict=step.verdict, test=test, holds=holds)
        rule, checks = self.policy.decision.rules[index], []
        for condition, whole in zip(rule.conditions, step.test.parts, strict=True):
            for line, (part, own) in zip(self.say.condition(condition), _own_tests(condition, whole), strict=True):
                check = Check(text=line.text, depth=line.depth, holds=self.standing.holds(own), wording=part.text)
                check.count, check.found = self._count(own), self._found(own)
                checks.append(check)
        return RuleTried(verdict=step.verdict, test=self.say.rule_heading(rule), holds=holds, conditions=checks)

    def _count(self, test: Test) -> int | None:
        if isinstance(test, Bounds) and self.standing.plan.measures[test.measure].kind != "sum":
            return int(self.standing.sums.figures[test.measure])
        return None

    def _found(self, test: Test) -> str | None:
        standing = self.standing
        match test:
            case Bounds():
                return _grouped(standing.sums.figures[test.measure])
            case Ratio():
                return self._ratio(test)
            case ScoreBounds(components=()):
                return number(standing.score)
            case ScoreBounds():
                labels = [component.label for component in self.policy.scoring.components]
                return ", ".join(f"{labels[index]} {number(standing.part_scores[index])}" for index in test.components)
            case Trait() if self.attributes is not None:
                values = [self.attributes.get(name) for name in test.match.names]
                return ", ".join(f'"{value}"' if value else "it empty" for value in values)
        return None

    def _ratio(self, test: Ratio) -> str:
        figures, measures = self.standing.sums.figures, self.standing.plan.measures
        amount, per, volume = figures[test.amount], figures[test.per], figures[test.volume]
        is_average = measures[test.amount].kind != measures[test.per].kind
        if per <= 0:
            found = f"a total of {_grouped(per)}" if volume else "none"
            return f"{found}, so there is no {'average' if is_average else 'rate'}"
        ratio = _rounded(amount / per, test.range, FEWEST_PLACES if is_average else FEWEST_PLACES + 2)
        found = f"{number(ratio * 100)}%: {_grouped(amount)} of {_grouped(per)}"
        if is_average:
            found = f"{_grouped(ratio)}, the average of {_grouped(volume)}"
        elif test.per != test.volume:
            found += f", from {counted(int(volume), self.policy.nouns.item, self.policy.nouns.plural)}"
        return f"{found}, which is too few" if volume < test.min_volume else found


def _own_tests(condition: Condition, test: Test) -> Iterator[tuple[Condition, Test]]:
    """The test behind each line of a condition's wording. An exception has a line, and so a test, of its own."""
    exception = None
    if condition.exception and isinstance(test, Group):
        test, exception = test.parts
    yield condition, test
    if condition.group and isinstance(test, Group):
        for pair in zip(condition.group[1], test.parts, strict=True):
            yield from _own_tests(*pair)
    if condition.exception and isinstance(exception, Group):
        yield from _own_tests(condition.exception, exception.parts[0])


def _rounded(ratio: Decimal, wanted: Range, fewest_places: int) -> Decimal:
    """With as many places as it takes not to look like a limit that it is beside: 2.004% is not shown as 2%."""
    for places in range(fewest_places, MOST_PLACES):
        shown = Decimal(f"{ratio:.{places}f}")
        if all(shown.compare(limit) == ratio.compare(limit) for limit in wanted.limits.values()):
            return shown
    return ratio


def _grouped(amount: Decimal) -> str:
    return f"{Decimal(number(amount)):,f}"
