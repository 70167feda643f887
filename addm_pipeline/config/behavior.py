"""`behavior` and `limits` in addm.yaml: how the gate acts, and what one query may cost."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from addm_pipeline.common.entropy import Dimension
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.common.yamlfile import Section

ModeName = Literal["strict", "balanced", "lenient"]
RiskLevel = Literal["medium", "high", "critical"]


def checked_dialect(name: str) -> str:
    """sqlglot's name for a dialect of SQL."""
    from sqlglot.dialects import DIALECT_MODULE_NAMES  # late, as most commands need no sqlglot

    if name.lower() not in DIALECT_MODULE_NAMES:
        raise UnknownNameError("dialect", name, sorted(DIALECT_MODULE_NAMES))
    return name.lower()


class Mode(Section):
    clarification_threshold: float = Field(ge=0, le=1)
    refusal_threshold: float = Field(ge=0, le=1)
    auto_assume: bool = True
    show_entropy_scores: bool = False
    assumption_disclosure: Literal["always", "when_made", "minimal"] = "when_made"

    @field_validator("assumption_disclosure", mode="before")
    @classmethod
    def _true_is_when_made(cls, value: object) -> object:
        return "when_made" if str(value).lower() == "true" else value

    @model_validator(mode="after")
    def _asks_before_it_refuses(self) -> Self:
        if self.clarification_threshold > self.refusal_threshold:
            raise ValueError(f"clarification_threshold cannot be above refusal_threshold ({self.refusal_threshold}).")
        return self


class DimensionBehavior(Section):
    clarification_threshold: float = Field(ge=0, le=1)


class RiskBehavior(Section):
    action: Literal["refuse", "warn_strongly", "note_in_response"]
    explain: bool = True
    require_confirmation: bool = False


class BehaviorSettings(Section):
    default_mode: ModeName = "balanced"
    dialect: str | None = None  # of the SQL that users give; by default, that of the engine
    material_change: float = Field(default=0.01, gt=0, le=1)  # an error that moves an answer this much interrupts
    modes: dict[ModeName, Mode] = {
        "strict": Mode(
            clarification_threshold=0.3,
            refusal_threshold=0.6,
            auto_assume=False,
            show_entropy_scores=True,
            assumption_disclosure="always",
        ),
        "balanced": Mode(clarification_threshold=0.6, refusal_threshold=0.8),
        "lenient": Mode(clarification_threshold=0.8, refusal_threshold=0.95, assumption_disclosure="minimal"),
    }
    dimension_behavior: dict[Dimension, DimensionBehavior] = {
        "semantic.units": DimensionBehavior(clarification_threshold=0.4),
        "structural.relations": DimensionBehavior(clarification_threshold=0.5),
    }
    compound_risk_behavior: dict[RiskLevel, RiskBehavior] = {
        "critical": RiskBehavior(action="refuse"),
        "high": RiskBehavior(action="warn_strongly", require_confirmation=True),
        "medium": RiskBehavior(action="note_in_response"),
    }

    def mode(self, name: str) -> Mode:
        for known, mode in self.modes.items():
            if known == name:
                return mode
        raise UnknownNameError("mode", name, self.modes)

    @field_validator("dialect")
    @classmethod
    def _is_a_dialect(cls, name: str | None) -> str | None:
        try:
            return name and checked_dialect(name)
        except UnknownNameError as error:
            raise ValueError(str(error)) from None

    @field_validator("modes", "dimension_behavior", "compound_risk_behavior", mode="before")
    @classmethod
    def _lay_over_the_defaults(cls, given: Any, info: ValidationInfo) -> Any:
        """A user writes only the keys that differ."""
        if not isinstance(given or {}, dict):
            return given
        merged = {name: entry.model_dump() for name, entry in cls.model_fields[str(info.field_name)].default.items()}
        for name, entry in (given or {}).items():
            merged[name] = merged.get(name, {}) | (entry or {}) if isinstance(entry, dict | None) else entry
        return merged


class Limits(Section):
    query_seconds: float = Field(default=60, gt=0, le=86_400)
    probe_seconds: float = Field(default=10, ge=0, le=86_400)
    probe_statements: int = Field(default=100, ge=0)
    memory_mb: int = Field(default=4096, ge=128)
    max_rows: int = Field(default=100_000, ge=1, le=10**9)
