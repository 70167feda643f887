"""How two policies differ: in their rules, their prompts, their verdicts, and on a smallest made-up case."""

import difflib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import JsonValue

from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy.diff.result import Change, ChangedEntity, Counterexample, Difference, MadeUpItem, Verdict
from addm_pipeline.policy.evidence.judgments import JudgedTopic
from addm_pipeline.policy.evidence.mapping import evidence_of
from addm_pipeline.policy.language.inheritance import NOT_INHERITED
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.verdicts.build import as_of_for, verdicts_query
from addm_pipeline.policy.verdicts.plan import Plan, plan_of
from addm_pipeline.policy.verdicts.search import Search
from addm_pipeline.policy.workbench import Workbench
from addm_pipeline.store.duck import connect, records
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation

SEARCH_BUDGET = 400_000


def diff(root: Path, a: str, b: str) -> Difference:
    """Each is an id, an alias or a file. They are loaded apart, so that a draft can keep the id of its original."""
    benches = Workbench(root, [a]), Workbench(root, [b])
    first, second = benches[0].find(a), benches[1].find(b)
    prompts = benches[0].prompt(first).splitlines(), benches[1].prompt(second).splitlines()
    difference = Difference(
        a=a,
        b=b,
        rules=list(_changes("", _rules(first), _rules(second))),
        prompt="\n".join(difflib.unified_diff(*prompts, a, b, n=1, lineterm="")),
    )
    try:
        _find_counterexample(difference, first, second)
        difference.entities = _changed_entities(current_generation(Layout(root)), first, second)
    except AddmError as error:
        difference.notes.append(f"Verdicts were not compared. {error}")
    return difference


def _rules(resolved: ResolvedPolicy) -> JsonValue:
    rules = resolved.policy.model_dump(mode="json", exclude=set(NOT_INHERITED), exclude_defaults=True)
    return rules | {"topic": resolved.topic}


def _changes(place: str, a: JsonValue, b: JsonValue) -> Iterator[Change]:
    is_whole_entry = "[" in place and not (a and b)  # added to a list or removed from it
    if isinstance(a, dict | None) and isinstance(b, dict | None) and not is_whole_entry:
        for key in (a or {}) | (b or {}):
            yield from _changes(f"{place}.{key}".lstrip("."), (a or {}).get(key), (b or {}).get(key))
    elif _are_entries(a) and _are_entries(b):
        yield from _changed_entries(place, a if isinstance(a, list) else [], b if isinstance(b, list) else [])
    elif a != b:
        yield Change(place=place, a=a, b=b)


def _are_entries(value: JsonValue) -> bool:
    return value is None or (isinstance(value, list) and all(isinstance(entry, dict) for entry in value))


def _changed_entries(place: str, a: list[JsonValue], b: list[JsonValue]) -> Iterator[Change]:
    """Lined up first, so that one inserted entry does not show as a change to all that follow it."""
    matcher = difflib.SequenceMatcher(None, [*map(repr, a)], [*map(repr, b)])
    for kind, a_from, a_to, b_from, b_to in matcher.get_opcodes():
        for offset in range(0 if kind == "equal" else max(a_to - a_from, b_to - b_from)):
            old = a[a_from + offset] if a_from + offset < a_to else None
            new = b[b_from + offset] if b_from + offset < b_to else None
            yield from _changes(f"{place}[{(b_from if new else a_from) + offset}]", old, new)


def _find_counterexample(difference: Difference, a: ResolvedPolicy, b: ResolvedPolicy) -> None:
    plans, always_agree = (plan_of(a), plan_of(b)), "The two give the same verdict on any evidence."
    if _deciding_part(plans[0]) == _deciding_part(plans[1]):
        difference.notes.append(always_agree)
        return
    values: dict[str, list[str]] = {}
    for name, term in (*a.terms.items(), *b.terms.items()):
        values[name] = list(dict.fromkeys([*values.get(name, []), *term.ids]))
    search = Search(plans, values, SEARCH_BUDGET)
    if case := next((case for case in search if case.outcomes[0].verdict != case.outcomes[1].verdict), None):
        dated = any(plan.uses_dates for plan in plans)
        first, second = (Verdict(verdict=outcome.verdict, score=outcome.score) for outcome in case.outcomes)
        items = [MadeUpItem(date=item.date if dated else None, values=dict(item.values)) for item in case.items]
        as_of = search.as_of if dated else None
        difference.counterexample = Counterexample(
            as_of=as_of, entity=dict(case.entity), items=items, a=first, b=second
        )
    elif search.is_complete:
        difference.notes.append(always_agree)
    else:
        tried = f"sets of up to {search.size_covered} {a.policy.nouns.plural}"
        difference.notes.append(f"The search found no disagreement in {tried}. There may be one in a larger set.")


def _deciding_part(plan: Plan) -> Plan:
    points, modifiers, bonuses = (
        tuple(replace(award, label="") for award in awards) for awards in (plan.points, plan.modifiers, plan.bonuses)
    )
    return replace(plan, points=points, modifiers=modifiers, bonuses=bonuses)


def _changed_entities(generation: Generation, a: ResolvedPolicy, b: ResolvedPolicy) -> list[ChangedEntity]:
    """Both are run now, on the judgments of the last refresh, so an edit shows before it is refreshed."""
    first, second = (f"({_verdicts_sql(generation, one)})" for one in (a, b))
    sides = ", ".join(f"{{verdict: {one}.verdict, score: {one}.score, status: {one}.status}} AS {one}" for one in "ab")
    sql = f"""
        SELECT entity_id, {sides} FROM {first} AS a JOIN {second} AS b USING (entity_id)
        WHERE a.verdict <> b.verdict ORDER BY entity_id"""
    with connect() as connection:
        return [ChangedEntity(**row) for row in records(connection, sql)]


def _verdicts_sql(generation: Generation, resolved: ResolvedPolicy) -> str:
    settings, plan = load_settings(generation.layout.root).evidence, plan_of(resolved)
    topic = generation.entries("judgments", JudgedTopic).get(resolved.topic)
    evidence = evidence_of(generation, settings, resolved.topic)
    if not topic or not evidence:
        raise AddmError(f"The topic {resolved.topic} had no judgments at the last refresh.")
    return verdicts_query(generation, plan, evidence, topic, as_of_for(settings.as_of, topic.newest))
