"""PolicyIR: what a policy file holds once `extends` is applied."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from addm_pipeline.common.yamlfile import Place, Section
from addm_pipeline.policy.language.ages import AgeLimit
from addm_pipeline.policy.language.conditions import Condition, Logic, Scoped
from addm_pipeline.policy.language.fields import (
    Amount,
    Count,
    Days,
    Factor,
    Name,
    Names,
    Points,
    Years,
    lower_keys,
    refuse_repeats,
)
from addm_pipeline.policy.language.filters import Filter, WordFilter
from addm_pipeline.words.names import plural

MAX_CONDITIONS = 200
MAX_MODIFIERS, MAX_BANDS, MAX_COMPONENTS = 50, 20, 20
MAX_ENTRIES = 100  # in any other list
MAX_EXAMPLE_ITEMS = 1000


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

    entity: WordFilter | None = Field(default=None, description="Columns of the entity, and words to find in them.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if self.filter is not None and self.entity is not None:
            raise ValueError("A modifier takes `filter` or `entity`, not both.")
        return self


class PointsBand(Section):
    label: Name | None = None
    points: Points
    filter: Filter


class Component(Section):
    """One part of the score. Each scored item earns the first of its bands that it matches."""

    label: Name
    bands: list[PointsBand] = Field(min_length=1, max_length=MAX_BANDS)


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
    min_score: Amount | None = None
    max_score: Amount | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if self.min_score is None and self.max_score is None:
            raise ValueError("A threshold needs min_score or max_score.")
        return self


class Scoring(Scoped):
    description: str | None = None
    filter: Filter = Field(default={}, description="Which items are scored at all.")
    severity_points: list[PointsEntry] = Field(default=[], max_length=MAX_ENTRIES)
    components: list[Component] = Field(default=[], max_length=MAX_COMPONENTS)
    modifiers: list[Modifier] = Field(default=[], max_length=MAX_MODIFIERS)
    recency_rules: list[RecencyRule] = Field(default=[], max_length=MAX_BANDS)
    thresholds: list[Threshold] = Field(default=[], max_length=MAX_ENTRIES, description="If given, they alone decide.")

    @model_validator(mode="after")
    def _labels_differ(self) -> Self:
        refuse_repeats("component", [component.label for component in self.components])
        return self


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
        return self.items or plural(self.item)


class ExampleItem(Section):
    values: Annotated[dict[Name, Name], AfterValidator(lower_keys)] = Field(
        default={}, description="By term. In a text value, {n} makes each of the items differ."
    )
    count: int = Field(default=1, ge=1, description="How many such items there are.")
    age_years: Years = Decimal(0)
    age_days: Days = Field(default=0, description="Added to age_years.")


class Example(Section):
    """A case with its right answer, which `addm policy lint` runs as a test."""

    name: Name
    entity: Annotated[dict[Name, str], AfterValidator(lower_keys)] = {}
    items: list[ExampleItem] = []
    as_of: datetime.date = datetime.date(2026, 1, 1)
    verdict: Name
    score: Amount | None = None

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
    def deciding_conditions(self) -> list[tuple[Place, Condition]]:
        """None where thresholds decide."""
        return [] if self.scoring.thresholds else list(self.decision.conditions())

    @property
    def decides_by_score(self) -> bool:
        return bool(self.scoring.thresholds) or any(condition.score for _, condition in self.deciding_conditions)

    @property
    def entity_columns(self) -> list[str]:
        """The entity's columns that it reads."""
        filters = [modifier.entity for modifier in self.scoring.modifiers]
        filters += [condition.entity for _, condition in self.deciding_conditions]
        return sorted({column for entries in filters for column in entries or {}})

    @property
    def operators(self) -> list[str]:
        """The operators that its prompt uses."""
        used = {key.upper() for key in self.scoring.scope_keys}
        for discard in (band.discard_when for band in self.scoring.recency_rules if band.discard_when):
            used |= {"COUNT", "WITHIN_WINDOW"} if discard.is_limited else {"COUNT"}
        if not self.scoring.thresholds:
            used |= {rule.logic for rule in self.decision.rules if rule.conditions}
            used |= {operator for _, condition in self.decision.conditions() for operator in condition.operators}
        return sorted(used)
