"""Why an entity has its verdict."""

from addm_pipeline.policy.explain.tracing import explain, explain_each

__all__ = ["explain", "explain_each"]
