"""What the checks found in a query."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from addm_pipeline.config.rules import Rule
from addm_pipeline.models.entropy import Dimension


class Alternative(BaseModel):
    """Another reading of the query, and what it gives."""

    label: str
    sql: str  # runs on the warehouse as it stands, with the project's rules written in
    columns: list[str]
    rows: list[list[Any]]
    relative_change: float | None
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

    nature: Literal["error", "convention", "choice"] = Field(default="convention", exclude=True)
    assumption: str = Field(default="", exclude=True)  # the reading that the query takes as written
    question: str = Field(default="", exclude=True)
    rule: Rule | None = Field(default=None, exclude=True)  # makes the reading as written permanent
    # The scores of the dimensions that the query really combines here, for compound risks.
    combines: dict[Dimension, float] = Field(default={}, exclude=True)
