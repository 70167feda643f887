"""Each policy's verdicts, counted with their status."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from addm_pipeline.report.entities import entity_names
from addm_pipeline.store.generation import Generation

MOST_ENTITIES = 15
SHADES = 3

POLICIES = """
SELECT policy_id, topic, resolved -> '$.normative.decision' AS decision, as_of, is_stale, fragile FROM meta.policies
JOIN (
    SELECT policy_id, max(as_of) AS as_of, bool_or(stale) AS is_stale, count_if(fragile) AS fragile
    FROM meta.verdicts GROUP BY policy_id
) USING (policy_id) ORDER BY policy_id"""
COUNTS = "SELECT policy_id, verdict, status, count(*) AS entities FROM meta.verdicts GROUP BY ALL"
# The rarest verdicts are the ones that a reader looks for.
ENTITIES = f"""
SELECT policy_id, entity_id, verdict, score::DOUBLE AS score, status, items_judged, items_total, fragile
FROM meta.verdicts JOIN (SELECT policy_id, verdict, count(*) AS alike FROM meta.verdicts GROUP BY ALL)
USING (policy_id, verdict)
QUALIFY row_number() OVER (
    PARTITION BY policy_id ORDER BY alike, verdict, status = 'no_evidence', abs(score) DESC, fragile DESC, entity_id
) <= {MOST_ENTITIES}
ORDER BY alike, verdict, status = 'no_evidence', abs(score) DESC, fragile DESC, entity_id"""


@dataclass(frozen=True)
class Share:
    """A part of a stacked bar."""

    label: str
    count: int
    style: str


@dataclass(frozen=True)
class PolicyRow:
    policy: dict[str, Any]
    shares: list[Share]
    entities: list[dict[str, Any]]


def policy_rows(generation: Generation) -> list[PolicyRow]:
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for row in generation.records(COUNTS):
        counts[row["policy_id"]][row["verdict"], row["status"]] = row["entities"]
    policies = generation.records(POLICIES)
    entities = _entities(generation, {one["policy_id"]: one["topic"] for one in policies})
    return [
        PolicyRow(one, _shares(json.loads(one["decision"]), counts[one["policy_id"]]), entities[one["policy_id"]])
        for one in policies
    ]


def _entities(generation: Generation, topics: dict[str, str]) -> dict[str, list[dict[str, Any]]]:
    """The entities to show, with their names, by policy."""
    rows = [row for row in generation.records(ENTITIES) if row["policy_id"] in topics]
    ids = defaultdict(set)
    for row in rows:
        ids[topics[row["policy_id"]]].add(row["entity_id"])
    names, entities = entity_names(generation, ids), defaultdict(list)
    for row in rows:
        entities[row["policy_id"]].append(row | {"name": names.get((topics[row["policy_id"]], row["entity_id"]))})
    return entities


def _shares(decision: dict[str, Any], counts: Counter[tuple[str, str]]) -> list[Share]:
    """An entity without evidence is counted apart, so that it cannot pass for a clean record."""
    scale = list(dict.fromkeys([*decision["verdicts"], *sorted(verdict for verdict, _ in counts)]))
    default = next((rule["verdict"] for rule in decision.get("rules", []) if rule.get("default")), scale[0])
    shares = []
    for verdict in scale:
        style = _style(scale.index(verdict) - scale.index(default))
        shares.append(Share(verdict, counts[verdict, "complete"], style))
        shares.append(Share(f"{verdict}, partial", counts[verdict, "partial"], f"{style} partial"))
    shares.append(Share("no evidence", sum(counts[verdict, "no_evidence"] for verdict in scale), "unknown"))
    return [share for share in shares if share.count]


def _style(steps: int) -> str:
    """A policy does not say which end of its scale is good, so colour shows only the distance from the default."""
    return f"{'above' if steps > 0 else 'below'}{min(abs(steps), SHADES)}" if steps else "usual"
