"""What one shape says as a number: its sign, marks, currency and unit."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from addm_pipeline.common.notation import DecimalMark
from addm_pipeline.ingest.values.shapes import LONGEST
from addm_pipeline.words.units import CURRENCY_CODES, MONEY_SCALES, currency_of, unit_of

MARKS: tuple[DecimalMark, ...] = (".", ",")
SPACERS = "'’ \u00a0\u202f\u2009"
MINUS = "-−–"
NUMBER = re.compile(
    rf"(?P<before>[^09]*?)(?P<body>(?:(?<![^\W\d])[.,])?[09](?:[9.,{SPACERS}]*9)?\.?)"
    r"(?P<exponent>[eE][-+]?9{1,3})?(?P<after>[^09]*)"
)
GROUPED = re.compile(rf"9{{1,3}}(?P<sign>[.,{SPACERS}])999(?:(?P=sign)999)*|99?(?:,99)+,999")
SIGNED = re.compile(rf"(?P<first>[{MINUS}+(]?)\s*(?P<currency>[^{MINUS}+(]*?)\s*(?P<second>[{MINUS}+(]?)")
# A footnote mark. Statistics offices also flag with bare letters; none of these spells a unit.
FLAG = re.compile(r"(?<=[09%])(?:\s*(?:\*{1,3}|[†‡]|\[[a-z]{1,2}\]|\([a-fpr]\))| [bdepruz]{1,2}(?<!pp|bp))\s*$")
DASH_AS_ZERO = re.compile(r"\s*(?:(\S{1,3}?)\s*-|-\s*(\S{1,3}))\s*")  # beside a currency, in accounting formats


@dataclass(frozen=True)
class Digits:
    """A number's digits under one decimal mark."""

    whole: int
    fraction: int
    separator: str  # of thousands


@dataclass(frozen=True)
class NumberShape:
    start: int  # characters before the digits
    end: int  # and after them
    sign: str  # '', '+', '-', or another way to write a negative
    body: str  # '' for a dash that stands for zero
    has_exponent: bool
    currency: str | None
    unit: str | None
    is_known_unit: bool
    digits: dict[DecimalMark, Digits]  # under each decimal mark that it can be read with
    flag: str = ""  # a footnote mark after it

    @property
    def is_ambiguous(self) -> bool:
        """`1,234` is a thousand or about one."""
        return len(set(self.digits.values())) > 1

    @property
    def is_padded(self) -> bool:
        return self.body.startswith("09") and self.body.isdecimal()


Numbers = dict[str, NumberShape]  # by shape


@lru_cache(maxsize=2**14)
def parse_number(shape: str) -> NumberShape | None:
    if len(shape) >= LONGEST:
        return None
    if (dash := DASH_AS_ZERO.fullmatch(shape)) and (currency := currency_of(dash[1] or dash[2])):
        return NumberShape(0, 0, "", "", False, currency, None, False, dict.fromkeys(MARKS, Digits(1, 0, "")))
    if (flag := FLAG.search(shape)) and (number := _parse_bare(shape[: flag.start()])):
        return replace(number, end=number.end + len(flag[0]), flag=flag[0].strip())
    return _parse_bare(shape)


def _parse_bare(shape: str) -> NumberShape | None:
    if not (match := NUMBER.fullmatch(shape)):
        return None
    before, body, exponent, after = match.groups("")
    digits = {mark: found for mark in MARKS if (found := _digits(body, mark)) and not (exponent and found.separator)}
    affixes = _signed(before.strip(), after.strip())
    # 12E4 is as likely a code.
    if not digits or not affixes or (exponent.startswith("E9") and body.isdecimal()):
        return None
    sign, prefix, suffix = affixes
    currency = currency_of(suffix) or currency_of(prefix)
    is_code = before.rstrip(MINUS) in CURRENCY_CODES and body.isdecimal()  # CAD12, TOP-10
    if is_code or (prefix not in ("", "%") and not currency_of(prefix)):
        return None
    label = "" if currency_of(suffix) else suffix or ("%" if prefix == "%" else "")
    unit = (currency and MONEY_SCALES.get(label)) or unit_of(label)
    is_word = after[:1].isspace() and label.isalpha() and label.islower() and len(label) > 2
    if label and not unit and not is_word:
        return None
    unit_name = unit or label or None
    return NumberShape(len(before), len(after), sign, body, bool(exponent), currency, unit_name, bool(unit), digits)


def _digits(body: str, mark: DecimalMark) -> Digits | None:
    whole, _, fraction = body.partition(mark)
    if fraction.strip("09"):
        return None
    if not whole.strip("09"):
        return Digits(len(whole), len(fraction), "")
    grouped = GROUPED.fullmatch(whole)
    return Digits(whole.count("9"), len(fraction), grouped["sign"] or ",") if grouped else None


def _signed(before: str, after: str) -> tuple[str, str, str] | None:
    """The sign, and what else stands before and after the digits."""
    match = SIGNED.fullmatch(before)
    if not match or (match["first"] and match["second"]):
        return None
    sign = match["first"] or match["second"]
    if sign == "(":
        inside, closed, outside = after.partition(")")
        return ("()", match["currency"], (inside + outside).strip()) if closed else None
    if not sign and after.startswith(tuple(MINUS)) and (len(after) == 1 or currency_of(after[1:].strip())):
        return "trailing -", match["currency"], after[1:].strip()
    return sign, match["currency"], after
