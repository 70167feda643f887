"""Converting between units of measure, which needs no table of rates."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import PositiveFloat, model_validator

from addm_pipeline.common.sql import literal
from addm_pipeline.common.yamlfile import Section
from addm_pipeline.words.unit_labels import unit_of

# The size of each unit in the first of its line. Units that have several sizes are left out: a gallon, a megabyte, a
# calorie, a month.
SIZES = (
    {"kg": 1, "mcg": 1e-9, "mg": 1e-6, "g": 1e-3, "t": 1e3, "oz": 0.028349523125, "lb": 0.45359237},
    {"m": 1, "mm": 1e-3, "cm": 1e-2, "km": 1e3, "in": 0.0254, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344},
    {"m²": 1, "km²": 1e6, "ha": 1e4, "sqft": 0.09290304, "acre": 4046.8564224},
    {"l": 1, "ml": 1e-3, "cc": 1e-3, "cl": 1e-2, "m³": 1e3},
    {"s": 1, "ms": 1e-3, "min": 60, "h": 3600, "day": 86400, "week": 604800},
    {"kj": 1, "mj": 1e3, "gj": 1e6, "wh": 3.6, "kwh": 3.6e3, "mwh": 3.6e6, "gwh": 3.6e9, "kcal": 4.184},
    {"km/h": 1, "m/s": 3.6, "mph": 1.609344},
    {"pa": 1, "hpa": 1e2, "kpa": 1e3, "bar": 1e5, "psi": 6894.757293168361, "mmhg": 133.322387415},
    {"hz": 1, "khz": 1e3, "mhz": 1e6, "ghz": 1e9},
    {"g/l": 1, "g/dl": 10, "mg/l": 1e-3, "mg/dl": 1e-2},
    {"pcs": 1, "dozen": 12},
    {"°C": 1, "°F": 5 / 9},
)
ZERO_CELSIUS = {"°F": 32}
UNCLEAR_SPELLINGS = ("ton", "tons")  # metric, short or long


@dataclass(frozen=True)
class Scale:
    factor: float
    offset: float = 0


class UnitConversion(Section):
    to: str
    unit: str  # the column that gives each row's unit
    factors: dict[str, PositiveFloat] | None = None  # how many of `to` one of each other unit is

    @model_validator(mode="before")
    @classmethod
    def _has_no_rates(cls, fields: object) -> object:
        if isinstance(fields, dict) and ("currency" in fields or "rates" in fields):
            raise ValueError("A conversion has either 'unit', or 'currency' and 'rates'.")
        return fields

    def scale(self, label: str) -> Scale | None:
        """What takes a value in the unit that a cell names to `to`. None if that is not known."""
        for name, factor in (self.factors or {}).items():
            if _usual(name) == _usual(label):
                return Scale(factor)
        if _usual(label) == _usual(self.to):
            return Scale(1)
        source, target = _usual(label), _usual(self.to)
        for sizes in SIZES:
            if source in sizes and target in sizes:
                factor = sizes[source] / sizes[target]
                return Scale(factor, ZERO_CELSIUS.get(target, 0) - ZERO_CELSIUS.get(source, 0) * factor)
        return None

    def terms(self, labels: Iterable[str]) -> dict[str, str]:
        """SQL for the `factor` of the unit `$label`, and its `offset` if any has one. NULL for an unknown unit."""
        spellings: dict[Scale, set[str]] = {}
        for label in list(labels) or self._known_units():
            if scale := self.scale(label):
                spellings.setdefault(scale, set()).update([label.strip().lower(), _usual(label).lower()])
        spellings.setdefault(Scale(1), {self.to.lower()})
        terms = {"factor": _by_label((names, scale.factor) for scale, names in spellings.items())}
        if any(scale.offset for scale in spellings):
            terms["offset"] = _by_label((names, scale.offset) for scale, names in spellings.items())
        return terms

    def _known_units(self) -> list[str]:
        return [*(self.factors or {}), *(unit for sizes in SIZES for unit in sizes)]


def ratio_of_units(one: str, other: str) -> float | None:
    """How many of the other unit make the one. None unless both measure the same thing from the same zero.

    >>> ratio_of_units("minutes", "s"), ratio_of_units("kg", "km")
    (60.0, None)
    """
    scale = UnitConversion(to=other, unit="").scale(one)
    return scale.factor if scale and not scale.offset else None


def _usual(label: str) -> str:
    text = label.strip().lower()
    return text if text.rstrip(".") in UNCLEAR_SPELLINGS else unit_of(text) or text


def _by_label(numbers: Iterable[tuple[set[str], float]]) -> str:
    cases = []
    for spellings, number in numbers:
        cases.append(f"WHEN lower(trim($label)) IN ({', '.join(map(literal, sorted(spellings)))}) THEN {number:.15g}")
    return f"CAST(CASE {' '.join(cases)} END AS DOUBLE)"
