"""`addm policy review`: the values that are worth a person's time, those that decide a verdict first."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import literal
from addm_pipeline.policy.evidence.overrides import Override, in_force, read_overrides
from addm_pipeline.policy.evidence.voting import TIED, term_column
from addm_pipeline.policy.explain.items import texts_of, votes_on
from addm_pipeline.policy.explain.result import Vote
from addm_pipeline.policy.language.resolved import ResolvedPolicy, select_policies
from addm_pipeline.policy.verdicts.build import PolicyVerdicts, verdicts_under
from addm_pipeline.policy.verdicts.inputs import Inputs
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.store.duck import Connection, connect, records
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

Kind = Literal["flip", "missing", "tie"]
KINDS: tuple[Kind, ...] = ("flip", "missing", "tie")
TEXT_WIDTH = 400

# One row for each doubt under each policy. A value that is in doubt in several ways takes the most pressing kind.
DOUBTS = """
    CREATE TABLE doubts (
        kind INTEGER, topic VARCHAR, item_id VARCHAR, term VARCHAR, entity_id VARCHAR, policy_id VARCHAR,
        value VARCHAR, before VARCHAR, after VARCHAR
    )"""
SUBJECTS = """
    SELECT topic, item_id, term, min(kind) AS kind, min(entity_id) AS entity_id,
        coalesce(list({policy_id: policy_id, entity_id: entity_id, value: value, before: before, after: after}
            ORDER BY policy_id, entity_id, value) FILTER (after IS NOT NULL), []) AS effects
    FROM doubts GROUP BY topic, item_id, term"""


class Effect(BaseModel):
    """What giving a value would do to a verdict."""

    policy_id: str
    entity_id: str
    value: str | None
    before: str
    after: str


class Doubt(BaseModel):
    kind: Kind
    topic: str
    item_id: str
    term: str
    entity_id: str
    effects: list[Effect]
    votes: list[Vote] = []
    set_aside: list[str] = []  # why each of its quarantined votes was
    text: str | None = None


class Review(BaseModel):
    totals: dict[Kind, int]
    doubts: list[Doubt]


def review(generation: Generation, name: str | None, limit: int) -> Review:
    """`name` is a policy or a topic. What has been overridden since the last refresh is settled already."""
    with closing(Journal(generation.layout.journal)) as journal:
        overrides = in_force(read_overrides(journal))
    inputs: dict[str, Inputs] = {}
    with connect() as connection:
        connection.execute(DOUBTS)
        for entry in _entries(generation, name):
            inputs[entry.policy.topic] = own = with_overrides(entry.inputs(generation), overrides)
            for select in _doubts_under(entry.policy, own):
                labels = f"{literal(entry.policy.topic)} AS topic, {literal(entry.policy.id)} AS policy_id"
                connection.execute(f"INSERT INTO doubts BY NAME SELECT {labels}, * FROM ({select})")
        counts = dict(connection.execute(f"SELECT kind, count(*) FROM ({SUBJECTS}) GROUP BY kind").fetchall())
        order = "kind, len(effects) DESC, topic, entity_id, length(item_id), item_id, term"
        rows = records(connection, f"FROM ({SUBJECTS}) ORDER BY {order} LIMIT {limit}")
        doubts = [Doubt(**row | {"kind": KINDS[row["kind"]]}) for row in rows]
        for topic, own in inputs.items():
            _add_evidence(connection, own, [doubt for doubt in doubts if doubt.topic == topic])
    return Review(totals={kind: counts.get(index, 0) for index, kind in enumerate(KINDS)}, doubts=doubts)


def with_overrides(inputs: Inputs, overrides: list[Override]) -> Inputs:
    return replace(inputs, overrides=[own for own in overrides if own.topic == inputs.evidence.topic.name])


def _entries(generation: Generation, name: str | None) -> list[PolicyVerdicts]:
    policies = select_policies(generation.entries("resolved_policies", ResolvedPolicy), name)
    applied = [resolved for resolved in policies if resolved.id in generation.manifest("verdicts").entries]
    if not applied and not name:
        raise AddmError("No policy has verdicts yet, so there is nothing to review.")
    return [verdicts_under(generation, resolved.id) for resolved in applied or policies]  # which says why it has none


def _doubts_under(resolved: ResolvedPolicy, inputs: Inputs) -> Iterator[str]:
    plan = plan_of(resolved)
    if plan.judged_terms:
        columns = "flip_item AS item_id, flip_term AS term, flip_value AS value, was AS before, verdict AS after"
        yield f"SELECT {KINDS.index('flip')} AS kind, entity_id, {columns} FROM ({inputs.query(plan).flips()})"
    for name, term in plan.terms.items():
        tests = {} if term.optional else {KINDS.index("missing"): "IS NULL"}
        if not term.column:
            tests[KINDS.index("tie")] = f"= {literal(TIED)}"
        for kind, test in tests.items():
            columns = f"{kind} AS kind, entity_id, item_id, {literal(name)} AS term"
            yield f"SELECT {columns} FROM {inputs.items(plan)} WHERE {term_column(name)} {test}"


def _add_evidence(connection: Connection, inputs: Inputs, doubts: list[Doubt]) -> None:
    item_ids = [doubt.item_id for doubt in doubts]
    votes, texts = votes_on(connection, inputs, item_ids), texts_of(connection, inputs, item_ids, TEXT_WIDTH)
    set_aside = defaultdict(list)
    if inputs.judged and inputs.judged.quarantined:
        source = inputs.evidence.item_table.outputs.parquet(inputs.judged.quarantined)
        sql = (
            f"SELECT item_id, lower(term), reason FROM {source} WHERE list_contains(?::VARCHAR[], item_id) ORDER BY ALL"
        )
        for item_id, term, reason in connection.execute(sql, [item_ids]).fetchall():
            set_aside[item_id, term].append(reason)
    for doubt in doubts:
        subject = doubt.item_id, doubt.term
        doubt.votes, doubt.set_aside, doubt.text = votes[subject], set_aside[subject], texts.get(doubt.item_id)
