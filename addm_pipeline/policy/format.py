"""PolicyIR: what a policy file holds once `extends` is applied."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Place, Section
from addm_pipeline.policy.terms import Name, refuse_repeats

MAX_NESTING = 8
MAX_CONDITIONS = 200
MAX_MODIFIERS, MAX_BANDS = 50, 20
MAX_ENTRIES = 100  # in any other list
MAX_EXAMPLE_ITEMS = 1000
POINT_PLACES, FACTOR_PLACES = 4, 6


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _lower_keys(entries: dict[str, Any]) -> dict[str, Any]:
    refuse_repeats("key", list(entries))
    return {key.lower(): value for key, value in entries.items()}


def _whole_months(years: Decimal) -> Decimal:
    if years * 12 % 1:
        raise ValueError(f"{years} years is not a whole number of months. Give the age in days.")
    return years


def _places(most: int) -> AfterValidator:
    def check(number: Decimal) -> Decimal:
        if number != round(number, most):
            raise ValueError(f"{number} has more than the limit of {most} decimal places. Round it.")
        return Decimal(f"{round(number, most).normalize():f}") + 0

    return AfterValidator(check)


Names = Annotated[list[Name], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
Filter = Annotated[dict[Name, Names], AfterValidator(_lower_keys)]
Points = Annotated[Decimal, Field(ge=-(10**9), le=10**9), _places(POINT_PLACES)]
Score = Annotated[Decimal, Field(ge=-(10**15), le=10**15), _places(POINT_PLACES + FACTOR_PLACES)]
Factor = Annotated[Decimal, Field(ge=0, le=1000), _places(FACTOR_PLACES)]
Years = Annotated[Decimal, Field(ge=0, le=1000), _places(2), AfterValidator(_whole_months)]
Days = Annotated[int, Field(ge=0, le=365_000)]
Count = Annotated[int, Field(ge=0, le=10**9)]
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
    def _text_is_a_condition(cls, data: Any) -> Any:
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


class Rule(Section):
    """A verdict and when it is given. The first rule that matches decides."""

    verdict: Name
    label: str | None = None
    precondition: str | None = Field(default=None, description="Wording only: earlier rules always come first.")
    logic: Logic = "ANY"
    conditions: list[Condition] = []
    default: bool = Field(default=False, description="The verdict when no rule matches.")
    especially_when: list[str] = Field(default=[], description="Wording only: typical cases.")


class Decision(Section):
    verdicts: list[Name] = Field(min_length=1, max_length=MAX_ENTRIES)
    ordered: bool = Field(default=True, description="Whether the verdicts form a scale, in the order given.")
    rules: list[Rule] = Field(default=[], max_length=MAX_ENTRIES)

    @property
    def default(self) -> Rule | None:
        return next((rule for rule in self.rules if rule.default), None)

    def conditions(self) -> Iterator[tuple[Place, Condition]]:
        for number, rule in enumerate(self.rules):
            for index, condition in enumerate(rule.conditions):
                yield from condition.walk(("normative", "decision", "rules", number, "conditions", index))

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        refuse_repeats("verdict", self.verdicts)
        if sum(rule.default for rule in self.rules) > 1:
            raise ValueError("Several rules are marked as the default. Keep one.")
        if sum(1 for _ in self.conditions()) > MAX_CONDITIONS:
            raise ValueError(f"Has more than the limit of {MAX_CONDITIONS} conditions. Split the policy.")
        return self


class PointsEntry(Section):
    label: Name
    description: str | None = None
    points: Points
    filter: Filter | None = None


class Modifier(PointsEntry):
    """Added to each scored item that matches `filter`, or once to an entity that matches `entity`."""

    entity: Filter | None = Field(default=None, description="Columns of the entity, and words to find in them.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if self.filter is not None and self.entity is not None:
            raise ValueError("A modifier takes `filter` or `entity`, not both.")
        return self


class Discard(AgeLimit):
    """The band counts for nothing when enough items match."""

    filter: Filter
    min_count: Count = 1


class RecencyRule(AgeLimit):
    """A band of ages and its weight. The last band has no limit."""

    age: str | None = Field(default=None, description="Your own wording of the band.")
    weight: str | None = Field(default=None, description="Your own wording of the factor.")
    factor: Factor | None = None
    discard_when: Discard | None = None


class Threshold(Section):
    """Both bounds are included."""

    verdict: Name
    min_score: Score | None = None
    max_score: Score | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if self.min_score is None and self.max_score is None:
            raise ValueError("A threshold needs min_score or max_score.")
        return self


class Scoring(Section):
    description: str | None = None
    filter: Filter = Field(default={}, description="Which items are scored at all.")
    severity_points: list[PointsEntry] = Field(default=[], max_length=MAX_ENTRIES)
    modifiers: list[Modifier] = Field(default=[], max_length=MAX_MODIFIERS)
    recency_rules: list[RecencyRule] = Field(default=[], max_length=MAX_BANDS)
    thresholds: list[Threshold] = Field(default=[], max_length=MAX_ENTRIES, description="If given, they alone decide.")


class TermReference(Section):
    ref: Name = Field(description="library:TERM")


class OutputRequest(Section):
    """What the prompt asks its reader to hand back."""

    verdict: JsonValue = None
    evidence: JsonValue = None
    justification: JsonValue = None
    confidence: JsonValue = None
    other_notes: JsonValue = None


class Normative(Section):
    terms: list[TermReference] = Field(default=[], max_length=MAX_ENTRIES)
    scoring: Scoring | None = None
    decision: Decision
    output: OutputRequest | None = None


class Overview(Section):
    title: Name
    purpose: str = ""
    incident_definition: str = ""


class Nouns(Section):
    """The words that generated sentences use."""

    item: Name = "review"
    items: Name | None = Field(default=None, description="The plural, where it is irregular.")
    entity: Name = "entity"

    @property
    def plural(self) -> str:
        if self.items:
            return self.items
        if self.item.endswith("y") and self.item[-2:-1] not in "aeiou":
            return self.item[:-1] + "ies"
        return self.item + ("es" if self.item.endswith(("s", "x", "ch", "sh")) else "s")


class ExampleItem(Section):
    values: Annotated[dict[Name, Name], AfterValidator(_lower_keys)] = Field(default={}, description="By term.")
    count: int = Field(default=1, ge=1, description="How many such items there are.")
    age_years: Years = Decimal(0)
    age_days: Days = Field(default=0, description="Added to age_years.")


class Example(Section):
    """A case with its right answer, which `addm policy lint` runs as a test."""

    name: Name
    entity: Annotated[dict[Name, str], AfterValidator(_lower_keys)] = {}
    items: list[ExampleItem] = []
    as_of: datetime.date = datetime.date(2026, 1, 1)
    verdict: Name
    score: Score | None = None

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        if sum(item.count for item in self.items) > MAX_EXAMPLE_ITEMS:
            raise ValueError(f"An example has more than the limit of {MAX_EXAMPLE_ITEMS:,} items.")
        return self


class Policy(Section):
    """An ADDM policy."""

    policy_id: Name
    extends: Name | None = Field(default=None, description="The id of the policy that this one changes.")
    aliases: Names = Field(default=[], description="Other ids for this policy. Not inherited.")
    version: str | None = Field(default=None, description="Your own label for this edition.")
    topic: Name | None = Field(default=None, description="Whose judgments it reads; the folder's name by default.")
    nouns: Nouns = Nouns()
    overview: Overview
    normative: Normative
    examples: list[Example] = Field(default=[], max_length=MAX_ENTRIES, description="Test cases. Not inherited.")

    @property
    def decision(self) -> Decision:
        return self.normative.decision

    @property
    def scoring(self) -> Scoring:
        """The scoring system; an empty one if there is none."""
        return self.normative.scoring or Scoring()

    @property
    def operators(self) -> list[str]:
        """The operators that its prompt uses."""
        used: set[str] = set()
        for discard in (band.discard_when for band in self.scoring.recency_rules if band.discard_when):
            used |= {"COUNT", "WITHIN_WINDOW"} if discard.is_limited else {"COUNT"}
        if not self.scoring.thresholds:
            used |= {rule.logic for rule in self.decision.rules if rule.conditions}
            used |= {operator for _, condition in self.decision.conditions() for operator in condition.operators}
        return sorted(used)
