"""What `addm profile` and `addm check` report. The fields are named like the columns in `meta`."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from addm_pipeline.common.entropy import Dimension, Level, Role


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


class ScoreReport(BaseModel):
    dimension: Dimension
    score: float
    evidence: str
    fix: str


class ColumnReport(BaseModel):
    column_name: str
    data_type: str
    role: Role
    composite_score: float
    level: Level
    unit: str | None
    null_count: int
    distinct_count: int
    minimum: str | None
    maximum: str | None
    scores: list[ScoreReport]  # the highest first
    counts_are_estimates: bool = False
    distinct_is_estimate: bool = False


class TableReport(BaseModel):
    table_name: str
    row_count: int
    score: float | None  # the highest of its columns; None without a current profile
    notes: list[str]  # a failed or stale source, or a missing profile
    columns: list[ColumnReport]
    compound_risks: list[Risk]


class RisenScore(BaseModel):
    table_name: str
    column_name: str
    dimension: Dimension
    previous_score: float
    score: float
    recorded_at: datetime
    evidence: str
    fix: str
