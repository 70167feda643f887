"""The assumptions behind an answer, and the rules that they can become."""

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.gate.history import History
from addm_pipeline.gate.records import Choice, LoggedAssumption, LoggedFinding, Reading, Topic
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.rules.rule import Rule


def assumed(finding: LoggedFinding, execution_id: str, number: int, history: History) -> LoggedAssumption:
    """The reading that the query takes as written, where nobody has said that it is the right one."""
    assumption = _assumption(finding, finding.readings[0], execution_id, number)
    assumption.basis = "system_default" if finding.nature == "convention" else "inferred"
    assumption.confidence = history.confidence(assumption.subject, prior=1 - finding.entropy)
    return assumption


def specified(choice: Choice, execution_id: str, number: int) -> LoggedAssumption:
    assumption = _assumption(choice, choice.reading, execution_id, number)
    if choice.is_repair:
        assumption.assumption = f"Repaired ({choice.kind}): {choice.reading.label}"
    return assumption


def rule_for(assumption: LoggedAssumption, value: str | None) -> Rule:
    """A value names what only the user knows: the unit, the time zone, or the first month of the fiscal year."""
    if assumption.rule is None:
        advice = "Mend the query, or waive the finding if it is wrong."
        raise AddmError(f"No rule can say assumption {assumption.assumption_id}, as it is about one query. {advice}")
    if not value:
        return assumption.rule
    match assumption.rule.kind:
        case "unit":
            return checked_rule(column=assumption.rule.column, unit=value)
        case "time_zone":
            return checked_rule(time_zone=value)
        case "fiscal_year_starts":
            return checked_rule(fiscal_year_starts=value, periods="fiscal")
    raise AddmError(f"Assumption {assumption.assumption_id} takes no value. Promote it without one.")


def checked_rule(**fields: object) -> Rule:
    return parse_rule(fields)


def _assumption(topic: Topic, reading: Reading, execution_id: str, number: int) -> LoggedAssumption:
    # The wording of the reading as written varies with the query, so it is no part of the subject.
    which = "" if reading.as_written else str(reading.reading_id)
    if reading.rule:
        which = reading.rule.id
    return LoggedAssumption(
        assumption_id=f"{execution_id}-a{number}",
        execution_id=execution_id,
        kind=topic.kind,
        dimension=topic.dimension,
        target=topic.target,
        assumption=reading.label,
        basis="user_specified",
        confidence=1.0,
        can_promote=reading.rule is not None,
        subject=digest(topic.kind, topic.target.casefold(), which),
        rule=reading.rule,
    )
