"""Whether a table's rates are the right way up, and against the right currency.

A rate of 150 for the yen is yen per dollar, and multiplying by it is wrong by a factor of 22,500.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isclose

from addm_pipeline.rules.rates import Rates

# How many of each currency a US dollar has bought since 2000, with a wide margin. They tell a rate from its
# reciprocal, and never convert an amount.
PER_DOLLAR = {
    **{"USD": (1, 1), "EUR": (0.6, 1.25), "GBP": (0.45, 0.98), "CHF": (0.65, 1.9), "KWD": (0.25, 0.35)},
    **{"CAD": (0.9, 1.7), "AUD": (0.9, 2.2), "NZD": (1.1, 2.7), "SGD": (1.15, 1.9), "HKD": (7, 8.5)},
    **{"SEK": (5, 14), "NOK": (4.5, 14), "DKK": (4.5, 9.5), "PLN": (2, 6), "CZK": (14, 45), "HUF": (140, 500)},
    **{"RON": (1.8, 6), "ISK": (55, 180), "RUB": (22, 200), "UAH": (4, 80), "ILS": (2.8, 5.2), "AED": (3.5, 3.8)},
    **{"SAR": (3.6, 3.9), "JPY": (70, 220), "CNY": (5.5, 9), "KRW": (850, 1900), "TWD": (26, 37), "INR": (38, 130)},
    **{"IDR": (7000, 25000), "VND": (13000, 35000), "THB": (27, 48), "PHP": (38, 75), "MYR": (2.8, 5.2)},
    **{"MXN": (8, 28), "BRL": (1.5, 8), "CLP": (420, 1300), "COP": (1600, 6000), "ZAR": (5, 25), "NGN": (95, 4000)},
}


@dataclass(frozen=True)
class Direction:
    """What the rates show. With no `problem` and not `is_shown`, they could be read either way."""

    problem: str = ""
    fix: str = ""
    is_inverted: bool = False
    is_shown: bool = True


def direction_of(rates: Rates, typical: Mapping[str, float]) -> Direction:
    """`typical` is the average rate of each currency."""
    rebase = f"Give the rule rates against {rates.to}, or convert to the currency that these are against."
    own_rate = typical.get(rates.to, 1)
    if not isclose(own_rate, 1, rel_tol=1e-3):
        return Direction(f"{rates} is {own_rate:.6g} for {rates.to} itself, so it is against another currency.", rebase)
    if rates.conversion.divide is not None:
        return Direction()
    if not rates.has_stated_direction and rates.named_base not in (None, rates.to):
        return Direction(f"{rates} is named as a rate against {rates.named_base}, not {rates.to}.", rebase)

    right, inverted = [], []
    for code, rate in sorted(typical.items()):
        worth = 1 / rate if rates.divides else rate
        fits, reciprocal_fits = _is_plausible(code, worth, rates.to), _is_plausible(code, 1 / worth, rates.to)
        if fits and not reciprocal_fits:
            right.append(code)
        elif reciprocal_fits and not fits:
            inverted.append((worth, code))
    if len(inverted) <= len(right):
        return Direction(is_shown=bool(right) or rates.has_stated_direction)
    worth, code = max(inverted, key=lambda pair: max(pair[0], 1 / pair[0]))
    return Direction(
        f"{'Dividing' if rates.divides else 'Multiplying'} by {rates} makes 1 {code} worth {worth:.6g} {rates.to}, so "
        "the rates look inverted.",
        f"Add divide: {str(not rates.divides).lower()} to the convert rule.",
        is_inverted=True,
    )


def _is_plausible(code: str, worth: float, to: str) -> bool:
    """Whether one unit of a currency could be worth so much of `to`."""
    if code not in PER_DOLLAR or to not in PER_DOLLAR:
        return False
    (fewest, most), (fewest_of_to, most_of_to) = PER_DOLLAR[code], PER_DOLLAR[to]
    return fewest_of_to / most <= worth <= most_of_to / fewest
