"""A result as CSV that reads back to the same values, and that a spreadsheet does not run."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from addm_pipeline.common.jsontext import dumps
from addm_pipeline.common.values import as_text

# Text that already has apostrophes before the sign gets one more, so that a reader can always take one off.
FORMULA = re.compile(r"'*(?:[-+@\t\r\n\uff0b\uff0d\uff1d\uff20]| *=)")
NUMBER = re.compile(r"-[\d,]+(?:\.\d+)?(?:e[-+]\d+)?")
# Some spreadsheets split at a semicolon or a tab, and some readers take a leading mark for the file's own.
NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\ufeff|^$')
TEMPORAL_TYPE = re.compile(r"(?:INTERVAL|DATE|TIME)[A-Z_ ]*")  # whose text, such as -1 year, nobody typed


def csv_lines(columns: Sequence[str], types: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """NULL is an empty field, and empty text is `""`. Python's own writer cannot tell them apart."""
    yield ",".join(_field(name, is_guarded=True) for name in columns)
    guarded = [not TEMPORAL_TYPE.fullmatch(type_) for _, type_ in zip_longest(columns, types, fillvalue="")]
    for row in rows:
        yield ",".join(map(_field, row, guarded)) or '""'  # most readers skip a blank line


def _field(value: object, is_guarded: bool) -> str:
    if value is None:
        return ""
    text = dumps(value) if isinstance(value, list | tuple | dict) else as_text(value)
    if is_guarded and isinstance(value, str | bytes) and FORMULA.match(text) and not NUMBER.fullmatch(text):
        text = f"'{text}"
    if NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text
