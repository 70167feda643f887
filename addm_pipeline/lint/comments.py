"""The comment that sets a kind of finding aside: `-- addm: ignore fan_out because each line carries the total`."""

import re
from collections.abc import Iterable

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.gate.checks import KINDS
from addm_pipeline.lint.origins import Span, SqlFile
from addm_pipeline.lint.records import LINT_KINDS, LintFinding

ADDRESSED_TO_US = re.compile(r"(?:--|/\*|\{#-?)[ \t]*addm:[ \t]*(.*?)[ \t]*(?:\*/|-?#\}|$)", re.I | re.MULTILINE)
IGNORE = re.compile(r"ignore\s+(\w+)\s+because\s+(\S.*)", re.IGNORECASE)
FORM = "-- addm: ignore KIND because REASON"


def with_comments(findings: list[LintFinding], file: SqlFile, spans: Iterable[Span]) -> list[LintFinding]:
    """Marks what the comments in these parts of the file set aside, and adds a finding for each faulty comment."""
    reasons, faults = {}, []
    for span in spans:
        for comment in ADDRESSED_TO_US.finditer(file.text, *span):
            ignore = IGNORE.fullmatch(comment[1])
            if ignore and (kind := ignore[1].lower()) in {*KINDS, *LINT_KINDS}:
                reasons[kind] = ignore[2]
                continue
            advice = unknown_name("kind", ignore[1], [*KINDS, *LINT_KINDS]) if ignore else f"Write it as `{FORM}`."
            message = f"This comment sets nothing aside. {advice}"
            faults.append(file.finding("invalid_comment", message, file.line_at(comment.start()), "warning"))
    marked = [finding.model_copy(update={"ignored_because": reasons.get(finding.kind)}) for finding in findings]
    return marked + faults
