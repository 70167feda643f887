"""The currencies and units that are written beside numbers."""

CURRENCY_CODES = frozenset(
    """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF
    CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK
    HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL
    MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON
    RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX
    USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWG""".split()  # noqa: SIM905
)
# A sign that several currencies share stands for itself.
CURRENCY_SIGNS = {
    **{"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₫": "VND", "฿": "THB"},
    **{"₴": "UAH", "₦": "NGN", "₱": "PHP", "zł": "PLN", "Kč": "CZK", "Fr.": "CHF", "円": "JPY", "元": "CNY"},
    **{"US$": "USD", "R$": "BRL", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "HK$": "HKD"},
    **{"S$": "SGD", "MX$": "MXN", "NT$": "TWD", "CN¥": "CNY", "JP¥": "JPY", "Rp": "IDR"},
    **{"$": "$", "¥": "¥", "￥": "¥", "kr": "kr", "kr.": "kr", "Rs": "Rs", "Rs.": "Rs"},
}
# What a shared sign means among other currencies.
USUAL_CURRENCY = {"$": "USD", "¥": "JPY"}

# Each unit, then its other spellings.
UNIT_SPELLINGS = """% percent pct, ‰, bps, pp, k, mn million, bn billion, mg, g gram gramme gr, kg kgs kilo kilogram,
    t ton tonne, lb lbs, oz ounce, mm, cm, m meter metre, km, in inch inches, ft foot feet, yd yard, mi mile, m², m³,
    km², ha, sqft, sqm, ml, cl, l liter litre, gal gallon, cc, ms, s sec second, min minute, h hr hrs hour, day, week,
    month, year yr yrs, °C, °F, °, kb, mb, gb, tb, kw, kwh, mw, mwh, hp, km/h kmh kph, mph, m/s, mpg, rpm, hz, khz,
    mhz, ghz, cal, kcal, kj, psi, hpa, kpa, ppm, pcs piece, px"""
UNITS = {spelling.lower(): line.split()[0] for line in UNIT_SPELLINGS.split(",") for spelling in line.split()}
# Alone these are a seat, a size or a screen; after an amount of money they are a scale.
MONEY_SCALES = {"K": "k", "M": "mn", "B": "bn", "m": "mn"}


def currency_of(text: str) -> str | None:
    return text if text in CURRENCY_CODES else CURRENCY_SIGNS.get(text)


def unit_of(text: str) -> str | None:
    if len(text) == 1 and text.isupper() and text != "L":
        return None
    word = text.lower().removesuffix(".")
    return UNITS.get(word) or (UNITS.get(word.removesuffix("s")) if len(word) > 3 else None)
