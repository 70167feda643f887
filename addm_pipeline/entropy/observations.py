"""What a detector saw, and the scales that its scores are on."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice

from pydantic import BaseModel

from addm_pipeline.common.text import one_line
from addm_pipeline.models.entropy import Dimension

SETTLED = 0.1  # a rule or a waiver deals with it
NORMAL = 0.15  # worth knowing, and usual in sound data
UNDECLARED = 0.35  # nothing is known to be wrong, but a reader has to assume
CONFLICT = 0.65  # the data shows that a plain reading is wrong
EXAMPLES = 4


class Observation(BaseModel):
    column: str
    dimension: Dimension
    kind: str  # what a waiver calls it: the kind of the gate's finding, where there is one
    score: float
    evidence: str
    fix: str


def ramp(share: float, *points: tuple[float, float]) -> float:
    """The score at a share of the rows, on straight lines between (share, score) points and level outside them."""
    before = points[0]
    for point in points:
        if before[0] < share <= point[0]:
            return round(before[1] + (point[1] - before[1]) * (share - before[0]) / (point[0] - before[0]), 2)
        before = point
    return points[0][1] if share <= points[0][0] else points[-1][1]


def error_score(share: float) -> float:
    """For rows that make a result wrong: high from 1% of the rows, and critical from half of them."""
    return ramp(share, (0, 0.3), (0.01, 0.61), (0.5, 0.8), (1, 0.95))


def convention_score(share: float) -> float:
    """For rows that have several fair readings: always medium."""
    return ramp(share, (0, 0.3), (0.05, 0.35), (0.19, 0.5), (0.2, 0.51), (0.5, 0.59))


def percent(share: float) -> str:
    if 0 < share < 0.001:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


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
    return text if is_bare else json.dumps(text, ensure_ascii=not text.isprintable())
