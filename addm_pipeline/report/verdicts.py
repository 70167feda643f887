"""Each policy's verdicts, counted with their status, and its entities by verdict."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from addm_pipeline.common.errors import AddmError
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.verdicts.build import PolicyVerdicts
from addm_pipeline.report.entities import Entity, add_reasons, entities_by_policy
from addm_pipeline.store.generation import Generation

SHADES = 3
NO_EVIDENCE = "no evidence"

Counts = Counter[tuple[str, str]]  # entities, by verdict and status

COUNTS = """
SELECT policy_id, verdict, status, count(*) AS entities, count_if(fragile) AS fragile, bool_or(stale) AS is_stale
FROM meta.verdicts GROUP BY ALL"""


@dataclass(frozen=True)
class Share:
    """A part of a stacked bar."""

    label: str
    count: int
    style: str


@dataclass(frozen=True)
class Group:
    """The entities with one verdict, or those with no evidence."""

    share: Share
    entities: list[Entity]  # fewer than its count where the page has no room for all


@dataclass(frozen=True)
class PolicyRow:
    entry: PolicyVerdicts
    fragile: int
    is_stale: bool
    shares: list[Share]
    groups: list[Group]  # the farthest from the policy's default first
    error: str | None  # why the reasons could not be read


def policy_rows(generation: Generation, most_explained: int) -> list[PolicyRow]:
    counted = defaultdict(list)
    for row in generation.records(COUNTS):
        counted[row["policy_id"]].append(row)
    entries = generation.entries("verdicts", PolicyVerdicts)
    policies = []
    for policy_id, entities in sorted(entities_by_policy(generation, most_explained).items()):
        entry, rows, error = entries[policy_id], counted[policy_id], None
        try:
            add_reasons(generation, policy_id, entities)
        except AddmError as failure:  # the verdicts still stand
            error = str(failure)
        counts = Counter({(row["verdict"], row["status"]): row["entities"] for row in rows})
        scale = _steps_from_default(entry.policy, counts)
        fragile, is_stale = sum(row["fragile"] for row in rows), any(row["is_stale"] for row in rows)
        groups = _groups(scale, counts, entities)
        policies.append(PolicyRow(entry, fragile, is_stale, _shares(scale, counts), groups, error))
    return policies


def _steps_from_default(resolved: ResolvedPolicy, counts: Counts) -> dict[str, int]:
    """By verdict, in the order of the policy's scale."""
    decision = resolved.policy.decision
    scale = list(dict.fromkeys([*decision.verdicts, *sorted(verdict for verdict, _ in counts)]))
    default = next((rule.verdict for rule in decision.rules if rule.default), scale[0])
    return {verdict: place - scale.index(default) for place, verdict in enumerate(scale)}


def _style(steps: int) -> str:
    """A policy does not say which end of its scale is good, so colour shows only the distance from the default."""
    side = "above" if steps > 0 else "below"
    return f"{side}{min(abs(steps), SHADES)}" if steps else "usual"


def _shares(scale: dict[str, int], counts: Counts) -> list[Share]:
    shares = []
    for verdict, steps in scale.items():
        shares.append(Share(verdict, counts[verdict, "complete"], _style(steps)))
        shares.append(Share(f"{verdict}, partial", counts[verdict, "partial"], f"{_style(steps)} partial"))
    return [share for share in [*shares, _without_evidence(counts)] if share.count]


def _groups(scale: dict[str, int], counts: Counts, entities: list[Entity]) -> list[Group]:
    judged = [entity for entity in entities if entity.status != "no_evidence"]
    groups = []
    for verdict in sorted(scale, key=lambda verdict: -abs(scale[verdict])):
        share = Share(verdict, counts[verdict, "complete"] + counts[verdict, "partial"], _style(scale[verdict]))
        groups.append(Group(share, [entity for entity in judged if entity.verdict == verdict]))
    groups.append(Group(_without_evidence(counts), [entity for entity in entities if entity.status == "no_evidence"]))
    return [group for group in groups if group.share.count]


def _without_evidence(counts: Counts) -> Share:
    """Counted apart, so that none can pass for a clean record."""
    return Share(NO_EVIDENCE, sum(count for (_, status), count in counts.items() if status == "no_evidence"), "unknown")
