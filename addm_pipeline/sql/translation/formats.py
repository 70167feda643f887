"""Each engine's codes for formatting a date. A format with any other code is not known to be safe."""

import re

from addm_pipeline.common.sql import literal

# A code becomes one of strftime's, or an expression in which {} is the date.
_NAMED = {"YYYY": "%Y", "YY": "%y", "MM": "%m", "DD": "%d", "HH24": "%H", "HH12": "%I", "MI": "%M", "SS": "%S"}
_NAMED |= {code.lower(): meaning for code, meaning in _NAMED.items()} | {"AM": "%p", "PM": "%p"}
_POSTGRES = _NAMED | {
    **{"HH": "%I", "DDD": "%j", "IYYY": "%G", "IW": "%V", "ID": "%u", "Mon": "%b", "Dy": "%a", "MS": "%g", "US": "%f"},
    **{"FMMonth": "%B", "FMDay": "%A", "FMMM": "%-m", "FMDD": "%-d", "FMHH12": "%-I", "FMHH24": "%-H"},
    "Q": "CAST(quarter({}) AS VARCHAR)",
    "D": "CAST(dayofweek({}) + 1 AS VARCHAR)",
    "Month": "rpad(monthname({}), 9, ' ')",
    "MONTH": "rpad(upper(monthname({})), 9, ' ')",
    "Day": "rpad(dayname({}), 9, ' ')",
    "DAY": "rpad(upper(dayname({})), 9, ' ')",
    "MON": "upper(strftime({}, '%b'))",
    "DY": "upper(strftime({}, '%a'))",
}
_SNOWFLAKE = _NAMED | {"MON": "%b", "Mon": "%b", "MMMM": "%B", "DY": "%a", "Dy": "%a"}
_MYSQL = {f"%{code}": f"%{code}" for code in "YymdHISpjabf%"} | {
    **{"%M": "%B", "%W": "%A", "%i": "%M", "%s": "%S", "%h": "%I", "%c": "%-m", "%e": "%-d", "%k": "%-H"},
    **{"%T": "%H:%M:%S", "%x": "%G", "%v": "%V", "%l": "%-I"},
}
_SQLITE = {f"%{code}": f"%{code}" for code in "YmdHMSjwW%"} | {
    "%s": "CAST(CAST(floor(epoch({})) AS BIGINT) AS VARCHAR)"
}
_BIGQUERY = {f"%{code}": f"%{code}" for code in "YymdHIMSpjaAbBGVuwUW%"} | {
    **{"%F": "%Y-%m-%d", "%T": "%H:%M:%S"},
    "%Q": "CAST(quarter({}) AS VARCHAR)",
}
_JAVA = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%-m", "dd": "%d", "d": "%-d"},
    **{"HH": "%H", "H": "%-H", "hh": "%I", "mm": "%M", "ss": "%S", "a": "%p", "EEEE": "%A", "EEE": "%a", "E": "%a"},
}
CODES = {
    "postgres": _POSTGRES,
    "trino": _MYSQL,
    "snowflake": _SNOWFLAKE,
    "bigquery": _BIGQUERY,
    "databricks": _JAVA,
    "mysql": _MYSQL,
    "sqlite": _SQLITE,
    "java": _JAVA,
}
PARSED_ALIKE = re.compile(r"([^%]|%[YmdHMSbB])*")


def as_template(format_: str, style: str) -> str | None:
    """An expression that gives the formatted text, with a NUL where the date goes."""
    pieces = _pieces(format_, style)
    if not pieces:
        return None
    parts, run = [], ""
    for piece, is_expression in pieces:
        if is_expression:
            parts += [_strftime(run), piece.replace("{}", "\0")]
        run = "" if is_expression else run + piece
    return " || ".join(filter(None, [*parts, _strftime(run)]))


def as_layout(format_: str, style: str) -> str | None:
    """The format for strptime, if it has a year, and only codes that every engine reads alike."""
    pieces = _pieces(format_, style) or []
    layout = "".join(piece for piece, _ in pieces)
    is_plain = PARSED_ALIKE.fullmatch(layout) and not any(is_expression for _, is_expression in pieces)
    return layout if is_plain and "%Y" in layout else None


def _strftime(codes: str) -> str:
    return f"strftime(\0, {literal(codes)})" if codes else ""


def _pieces(format_: str, style: str) -> list[tuple[str, bool]] | None:
    """Each code's meaning, and each stretch of plain text, with whether it is an expression."""
    codes = CODES[style]
    if "%Y" in codes:
        tokens = r"%.?|(?P<plain>[^%]+)"
    elif codes is _JAVA:
        tokens = r"([A-Za-z])\1*|'(?P<quoted>[^']+)'|(?P<plain>[-\s/.,:_\d])|."
    else:
        known = "|".join(sorted(codes, key=len, reverse=True))
        tokens = known + r'|"(?P<quoted>[^"\\]*)"|(?P<plain>[-\s/.,:_\d])|.'
        if re.search("SSSS|Y,YYY", format_, re.IGNORECASE):  # one code each, which looks like several
            return None
    pieces = []
    for token in re.finditer(tokens, format_, re.DOTALL):
        if token.lastgroup:
            pieces.append((token[token.lastgroup].replace("%", "%%"), False))
        elif token[0] in codes:
            pieces.append((codes[token[0]], "{}" in codes[token[0]]))
        else:
            return None
    return pieces
