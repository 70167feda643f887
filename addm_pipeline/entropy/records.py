"""Rows of meta.compound_risks and meta.readiness."""

from typing import Literal

from pydantic import BaseModel

from addm_pipeline.models.entropy import Dimension


class Risk(BaseModel):
    table_name: str
    column_name: str
    dimensions: list[Dimension]
    risk_level: Literal["medium", "high", "critical"]
    score: float
    impact: str


class Readiness(BaseModel):
    contract: str
    table_name: str
    ready: bool
    max_score: float | None  # the table's highest score; None without a current profile
    reasons: list[str]
