"""The entities behind the verdicts, each with its name and its reasons, as far as the page has room."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from addm_pipeline.common.sql import literal
from addm_pipeline.policy.explain import explain_each
from addm_pipeline.policy.explain.result import Explanation, RuleTried
from addm_pipeline.policy.verdicts.build import verdicts_under
from addm_pipeline.store.generation import Generation

MOST_LISTED = 100_000  # verdicts, under all policies together
ITEMS_READ, ITEMS_SHOWN = 50, 10  # for each explained verdict: on average, and at most

# Each verdict of each policy takes a turn, so a rare one is complete long before a common one.
# The first entity of each rule is always explained, since that gives the rule's wording for the others.
ENTITIES = """
WITH ranked AS (
    SELECT policy_id, entity_id, verdict, score, status, items_judged, items_total, fragile,
        trace ->> 'rule' AS rule,
        row_number() OVER (PARTITION BY policy_id, verdict, status = 'no_evidence' ORDER BY {order}) AS turn,
        row_number() OVER (PARTITION BY policy_id, rule ORDER BY {order}) = 1 AS is_first_of_rule
    FROM meta.verdicts
)
SELECT * EXCLUDE (turn, is_first_of_rule),
    is_first_of_rule OR (row_number() OVER turns <= $1 AND sum(items_total) OVER turns <= $2) AS is_explained
FROM ranked WINDOW turns AS (ORDER BY turn, policy_id, entity_id)
QUALIFY is_explained OR row_number() OVER turns <= $3 ORDER BY turn""".format(
    order="status = 'no_evidence', abs(score) DESC, fragile DESC, items_total DESC, entity_id"
)


@dataclass(slots=True)
class Entity:
    entity_id: str
    verdict: str
    score: Decimal | None
    status: str
    items_judged: int
    items_total: int
    fragile: bool
    rule: str  # the place in the policy of the rule that fired
    is_explained: bool
    name: str | None = None
    fired: RuleTried | None = None  # that rule, as it was tried on this or another entity
    case: Explanation | None = None


def entities_by_policy(generation: Generation, most_explained: int) -> dict[str, list[Entity]]:
    entities = defaultdict(list)
    limits = (most_explained, most_explained * ITEMS_READ, max(most_explained, MOST_LISTED))
    for row in generation.records(ENTITIES, *limits):
        entities[row.pop("policy_id")].append(Entity(**row))
    return entities


def add_reasons(generation: Generation, policy_id: str, entities: list[Entity]) -> None:
    wanted = [entity.entity_id for entity in entities if entity.is_explained]
    cases = explain_each(generation, policy_id, wanted, ITEMS_SHOWN)
    fired = {case.rule: case.rules[-1] for case in cases.values()}
    names = _names(generation, policy_id, [entity.entity_id for entity in entities])
    for entity in entities:
        entity.name, entity.case = names.get(entity.entity_id), cases.get(entity.entity_id)
        entity.fired = fired.get(entity.rule)


def _names(generation: Generation, policy_id: str, entity_ids: list[str]) -> dict[str, str]:
    names = verdicts_under(generation, policy_id).inputs(generation).evidence.names
    is_listed = f"entity_id IN (SELECT unnest({literal(entity_ids)}::VARCHAR[]))"
    sql = f"SELECT entity_id, min(label) AS name FROM {names} WHERE label <> entity_id AND {is_listed} GROUP BY 1"
    return {row["entity_id"]: row["name"] for row in generation.records(sql)}
