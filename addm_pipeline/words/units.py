"""The currencies and units that are written beside numbers."""

from addm_pipeline.words.vocabulary import groups, synonyms, vocabulary

CURRENCY_CODES = vocabulary("currencies.codes")
CURRENCY_SIGNS = {sign: currency for currency, signs in groups("currencies.signs").items() for sign in signs}
# What a shared sign means among other currencies.
USUAL_CURRENCY = {"$": "USD", "¥": "JPY"}
UNITS = synonyms("units.spellings")
# Alone these are a seat, a size or a screen; after an amount of money they are a scale.
MONEY_SCALES = {"K": "k", "M": "mn", "B": "bn", "m": "mn"}


def currency_of(text: str) -> str | None:
    return text if text in CURRENCY_CODES else CURRENCY_SIGNS.get(text)


def unit_of(text: str) -> str | None:
    if len(text) == 1 and text.isupper() and text != "L":
        return None
    word = text.lower().removesuffix(".")
    return UNITS.get(word) or (UNITS.get(word.removesuffix("s")) if len(word) > 3 else None)
