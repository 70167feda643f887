"""DuckDB's types, by what can be done with their values."""

import re
from functools import lru_cache
from typing import Literal

Kind = Literal["number", "date", "text", "flag", "other"]

_PATTERNS: dict[Kind, str] = {
    "number": r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(\d+, ?\d+\)",
    "date": r"DATE|TIMESTAMP[\w ]*",
    "text": r"VARCHAR|UUID|ENUM\(.*\)",
    "flag": r"BOOLEAN",
}


@lru_cache(maxsize=1024)
def kind_of(sql_type: str) -> Kind:
    return next((kind for kind, pattern in _PATTERNS.items() if re.fullmatch(pattern, sql_type)), "other")
