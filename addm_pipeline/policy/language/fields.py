"""The kinds of value that a policy file holds, with their limits."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

POINT_PLACES, FACTOR_PLACES = 4, 6
NUMBER_PLACES = POINT_PLACES + FACTOR_PLACES
NUMBER_PATTERN = r"[+-]?(\d{1,28}(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?"


def number(value: Decimal | int) -> str:
    """Without trailing zeros or an exponent."""
    text = f"{Decimal(value):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


@lru_cache(maxsize=4096)
def number_in(text: str) -> Decimal | None:
    """None for text that is no plain number."""
    return Decimal(text) if re.fullmatch(NUMBER_PATTERN, text, re.ASCII) else None


def refuse_repeats(what: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if name.lower() in seen:
            raise ValueError(f"The {what} '{name}' is given twice. Remove or rename one.")
        seen.add(name.lower())


def lower_keys(entries: dict[str, Any]) -> dict[str, Any]:
    refuse_repeats("key", list(entries))
    return {key.lower(): value for key, value in entries.items()}


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _whole_months(years: Decimal) -> Decimal:
    if years * 12 % 1:
        raise ValueError(f"{years} years is not a whole number of months. Give the age in days.")
    return years


def _places(most: int) -> AfterValidator:
    def check(amount: Decimal) -> Decimal:
        if amount != round(amount, most):
            raise ValueError(f"{amount} has more than the limit of {most} decimal places. Round it.")
        return Decimal(f"{round(amount, most).normalize():f}") + 0

    return AfterValidator(check)


def _share(written: object) -> Decimal:
    text = f"{written:f}" if isinstance(written, Decimal) else str(written).strip()
    amount = number_in(text.removesuffix("%").rstrip())
    if amount is not None and text.endswith("%"):
        amount /= 100
    if amount is None or not 0 <= amount <= 1:
        raise ValueError(f"A rate is from 0% to 100%, and this is '{text}'. Write two percent as 2% or 0.02.")
    return amount


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
TermName = Annotated[Name, AfterValidator(lambda name: name.lower())]
Names = Annotated[list[Name], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
Points = Annotated[Decimal, Field(ge=-(10**9), le=10**9), _places(POINT_PLACES)]
Amount = Annotated[Decimal, Field(ge=-(10**15), le=10**15), _places(NUMBER_PLACES)]
Share = Annotated[Decimal, _places(NUMBER_PLACES), BeforeValidator(_share, json_schema_input_type=str)]
Factor = Annotated[Decimal, Field(ge=0, le=1000), _places(FACTOR_PLACES)]
Years = Annotated[Decimal, Field(ge=0, le=1000), _places(2), AfterValidator(_whole_months)]
Days = Annotated[int, Field(ge=0, le=365_000)]
Count = Annotated[int, Field(ge=0, le=10**9)]
