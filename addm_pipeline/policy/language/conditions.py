"""The conditions of a rule: tests on an entity's items, and the operators that combine and narrow them."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Place, Section
from addm_pipeline.policy.language.ages import AgeLimit
from addm_pipeline.policy.language.fields import Count, Days, Name, Share, TermName
from addm_pipeline.policy.language.filters import Filter, Limits
from addm_pipeline.policy.language.predicates import SIGNS, Range

MAX_NESTING = 8
Logic = Literal["ANY", "ALL", "NONE"]
TESTS = ("filter", "exists", "rate", "sum", "average", "score", "entity", "any", "all", "none")
COUNT_KEYS = ("min_count", "max_count", "requires", "distinct")
OPERATOR_OF_KEY = {"filter": "COUNT", "exception": "EXCEPT", "within_any_days": "WITHIN_ANY"}


class Since(Section):
    """Items from a date on, or after the latest item that matches a filter."""

    date: datetime.date | None = None
    filter: Filter | None = None

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if (self.date is None) == (self.filter is None):
            raise ValueError("`since` takes either a date or a filter.")
        return self


class Scoped(Section):
    """What can look at only some of an entity's items. The scopes apply in this order."""

    within_window: AgeLimit | None = Field(default=None, description="WITHIN_WINDOW: look only at recent items.")
    since: Since | None = Field(default=None, description="SINCE: look only at items from a date or an event on.")
    most_recent: Count | None = Field(default=None, ge=1, description="MOST_RECENT: look only at this many.")

    @property
    def scope_keys(self) -> list[str]:
        return [key for key in Scoped.model_fields if getattr(self, key)]

    @model_validator(mode="after")
    def _window_has_a_limit(self) -> Self:
        if self.within_window and not self.within_window.is_limited:
            raise ValueError("`within_window` needs max_age_years or max_age_days.")
        return self


class Rate(Limits):
    """The share of items that match. With too few items there is no rate, and the test fails."""

    over: Share | None = None
    at_least: Share | None = None
    under: Share | None = None
    at_most: Share | None = None
    of: Filter = Field(description="The items whose share it is.")
    among: Filter = Field(default={}, description="The items that it is a share of; all by default.")
    by: TermName | None = Field(
        default=None, description="A number term, for a share of its total and not of the items."
    )
    min_volume: Count = Field(default=1, ge=1, description="The fewest items that it may be a share of.")


class Sum(Limits):
    """A number term, added up."""

    of: TermName = Field(description="A number term.")
    among: Filter = Field(default={}, description="The items to take; all by default.")


class Average(Sum):
    """The mean of a number term. With too few numbers there is none, and the test fails."""

    min_volume: Count = Field(default=1, ge=1, description="The fewest numbers that it may be taken over.")


class ScoreLimits(Limits):
    """The total score, or the points from one component."""

    component: Name | None = Field(default=None, description="The label of one of scoring.components.")
    any_component: bool = Field(default=False, description="Holds when the points of some one component do.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if self.component and self.any_component:
            raise ValueError("Give component or any_component, not both.")
        return self


class Condition(Scoped):
    """One test, with optional scopes and an exception. Or plain text."""

    model_config = ConfigDict(serialize_by_alias=True)

    text: str | None = Field(default=None, description="Your own wording. Alone, it makes the policy prompt-only.")
    type: Literal["count_threshold", "compound"] | None = Field(default=None, description="Has no effect.")

    filter: Filter | None = Field(default=None, description="COUNT: the items to count.")
    requires: Filter | None = Field(default=None, description="A second filter on the same item.")
    min_count: Count | None = Field(default=None, description="1 unless max_count is given.")
    max_count: Count | None = None
    distinct: TermName | None = Field(default=None, description="DISTINCT: count this term's values, not the items.")
    within_any_days: Days | None = Field(default=None, description="WITHIN_ANY: count or add up the fullest such span.")
    exists: Filter | None = Field(default=None, description="EXISTS: some item matches.")
    rate: Rate | None = None
    sum: Sum | None = None
    average: Average | None = None
    score: ScoreLimits | None = None
    entity: Filter | None = Field(default=None, min_length=1, description="ENTITY: tests on the entity's own columns.")
    any: list["Condition"] | None = Field(default=None, min_length=1, description="ANY of these holds.")
    all: list["Condition"] | None = Field(default=None, min_length=1, description="ALL of these hold.")
    none: list["Condition"] | None = Field(default=None, min_length=1, description="NONE of these holds.")
    exception: "Condition | None" = Field(default=None, alias="except", description="EXCEPT when this holds.")

    @property
    def tests(self) -> list[str]:
        return [key for key in TESTS if getattr(self, key) is not None]

    @property
    def group(self) -> tuple[Logic, list["Condition"]] | None:
        groups: dict[Logic, list[Condition] | None] = {"ANY": self.any, "ALL": self.all, "NONE": self.none}
        return next(((logic, parts) for logic, parts in groups.items() if parts), None)

    @property
    def operators(self) -> list[str]:
        keys = (*TESTS, *Scoped.model_fields, "distinct", "within_any_days", "exception")
        return [OPERATOR_OF_KEY.get(key, key.upper()) for key in keys if getattr(self, key) is not None]

    @property
    def count_range(self) -> Range:
        most = None if self.max_count is None else Decimal(self.max_count)
        return Range(at_least=Decimal(self.least), at_most=most)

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
        if not isinstance(data, dict):
            return {"text": data} if isinstance(data, str) else data
        if stray := [key for key in SIGNS if key in data]:
            raise ValueError(
                f"`{stray[0]}` goes inside a rate, sum, average or score. A count takes min_count and max_count."
            )
        if "not" in data and "none" not in data:
            return {key: value for key, value in data.items() if key != "not"} | {"none": [data["not"]]}
        if (data.get("requires") or data.get("distinct")) and data.keys().isdisjoint(TESTS):
            return data | {"filter": {}}
        return data

    @model_validator(mode="after")
    def _makes_one_test(self) -> Self:
        tests = self.tests
        if len(tests) > 1:
            raise ValueError(f"A condition makes one test. Put {listed(tests)} in a list under `all` or `any`.")
        if not tests and not self.text:
            raise ValueError(f"A condition needs one of {listed([*TESTS, 'text'], 'or')}.")
        if tests and self.filter is None and any(getattr(self, key) is not None for key in COUNT_KEYS):
            raise ValueError(f"{listed(COUNT_KEYS)} go with `filter`, not with `{tests[0]}`.")
        if self.within_any_days is not None and self.filter is None and not self.sum:
            raise ValueError("within_any_days goes with `filter` or `sum`.")
        if self.scope_keys and any(part.score for _, part in self.walk()):
            scope = self.scope_keys[0]
            raise ValueError(
                f"`{scope}` cannot narrow the score. Test the score apart, or put {scope} under `scoring`."
            )
        if self.depth > MAX_NESTING:
            raise ValueError(f"Conditions are nested deeper than the limit of {MAX_NESTING} levels. Flatten them.")
        return self
