"""What the journal keeps of an execution: enough to choose, promote and trace later, but not its result."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, model_validator

from addm_pipeline.common.entropy import Dimension
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.gate.answer import Action, Assumption, Risk
from addm_pipeline.gate.findings import AS_WRITTEN, Finding, ReadingId
from addm_pipeline.gate.released_labels import id_of_label
from addm_pipeline.rules.file import StoredRule
from addm_pipeline.rules.rule import Rule


class Reading(BaseModel):
    """One way to take a finding: as the query was written, or one of its alternatives."""

    option_id: str  # its place in one answer, such as 1b
    reading_id: ReadingId = ReadingId("")  # the same in every answer
    label: str
    as_written: bool = False
    is_recommended: bool = False
    rule: StoredRule | None = None
    outcome: str | None = None  # "149,901 instead of 167,638 (-11%)"
    sql: str | None = None  # kept only for the recommended repair

    @model_validator(mode="after")
    def _has_an_id(self) -> Self:
        if not self.reading_id:
            self.reading_id = AS_WRITTEN if self.as_written else id_of_label(self.label)
        return self


class Topic(BaseModel):
    """What a finding is about, which is the same from one execution to the next."""

    kind: str
    dimension: Dimension | None = None
    target: str

    def is_topic_of(self, finding: Finding) -> bool:
        return (self.kind, self.target.casefold()) == (finding.kind, finding.target.casefold())


class LoggedFinding(Topic):
    finding_id: str
    nature: Literal["error", "convention", "choice"]
    entropy: float
    message: str
    action: Action
    readings: list[Reading]
    question: str | None = None  # what the gate asks about it


class Choice(Topic):
    reading: Reading
    settles: bool  # whether a finding on the topic is dropped from now on; a remaining error is not
    is_repair: bool = False  # `fix` took it


class LoggedAssumption(Assumption):
    subject: str  # the same for the same reading of the same topic, so that feedback carries over
    rule: StoredRule | None = None


class Request(BaseModel):
    sql: str
    mode: str
    proceed: bool = False
    question: str | None = None
    fix: bool = False
    dialect: str | None = None  # of the SQL; by default, that of the engine
    choices: list[Choice] = []
    parent_id: str | None = None  # the execution whose options were chosen

    @property
    def rules(self) -> list[Rule]:
        """The chosen alternatives that a rule can express, in force for this request alone."""
        return [choice.reading.rule for choice in self.choices if choice.reading.rule and not choice.reading.as_written]


class Execution(Request):
    execution_id: str
    executed_at: datetime
    user_id: str
    generation: int
    run_id: str
    inputs: dict[str, str]  # the version of each lineage node that it read directly
    files: dict[str, str]  # the same for the files behind them
    annotated_sql: str
    action: Action
    requires_confirmation: bool
    entropy: float
    row_count: int
    seconds: float
    findings: list[LoggedFinding]
    assumptions: list[LoggedAssumption]
    compound_risks: list[Risk]
    table_columns: dict[str, list[str]] | None = None  # all that its tables had; the first release did not log this

    def finding(self, finding_id: str) -> LoggedFinding:
        by_id = {finding.finding_id: finding for finding in self.findings}
        if (found := by_id.get(self._in_full(finding_id))) is None:
            raise UnknownNameError("finding", finding_id, by_id)
        return found

    def assumption(self, assumption_id: str) -> LoggedAssumption:
        by_id = {assumption.assumption_id: assumption for assumption in self.assumptions}
        if (found := by_id.get(self._in_full(assumption_id))) is None:
            raise UnknownNameError("assumption", assumption_id, by_id)
        return found

    def _in_full(self, part_id: str) -> str:
        """`last-a1` and `a1` are short for this execution's first assumption."""
        return f"{self.execution_id}-{part_id.rpartition('-')[2]}"
