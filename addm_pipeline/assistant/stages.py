"""This package's part of the pipeline."""

from addm_pipeline.assistant.indexing import build_index
from addm_pipeline.store.stage import Stage

STAGES = (
    Stage(
        name="search_index",
        group="assistant",
        description="One row is something that a question can retrieve, such as a column, a value or a policy.",
        build=build_index,
        deps=(
            "source_tables",
            "relationships",
            "declared_rules",
            "column_entropy",
            "resolved_policies",
            "verdicts",
            "assumption_log",
        ),
        column_lineage={
            "name": ("source_tables.table_name", "column_entropy.column_name", "resolved_policies.policy_id"),
            "detail": ("column_entropy.evidence", "assumption_log.assumption"),
        },
    ),
)
