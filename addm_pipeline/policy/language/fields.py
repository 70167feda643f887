"""The kinds of value that a policy file holds, with their limits."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from addm_pipeline.policy.language.terms import Name, refuse_repeats

POINT_PLACES, FACTOR_PLACES = 4, 6


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def lower_keys(entries: dict[str, Any]) -> dict[str, Any]:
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
Filter = Annotated[dict[Name, Names], AfterValidator(lower_keys)]
Points = Annotated[Decimal, Field(ge=-(10**9), le=10**9), _places(POINT_PLACES)]
Score = Annotated[Decimal, Field(ge=-(10**15), le=10**15), _places(POINT_PLACES + FACTOR_PLACES)]
Factor = Annotated[Decimal, Field(ge=0, le=1000), _places(FACTOR_PLACES)]
Years = Annotated[Decimal, Field(ge=0, le=1000), _places(2), AfterValidator(_whole_months)]
Days = Annotated[int, Field(ge=0, le=365_000)]
Count = Annotated[int, Field(ge=0, le=10**9)]
