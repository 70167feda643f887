"""The currency or unit that a column is in."""

from collections import Counter

from addm_pipeline.catalog.rules import Declared
from addm_pipeline.common.text import first_few, one_line
from addm_pipeline.rules.evidence import MOST_NAMED, Contradicted, Evidence
from addm_pipeline.rules.rule import Rule
from addm_pipeline.words.unit_labels import currency_in, currency_of, unit_of
from addm_pipeline.words.units import CURRENCY_CODES


class UnitRule(Rule):
    """Names the currency or unit of a column."""

    kind = "unit"
    example = "{column: fees.fee_amount, unit: EUR}"
    dimension = "semantic.units"
    settles = ("unit_unknown",)
    informs_answers = True

    column: str
    unit: str

    def sentence(self) -> str:
        return f"{self.column} is in {self.unit}."

    def declare(self, facts: Declared) -> None:
        facts.unit = self.unit

    def test(self, data: Evidence) -> None:
        table, column = data.column(self.column)
        profile = data.profile(table).columns[column.name]
        if data.is_minor_unit(self.unit):
            return  # a scale, in any currency
        if profile.units:
            counts = Counter(profile.units).most_common()
            seen_units = first_few([f"{one_line(unit, 40) or 'none'} ({rows:,})" for unit, rows in counts], MOST_NAMED)
            raise Contradicted(f"Its values are in {len(counts)} units, not {self.unit} alone: {seen_units}.")
        if not profile.unit_column and column.currency and column.currency not in CURRENCY_CODES:
            return  # many currencies share a sign, so a rule may well know better than "$"
        seen = profile.unit if profile.unit_column else column.currency or column.unit
        found, meant = _unit_named(seen or ""), _unit_named(self.unit)
        if found and meant and found != meant:
            raise Contradicted(f"The data says {seen}, not {self.unit}.")


def _unit_named(text: str) -> str | None:
    return currency_in(text) or currency_of(text) or unit_of(text)
