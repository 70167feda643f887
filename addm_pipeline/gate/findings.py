"""What the checks found in a query."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from addm_pipeline.common.entropy import Dimension
from addm_pipeline.rules.rule import Rule

Nature = Literal["error", "convention", "choice"]

KINDS: dict[str, tuple[Dimension | None, Nature]] = {
    "fan_out": ("structural.relations", "error"),
    "orphans": ("structural.relations", "error"),
    "duplicates": ("structural.relations", "error"),
    "join_path": ("structural.relations", "choice"),
    "mixed_units": ("semantic.units", "error"),
    "unit_scale": ("semantic.units", "error"),
    "unit_unknown": ("semantic.units", "convention"),
    "nulls": ("value.nulls", "convention"),
    "not_in_null": ("value.nulls", "error"),
    "sentinel": ("value.nulls", "error"),
    "outliers": ("value.outliers", "convention"),
    "unparsed": ("structural.types", "convention"),
    "date_order": ("semantic.temporal", "error"),
    "time_zone": ("semantic.temporal", "convention"),
    "period": ("semantic.temporal", "choice"),
    "range_end": ("value.ranges", "error"),
    "non_additive": ("computational.aggregations", "error"),
    "total_rows": ("computational.aggregations", "error"),
    "average_of_ratios": ("computational.aggregations", "convention"),
    "category_variants": ("value.categories", "error"),
    "excluded_status": ("computational.filters", "convention"),
    "rule_contradicted": (None, "error"),
    "stale": (None, "convention"),
    "not_analysed": (None, "convention"),
}


class Alternative(BaseModel):
    """Another reading of the query, and what it gives."""

    label: str
    sql: str  # runs on the warehouse as it stands, with the project's rules written in
    columns: list[str]
    rows: list[list[Any]]
    relative_change: float | None
    effect: str = Field(default="", exclude=True)  # "149,901 instead of 167,638 (-11%)"
    rule: Rule | None = Field(default=None, exclude=True)  # makes this reading permanent


class Finding(BaseModel):
    id: str = ""
    kind: str
    dimension: Dimension | None
    target: str  # a lineage node, such as column:orders.amount or table:orders
    entropy: float
    message: str
    alternatives: list[Alternative] = []  # the likeliest first
    fix: str = ""

    nature: Nature = Field(default="convention", exclude=True)
    assumption: str = Field(default="", exclude=True)  # the reading that the query takes as written
    question: str = Field(default="", exclude=True)
    rule: Rule | None = Field(default=None, exclude=True)  # makes the reading as written permanent
    # The scores of the dimensions that the query really combines here, for compound risks.
    combines: dict[Dimension, float] = Field(default={}, exclude=True)
