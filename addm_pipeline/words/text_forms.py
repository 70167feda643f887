"""Text that stands for something whose order is not the alphabet's."""

import re
from collections.abc import Sequence
from typing import Literal

TextForm = Literal["numbers", "padded numbers", "versions", "day first", "month first"]

NUMBER = r"-?[0-9]+(\.[0-9]+)?"
VERSION = r"v?[0-9]+(\.[0-9]+){1,3}"
SLASHED_DATE = r"[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}"


def form_of(values: Sequence[str], may_be_numbers: bool = True) -> TextForm | None:
    """
    >>> form_of(["9", "10", "4b"]), form_of(["1.9.0", "1.10.0"]), form_of(["25/12/2024", "1/2/2024"]), form_of(["a"])
    ('numbers', 'versions', 'day first', None)
    """
    if may_be_numbers and 2 * sum(bool(re.fullmatch(NUMBER, value)) for value in values) > len(values):
        return "padded numbers" if any(re.match(r"0\d", value) for value in values) else "numbers"
    if all_match(VERSION, values):
        return "versions"
    if all_match(SLASHED_DATE, values):
        return "day first" if any(int(value.partition("/")[0]) > 12 for value in values) else "month first"
    return None


def all_match(pattern: str, values: Sequence[str]) -> bool:
    return bool(values) and all(re.fullmatch(pattern, value, re.IGNORECASE) for value in values)
