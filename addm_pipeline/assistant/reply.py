"""What a question gets back."""

from typing import Any, Literal

from pydantic import BaseModel

from addm_pipeline.assistant.search import Hit
from addm_pipeline.gate.answer import Answer

# query: SQL went through the gate. lookup: answered from what the warehouse knows of itself. general: nothing was
# retrieved. unanswered: it needs SQL or a model, and none could be had.
ReplyKind = Literal["query", "lookup", "general", "unanswered"]


class Reply(BaseModel):
    conversation_id: str
    question: str  # in full, after a follow-up was rewritten
    kind: ReplyKind
    text: str  # Markdown
    sql: str | None = None
    answer: Answer | None = None  # the gate's, for a query
    repairs: int = 0
    sources: list[Hit] = []  # what was retrieved, the best first
    decision: dict[str, Any] | None = None  # the context decision's data

    def __str__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text
