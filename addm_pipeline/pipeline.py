"""Every stage, each after those that it reads."""

from addm_pipeline.assistant import stages as assistant
from addm_pipeline.context import stages as context
from addm_pipeline.entropy import stages as entropy
from addm_pipeline.gate import stages as gate
from addm_pipeline.ingest import stages as ingest
from addm_pipeline.policy import stages as policy
from addm_pipeline.relationships import stages as relationships

STAGES = (
    *ingest.STAGES,
    *relationships.STAGES,
    *entropy.STAGES,
    *policy.STAGES,
    *gate.STAGES,
    *context.STAGES,
    *assistant.STAGES,
)
