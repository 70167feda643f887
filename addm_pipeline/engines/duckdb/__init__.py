"""Runs SQL that nobody has vouched for, in a process of its own that can be capped and killed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from addm_pipeline.engines.duckdb.pool import Sandbox

__all__ = ["Sandbox"]


def __getattr__(name: str) -> object:
    """The worker imports this package too, and starts twice as fast without the store and the settings."""
    if name != "Sandbox":
        raise AttributeError(name)
    from addm_pipeline.engines.duckdb.pool import Sandbox

    return Sandbox
