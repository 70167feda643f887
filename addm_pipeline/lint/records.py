"""What linting reports."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from addm_pipeline.common.text import counted
from addm_pipeline.gate.findings import Alternative

Severity = Literal["error", "warning"]

# What linting can find beyond the gate's own kinds.
LINT_KINDS = {
    "invalid_query": "A file that cannot be read, or a query that does not run.",
    "invalid_comment": "An `addm:` comment without a known kind and a reason. It sets nothing aside.",
    "broken_key": "A dbt model whose rows would repeat its declared key, or leave it empty.",
    "not_compiled": "A dbt model that the manifest has no compiled SQL for, or that was edited after it was compiled.",
}


class LintFinding(BaseModel):
    file: str  # for a model, relative to its dbt project
    line: int
    severity: Severity
    kind: str
    message: str
    target: str | None = None  # a lineage node
    fix: str = ""
    as_written: float | None = None  # the figure or row count that moves most
    repaired: float | None = None  # the same under the repair, or else under the likeliest alternative
    repair_sql: str | None = None
    diff: str | None = None
    alternatives: list[Alternative] = []
    ignored_because: str | None = None

    path: Path | None = Field(default=None, exclude=True)  # where the file is on disk


class Total(BaseModel):
    column: str
    built: float | None
    now: float | None


class Movement(BaseModel):
    """How a changed model differs from its table in the warehouse."""

    model: str
    file: str
    built_rows: int | None  # None if it has no table
    rows: int
    totals: list[Total] = []
    new_columns: list[str] = []
    lost_columns: list[str] = []
    message: str = ""

    path: Path | None = Field(default=None, exclude=True)


class Report(BaseModel):
    findings: list[LintFinding] = []
    ignored: list[LintFinding] = []  # set aside by a comment
    changes: list[Movement] = []
    files: int = 0
    queries: int = 0

    def add(self, findings: list[LintFinding]) -> None:
        for finding in sorted(findings, key=lambda finding: finding.line):
            if finding.ignored_because:
                self.ignored.append(finding)
            else:
                self.findings.append(finding)

    @property
    def errors(self) -> list[LintFinding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def summary(self) -> str:
        """'2 queries in 1 file: 1 error, 0 warnings'."""
        counts = [counted(len(self.errors), "error"), counted(len(self.findings) - len(self.errors), "warning")]
        if self.ignored:
            counts.append(f"{len(self.ignored):,} set aside")
        return f"{counted(self.queries, 'query', 'queries')} in {counted(self.files, 'file')}: {', '.join(counts)}"
