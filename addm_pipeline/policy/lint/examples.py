"""The example cases of a policy file, run as its tests."""

from collections.abc import Iterator

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.policy.language.ages import Age
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.format import Example
from addm_pipeline.policy.language.resolved import Fault, ResolvedPolicy
from addm_pipeline.policy.verdicts.interpreter import Item, evaluate
from addm_pipeline.policy.verdicts.plan import Plan
from addm_pipeline.policy.verdicts.planning import plan_of


def failed_examples(resolved: ResolvedPolicy) -> Iterator[Fault]:
    examples = resolved.policy.examples
    if examples and not resolved.executable:
        yield Fault(("examples",), "example_failed", "The examples cannot be run, as the policy is not executable.")
    elif examples:
        plan = plan_of(resolved)
        for index, example in enumerate(examples):
            if problem := _unknown_name_in(example, resolved) or _wrong_outcome(example, resolved, plan):
                yield Fault(("examples", index), "example_failed", f"Example '{example.name}': {problem}", "error")


def _unknown_name_in(example: Example, resolved: ResolvedPolicy) -> str | None:
    for term, value in (entry for item in example.items for entry in item.values.items()):
        if term not in resolved.terms:
            return unknown_name("term", term, resolved.terms)
        if resolved.terms[term].spelling_of(value) is None:
            if resolved.terms[term].type == "number":
                return f"{term} is a number, and '{value}' is not."
            return unknown_name(f"{term} value", value, resolved.terms[term].ids)
    return None


def _wrong_outcome(example: Example, resolved: ResolvedPolicy, plan: Plan) -> str | None:
    outcome = evaluate(plan, _items(example, resolved), example.entity, example.as_of)
    score = "no score" if outcome.score is None else f"a score of {number(outcome.score)}"
    if outcome.verdict != example.verdict:
        return f"it expects {example.verdict}, and the policy gives {outcome.verdict}, with {score}."
    if example.score is not None and outcome.score != example.score:
        return f"it expects a score of {number(example.score)}, and the policy gives {score}."
    return None


def _items(example: Example, resolved: ResolvedPolicy) -> list[Item]:
    """Numbered in order, so that of two on one date the later is the more recent."""
    defaults = {name: term.default for name, term in resolved.terms.items() if term.column and term.default}
    items = []
    for position, item in enumerate(example.items):
        day = Age(int(item.age_years * 12), item.age_days).before(example.as_of)
        values = {name: resolved.terms[name].spelling_of(value) for name, value in (defaults | item.values).items()}
        items.append(Item(str(position), day, values, copies=item.count))
    return items
