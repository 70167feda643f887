"""Every stage, each after those that it reads."""

from collections.abc import Iterable

from addm_pipeline.assistant import stages as assistant
from addm_pipeline.context import stages as context
from addm_pipeline.entropy import stages as entropy
from addm_pipeline.entropy.rule_checks import rules_stage
from addm_pipeline.gate import stages as gate
from addm_pipeline.gate.checks import KINDS
from addm_pipeline.ingest import stages as ingest
from addm_pipeline.lineage.stages import lineage_stage
from addm_pipeline.lint import stages as lint
from addm_pipeline.policy import stages as policy
from addm_pipeline.relationships import stages as relationships

_DOMAIN_STAGES = (
    *ingest.STAGES,
    *relationships.STAGES,
    rules_stage(KINDS),
    *entropy.STAGES,
    *policy.STAGES,
    *gate.STAGES,
    *lint.STAGES,
    *context.STAGES,
    *assistant.STAGES,
)
LINEAGE = lineage_stage(_DOMAIN_STAGES)
STAGES = (*_DOMAIN_STAGES, LINEAGE)


def downstream_of(names: Iterable[str]) -> list[str]:
    """These stages and all that read them, directly or not."""
    affected = set(names)
    for stage in STAGES:
        if affected.intersection(stage.deps):
            affected.add(stage.name)
    return [stage.name for stage in STAGES if stage.name in affected]
