"""Currencies and units of measure as names and label columns spell them, which is more freely than beside a number."""

import re

from addm_pipeline.words.names import is_named, name_words
from addm_pipeline.words.units import CURRENCY_CODES, CURRENCY_SIGNS, UNITS, USUAL_CURRENCY
from addm_pipeline.words.vocabulary import synonyms, vocabulary


def currency_of(value: str) -> str | None:
    """The currency that a cell names: `usd`, `€`, `Yen`."""
    value = value.strip()
    if value.upper() in CURRENCY_CODES:
        return value.upper()
    return USUAL_CURRENCY.get(value) or CURRENCY_SIGNS.get(value) or synonyms("money.currency_names").get(value.lower())


def currency_in(text: str) -> str | None:
    """The one currency that a name or a comment mentions: `fee_eur`, `Price (£)`."""
    is_of_money = is_named(text, vocabulary("money")) or is_named(text, vocabulary("money.vague"))
    mentioned = set()
    for word in set(name_words(text)) - vocabulary("money.everyday_codes"):
        code = currency_of(word)
        if code and (is_of_money or code.lower() in vocabulary("money.well_known_codes")):
            mentioned.add(code)
    if len(mentioned) == 1:
        return mentioned.pop()
    for sign in sorted(CURRENCY_SIGNS, key=len, reverse=True):  # CA$ before A$ and $
        if sign in text and not sign.rstrip(".").isalpha():
            return currency_of(sign)
    return None


def unit_of(value: str) -> str | None:
    """The usual spelling of the unit that a cell names: `Kgs.` is kg."""
    value = re.sub(r"[\s.]", "", value.lower())
    spellings = [value, value.removesuffix("s")] if len(value) > 2 else [value]
    for spelling in spellings:
        if unit := synonyms("units.label_spellings").get(spelling) or UNITS.get(spelling):
            return unit
    return None


def unit_in(name: str) -> str | None:
    """The unit that ends a name, as in `weight_kg`. In `revenue_m` it is a scale."""
    *leading, last = name_words(name) or ("",)
    if last in vocabulary("money.scales") and is_named(name, vocabulary("money")):
        return None
    is_clear = len(last) > 3 or (leading and last not in vocabulary("units.unclear_endings"))
    return unit_of(last) if is_clear else None
