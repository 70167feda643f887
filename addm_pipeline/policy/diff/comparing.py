"""How two policies differ: in their rules, their prompts, their verdicts, and on a smallest made-up case."""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from pydantic import JsonValue

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import listed
from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy.diff.result import Change, ChangedEntity, Counterexample, Difference, MadeUpItem, Verdict
from addm_pipeline.policy.diff.trials import Trials
from addm_pipeline.policy.evidence.judgments import JudgedTopic
from addm_pipeline.policy.evidence.mapping import evidence_of
from addm_pipeline.policy.evidence.overrides import read_overrides
from addm_pipeline.policy.evidence.survey import take_survey
from addm_pipeline.policy.language.inheritance import NOT_INHERITED
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.verdicts.build import inputs_from
from addm_pipeline.policy.verdicts.inputs import Inputs
from addm_pipeline.policy.verdicts.interpreter import EACH_COPY
from addm_pipeline.policy.verdicts.plan import Ladder, Plan
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.policy.verdicts.search import Case, Search, day_for, only_counts
from addm_pipeline.policy.workbench import Workbench
from addm_pipeline.store.duck import Connection, connect, records
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation

SEARCH_BUDGET, TRIALS = 400_000, 10_000
ALWAYS_AGREE = "The two give the same verdict on any evidence."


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
    plans = plan_of(a), plan_of(b)
    if _deciding_part(plans[0]) == _deciding_part(plans[1]):
        difference.notes.append(ALWAYS_AGREE)
        return
    tried = f"{TRIALS:,} made-up cases. There may be one in another"
    if all(map(only_counts, plans)):
        search = Search(plans, SEARCH_BUDGET)
        if case := next((case for case in search if case.outcomes[0].verdict != case.outcomes[1].verdict), None):
            difference.counterexample = _counterexample(case, plans, is_smallest=True)
            return
        if search.is_complete:
            difference.notes.append(_read_apart(*plans) or ALWAYS_AGREE)
            return
        tried = f"sets of up to {search.size_covered} {a.policy.nouns.plural}. There may be one in a larger set"
    if case := Trials(plans).disagreement(TRIALS):
        difference.counterexample = _counterexample(case, plans, is_smallest=False)
    else:
        difference.notes.append(f"The search found no disagreement in {tried}.")


def _read_apart(a: Plan, b: Plan) -> str | None:
    """Equal rules can still disagree if a term's value comes from elsewhere."""
    for name in sorted(a.terms.keys() & b.terms.keys()):
        first, second = a.terms[name], b.terms[name]
        if (first.column, first.default, first.type) != (second.column, second.default, second.type):
            return f"The two give the same verdict on the same values, but they read the term {name} differently."
    return None


def _counterexample(case: Case, plans: Sequence[Plan], is_smallest: bool) -> Counterexample:
    is_dated = any(plan.uses_dates or plan.ages_the_entity for plan in plans)
    items = []
    for item in case.items:
        values = {name: _shown(value) for name, value in item.values.items() if value is not None}
        items.append(MadeUpItem(date=item.date if is_dated else None, values=values, count=item.copies))
    a, b = (Verdict(verdict=outcome.verdict, score=outcome.score) for outcome in case.outcomes)
    as_of = day_for(plans) if is_dated else None
    return Counterexample(as_of=as_of, entity=dict(case.entity), items=items, a=a, b=b, is_smallest=is_smallest)


def _shown(value: str | tuple[str, ...]) -> str:
    if isinstance(value, tuple):
        return f"(a tie of {listed(value)})"
    return "(each its own)" if value == EACH_COPY else value


def _deciding_part(plan: Plan) -> Plan:
    def unlabelled(awards: Ladder) -> Ladder:
        return tuple(replace(award, label="") for award in awards)

    points, modifiers, bonuses, *components = map(
        unlabelled, (plan.points, plan.modifiers, plan.bonuses, *plan.components)
    )
    return replace(plan, points=points, modifiers=modifiers, bonuses=bonuses, components=tuple(components))


def _changed_entities(generation: Generation, a: ResolvedPolicy, b: ResolvedPolicy) -> list[ChangedEntity]:
    """Both are run now, on the evidence of the last refresh, so an edit shows before it is refreshed."""
    with connect() as connection:
        first, second = (_inputs(generation, connection, own).query(plan_of(own)).bare_verdicts() for own in (a, b))
        sql = f"""
            SELECT entity_id, {{verdict: a.verdict, score: a.score, status: a.status}} AS a,
                {{verdict: b.verdict, score: b.score, status: b.status}} AS b
            FROM ({first}) AS a JOIN ({second}) AS b USING (entity_id)
            WHERE a.verdict <> b.verdict ORDER BY entity_id"""
        return [ChangedEntity(**row) for row in records(connection, sql)]


def _inputs(generation: Generation, connection: Connection, resolved: ResolvedPolicy) -> Inputs:
    settings = load_settings(generation.layout.root).evidence
    if not (evidence := evidence_of(generation, settings, resolved.topic)):
        raise AddmError(f"The topic {resolved.topic} had no evidence at the last refresh.")
    topic = generation.entries("judgments", JudgedTopic).get(resolved.topic)
    with closing(Journal(generation.layout.journal)) as journal:
        return inputs_from(evidence, topic, take_survey(connection, evidence), settings, read_overrides(journal))
