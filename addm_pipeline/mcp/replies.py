"""Replies that cost an agent few tokens: JSON with nothing empty, cut to a size."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from addm_pipeline.common.jsontext import dumps
from addm_pipeline.gate.answer import Answer
from addm_pipeline.gate.choices import readings_of
from addm_pipeline.gate.findings import Finding

Reply = dict[str, Any]

CUT = "\n… (cut)"
LONGEST_TEXT = 600
ALTERNATIVE_ROWS = 8
NEXT_STEPS = {
    "answer_with_assumptions": "State the assumptions with the figures.",
    "answer_with_caveat": "Warn the user with the findings before you give any figure.",
    "clarify": "No rows yet. Put the questions to the user and call choose, or mend the SQL.",
    "refuse": "No rows. Tell the user why. Call choose with an option, or mend the SQL.",
}


def answer_reply(answer: Answer, max_rows: int) -> Reply:
    return {
        "execution_id": answer.execution_id,
        "action": answer.action,
        "entropy": round(answer.entropy, 2),
        "requires_confirmation": answer.requires_confirmation or None,
        "next": _next_step(answer),
        "columns": answer.columns,
        "rows": answer.rows and answer.rows[:max_rows],
        "row_count": answer.row_count,
        "truncated": (answer.rows is not None and answer.row_count > min(max_rows, len(answer.rows))) or None,
        "findings": [_finding(finding, number) for number, finding in enumerate(answer.findings, 1)],
        "questions": answer.questions,
        "assumptions": [
            made.model_dump(include={"assumption_id", "assumption", "basis", "confidence"})
            for made in answer.assumptions
        ],
        "compound_risks": [risk.model_dump(include={"risk_level", "impact"}) for risk in answer.compound_risks],
        "waivers": answer.waivers,
        "rules_applied": answer.rules_applied,
    }


def _next_step(answer: Answer) -> str:
    step = NEXT_STEPS.get(answer.action, "")
    if answer.requires_confirmation and answer.rows is not None:
        step += " Have the user confirm a reading, then call choose."
    if any(finding.repair for finding in answer.findings):
        step += " The SQL has an evident error: call query again with fix=true to get the repaired result."
    return step.strip()


def _finding(finding: Finding, number: int) -> Reply:
    alternatives = [
        {"option_id": reading.option_id, "label": other.label, "rows": other.rows[:ALTERNATIVE_ROWS]}
        | {"truncated": len(other.rows) > ALTERNATIVE_ROWS or None}
        for reading, other in zip(readings_of(finding, number)[1:], finding.alternatives, strict=False)
    ]
    return finding.model_dump(include={"id", "kind", "target", "message", "fix"}) | {"alternatives": alternatives}


def bounded(reply: Reply | str, max_characters: int) -> str:
    """The largest list is halved until the reply fits. `cut` names the fields that lost items or text."""
    if isinstance(reply, str):
        return reply if len(reply) <= max_characters else reply[: max_characters - len(CUT)] + CUT
    data = _without_empty_fields(reply)
    cut = []
    for key, value in data.items():
        data[key] = _shortened(value)
        if dumps(data[key]) != dumps(value):
            cut.append(key)
    while len(text := dumps(data | ({"cut": cut} if cut else {}), compact=True)) > max_characters:
        lists = [(key, items) for key, items in _lists_in(data) if items]
        if not lists:
            return bounded(text, max_characters)
        key, items = max(lists, key=lambda pair: len(dumps(pair[1], compact=True)))
        del items[len(items) // 2 :]
        if key not in cut:
            cut.append(key)
        if key == "rows":
            data["truncated"] = True
    return text


def _without_empty_fields(value: Any) -> Any:
    """Rows stay as they are: in a struct, an empty field is a value."""
    if isinstance(value, BaseModel):
        value = value.model_dump()
    if isinstance(value, list):
        return list(map(_without_empty_fields, value))
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, item in value.items():
        if item not in (None, "", [], {}):
            kept[key] = item if key == "rows" else _without_empty_fields(item)
    return kept


def _shortened(value: Any) -> Any:
    match value:
        case dict():
            return {key: _shortened(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_shortened, value))
        case str() if len(value) > LONGEST_TEXT:
            return value[:LONGEST_TEXT] + "…"
        case bytes() if len(value.hex()) > LONGEST_TEXT:
            return _shortened(value.hex())
    return value


def _lists_in(data: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    for key, value in data.items():
        if isinstance(value, list):
            yield key, value
        elif isinstance(value, dict):
            yield from _lists_in(value)
