"""What the gate hands back."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict

from addm_pipeline.common.entropy import Dimension, Level
from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.behavior import RiskLevel
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.findings import Finding

if TYPE_CHECKING:
    import pandas

# From the mildest to the strictest.
Action = Literal["answer", "answer_with_assumptions", "answer_with_caveat", "clarify", "refuse"]
FeedbackType = Literal["accept", "reject", "correct", "clarify"]


class NoRowsError(AddmError):
    code = "no_rows"


class Assumption(BaseModel):
    assumption_id: str
    execution_id: str
    kind: str
    dimension: Dimension | None = None
    target: str
    assumption: str
    basis: Literal["system_default", "inferred", "user_specified"]
    confidence: float
    can_promote: bool
    promoted_at: datetime | None = None
    promoted_by: str | None = None


class Option(BaseModel):
    id: str
    label: str


class Question(BaseModel):
    id: str
    text: str
    options: list[Option]
    default: str | None  # the option that `proceed` takes; a refusal has none
    recommended: str | None = None  # the option that repairs an error, which `fix` takes


class Risk(BaseModel):
    """A compound risk that the query meets."""

    dimensions: tuple[Dimension, Dimension]
    risk_level: RiskLevel
    score: float
    target: str
    impact: str
    finding_id: str


class Waiver(BaseModel):
    """A finding that a rule set aside."""

    kind: str
    target: str
    message: str
    reason: str
    by: str | None


class Feedback(BaseModel):
    execution_id: str
    feedback_type: FeedbackType
    assumption_ids: list[str]  # the assumptions that it bears on
    correction: str | None = None
    corrected_assumption: str | None = None
    promote_assumption: str | None = None
    rule_id: str | None = None  # the rule that a promotion wrote
    user_id: str
    timestamp: datetime


class Answer(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", ser_json_inf_nan="strings")

    execution_id: str
    action: Action
    requires_confirmation: bool
    entropy: float
    level: Level
    mode: str
    columns: list[str]
    types: list[str] = []  # of the columns, as the engine names them
    rows: list[list[Any]] | None
    row_count: int
    truncated: bool
    generation: int
    findings: list[Finding]
    assumptions: list[Assumption]
    questions: list[Question]
    compound_risks: list[Risk]
    waivers: list[Waiver]
    rules_applied: list[str]  # each as a line of rules.yaml
    annotated_sql: str
    text: str
    checked: list[str] = []  # the kinds of check that applied to this query and finished

    def df(self) -> "pandas.DataFrame":
        """The rows, with no value changed. Warns if they were cut at `limits.max_rows`."""
        from addm_pipeline.engines.frames import data_frame  # late, as pandas is slow to load

        if self.rows is None:
            raise NoRowsError(f"There are no rows, as the action is {self.action}.\n\n{self.text}")
        return data_frame(Result(self.columns, self.types, self.rows, self.row_count))

    def __str__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text
