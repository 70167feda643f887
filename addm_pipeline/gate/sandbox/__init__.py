"""Runs SQL that nobody has vouched for, in a process of its own that can be capped and killed."""

from addm_pipeline.gate.sandbox.pool import Sandbox
from addm_pipeline.gate.sandbox.protocol import QueryError

__all__ = ["QueryError", "Sandbox"]
