"""Telling the code page of text that is not Unicode."""

import re
from typing import NamedTuple

WESTERN = "cp1252"
MIXED = "utf-8 and cp1252"
HIGH_BYTES = bytes(range(128, 256))
OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874"]
EAST_ASIAN = ["cp932", "euc_jp", "gb18030", "big5", "cp949"]
# For each Latin code page, the letters beyond ASCII of its languages, a word to a language.
CENTRAL = "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ"
WEST = "àâæçéèêëîïôœùûüÿ«» áéíñóúü¿¡ºª àáâãçéêíóôõúºª àèéìíòóù äöüßé åäöæøé áæðéíóöúýþ äõöüšž"
ALPHABETS = {
    WESTERN: WEST,
    "cp1250": CENTRAL,
    "iso8859_2": CENTRAL,
    "cp1254": "âçğıİîöşûü",
    "cp850": WEST,
    "mac_roman": WEST,
}
PUNCTUATION = "‘’‚“”„–—…•°´·\u00a0€™®©§µ".encode(WESTERN)
WORD = re.compile(rb"[A-Za-z\x80-\xff]{3,}")
# What no Western language writes, as cp1252 shows it: Wroc³aw for Wrocław, mìsto for město.
NOT_WESTERN = re.compile(
    r"[^\W\d][³¹¿¾±¶Ÿ„\ufffd][a-z]|[a-z][ŽŸŠ]|[£¥¯][a-zó][a-z]|[A-Za-z][ìù][a-z]|øí|ñsk|ý[þð]|[a-z]þ[a-z]"
)
POUNDS = re.compile(rb"(?<![A-Za-z\x80-\xff])\xa3(?:[\d ')m]|bn|billion|thousand)")


class Guess(NamedTuple):
    encoding: str
    rival: str | None = None  # another that may be right


def guess_code_page(content: bytes) -> Guess:
    """Latin text has accents here and there. Other alphabets come in runs, which statistics can tell apart."""
    high = len(content) - len(content.translate(None, HIGH_BYTES))
    if len(re.sub(r"[\x00-\x7f]+", "", content.decode("utf-8", "ignore")).encode()) > high / 2:
        return Guess(MIXED)
    latin = _latin_code_page(content)
    if latin.encoding != WESTERN or sum(map(len, re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?){4,}", content))) <= high / 2:
        return latin
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=[*OTHER_SCRIPTS, *EAST_ASIAN, WESTERN]).best()
    return Guess(best.encoding) if best else latin


def _latin_code_page(content: bytes) -> Guess:
    """Names from all over Western Europe can pass for Czech, so a better fit alone is only a doubt."""
    words = b" ".join(word for word in WORD.findall(content) if not word.isascii())
    accents = words.translate(None, bytes(range(128)) + PUNCTUATION)
    fits = {encoding: _fit(accents, encoding) for encoding in ALPHABETS}
    best = max(fits, key=lambda name: (fits[name], sum(map(str.islower, accents.decode(name, "ignore")))))
    if fits[best] == fits[WESTERN] or fits[best] < 0.95 * len(accents) or POUNDS.search(content):
        return Guess(WESTERN)
    return Guess(best, WESTERN) if NOT_WESTERN.search(words.decode(WESTERN, "replace")) else Guess(WESTERN, best)


def _fit(accents: bytes, encoding: str) -> int:
    """How many of the bytes are letters of one language."""
    alphabets = ((letters + letters.upper()).encode(encoding, "ignore") for letters in ALPHABETS[encoding].split())
    return len(accents) - min(len(accents.translate(None, alphabet)) for alphabet in alphabets)
