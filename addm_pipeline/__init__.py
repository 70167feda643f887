"""A DuckDB warehouse that knows how far it can be trusted."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from addm_pipeline.common.errors import AddmError

if TYPE_CHECKING:
    from addm_pipeline.gate.answer import Answer
    from addm_pipeline.project import Project

__all__ = ["AddmError", "Answer", "Project"]

# onnxruntime writes a device id and queues an event as it is imported, before any call could stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# huggingface-hub reads this as it is imported. It would report the tools around it, and each transfer.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

# Imported on first use: every command and worker process imports this package, and most need neither.
_HOMES = {"Answer": "gate.answer", "Project": "project"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
