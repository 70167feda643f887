"""`assistant` in addm.yaml: ask, chat and the context decision."""

from typing import Self

from pydantic import Field, model_validator

from addm_pipeline.common.yamlfile import Section

DEFAULT_EMBEDDINGS = "Xenova/all-MiniLM-L6-v2"


class ContextSettings(Section):
    """The configuration of ContextDecisionAgent."""

    enabled: bool = True  # when off, every query retrieves
    similarity_threshold: float = Field(default=0.7, gt=0, lt=1)
    ai_confidence_threshold: float = Field(default=0.8, ge=0, le=1)
    context_memory_size: int = Field(default=10, ge=1)

    similarity_weight: float = Field(default=0.4, ge=0)
    ai_decision_weight: float = Field(default=0.4, ge=0)
    query_type_weight: float = Field(default=0.2, ge=0)

    timeout_seconds: float = Field(default=5.0, gt=0)
    cache_ttl: float = Field(default=1800, ge=0)
    max_query_length: int = Field(default=10_000, ge=1)

    local_embeddings: str = DEFAULT_EMBEDDINGS  # a name on the model hub, a folder, or "none"
    embedding_model: str | None = None  # on an OpenAI-compatible server; replaces the local one

    enable_ai_assessment: bool = True
    decision_model: str | None = None
    decision_temperature: float = Field(default=0.2, ge=0, le=2)
    max_decision_tokens: int = Field(default=100, ge=1)

    enable_adaptive_thresholds: bool = True
    adaptation_window: int = Field(default=50, ge=1)
    min_threshold: float = Field(default=0.5, gt=0, lt=1)
    max_threshold: float = Field(default=0.9, gt=0, lt=1)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.min_threshold > self.max_threshold:
            raise ValueError("min_threshold is above max_threshold. Swap them.")
        if not self.similarity_weight + self.ai_decision_weight + self.query_type_weight:
            raise ValueError("All three weights are 0. Give at least one factor a weight.")
        return self


class AssistantSettings(Section):
    share_values: bool = True  # whether cell values may go to a model or an agent as context
    prompt_budget: int = Field(default=8000, ge=500)  # characters of retrieved context in one prompt
    repairs: int = Field(default=2, ge=0, le=10)
    context: ContextSettings = ContextSettings()
