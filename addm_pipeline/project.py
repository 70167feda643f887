"""The Python face of a project."""

from functools import cached_property
from typing import TYPE_CHECKING

from addm_pipeline.gate.gate import Gate
from addm_pipeline.store.refresh import RefreshResult

if TYPE_CHECKING:
    from addm_pipeline.assistant.assistant import Assistant, Reply


class Project(Gate):
    """A project's folder: refresh it, query it through the gate, and ask it questions. Threads can share one."""

    def refresh(self) -> RefreshResult:
        """Rebuild what has changed, through Dagster. A bad source or policy is in `errors`; the rest is published."""
        from addm_pipeline.definitions import refresh_project

        return refresh_project(self.root)

    def ask(
        self, question: str, conversation_id: str | None = None, mode: str | None = None, proceed: bool = False
    ) -> "Reply":
        """Answer a question in words. Questions with the same `conversation_id` can follow up on each other."""
        return self._assistant.ask(question, conversation_id, mode, proceed)

    def close(self) -> None:
        if "_assistant" in vars(self):
            vars(self).pop("_assistant").close()
        super().close()

    def __fspath__(self) -> str:
        return str(self.root)

    @cached_property
    def _assistant(self) -> "Assistant":
        from addm_pipeline.assistant.assistant import Assistant

        return Assistant(self)
