"""Filters as authors write them: each term or column, with a predicate on its value."""

from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, TypeAdapter, model_validator

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Section
from addm_pipeline.policy.language.ages import AgeLimit, age_of
from addm_pipeline.policy.language.fields import Amount, Name, Names, lower_keys, number
from addm_pipeline.policy.language.predicates import SIGNS, EqualTo, HasWords, Not, OneOf, Predicate, Range, Recent

KEYS = ("is", "has", "not", *SIGNS, *AgeLimit.model_fields)
NAMES: TypeAdapter[list[str]] = TypeAdapter(Names)

Bare = type[OneOf] | type[HasWords]  # what a value or a list means when it stands alone


class Limits(Section):
    """A range of numbers, open or closed at either end."""

    over: Amount | None = None
    at_least: Amount | None = None
    under: Amount | None = None
    at_most: Amount | None = None

    @property
    def range(self) -> Range:
        return Range(self.over, self.at_least, self.under, self.at_most)

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        given = self.range.limits
        if not given:
            raise ValueError(f"Give a limit: {listed(SIGNS, 'or')}.")
        for pair in (("over", "at_least"), ("under", "at_most")):
            if all(key in given for key in pair):
                raise ValueError(f"Give {listed(pair, 'or')}, not both.")
        return self


class Comparison(Limits, AgeLimit):
    """A range, one of is, has and not, or for an entity's date, an age."""

    # Only editors see this model, in the JSON Schema.
    exactly: Names | None = Field(default=None, alias="is", description="The whole value is one of these.")
    has: Names | None = Field(default=None, description="The value holds one of these words, or its plural.")
    negated: "Names | Comparison | None" = Field(default=None, alias="not", description="Any value but these.")


def read_predicate(written: object, bare: Bare) -> Predicate:
    if not isinstance(written, dict):
        return bare(tuple(NAMES.validate_python(written)))
    for key in written:
        if key not in KEYS:
            raise ValueError(unknown_name("comparison", key, KEYS))
    if written.keys() <= SIGNS.keys():
        return Limits.model_validate(written).range
    if len(written) > 1:
        raise ValueError(f"A value takes one test, and this has {listed(written)}. Put the others under `requires`.")
    ((key, operand),) = written.items()
    if key in AgeLimit.model_fields and (age := age_of(AgeLimit.model_validate(written))):
        return Recent(age)
    if key == "not":
        return Not(read_predicate(operand, bare))
    values = tuple(NAMES.validate_python(operand))
    return OneOf(values) if key == "is" else HasWords(values)


def write_predicate(predicate: Predicate, bare: Bare) -> Any:
    match predicate:
        case OneOf(values):
            return list(values) if bare is OneOf else {"is": list(values)}
        case HasWords(phrases):
            return list(phrases) if bare is HasWords else {"has": list(phrases)}
        case EqualTo(numbers):
            return list(map(number, numbers))
        case Range():
            return {key: number(limit) for key, limit in predicate.limits.items()}
        case Recent(age):
            return {"max_age_years": number(Decimal(age.months) / 12)} if age.months else {"max_age_days": age.days}
        case Not(inner):
            return {"not": write_predicate(inner, bare)}


def _reader(bare: Bare) -> PlainValidator:
    return PlainValidator(lambda written: read_predicate(written, bare), json_schema_input_type=Names | Comparison)


def _writer(bare: Bare) -> PlainSerializer:
    return PlainSerializer(lambda predicate: write_predicate(predicate, bare))


Filter = Annotated[dict[Name, Annotated[Predicate, _reader(OneOf), _writer(OneOf)]], AfterValidator(lower_keys)]
# In a modifier, a bare value is a word to find in one of the entity's columns.
WordFilter = Annotated[
    dict[Name, Annotated[Predicate, _reader(HasWords), _writer(HasWords)]], AfterValidator(lower_keys)
]
