"""The options that a finding offers, and the request that choosing among them makes."""

from collections.abc import Sequence
from string import ascii_lowercase

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.gate.findings import EVERY_REPAIR, Alternative, Finding
from addm_pipeline.gate.records import Choice, Execution, LoggedFinding, Reading, Request
from addm_pipeline.gate.response.figures import outcome
from addm_pipeline.gate.state import State

DEFAULT_LABEL = "Take the query as written."


def readings_of(finding: Finding, number: int) -> list[Reading]:
    """Option `a` is always the query as written, and the finding's alternatives follow."""
    label = finding.assumption or DEFAULT_LABEL
    readings = [Reading(option_id=f"{number}a", label=label, as_written=True, rule=finding.rule)]
    for letter, alternative in zip(ascii_lowercase[1:], finding.alternatives, strict=False):
        readings.append(_reading(alternative, f"{number}{letter}", is_recommended=alternative is finding.repair))
    return readings


def request_after(execution: Execution, option_ids: Sequence[str], state: State, proceed: bool) -> Request:
    request = Request.model_validate({name: getattr(execution, name) for name in Request.model_fields})
    request.proceed |= proceed
    request.parent_id = execution.execution_id
    for finding, reading in _picked(execution, option_ids):
        if reading.reading_id == EVERY_REPAIR:
            request.fix = True
            continue
        if not reading.as_written and not reading.rule:
            request.sql = _alternative_sql(request, finding, reading, state)
        settles = reading.as_written or finding.nature != "error"
        request.choices = [*request.choices, _choice(finding, reading, settles)]
    return request


def with_repair(request: Request, finding: Finding) -> Request:
    """The request that choosing a finding's recommended option would make."""
    repair = finding.repair
    assert repair
    choice = _choice(finding, _reading(repair, "", is_recommended=True), settles=False)
    choice.is_repair = True
    sql = request.sql if repair.rule else repair.sql
    return request.model_copy(update={"sql": sql, "choices": [*request.choices, choice]})


def _reading(alternative: Alternative, option_id: str, is_recommended: bool) -> Reading:
    return Reading(
        option_id=option_id,
        reading_id=alternative.id,
        label=alternative.label,
        is_recommended=is_recommended,
        rule=alternative.rule,
        outcome=outcome(alternative),
        sql=alternative.sql if is_recommended else None,
    )


def _choice(topic: Finding | LoggedFinding, reading: Reading, settles: bool) -> Choice:
    return Choice(kind=topic.kind, dimension=topic.dimension, target=topic.target, reading=reading, settles=settles)


def _picked(execution: Execution, option_ids: Sequence[str]) -> list[tuple[LoggedFinding, Reading]]:
    """Those that rewrite the SQL come first, so that the rules of the others apply on top."""
    offered = {reading.option_id: (finding, reading) for finding in execution.findings for reading in finding.readings}
    if not offered:
        raise AddmError(f"Execution {execution.execution_id} has nothing to choose: the gate found no other reading.")
    if not option_ids:
        raise AddmError(f"Give at least one option: {', '.join(offered)}.")
    picked: dict[str, tuple[LoggedFinding, Reading]] = {}
    for option_id in option_ids:
        if option_id.lower() not in offered:
            raise UnknownNameError("option", option_id, offered)
        finding, reading = offered[option_id.lower()]
        if finding.action == "refuse" and reading.as_written:
            raise AddmError(
                f"A choice cannot lift a refusal. Take another option, add a rule, or waive {finding.finding_id}."
            )
        if (other := picked.setdefault(finding.finding_id, (finding, reading))[1]) != reading:
            raise AddmError(f"Options {other.option_id} and {reading.option_id} answer the same question. Give one.")
    if execution.action == "refuse" and all(finding.action != "refuse" for finding, _ in picked.values()):
        raise AddmError(f"Settle the refusal first. {execution.findings[0].message}")
    return sorted(picked.values(), key=lambda pair: (pair[1].rule is not None, pair[0].action != "refuse"))


def _alternative_sql(request: Request, finding: LoggedFinding, reading: Reading, state: State) -> str:
    """Worked out afresh, since a refresh, a new rule or another choice may have come between."""
    for again in state.inspect(request).findings:
        for alternative in again.alternatives:
            if finding.is_topic_of(again) and alternative.id == reading.reading_id:
                return alternative.sql
    cause = "the data, the rules or another choice have changed what it was about"
    raise AddmError(f"Option {reading.option_id} no longer applies: {cause}. Run the query again.")
