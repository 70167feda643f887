"""A policy as a prompt in natural language."""

from collections.abc import Iterator
from dataclasses import asdict

from pydantic import JsonValue

from addm_pipeline.common.text import listed
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.format import Component, RecencyRule, Rule, Threshold
from addm_pipeline.policy.language.libraries import Wording
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.prompts.sentences import Line, Sentences, age, capitalized, score_range
from addm_pipeline.policy.prompts.templating import SECTIONS, Templates

Variables = dict[str, object]


def render_prompt(resolved: ResolvedPolicy, wording: Wording, templates: Templates) -> str:
    variables = template_variables(resolved, wording)
    sections = [name for name in SECTIONS if name != "scoring" or variables["scoring"]]
    return "\n\n".join(filter(None, (templates.render(name, variables).strip() for name in sections))) + "\n"


def template_variables(resolved: ResolvedPolicy, wording: Wording) -> Variables:
    """Plain text, lists and mappings, so that a template can reach nothing else."""
    policy, say = resolved.policy, Sentences(resolved, wording)
    terms = [
        term.model_dump() | {"default": term.default and term.label_of(term.default)}
        for term in resolved.terms.values()
    ]
    return {
        "policy_id": resolved.id,
        "executable": resolved.executable,
        **{key: text.strip() for key, text in policy.overview},
        "nouns": {"item": policy.nouns.item, "plural": policy.nouns.plural, "entity": policy.nouns.entity},
        "terms": terms,
        "has_judged_terms": any(not term.column for term in resolved.terms.values()) or not terms,
        "has_column_terms": any(term.column for term in resolved.terms.values()),
        "scoring": _scoring(resolved, say) if policy.normative.scoring else None,
        "verdicts": policy.decision.verdicts,
        "ordered": policy.decision.ordered,
        "rules": list(_rules(resolved, say)),
        "uses_scopes": any(own.scope_keys or own.within_any_days is not None for _, own in policy.deciding_conditions),
        "output": list(_output(resolved)),
    }


def _scoring(resolved: ResolvedPolicy, say: Sentences) -> Variables:
    scoring = resolved.policy.scoring
    bands = scoring.recency_rules
    return {
        "description": (scoring.description or "").strip(),
        "scored": say.items(scoring.filter) if scoring.filter else None,
        "scope": capitalized(", ".join(say.scopes(scoring))),
        "components": [_component(component, say) for component in scoring.components],
        "points": [say.points(entry) for entry in scoring.severity_points],
        "modifiers": [say.points(modifier) for modifier in scoring.modifiers],
        "has_entity_modifiers": any(modifier.entity is not None for modifier in scoring.modifiers),
        "recency": [*map(_band, bands, [None, *bands], [say] * len(bands)), *_beyond(bands)],
        "thresholds": [{"verdict": own.verdict, "range": score_range(own)} for own in scoring.thresholds],
    }


def _component(component: Component, say: Sentences) -> Variables:
    return {"label": component.label, "bands": [say.band(band) for band in component.bands]}


def _band(band: RecencyRule, previous: RecencyRule | None, say: Sentences) -> str:
    limits = [f"more than {age(previous)}"] if previous and previous.is_limited else []
    limits += [f"at most {age(band)}"] if band.is_limited else []
    ages = f"{listed(limits)} old" if limits else None
    factor = None if band.factor is None else f"multiply by {number(band.factor)}"
    text = f"{capitalized(_both(band.age, ages) or 'any age')}: {_both(band.weight, factor) or 'no weight is given'}"
    if discard := band.discard_when:
        text += f". Exception: these count for nothing if{',' if discard.is_limited else ''} {say.discard(discard)}"
        text += f". Those {say.nouns.plural} need not be scored ones"
    return text


def _beyond(bands: list[RecencyRule]) -> list[str]:
    return [f"More than {age(bands[-1])} old: these count for nothing"] if bands and bands[-1].is_limited else []


def _both(written: str | None, generated: str | None) -> str | None:
    return f"{written} ({generated})" if written and generated else written or generated


def _rules(resolved: ResolvedPolicy, say: Sentences) -> Iterator[Variables]:
    """In the order that they are tried, which puts the default last."""
    policy = resolved.policy
    for threshold in policy.scoring.thresholds:
        yield _threshold_rule(threshold, resolved.own_rules)
    for rule in () if policy.scoring.thresholds else policy.decision.rules:
        if rule.conditions or not rule.default:
            lines = [line for condition in rule.conditions for line in say.condition(condition)]
            yield _rule(rule, say.rule_heading(rule), lines)
    if default := policy.decision.default:
        bare = Rule(verdict=default.verdict)
        yield _rule(bare if resolved.rules_superseded else default, None, [])


def _threshold_rule(threshold: Threshold, rules: list[Rule]) -> Variables:
    """A rule for the same verdict lends its plain wording, and nothing else."""
    own = (rule for rule in rules if rule.verdict == threshold.verdict and not rule.default)
    rule = next(own, Rule(verdict=threshold.verdict))
    lines = [Line(condition.text or "") for condition in rule.conditions if not condition.tests]
    return _rule(rule, f"the total score is {score_range(threshold)}", lines)


def _rule(rule: Rule, test: str | None, lines: list[Line]) -> Variables:
    written = rule.model_dump(include={"verdict", "label", "precondition", "especially_when"})
    return written | {"test": test, "conditions": [asdict(line) | {"indent": "  " * line.depth} for line in lines]}


def _output(resolved: ResolvedPolicy) -> Iterator[str]:
    for key, request in resolved.policy.normative.output or ():
        label, text = capitalized(key.replace("_", " ")), _flattened(request)
        if request is not None and text.lower() not in ("false", "no"):
            yield label if text.lower() in ("true", "yes", "") else f"{label}: {text}"


def _flattened(value: JsonValue) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_flattened(inner)}" for key, inner in value.items())
    return ", ".join(map(_flattened, value)) if isinstance(value, list) else str(value or "").strip()
