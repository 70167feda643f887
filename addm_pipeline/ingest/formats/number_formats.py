"""What a workbook's number format says that the number does not: its currency, its unit or its leading zeros."""

import re
from functools import lru_cache

from addm_pipeline.ingest.layout.cells import TrueNumber
from addm_pipeline.words.units import currency_of, unit_of
from addm_pipeline.words.vocabulary import groups

# In order: a sign with its locale, quoted text, escaped letters, what only pads or colours, and a bare sign.
PIECE = re.compile(
    r'\[\$(?P<sign>[^\]-]*)(?:-(?P<locale>[^\]]*))?\]|"(?P<quoted>[^"]*)"|(?P<escaped>(?:\\[^\s()-])+)'
    r"|[_*\\].|\[[^\]]*\]|(?P<bare>[A-Z]{0,2}\$|[^\x00-\x7f]+)"
)
PADDED = re.compile("0{3,}")
SCALED = re.compile(r"[0#],+(?![0#,])|%")  # the unit is then that of what is shown, and not of the number


def formatted(number: str, code: str) -> str:
    """The number as text that says what its format does: `12.5` under `[$€-407]#,##0.00` is `12.5 EUR`."""
    if PADDED.fullmatch(code) and number.isdecimal():
        return number.zfill(len(code))
    label = _label(code)
    return TrueNumber(f"{number} {label}" if label else number)


@lru_cache(maxsize=1024)
def _label(code: str) -> str | None:
    positive = code.partition(";")[0]
    for piece in PIECE.finditer(positive):
        text = (piece["sign"] or piece["quoted"] or piece["escaped"] or piece["bare"] or "").replace("\\", "").strip()
        if currency := _local_currency(text, piece["locale"] or "") or currency_of(text):
            return currency
        if (unit := unit_of(text)) and not SCALED.search(PIECE.sub("", positive)):
            return unit
    return None


def _local_currency(sign: str, locale: str) -> str | None:
    for key, locales in groups("amounts.locales").items():
        own_sign, currency = key.split()
        if sign.rstrip(".").replace("￥", "¥") == own_sign and locale.lower().lstrip("0") in locales:
            return currency
    return None
