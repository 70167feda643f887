"""What tables and columns know of rules. The kinds of rule are in the `rules` package, above this one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel

from addm_pipeline.common.entropy import Dimension, Role
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.yamlfile import Section

SIGNATURE = ("reason", "by", "at")
FROM_DBT = "dbt manifest"  # signs a rule that a dbt test, constraint or metric declares
RULED_SCHEMAS = ("ruled", "addm_ruled")  # of the views under the rules: the second, where a source has the first


@dataclass
class Declared:
    """What rules say of a column, which overrides its profile. None where they say nothing."""

    role: Role | None = None
    unit: str | None = None
    unit_column: str | None = None
    is_foreign_key: bool | None = None
    currency: str | None = None  # said of the whole project


class BaseRule(Section):
    """What every rule has: what it is about, who signed it, and an id."""

    kind: ClassVar[str]  # the key that marks this kind in rules.yaml
    is_about_data: ClassVar[bool] = True

    # A kind makes one of these required, or none if it is about the whole project. Ids depend on their order.
    column: str | None = None  # table.column
    table: str | None = None
    target: str | None = None  # a lineage node

    reason: str | None = None
    by: str | None = None
    at: str | None = None

    @property
    def id(self) -> str:
        """Stays the same when only the reason, author or date changes. Journals store it, so its form is fixed."""
        return digest(self.as_written(signed=False))[:10]

    def as_written(self, signed: bool = True) -> dict[str, Any]:
        """Its keys and values as in rules.yaml, with the signature last."""
        fields = self.model_dump(mode="json", exclude_none=True)
        signature = {key: fields.pop(key) for key in SIGNATURE if key in fields}
        return fields | signature if signed else fields

    def is_about_table(self, table: str) -> bool:
        return (self.table or "").casefold() == table.casefold()

    def is_about_column(self, table: str, column: str) -> bool:
        return (self.column or "").casefold() == f"{table}.{column}".casefold()

    def declare(self, facts: Declared) -> None:
        """Set what the rule says of its column."""


Kind = TypeVar("Kind", bound=BaseRule)


def of_kind(rules: Sequence[BaseRule], kind: type[Kind]) -> list[Kind]:
    return [rule for rule in rules if isinstance(rule, kind)]


def declared_by(rules: Sequence[BaseRule]) -> Declared:
    facts = Declared()
    for rule in rules:
        rule.declare(facts)
    return facts


class HasRules:
    """Typed look-ups for a column, a table or the catalog: `column.rule(NullsRule)`."""

    rules: Sequence[BaseRule]

    def rules_of(self, kind: type[Kind]) -> list[Kind]:
        return of_kind(self.rules, kind)

    def rule(self, kind: type[Kind]) -> Kind | None:
        """Of several rules of one kind about one thing, the last wins."""
        rules = self.rules_of(kind)
        return rules[-1] if rules else None


class CheckedRule(BaseModel):
    """Whether the data bears a rule out: an entry of `declared_rules`, by rule id."""

    rule: dict[str, Any]  # `rules.file.parse_rule` reads it
    status: Literal["holds", "contradicted", "unmatched"]  # unmatched: it names something that is not there
    dimension: Dimension | None = None
    message: str = ""
    targets: list[str] = []  # the tables and columns that it is about, as lineage nodes
    filters_out: list[str] = []  # the conditions of the profile's total and inactive rows that it deals with
