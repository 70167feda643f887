"""Term libraries: what is known of each item, from a judge's answer or straight from a column."""

from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, RootModel, field_validator, model_validator

from addm_pipeline.common.yamlfile import Section
from addm_pipeline.policy.language.fields import NUMBER_PLACES, Name, number, number_in, refuse_repeats
from addm_pipeline.words.vocabulary import synonyms

YES_AND_NO = [{"id": "true", "label": "Yes"}, {"id": "false", "label": "No"}]
NO_NUMBER = "none"  # a judge's answer when the text gives no number
LARGEST_NUMBER = 10**18


class Value(Section):
    """One possible answer."""

    id: Name = Field(description="What filters and judgments call it.")
    label: str = Field(default="", description="What prompts call it; the id by default.")
    description: str = Field(default="", description="When it applies.")
    examples: list[str] = Field(default=[], description="Phrases that point to it.")
    cues: list[str] = Field(default=[], description="Another name for examples.")

    @model_validator(mode="before")
    @classmethod
    def _a_name_is_the_id(cls, data: Any) -> Any:
        return {"id": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        vars(self).update(label=self.label or self.id, examples=[*self.examples, *self.cues], cues=[])
        return self


@lru_cache(maxsize=4096)
def _bare_value(name: str) -> Value:
    return Value(id=name)


class Term(Section):
    """A question about each item, which a judge answers, or a column does."""

    name: Name = Field(description="What prompts call it.")
    description: str = ""
    type: Literal["enum", "boolean", "number", "text"] = "enum"
    values: list[Value] = Field(default=[], max_length=1000, description="A boolean has true and false by default.")
    default: Name | None = Field(default=None, description="The value where the text does not say, or a cell is empty.")
    column: Name | None = Field(default=None, description="The items' column that holds it. Without one, it is judged.")
    optional: bool = Field(default=False, description="An empty cell is normal, and leaves a verdict complete.")
    unit: Name | None = Field(default=None, description="What prompts put after a number, such as days.")

    @property
    def has_choices(self) -> bool:
        return self.type in ("enum", "boolean")

    @property
    def ids(self) -> list[str]:
        return [value.id for value in self.values]

    def value(self, name: str) -> Value | None:
        """The value with this id, in any case. For a boolean, yes is true and no is false."""
        names = [name.lower()]
        if self.type == "boolean" and name.isalpha():
            names.append(synonyms("policies.truth").get(name.lower(), ""))
        return next((value for wanted in names for value in self.values if value.id.lower() == wanted), None)

    def label_of(self, name: str) -> str:
        value = self.value(name)
        return value.label if value else name

    def spelling_of(self, written: str) -> str | None:
        """A value as it is stored, or None if the term cannot have it."""
        if self.has_choices:
            value = self.value(written)
            return value.id if value else None
        if self.type == "text":
            return written
        if written.lower() == NO_NUMBER and not self.column:
            return NO_NUMBER
        amount = number_in(written)
        if amount is None or abs(amount) >= LARGEST_NUMBER:
            return None
        return number(round(amount, NUMBER_PLACES) + 0)

    def without_wording(self) -> "Term":
        """Just what a verdict can depend on."""
        values = [_bare_value(name) for name in sorted(self.ids)]
        default = self.default if self.column else None
        return self.model_copy(
            update={"name": "", "description": "", "unit": None, "values": values, "default": default}
        )

    @model_validator(mode="before")
    @classmethod
    def _boolean_needs_no_values(cls, data: Any) -> Any:
        return {"values": YES_AND_NO} | data if isinstance(data, dict) and data.get("type") == "boolean" else data

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        refuse_repeats("value", self.ids)
        if self.has_choices and not self.values:
            raise ValueError(
                "The key 'values' is missing or empty. List them, or give a type: boolean, number or text."
            )
        if self.values and not self.has_choices:
            raise ValueError(f"A {self.type} term takes no `values`. Remove them, or make it an enum.")
        if self.type == "text" and not self.column:
            raise ValueError("A text term needs a `column`. For a judge, make it an enum.")
        if self.optional and not self.column:
            raise ValueError("`optional` is about empty cells, so it needs a `column`.")
        if self.column and self.default and self.spelling_of(self.default) is None:
            raise ValueError(f"The default '{self.default}' is no value of this term.")
        return self


class TermFile(RootModel[dict[Name, Term]]):
    """A term library: each key names a term."""

    @field_validator("root")
    @classmethod
    def _names_differ(cls, terms: dict[str, Term]) -> dict[str, Term]:
        refuse_repeats("term", list(terms))
        return terms
