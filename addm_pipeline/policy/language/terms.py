"""Term libraries: the questions that are asked of each item, and their possible answers."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, RootModel, StringConstraints, field_validator, model_validator

from addm_pipeline.common.yamlfile import Section

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
YES_AND_NO = [{"id": "true", "label": "Yes"}, {"id": "false", "label": "No"}]


def refuse_repeats(what: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if name.lower() in seen:
            raise ValueError(f"The {what} '{name}' is given twice. Remove or rename one.")
        seen.add(name.lower())


class Value(Section):
    """One possible answer."""

    id: Name = Field(description="What filters and judgments call it.")
    label: str = Field(default="", description="What prompts call it; the id by default.")
    description: str = Field(default="", description="When it applies.")
    examples: list[str] = Field(default=[], description="Phrases that point to it.")
    cues: list[str] = Field(default=[], description="Another name for examples.")

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        vars(self).update(label=self.label or self.id, examples=[*self.examples, *self.cues], cues=[])
        return self


class Term(Section):
    """A question with a fixed set of answers."""

    name: Name = Field(description="What prompts call it.")
    description: str = ""
    type: Literal["enum", "boolean"] = "enum"
    values: list[Value] = Field(min_length=1, max_length=1000, description="A boolean has true and false by default.")
    default: Name | None = Field(default=None, description="The value to choose when the text does not say.")

    def value(self, name: str) -> Value | None:
        """The value with this id, in any case."""
        return next((value for value in self.values if value.id.lower() == name.lower()), None)

    def label_of(self, name: str) -> str:
        value = self.value(name)
        return value.label if value else name

    @property
    def ids(self) -> list[str]:
        return [value.id for value in self.values]

    @model_validator(mode="before")
    @classmethod
    def _boolean_needs_no_values(cls, data: Any) -> Any:
        return {"values": YES_AND_NO} | data if isinstance(data, dict) and data.get("type") == "boolean" else data

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        refuse_repeats("value", self.ids)
        return self


class TermFile(RootModel[dict[Name, Term]]):
    """A term library: each key names a term."""

    @field_validator("root")
    @classmethod
    def _names_differ(cls, terms: dict[str, Term]) -> dict[str, Term]:
        refuse_repeats("term", list(terms))
        return terms
