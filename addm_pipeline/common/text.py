"""Users' text made safe for the terminal and Markdown, and small pieces of wording."""

import re
from collections.abc import Iterable, Sequence

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# An underscore inside a word is no emphasis, and most column names have one.
MARKDOWN_SIGN = re.compile(r"[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+]|^-(?=\s)")


def printable(text: str) -> str:
    """The text with escape codes and other control characters spelled out. Tabs and line breaks stay."""
    return CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def one_line(value: object, width: int | None = None) -> str:
    text = printable(re.sub(r"\r\n|[\r\n\t]", " ", str(value)))
    return text if width is None or len(text) <= width else text[: width - 1] + "…"


def markdown_text(value: object, width: int | None = None) -> str:
    return MARKDOWN_SIGN.sub(lambda match: "\\" + match[0], one_line(value, width))


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]], width: int = 80) -> str:
    def line(cells: Iterable[object]) -> str:
        return "| " + " | ".join("NULL" if cell is None else markdown_text(cell, width) for cell in cells) + " |"

    return "\n".join([line(header), "|" + " --- |" * len(header), *map(line, rows)])


def counted(count: int, singular: str, plural: str | None = None) -> str:
    """'1 row', '1,200 rows'."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def percent(share: float) -> str:
    """'42%', with a decimal where rounding would hide that it is some, or not all."""
    if 0 < share < 0.001:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 or 0.99 < share < 1 else f"{share:,.0%}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    *leading, last = list(items) or [""]
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def first_few(names: Sequence[str], most: int) -> str:
    """'a, b and 3 more'."""
    return listed([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names)


def words(name: str) -> list[str]:
    """The lower-cased words of a name in snake_case, camelCase or plain spelling."""
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())
