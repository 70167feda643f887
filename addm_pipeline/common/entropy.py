"""The vocabulary of uncertainty."""

from typing import Literal, get_args

Dimension = Literal[
    "structural.types",
    "structural.relations",
    "semantic.units",
    "semantic.temporal",
    "value.nulls",
    "value.outliers",
    "value.categories",
    "value.ranges",
    "computational.aggregations",
    "computational.filters",
]
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)

Role = Literal["key", "measure", "ratio", "balance", "category", "time", "text"]

Level = Literal["low", "medium", "high", "critical"]
MEDIUM, HIGH, CRITICAL = 0.3, 0.6, 0.8

# What being a measure counts as in aggregations, for compound risks alone.
MEASURE_SCORE = 0.65


def level_of(score: float) -> Level:
    return "critical" if score >= CRITICAL else "high" if score >= HIGH else "medium" if score >= MEDIUM else "low"
