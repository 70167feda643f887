"""The project's own currency."""

from pydantic import field_validator

from addm_pipeline.catalog.rules import Declared
from addm_pipeline.rules.rule import Rule
from addm_pipeline.words.units import CURRENCY_CODES


class CurrencyRule(Rule):
    """Names the currency of all money that nothing else gives one."""

    kind = "currency"
    example = "{currency: EUR}"
    dimension = "semantic.units"
    settles = ("unit_unknown",)

    currency: str

    @field_validator("currency")
    @classmethod
    def _is_a_code(cls, code: str) -> str:
        if code.upper() not in CURRENCY_CODES:
            raise ValueError(f"Unknown currency '{code}'. Use an ISO 4217 code such as USD or EUR.")
        return code.upper()

    @field_validator("column", "table", "target")
    @classmethod
    def _is_about_the_project(cls, subject: str) -> str:
        raise ValueError("A currency rule is about the whole project. For one column, write {column: ..., unit: EUR}.")

    def declare(self, facts: Declared) -> None:
        facts.currency = self.currency

    def sentence(self) -> str:
        return f"Money is in {self.currency}, unless the data or another rule names its currency."
