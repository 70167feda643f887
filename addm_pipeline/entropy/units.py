"""Currencies and units of measure, as names and values spell them."""

import re

from addm_pipeline.entropy.names import MAYBE_MONEY, MONEY, name_words, terms, vocabulary

ISO_CURRENCIES = vocabulary(
    """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF
    CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG
    HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD
    MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF
    SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES
    VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWL"""
)
# In a name these are far more often words or other abbreviations.
EVERYDAY_WORDS = vocabulary("ALL AMD BAM BOB CUP DOP ERN GEL KGS MAD MDL MOP PEN RON SCR SOS SRD STN TMT TOP TRY TTD")
# These are currencies in any name; the others only beside a word for money.
WELL_KNOWN = vocabulary("USD EUR GBP JPY CNY CHF AUD NZD HKD SGD INR SEK NOK DKK PLN CZK HUF BRL MXN ZAR KRW CAD")
CURRENCY_WORDS = {
    "dollar": "USD",
    "dollars": "USD",
    "euro": "EUR",
    "euros": "EUR",
    "sterling": "GBP",
    "pence": "GBP",
    "yen": "JPY",
    "yuan": "CNY",
    "rmb": "CNY",
    "rupees": "INR",
    "paise": "INR",
}
CURRENCY_SIGNS = {"R$": "BRL", "US$": "USD", "A$": "AUD", "C$": "CAD", "$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY"}
CURRENCY_SIGNS |= {"₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY"}

# Each unit, and its other spellings.
SPELLINGS = """kg kgs kilogram kilo; g gram gr; mg milligram; mcg ug µg; t tonne ton; lb lbs pound; oz ounce;
    km kilometer kilometre; m meter metre; cm; mm; mi mile; ft foot feet; in inch inches; yd yard;
    l liter litre ltr; ml; cl; gal gallon; bbl barrel; m3 m³; m2 m² sqm; sqft; ha hectare; acre;
    ms millisecond; s sec second; min minute; h hr hour; d day; wk week; mo month; yr year;
    wh; kwh; mwh; gwh; kw; mw; mj; gj; btu; therm; kcal; kj; c °c celsius degc; f °f fahrenheit degf; kelvin;
    pa; hpa; kpa; bar; psi; mmhg; mph; km/h kmh kph; m/s; byte; kb; mb; gb; tb; % percent pct; ppm; ppb;
    mg/dl; mmol/l; g/dl; g/l; mg/l; ea each pc pcs piece; box boxes; case; pallet; pack; dozen; thousand; million"""
UNITS = {spelling: group.split()[0] for group in SPELLINGS.split(";") for spelling in group.split()}


def currency_of(value: str) -> str | None:
    """The currency that a cell names."""
    value = value.strip()
    if value.upper() in ISO_CURRENCIES:
        return value.upper()
    return CURRENCY_SIGNS.get(value) or CURRENCY_WORDS.get(value.lower())


def currency_in(text: str) -> str | None:
    """The one currency that a name or a comment mentions."""
    is_of_money = not (MONEY | MAYBE_MONEY).isdisjoint(terms(text))
    codes = (word for word in name_words(text) if word.upper() not in EVERYDAY_WORDS)
    mentioned = {code for code in map(currency_of, codes) if code in WELL_KNOWN or (code and is_of_money)}
    signs = (currency for sign, currency in CURRENCY_SIGNS.items() if sign in text)
    return mentioned.pop() if len(mentioned) == 1 else next(signs, None)


def unit_of(value: str) -> str | None:
    """The usual spelling of the unit that a cell names."""
    value = re.sub(r"[\s.]", "", value.lower())
    return UNITS.get(value) or (UNITS.get(value.removesuffix("s")) if len(value) > 2 else None)


def unit_in(name: str) -> str | None:
    """The unit that ends a name, as in weight_kg."""
    *leading, last = name_words(name) or ("",)
    is_clear = len(last) > 3 or (leading and last not in ("in", "min", "d", "t", "each", "case", "pa"))
    return unit_of(last) if is_clear else None
