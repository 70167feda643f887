"""rules.yaml: what users declared about their data, or promoted from an assumption."""

from pathlib import Path
from typing import Literal, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, field_validator, model_validator

from addm_pipeline.common.entropy import Dimension, Role
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.notation import DateOrder
from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Section, read_yaml
from addm_pipeline.config.versioned import VersionedFile

RULES_FILE = "rules.yaml"

# Each kind of rule, and the key that says what it is about.
SUBJECT_OF: dict[str, str | None] = {
    "unit": "column",
    "missing": "column",
    "nulls": "column",
    "convert": "column",
    "spellings": "column",
    "date_order": "column",
    "role": "column",
    "references": "column",
    "default_filter": "table",
    "key": "table",
    "duplicates": "table",
    "join_path": None,
    "fiscal_year_starts": None,
    "time_zone": None,
    "waive": "target",
}

DIMENSION_OF_RULE: dict[str, Dimension] = {
    **dict.fromkeys(("unit", "convert"), "semantic.units"),
    **dict.fromkeys(("missing", "nulls"), "value.nulls"),
    **dict.fromkeys(("date_order", "time_zone", "fiscal_year_starts"), "semantic.temporal"),
    **dict.fromkeys(("references", "key", "duplicates", "join_path"), "structural.relations"),
    "spellings": "value.categories",
    "role": "computational.aggregations",
    "default_filter": "computational.filters",
}


class Conversion(Section):
    """`rates` names a table with a row per currency, and per date if `date` is given."""

    to: str
    currency: str
    rates: str
    date: str | None = None
    # The columns of the rates table, where their names do not give them away.
    rate: str | None = None
    rate_currency: str | None = None
    rate_date: str | None = None
    divide: bool | None = None  # the rates say how much of each currency one unit of `to` buys
    carry_forward: bool | None = None  # a date without a rate takes the latest earlier one


class Rule(Section):
    column: str | None = None  # table.column
    table: str | None = None
    target: str | None = None

    unit: str | None = None
    missing: list[str] | None = None  # values that are read as NULL
    nulls: Literal["skip", "zero"] | None = None
    convert: Conversion | None = None
    spellings: dict[str, list[str]] | None = None  # each category's name, and its other spellings
    date_order: DateOrder | None = None
    role: Role | None = None
    references: str | None = None  # table.column, or `none`
    default_filter: str | None = None
    key: list[str] | None = None
    duplicates: Literal["drop", "keep"] | None = None
    join_path: list[str] | None = None  # the referring table.column of each step, in order
    fiscal_year_starts: int | None = Field(default=None, ge=1, le=12)
    periods: Literal["fiscal", "calendar"] | None = None  # beside fiscal_year_starts: what a question's "Q3" means
    time_zone: str | None = None
    waive: str | None = None  # a kind of finding

    reason: str | None = None
    by: str | None = None
    at: str | None = None

    @property
    def kind(self) -> str:
        return next(kind for kind in SUBJECT_OF if getattr(self, kind) is not None)

    @property
    def id(self) -> str:
        """Stays the same when only the reason, author or date changes."""
        return digest(self.model_dump(exclude_none=True, exclude={"reason", "by", "at"}))[:10]

    @property
    def denies_reference(self) -> bool:
        return (self.references or "").casefold() == "none"

    def is_about_table(self, table: str) -> bool:
        return (self.table or "").casefold() == table.casefold()

    def is_about_column(self, table: str, column: str) -> bool:
        return (self.column or "").casefold() == f"{table}.{column}".casefold()

    @field_validator("missing", "key", mode="before")
    @classmethod
    def _one_value_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("default_filter")
    @classmethod
    def _filter_is_not_blank(cls, condition: str | None) -> str | None:
        if condition is not None and not condition.strip():
            raise ValueError("A default_filter is a SQL condition, such as status <> 'cancelled'.")
        return condition

    @field_validator("time_zone")
    @classmethod
    def _zone_exists(cls, name: str | None) -> str | None:
        try:
            return name and ZoneInfo(name).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"Unknown time zone '{name}'. Use a name such as UTC or Europe/Paris.") from None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        kinds = [kind for kind in SUBJECT_OF if getattr(self, kind) is not None]
        if not kinds:
            raise ValueError(f"A rule needs one of {listed(SUBJECT_OF, 'or')}.")
        if len(kinds) > 1:
            raise ValueError(f"A rule says one thing. Write {listed(kinds)} as separate rules.")
        subject = SUBJECT_OF[self.kind]
        if subject and getattr(self, subject) is None:
            raise ValueError(f"A {self.kind} rule needs the key '{subject}'.")
        if self.periods and not self.fiscal_year_starts:
            raise ValueError("The key 'periods' goes in the rule that has fiscal_year_starts.")
        if self.waive and not self.reason:
            raise ValueError("A waiver needs a reason.")
        return self


class RulesFile(VersionedFile):
    rules: list[Rule] = []


def load_rules(root: Path) -> list[Rule]:
    path = root / RULES_FILE
    return read_yaml(path).parse(RulesFile).rules if path.exists() else []
