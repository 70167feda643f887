"""Putting an explanation together: of today's verdict from the evidence, or of an earlier one from the history."""

import json
from collections import defaultdict
from collections.abc import Sequence, Set
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.policy.evidence.overrides import applicable
from addm_pipeline.policy.explain.items import StoredItem, add_judges, items_on_record, items_that_count, votes_on
from addm_pipeline.policy.explain.result import Explanation, Flip, Points
from addm_pipeline.policy.explain.rules import RuleTrace
from addm_pipeline.policy.explain.text import MOST_IDS_LISTED, as_text
from addm_pipeline.policy.history.changes import When, history_of, in_force_at, select_changes
from addm_pipeline.policy.history.records import read_version
from addm_pipeline.policy.language.libraries import Library, Wording, wording_of
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.prompts.sentences import Sentences
from addm_pipeline.policy.verdicts.build import PolicyVerdicts, verdicts_under
from addm_pipeline.policy.verdicts.interpreter import Item, Standing, Sums
from addm_pipeline.policy.verdicts.plan import Plan
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.policy.verdicts.query import item_struct
from addm_pipeline.store.duck import Connection, connect, records
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

MOST_NAMES_OFFERED = 5000

Row = dict[str, Any]


class Grounds(BaseModel):
    """As `Query.grounds` gives them."""

    figures: list[Decimal]  # the measures, and then the points
    traits: list[bool]
    attributes: dict[str, str | None] | None
    items: list[StoredItem]
    items_counted: int


def explain(
    generation: Generation, policy: str, entity: str, limit: int = 50, quotes: bool = True, at: When | None = None
) -> Explanation:
    """`policy` is an id or an alias, and `entity` an id or a name. With `at`, the verdict is the one it had then.

    At most `limit` items are listed, those that weigh most first. Without `quotes`, nothing is shown of their text,
    of the cells that they and the entity were read from, or of the reasons for overrides.
    """
    with connect() as connection:
        if at is not None:
            return _explain_past(generation, connection, policy, entity.strip(), _Showing(limit, quotes), at)
        entry = verdicts_under(generation, policy)
        entity_id = _entity_id(generation, connection, entry, entity.strip())
        return _explain_present(generation, connection, entry, [entity_id], _Showing(limit, quotes))[entity_id]


def explain_each(
    generation: Generation, policy: str, entity_ids: Sequence[str], limit: int = 50, quotes: bool = True
) -> dict[str, Explanation]:
    """The same for many entities, by id, at about the cost of one. An id without a verdict is left out."""
    with connect() as connection:
        return _explain_present(
            generation, connection, verdicts_under(generation, policy), entity_ids, _Showing(limit, quotes)
        )


@dataclass(frozen=True)
class _Showing:
    limit: int
    quotes: bool


def _entity_id(generation: Generation, connection: Connection, entry: PolicyVerdicts, entity: str) -> str:
    """By the entity's id, or else by its name."""

    def ids(where: str) -> list[str]:
        sql = f"SELECT entity_id FROM {generation.parquet(entry.file)} WHERE {where}"
        return [row["entity_id"] for row in records(connection, sql)]

    if ids(f"entity_id = {literal(entity)}"):
        return entity
    names = entry.inputs(generation).evidence.names
    named = ids(
        f"entity_id IN (SELECT entity_id FROM {names} WHERE lower(label) = lower({literal(entity)})) ORDER BY 1"
    )
    if len(named) > 1:
        raise AddmError(
            f"{len(named):,} have the name '{entity}'. Give an id, such as {listed(named[:MOST_IDS_LISTED], 'or')}."
        )
    if named:
        return named[0]
    nearest = ids(
        f"true ORDER BY jaro_winkler_similarity(entity_id, {literal(entity)}) DESC LIMIT {MOST_NAMES_OFFERED}"
    )
    raise UnknownNameError(f"{entry.policy.policy.nouns.entity} id", entity, nearest)


def _explain_present(
    generation: Generation, connection: Connection, entry: PolicyVerdicts, entity_ids: Sequence[str], show: _Showing
) -> dict[str, Explanation]:
    only = f"SELECT unnest({literal(list(entity_ids))}::VARCHAR[])"
    inputs = replace(entry.inputs(generation), only=only)
    wording = wording_of(generation.entries("term_libraries", Library).values())
    teller = _Teller(entry.policy, wording, show, {override.item_id for override in entry.overrides})
    plan, items = teller.plan, defaultdict(list)
    for entity, item in connection.execute(
        f"SELECT entity_id, {item_struct(plan)} FROM {inputs.items(plan)}"
    ).fetchall():
        items[entity].append(StoredItem(**item).as_item(plan))
    sql = f"FROM {generation.parquet(entry.file)} JOIN ({inputs.query(plan).grounds()}) USING (entity_id)"
    explanations = {row["entity_id"]: teller.tell(row, items[row["entity_id"]]) for row in records(connection, sql)}

    add_judges(connection, inputs, [item for own in explanations.values() for item in own.items], show.quotes)
    flips = [own.flip for own in explanations.values() if own.flip]
    votes = votes_on(connection, inputs, [flip.item_id for flip in flips])
    for flip in flips:
        flip.count(votes[flip.item_id, flip.term])
    history = select_changes(connection, generation, entry.policy.id, f"entity_id IN ({only})")
    overrides = applicable(entry.overrides, plan.terms)
    for entity, explanation in explanations.items():
        own_ids = {item.id for item in items[entity]}
        hidden = {} if show.quotes else {"reason": ""}
        explanation.overrides = [own.model_copy(update=hidden) for own in overrides if own.item_id in own_ids]
        explanation.history = [change for change in history if change.entity_id == entity]
        explanation.text = as_text(explanation, entry.policy.policy.nouns)
    return explanations


def _explain_past(
    generation: Generation, connection: Connection, policy: str, entity: str, show: _Showing, at: When
) -> Explanation:
    """The policy and the entity may both be gone by now."""
    policy_id = policy if history_of(generation, policy) else verdicts_under(generation, policy).policy.id
    if not select_changes(connection, generation, policy_id, f"entity_id = {literal(entity)}"):
        entity = _entity_id(generation, connection, verdicts_under(generation, policy_id), entity)
    row = in_force_at(connection, generation, policy_id, entity, at)
    with closing(Journal(generation.layout.journal)) as journal:
        if not (version := read_version(journal, row["policy_hash"])):
            raise AddmError(
                f"{generation.layout.journal} no longer holds that version of {policy_id}. Restore it from a backup."
            )
    wording = {name: phrases | version.wording.get(name, {}) for name, phrases in wording_of([]).items()}
    explanation = _Teller(version.policy, wording, show).tell(row | {"verdict": row["after"], "stale": False}, None)
    explanation.history = select_changes(connection, generation, policy_id, f"entity_id = {literal(entity)}")
    explanation.given = next(change for change in explanation.history if change.revision == row["revision"])
    explanation.text = as_text(explanation, version.policy.policy.nouns)
    return explanation


@dataclass(frozen=True)
class _Teller:
    resolved: ResolvedPolicy
    wording: Wording
    show: _Showing
    overridden: Set[str] = frozenset()  # the items that are listed even if they now count for nothing

    @cached_property
    def plan(self) -> Plan:
        return plan_of(self.resolved)

    def tell(self, row: Row, items: list[Item] | None) -> Explanation:
        """`row` is a verdict with its grounds. Without `items`, those on record in the grounds are used."""
        trace, grounds = json.loads(row["trace"], parse_float=Decimal), Grounds.model_validate_json(row["grounds"])
        standing, limit = self._standing(grounds, row["score"]), self.show.limit
        as_of, order = row["as_of"] or date.max, list(self.resolved.terms)
        if items is None:
            counted, more = (
                items_on_record(standing, grounds.items, as_of, order),
                grounds.items_counted - len(grounds.items),
            )
        else:
            counted, more = items_that_count(standing, items, as_of, order, self.overridden)
        if not self.show.quotes:
            for item in counted:
                item.values = {name: value for name, value in item.values.items() if not self.plan.terms[name].column}
        say = Sentences(self.resolved, self.wording, with_own_wording=False)
        rules = RuleTrace(self.resolved.policy, say, standing, (grounds.attributes or {}) if self.show.quotes else None)
        return Explanation(
            **{name: row[name] for name in Explanation.model_fields.keys() & row.keys() - {"fragile"}},
            fragile=bool(trace.get("flip")),
            rule=trace["rule"],
            rules=list(rules.tried()),
            items=counted[:limit],
            items_left_out=len(counted[limit:]) + more,
            items_undated=trace["undated"],
            unjudged=sorted(item.id for item in items or () if self._lacks_a_value(item))[:limit],
            entity_modifiers=[Points(**modifier) for modifier in trace["entity_modifiers"]],
            flip=_flip(trace.get("flip"), items or []),
            is_judged=bool(self.plan.judged_terms) or not self.plan.terms,
        )

    def _standing(self, grounds: Grounds, score: Decimal | None) -> Standing:
        split = len(self.plan.measures)
        sums = Sums(tuple(grounds.figures[:split]), tuple(grounds.figures[split:]))
        traits = [trait for trait, holds in zip(self.plan.traits, grounds.traits, strict=True) if holds]
        standing = Standing(self.plan, sums, traits)
        standing.score = score or Decimal(0)  # the one that was given, even if by an earlier release
        return standing

    def _lacks_a_value(self, item: Item) -> bool:
        return any(value is None and not self.plan.terms[name].optional for name, value in item.values.items())


def _flip(traced: dict[str, str] | None, items: list[Item]) -> Flip | None:
    if not traced:
        return None
    current = next((item.values[traced["term"]] for item in items if item.id == traced["item_id"]), None)
    return Flip.model_validate({**traced, "current": current if isinstance(current, str) else None})
