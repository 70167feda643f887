"""What a caller gives the agent: its configuration, and each query."""

import os
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.common.yamlfile import explain
from addm_pipeline.config.assistant import ContextSettings
from addm_pipeline.context.memory import Recalled, Turn

Model = TypeVar("Model", bound=BaseModel)

ENVIRONMENT = {
    "CONTEXT_DECISION_ENABLED": "enabled",
    "CONTEXT_DECISION_SIMILARITY_THRESHOLD": "similarity_threshold",
    "CONTEXT_DECISION_AI_ENABLED": "enable_ai_assessment",
    "CONTEXT_DECISION_ADAPTIVE_THRESHOLDS": "enable_adaptive_thresholds",
    "CONTEXT_DECISION_LOCAL_EMBEDDINGS": "local_embeddings",
    "OPENAI_MODEL_PRIMARY": "decision_model",
    "OPENAI_EMBEDDING_MODEL": "embedding_model",
}
# The rest shape what the agent loads and keeps, so one query cannot change them.
PER_QUERY = {
    "enabled",
    "similarity_threshold",
    "ai_confidence_threshold",
    "context_memory_size",
    "similarity_weight",
    "ai_decision_weight",
    "query_type_weight",
    "timeout_seconds",
    "enable_ai_assessment",
    "enable_adaptive_thresholds",
    "max_query_length",
}


class InvalidInputError(AddmError):
    code = "invalid_input"


class Case(NamedTuple):
    """All that a decision depends on. As a cache key, it keeps conversations apart."""

    conversation_id: str
    query: str
    history: tuple[Recalled, ...]
    catalog: tuple[str, ...]


class Message(BaseModel):
    """One turn, or a whole exchange as a query and its response."""

    role: str = "user"
    content: str | None = None
    query: str | None = None
    response: str | None = None
    timestamp: datetime | None = None

    @field_validator("content", mode="before")
    @classmethod
    def _join_parts(cls, content: object) -> object:
        """The OpenAI protocol also allows a list of parts."""
        if not isinstance(content, list):
            return content
        return " ".join(str(part.get("text", "") if isinstance(part, dict) else part) for part in content)

    def turns(self, now: float) -> list[Turn]:
        at = self.timestamp.timestamp() if self.timestamp else now
        said = [(self.role, self.content), ("user", self.query), ("assistant", self.response)]
        return [Turn(role, storable(text), at) for role, text in said if text and role not in ("system", "developer")]


class Request(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: str
    conversation_id: str = Field(min_length=1)
    conversation_history: list[Message] | None = None
    user_id: str | None = None
    config: dict[str, Any] | None = None
    catalog: tuple[str, ...] | None = None

    def settings(self, base: ContextSettings) -> ContextSettings:
        if not self.config:
            return base
        settings = checked(ContextSettings, base.model_dump() | self.config, "config")
        if fixed := [
            key for key in self.config if key not in PER_QUERY and getattr(settings, key) != getattr(base, key)
        ]:
            raise InvalidInputError(f"config: {fixed[0]} cannot change for one query. Give it to the constructor.")
        return settings


def checked(model: type[Model], given: object, name: str) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise InvalidInputError(f"{name}: {explain(error, model)[1].replace('The file', 'It')}") from None


def settings_from(config: Mapping[str, Any]) -> ContextSettings:
    """The configuration, over the environment, over the defaults."""
    given = {}
    for variable, key in ENVIRONMENT.items():
        if key not in config and (value := os.environ.get(variable, "").strip()):
            given[key] = getattr(checked(ContextSettings, {key: value}, variable), key)
    return checked(ContextSettings, given | dict(config), "config")


def checked_query(query: str, limit: int) -> str:
    if len(query) > limit:
        advice = "Shorten it, or raise max_query_length."
        raise LimitError(f"The question has {len(query):,} characters, and the limit is {limit:,}. {advice}")
    if not query.strip():
        raise InvalidInputError("The question is empty.")
    return storable(query.strip())


def storable(text: str) -> str:
    """Bytes that the terminal could not decode arrive as lone surrogates, which no file or model takes."""
    return text.encode(errors="replace").decode()
