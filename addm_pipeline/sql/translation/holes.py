"""What each hole of a form takes. A hole gives the value to write in its place, or None if it does not fit."""

import re
from collections.abc import Callable
from zoneinfo import ZoneInfo

from addm_pipeline.sql.translation.formats import as_layout, as_template
from addm_pipeline.sql.translation.typing_rules import converted
from addm_pipeline.sql.translation.values import INTEGERS, INTERVALS, MOMENTS, NUMBERS, TEXT, Value

KINDS: dict[str, tuple[str, ...]] = {
    **{kind: (kind,) for kind in ("bigint", "decimal", "float", "text", "char", "texts", "bool", "days", "span")},
    **{kind: (kind,) for kind in MOMENTS},
    "int": INTEGERS,
    "exact": (*INTEGERS, "decimal"),
    "numeric": (*INTEGERS, "decimal", "ratio"),
    "fractional": ("decimal", "ratio"),
    "unrounded": ("decimal", "ratio"),
    "number": NUMBERS,
    "firm_float": ("float",),
    "fixed_decimal": ("decimal",),
    "whole_decimal": ("decimal",),
    "moment": MOMENTS,
    "stamp": ("timestamp", "instant"),
    "interval": INTERVALS,
}
NOT_RAGGED = ("firm_float", "fixed_decimal")

# Regular expressions that every engine reads alike: no flags, looking around, laziness or classes of letters.
_ESCAPE = r"\\[ds.^$*+?()\[\]{}|\\/-]"
_REPEAT = r"(?:[*+?]|\{\d+(?:,\d*)?\})?"
PLAIN_REGEX = re.compile(rf"(?:(?:{_ESCAPE}|\[(?:{_ESCAPE}|[^\\\[\]&])+\]|[^\\\[\]*+?{{}}(]){_REPEAT}|\()*")
MODIFIER = re.compile(r"start of (day|month|year)|([+-]?\d+) (second|minute|hour|day|month|year)s?|weekday ([0-6])")


def fitted(hole: str, value: Value, dialect: str, may_convert: bool) -> Value | None:
    if hole in ("any", "same"):
        return value
    if hole in WHOLE_NUMBERS:
        return value if isinstance(value.constant, int) and value.constant in WHOLE_NUMBERS[hole] else None
    if hole in TEXTS:
        sql = TEXTS[hole](value.constant, dialect) if isinstance(value.constant, str) else None
        return None if sql is None else Value(sql, TEXT, constant=value.constant)
    if (hole in NOT_RAGGED and value.type.is_ragged) or (hole == "whole_decimal" and value.type.scale):
        return None
    if value.kind in KINDS[hole]:
        return value.as_decimal() if hole == "unrounded" else value
    return converted(value, KINDS[hole], dialect) if may_convert else None


def _kept_if(test: Callable[[str], object]) -> Callable[[str, str], str | None]:
    return lambda text, _: Value.text(text).sql if test(text) else None


def _is_plain_regex(text: str) -> bool:
    try:
        return bool(PLAIN_REGEX.fullmatch(text) and re.compile(text))
    except re.error:
        return False


def _finds_the_same_text(text: str) -> bool:
    """Engines differ in which of two alternatives they prefer, and in what they do with an empty match."""
    return _is_plain_regex(text) and not re.search(r"\||\)[*?]", text) and not re.search(text, "")


def _is_zone(text: str) -> bool:
    """By name only: PostgreSQL reads the sign of an offset the other way round."""
    try:
        return bool(re.fullmatch(r"UTC|[A-Z][a-z]+/[\w/+-]+", text) and ZoneInfo(text))
    except (KeyError, ValueError, OSError):
        return False


def _replacement(text: str, dialect: str) -> str | None:
    """With each group as DuckDB names it."""
    group = r"\$" if dialect in ("trino", "databricks") else r"\\"
    if re.search(r"[\\$]", re.sub(group + r"[1-9](?!\d)", "", text)):
        return None
    return Value.text(re.sub(group, r"\\", text)).sql


def _layout(text: str, dialect: str) -> str | None:
    layout = as_layout(text, dialect)
    return layout and Value.text(layout).sql


WHOLE_NUMBERS = {
    "whole": range(-(2**31), 2**31),
    "natural": range(2**31),
    "positive": range(1, 2**31),
    "precision": range(1, 39),
}
TEXTS: dict[str, Callable[[str, str], str | None]] = {
    "string": _kept_if(lambda text: True),
    "pattern": _kept_if(lambda text: True),
    "word": _kept_if(len),
    "letter": _kept_if(lambda text: len(text) == 1),
    "regex": _kept_if(_is_plain_regex),
    "search": _kept_if(_finds_the_same_text),
    "zone": _kept_if(_is_zone),
    "modifier": _kept_if(lambda text: MODIFIER.fullmatch(text.lower())),
    "replacement": _replacement,
    "layout": _layout,
    "format": as_template,
    "java_format": lambda text, _: as_template(text, "java"),
}
