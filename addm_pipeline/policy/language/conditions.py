"""The conditions of a rule: tests on an entity's items, and the operators that combine and narrow them."""

import datetime
from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Place, Section
from addm_pipeline.policy.language.fields import Count, Days, Filter, Years

MAX_NESTING = 8
Logic = Literal["ANY", "ALL", "NONE"]
OPERATOR_KEYS = ("any", "all", "none", "exists", "within_window", "since", "most_recent")


class AgeLimit(Section):
    """Items of at most this age on the `as_of` date."""

    max_age_years: Years | None = Field(default=None, description="Calendar years; the limit is included.")
    max_age_days: Days | None = None

    @property
    def is_limited(self) -> bool:
        return self.max_age_years is not None or self.max_age_days is not None

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if self.max_age_years is not None and self.max_age_days is not None:
            raise ValueError("Give max_age_years or max_age_days, not both.")
        return self


class Since(Section):
    """Items from a date on, or after the latest item that matches a filter."""

    date: datetime.date | None = None
    filter: Filter | None = None

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if (self.date is None) == (self.filter is None):
            raise ValueError("`since` takes either a date or a filter.")
        return self


class Condition(Section):
    """One test (filter, exists, any, all or none), with optional scopes and an exception. Or plain text."""

    model_config = ConfigDict(serialize_by_alias=True)

    text: str | None = Field(default=None, description="Your own wording. Alone, it makes the policy prompt-only.")
    type: Literal["count_threshold", "compound"] | None = Field(default=None, description="Has no effect.")

    filter: Filter | None = Field(default=None, description="COUNT: the items to count.")
    requires: Filter | None = Field(default=None, description="A second filter on the same item.")
    min_count: Count | None = Field(default=None, description="1 unless max_count is given.")
    max_count: Count | None = None
    exists: Filter | None = Field(default=None, description="EXISTS: some item matches.")
    any: list["Condition"] | None = Field(default=None, min_length=1, description="ANY of these holds.")
    all: list["Condition"] | None = Field(default=None, min_length=1, description="ALL of these hold.")
    none: list["Condition"] | None = Field(default=None, min_length=1, description="NONE of these holds.")

    within_window: AgeLimit | None = Field(default=None, description="WITHIN_WINDOW: look only at recent items.")
    since: Since | None = Field(default=None, description="SINCE: look only at items from a date or an event on.")
    most_recent: Count | None = Field(default=None, ge=1, description="MOST_RECENT: look only at this many.")
    exception: "Condition | None" = Field(default=None, alias="except", description="EXCEPT when this holds.")

    @property
    def tests(self) -> list[str]:
        return [key for key in ("filter", "exists", "any", "all", "none") if getattr(self, key) is not None]

    @property
    def group(self) -> tuple[Logic, list["Condition"]] | None:
        groups: dict[Logic, list[Condition] | None] = {"ANY": self.any, "ALL": self.all, "NONE": self.none}
        return next(((logic, parts) for logic, parts in groups.items() if parts), None)

    @property
    def is_scoped(self) -> bool:
        return bool(self.within_window or self.since or self.most_recent)

    @property
    def operators(self) -> list[str]:
        keys = {"COUNT": "filter", "EXCEPT": "exception"} | {key.upper(): key for key in OPERATOR_KEYS}
        return [operator for operator, key in keys.items() if getattr(self, key) is not None]

    @property
    def least(self) -> int:
        return int(self.max_count is None) if self.min_count is None else self.min_count

    def walk(self, place: Place = ()) -> Iterator[tuple[Place, "Condition"]]:
        """This condition and those within it, each with its place in the file."""
        yield place, self
        if self.group:
            logic, parts = self.group
            for index, part in enumerate(parts):
                yield from part.walk((*place, logic.lower(), index))
        if self.exception:
            yield from self.exception.walk((*place, "except"))

    @property
    def depth(self) -> int:
        inner = [*(self.any or ()), *(self.all or ()), *(self.none or ()), self.exception]
        return 1 + max((part.depth for part in inner if part), default=0)

    @model_validator(mode="before")
    @classmethod
    def _spell_out_short_forms(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("requires") and not {"filter", "exists"} & data.keys():
            return data | {"filter": {}}
        return {"text": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _makes_one_test(self) -> Self:
        tests = self.tests
        if len(tests) > 1:
            raise ValueError(f"A condition makes one test. Put {listed(tests)} in a list under `all` or `any`.")
        if not tests and not self.text:
            raise ValueError("A condition needs one of filter, exists, any, all, none or text.")
        if tests and self.filter is None and (self.min_count, self.max_count, self.requires) != (None,) * 3:
            raise ValueError(f"min_count, max_count and requires go with `filter`, not with `{tests[0]}`.")
        if self.within_window and not self.within_window.is_limited:
            raise ValueError("`within_window` needs max_age_years or max_age_days.")
        if self.depth > MAX_NESTING:
            raise ValueError(f"Conditions are nested deeper than the limit of {MAX_NESTING} levels. Flatten them.")
        return self
