"""Decides whether a question needs retrieval."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from addm_pipeline.context.agent import AgentResult, ContextDecisionAgent

__all__ = ["AgentResult", "ContextDecisionAgent"]


def __getattr__(name: str) -> object:
    """Every refresh imports this package for its stage, and should not pay for the agent."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from addm_pipeline.context import agent

    return getattr(agent, name)
