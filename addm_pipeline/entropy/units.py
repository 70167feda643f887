"""Currencies and units of measure as names and label columns spell them, which is more freely than beside a number."""

import re

from addm_pipeline.entropy.names import MAYBE_MONEY, MONEY, first_of_each, name_words, terms
from addm_pipeline.words.units import CURRENCY_CODES, CURRENCY_SIGNS, UNITS, USUAL_CURRENCY
from addm_pipeline.words.vocabulary import word_set

# In a name these are far more often words or other abbreviations.
EVERYDAY_WORDS = word_set("ALL AMD BAM BOB CUP DOP ERN GEL KGS MAD MDL MOP PEN RON SCR SOS SRD STN TMT TOP TRY TTD")
# These are currencies in any name; the others only beside a word for money.
WELL_KNOWN = word_set("USD EUR GBP JPY CNY CHF AUD NZD HKD SGD INR SEK NOK DKK PLN CZK HUF BRL MXN ZAR KRW CAD")
SCALES = word_set("k m mm mn bn million millions billion billions")


CURRENCY_WORDS = first_of_each(
    "USD dollar dollars; EUR euro euros; GBP sterling pence; JPY yen; CNY yuan rmb; INR rupees paise"
)
UNIT_WORDS = UNITS | first_of_each(
    """mcg ug µg; l ltr; bbl barrel; m³ m3; m² m2 sqm; ha hectare; acre; ms millisecond; day d; week wk; month mo;
    wh; gwh; mj; gj; btu; therm; °C c celsius degc; °F f fahrenheit degf; pa; bar; mmhg; byte; ppb; mg/dl; mmol/l;
    g/dl; g/l; mg/l; pcs ea each pc; box boxes; case; pallet; pack; dozen"""
)


def currency_of(value: str) -> str | None:
    """The currency that a cell names."""
    value = value.strip()
    if value.upper() in CURRENCY_CODES:
        return value.upper()
    return USUAL_CURRENCY.get(value) or CURRENCY_SIGNS.get(value) or CURRENCY_WORDS.get(value.lower())


def currency_in(text: str) -> str | None:
    """The one currency that a name or a comment mentions."""
    is_of_money = not (MONEY | MAYBE_MONEY).isdisjoint(terms(text))
    codes = (word for word in name_words(text) if word.upper() not in EVERYDAY_WORDS)
    mentioned = {code for code in map(currency_of, codes) if code in WELL_KNOWN or (code and is_of_money)}
    signs = (currency_of(sign) for sign in CURRENCY_SIGNS if sign in text and not sign.rstrip(".").isalpha())
    return mentioned.pop() if len(mentioned) == 1 else next(signs, None)


def unit_of(value: str) -> str | None:
    """The usual spelling of the unit that a cell names."""
    value = re.sub(r"[\s.]", "", value.lower())
    return UNIT_WORDS.get(value) or (UNIT_WORDS.get(value.removesuffix("s")) if len(value) > 2 else None)


def unit_in(name: str) -> str | None:
    """The unit that ends a name, as in weight_kg. In revenue_m it is a scale."""
    *leading, last = name_words(name) or ("",)
    if last in SCALES and not MONEY.isdisjoint(terms(name)):
        return None
    is_clear = len(last) > 3 or (leading and last not in ("in", "min", "d", "t", "k", "each", "case", "pa", "pp", "cc"))
    return unit_of(last) if is_clear else None
