"""This package's part of the pipeline."""

from addm_pipeline.assistant.indexing import build_index
from addm_pipeline.store.stage import Stage

STAGES = (
    Stage(
        name="search_index",
        group="assistant",
        description="One row is a table, column, value, join, rule, policy, entity or assumption that a question can find.",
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
