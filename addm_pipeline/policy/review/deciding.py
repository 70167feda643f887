"""`addm policy override`: checking a person's decision, recording it, and saying what it will change."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.common.sql import literal
from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy.evidence.mapping import evidence_of
from addm_pipeline.policy.evidence.overrides import Override, in_force, read_overrides, record_override
from addm_pipeline.policy.language.resolved import ResolvedPolicy, select_policies
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.policy.review.queue import Effect, with_overrides
from addm_pipeline.policy.verdicts.build import PolicyVerdicts
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.store.duck import connect, records
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

MOST_IDS_OFFERED = 100


class Decided(BaseModel):
    override: Override
    effects: list[Effect]  # on the verdicts, from the next refresh


def decide(generation: Generation, name: str, item: str, term: str, value: str | None, by: str, reason: str) -> Decided:
    """`name` is a policy or a topic: the decision holds for the whole topic. No `value` withdraws the one in force."""
    if not reason.strip() or not by.strip():
        raise AddmError("An override needs a reason and a name. Give --reason, and --by if it is not yours.")
    every = generation.entries("resolved_policies", ResolvedPolicy)
    topic = select_policies(every, name)[0].topic
    override = Override(
        topic=topic,
        item_id=item.strip(),
        term=term.strip().lower(),
        value=value,
        decided_by=by.strip(),
        reason=reason.strip(),
    )
    with closing(Journal(generation.layout.journal)) as journal:
        before = in_force(read_overrides(journal, topic))
        if value is not None:
            override.value = _spelling(
                [own for own in every.values() if own.topic == topic], override.term, value.strip()
            )
            _require_item(generation, override)
        elif override.subject not in [own.subject for own in before]:
            raise AddmError(f"{item} has no override of {term} to withdraw. Those in force are in meta.overrides.")
        effects = list(_effects(generation, override, before))
        record_override(journal, override)
        return Decided(override=read_overrides(journal, topic)[-1], effects=effects)


def _spelling(policies: list[ResolvedPolicy], name: str, value: str) -> str:
    terms: list[Term] = [resolved.terms[name] for resolved in policies if name in resolved.terms]
    if not terms:
        raise UnknownNameError("term", name, {own for resolved in policies for own in resolved.terms})
    for term in terms:
        by_label = {own.label.lower(): own.id for own in term.values}
        if spelling := term.spelling_of(value) or by_label.get(value.lower()):
            return spelling
    if terms[0].type == "number":
        raise AddmError(f"{name} is a number, and '{value}' is not. Write it plainly, as in 12.5.")
    raise UnknownNameError(f"{name} value", value, terms[0].ids)


def _require_item(generation: Generation, override: Override) -> None:
    evidence = evidence_of(generation, load_settings(generation.layout.root).evidence, override.topic)
    if not evidence:
        raise AddmError(f"The topic {override.topic} had no items at the last refresh.")
    if not evidence.has_item_ids:
        table = evidence.item_table.source.name
        raise AddmError(f"An override needs an id that lasts, and {table} has none. Name one in addm.yaml, as item_id.")
    with connect() as connection:
        if records(connection, f"FROM {evidence.rows} WHERE item_id = ? LIMIT 1", override.item_id):
            return
        order = "jaro_winkler_similarity(item_id, ?) DESC"
        nearest = f"SELECT item_id FROM {evidence.rows} ORDER BY {order} LIMIT {MOST_IDS_OFFERED}"
        others = [row["item_id"] for row in records(connection, nearest, override.item_id)]
    raise UnknownNameError(f"{evidence.topic.nouns.item} id", override.item_id, others)


def _effects(generation: Generation, override: Override, before: list[Override]) -> Iterator[Effect]:
    after = in_force([*before, override])
    with connect() as connection:
        for policy_id, entry in generation.entries("verdicts", PolicyVerdicts).items():
            if entry.policy.topic != override.topic:
                continue
            inputs, plan = entry.inputs(generation), plan_of(entry.policy)
            inputs = replace(
                inputs, only=f"SELECT entity_id FROM {inputs.evidence.rows} WHERE item_id = {literal(override.item_id)}"
            )
            old, new = (with_overrides(inputs, own).query(plan).bare_verdicts() for own in (before, after))
            sql = f"""
                SELECT entity_id, old.verdict AS before, new.verdict AS after
                FROM ({old}) AS old JOIN ({new}) AS new USING (entity_id) WHERE before <> after ORDER BY entity_id"""
            yield from (Effect(policy_id=policy_id, value=override.value, **row) for row in records(connection, sql))
