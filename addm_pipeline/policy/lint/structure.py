"""Parts of a policy that do not do what they seem to."""

from collections.abc import Iterator
from datetime import date

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.policy.language.ages import ANY_DAY, age_of
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.language.soundness import SCORING
from addm_pipeline.policy.prompts.sentences import age


def recency_bands(resolved: ResolvedPolicy) -> Iterator[Fault]:
    bands, covered = resolved.policy.scoring.recency_rules, date.max
    for index, band in enumerate(bands):
        if limit := age_of(band):
            if limit.before(ANY_DAY) >= covered:
                problem = f"An earlier band already covers every age up to {age(band)}. List the youngest band first."
                yield Fault((*SCORING, "recency_rules", index), "never_first", problem)
            covered = min(covered, limit.before(ANY_DAY))
    if bands and bands[-1].is_limited:
        items = resolved.policy.nouns.plural
        problem = f"No band covers {items} over {age(bands[-1])} old, so they count for nothing. Add one with no limit."
        yield Fault((*SCORING, "recency_rules", len(bands) - 1), "recency_gap", problem)


def unknown_defaults(resolved: ResolvedPolicy) -> Iterator[Fault]:
    for index, (reference, term) in enumerate(zip(resolved.references, resolved.terms.values(), strict=True)):
        if term.default and not term.spelling_of(term.default):
            problem = f"{reference}: {unknown_name('default', term.default, term.ids)}"
            yield Fault(("normative", "terms", index), "unknown_default", problem)


def ignored_conditions(resolved: ResolvedPolicy) -> Iterator[Fault]:
    if resolved.policy.scoring.thresholds and not resolved.rules_superseded:
        for place, condition in resolved.policy.decision.conditions():
            if condition.tests and place[-2] == "conditions":
                problem = "The thresholds alone decide, so this condition has no effect. Remove it."
                yield Fault(place, "ignored_condition", problem)


def ignored_score(resolved: ResolvedPolicy) -> Iterator[Fault]:
    scoring = resolved.policy.scoring
    has_points = scoring.severity_points or scoring.modifiers or scoring.components
    if resolved.executable and has_points and not resolved.policy.decides_by_score:
        problem = "Without `thresholds` or a `score` condition, the points have no effect on the verdict. Add one."
        yield Fault(SCORING, "ignored_score", problem)
