"""Other spellings of the same text: a letter followed by its accent, and digits of full width or of Arabic script.

The Python and the SQL here must agree, since one sees a sample and the other every row.
"""

import re
import unicodedata

from addm_pipeline.common.sql import literal

OTHER_DIGIT = "[０-９٠-٩۰-۹]"
# Among such letters those digits are the ordinary ones, so prose keeps them. Left out: 元円年日月, of money and dates.
OWN_LETTER = "[\u0620-\u064a\u3041-\u5142\u5144-\u5185\u5187-\u5e73\u5e75-\u65e4\u65e6-\u6707\u6709-\ud7a3]"
ASCII_SIGNS = "".join(map(chr, range(ord("!"), ord("~") + 1)))
WIDE_SIGNS = "".join(map(chr, range(ord("！"), ord("～") + 1)))
OTHER_SIGNS = WIDE_SIGNS + "\u3000￥￡" + "٠١٢٣٤٥٦٧٨٩" + "۰۱۲۳۴۵۶۷۸۹" + "٫٬٪"
PLAIN_SIGNS = ASCII_SIGNS + " ¥£" + "0123456789" * 2 + ".,%"
TO_PLAIN = str.maketrans(OTHER_SIGNS, PLAIN_SIGNS)


def plain_form(text: str) -> str:
    """A full-width number gives an ASCII one, and `e` with a combining accent gives `é`."""
    if text.isascii() or "\0" in text:
        return text
    if re.search(OTHER_DIGIT, text) and not re.search(OWN_LETTER, text):
        text = text.translate(TO_PLAIN)
    return unicodedata.normalize("NFC", text)


def is_always_plain(character: str) -> bool:
    """Whether `plain_form` keeps the character, whatever stands beside it."""
    may_join = unicodedata.category(character).startswith("M") or "\u1160" <= character <= "\u11ff"  # as Hangul does
    return not may_join and plain_form(character) == character


def plain_form_sql(cell: str) -> str:
    translated = f"translate({cell}, {literal(OTHER_SIGNS)}, {literal(PLAIN_SIGNS)})"
    plain = f"nfc_normalize(if({_has_other_digits(cell)}, {translated}, {cell}))"
    return f"if({_stays(cell)}, {cell}, {plain})"


def is_not_plain_sql(cell: str) -> str:
    return f"if({_stays(cell)}, FALSE, nfc_normalize({cell}) <> {cell} OR {_has_other_digits(cell)})"


def _stays(cell: str) -> str:
    """ASCII has as many bytes as characters, which is quick to test. nfc_normalize would cut text at a NUL."""
    return f"strlen({cell}) = length({cell}) OR contains({cell}, chr(0))"


def _has_other_digits(cell: str) -> str:
    return f"(regexp_matches({cell}, '{OTHER_DIGIT}') AND NOT regexp_matches({cell}, '{OWN_LETTER}'))"
