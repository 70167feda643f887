"""A report for other programs: SARIF, and GitHub's workflow commands."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from addm_pipeline.common.text import printable
from addm_pipeline.gate.checks import KINDS
from addm_pipeline.lint.files import name_of
from addm_pipeline.lint.records import LINT_KINDS, LintFinding, Movement, Report
from addm_pipeline.store.code import DISTRIBUTION

SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def as_sarif(report: Report) -> dict[str, Any]:
    findings = [*report.findings, *report.ignored]
    results = [_result(finding) for finding in findings]
    descriptions = {name: kind.finds for name, kind in KINDS.items()} | LINT_KINDS
    for change in report.changes:
        results.append({"ruleId": "changed_model", "level": "note", **_message_at(change, 1, change.message)})
    rules = []
    for kind in sorted({result["ruleId"] for result in results}):
        title = {"text": kind.replace("_", " ").capitalize()}
        description = {"text": descriptions.get(kind, title["text"])}
        rules.append({"id": kind, "shortDescription": title, "fullDescription": description})
    driver = {"name": "addm", "version": metadata.version(DISTRIBUTION), "rules": rules}
    return {"$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results}]}


def as_github_commands(report: Report) -> Iterator[str]:
    for finding in report.findings:
        yield _command(finding.severity, finding, finding.line, finding.kind, _in_full(finding))
    for change in report.changes:
        yield _command("notice", change, 1, "changed_model", change.message)


def _result(finding: LintFinding) -> dict[str, Any]:
    result = {
        "ruleId": finding.kind,
        "level": finding.severity,
        **_message_at(finding, finding.line, _in_full(finding)),
    }
    if finding.ignored_because:
        result["suppressions"] = [{"kind": "inSource", "justification": finding.ignored_because}]
    return result


def _message_at(subject: LintFinding | Movement, line: int, text: str) -> dict[str, Any]:
    place = {"artifactLocation": {"uri": quote(_in_repository(subject))}, "region": {"startLine": line}}
    plain = printable(text).replace("](", "\\](")  # SARIF would take [text](address) for a link
    return {"message": {"text": plain}, "locations": [{"physicalLocation": place}]}


def _command(level: str, subject: LintFinding | Movement, line: int, kind: str, text: str) -> str:
    file = _escaped(_in_repository(subject)).replace(":", "%3A").replace(",", "%2C")
    return f"::{level} file={file},line={line},title=addm {kind}::{_escaped(text)}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _in_full(finding: LintFinding) -> str:
    return "\n".join(filter(None, [finding.message, finding.fix, finding.diff]))


def _in_repository(subject: LintFinding | Movement) -> str:
    """Code hosts place a finding by its path from the repository's root."""
    if not subject.path:
        return subject.file
    for folder in subject.path.parents:
        if (folder / ".git").exists():
            return name_of(subject.path, folder)
    return shown_path(subject)


def shown_path(subject: LintFinding | Movement) -> str:
    """From the working directory, if it is under that, so that a terminal can open it."""
    if subject.path and subject.path.is_relative_to(Path.cwd()):
        return name_of(subject.path, Path.cwd())
    return subject.file
