"""Why an entity has its verdict."""

from addm_pipeline.policy.explain.tracing import explain

__all__ = ["explain"]
