"""What the checks found in a query."""

from typing import Any, Literal, NewType

from pydantic import BaseModel, Field

from addm_pipeline.common.entropy import Dimension
from addm_pipeline.rules.rule import Rule

Nature = Literal["error", "convention", "choice"]

# Names one reading of a finding, whatever its label says. The journal stores these, so an id never changes.
ReadingId = NewType("ReadingId", str)
AS_WRITTEN = ReadingId("as_written")
EVERY_REPAIR = ReadingId("every_repair")

ROWS_KEPT = 1000  # of each alternative


class Alternative(BaseModel):
    """Another reading of the query, and what it gives."""

    label: str
    sql: str  # runs as it stands, with the project's rules written in
    columns: list[str]
    rows: list[list[Any]]
    relative_change: float | None

    id: ReadingId = Field(default=ReadingId(""), exclude=True)
    effect: str = Field(default="", exclude=True)  # "149,901 instead of 167,638 (-11%)"
    numbers: tuple[float | None, float | None] = Field(default=(None, None), exclude=True)  # 167,638 and 149,901
    rule: Rule | None = Field(default=None, exclude=True)  # makes this reading permanent
    is_repair: bool = Field(default=False, exclude=True)  # it is evidently what was meant, so `fix` takes it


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
    line: int | None = Field(default=None, exclude=True)  # in the SQL, from 1
    # The scores of the dimensions that the query really combines here, for compound risks.
    combines: dict[Dimension, float] = Field(default={}, exclude=True)

    @property
    def repair(self) -> Alternative | None:
        """The alternative to recommend. One that repairs the query's other errors too comes before the rest."""
        repairs = [alternative for alternative in self.alternatives if alternative.is_repair]
        repairs.sort(key=lambda alternative: alternative.id != EVERY_REPAIR)
        return repairs[0] if repairs else None
