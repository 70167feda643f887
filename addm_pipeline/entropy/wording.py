"""The pieces that evidence and fixes are written with."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice

from addm_pipeline.common.text import one_line, percent

EXAMPLES = 4


def portion(count: int, rows: int) -> str:
    """'12 of 400 rows (3.0%)'."""
    return f"{count:,} of {rows:,} rows ({percent(count / max(rows, 1))})"


def figure(value: float) -> str:
    """A number as text that casts back to it."""
    return str(int(value)) if value == int(value) and abs(value) < 1e19 else repr(value)


def rounded(value: float) -> str:
    """A number without the digits that a reader has no use for."""
    return figure(round(value, 2) if abs(value) >= 100 else float(f"{value:.5g}"))


def quoted(value: str) -> str:
    return f"'{one_line(value, 40)}'"


def some(items: Iterable[str]) -> str:
    """The first few, and how many more there are."""
    rest = iter(items)
    first, more = ", ".join(islice(rest, EXAMPLES)), sum(1 for _ in rest)
    return f"{first} and {more:,} more" if more else first


def tally(counts: Mapping[str, int]) -> str:
    """'EUR (120), USD (30)', the most common first."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return some(f"{one_line(value, 40) or 'none'} ({count:,})" for value, count in ranked)


def rule(**keys: object) -> str:
    """A line for rules.yaml."""
    return "{" + ", ".join(f"{key}: {_yaml(value)}" for key, value in keys.items()) + "}"


def _yaml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_yaml(key)}: {_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    text = str(value)
    is_bare = text.removeprefix("-").translate(str.maketrans("", "", "._-/")).isalnum() and text.lower() != "null"
    if '"' in text and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return text if is_bare else json.dumps(text, ensure_ascii=not text.isprintable())
