"""What a refresh reports."""

from pydantic import BaseModel


class AssetSummary(BaseModel):
    name: str
    summary: str
    changed: bool


class RefreshResult(BaseModel):
    run_id: str
    generation: int
    published: bool  # false when nothing had changed
    assets: list[AssetSummary]
    errors: list[str]  # sources and policies that could not be read; the rest was published
    warnings: list[str]  # risks in the data
