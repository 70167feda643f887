"""The SQL as it ran, under comments that say what it rests on."""

from collections.abc import Iterator

from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.text import one_line
from addm_pipeline.gate.ruling import Ruling

MILD = ("answer", "answer_with_assumptions")
HEADLINES = {
    "answer": "No check found a fault",
    "answer_with_assumptions": "Rests on assumptions",
    "answer_with_caveat": "WARNING: may be wrong",
    "clarify": "WARNING: needs clarification",
    "refuse": "WARNING: refused",
}


def annotate(sql: str, ruling: Ruling, rules: list[str]) -> str:
    return "".join(f"-- {one_line(comment)}\n" for comment in _comments(ruling, rules)) + sql


def _comments(ruling: Ruling, rules: list[str]) -> Iterator[str]:
    yield f"{'HIGH ENTROPY ' * (ruling.entropy >= HIGH)}{HEADLINES[ruling.action]} (entropy: {ruling.entropy:.2f})"
    for rule in rules:
        yield f"RULE: {rule}"
    for choice in ruling.request.choices:
        yield f"{'REPAIRED' if choice.is_repair else 'CHOSEN'}: {choice.reading.label}"
    for point in ruling.points:
        if point.action not in MILD or not point.assumption:
            yield f"{'NOTE' if point.action in MILD else 'WARNING'}: {point.finding.message}"
        if point.assumption:
            yield f"ASSUMPTION: {point.assumption.assumption} (confidence: {point.assumption.confidence:.0%})"
    for risk in ruling.risks:
        yield f"COMPOUND RISK ({risk.risk_level}): {risk.impact}"
    for waiver in ruling.waivers:
        yield f"WAIVED: {waiver.kind} on {waiver.target}: {waiver.reason}"
    if ruling.action not in MILD:
        yield "VERIFY: check the result before you report it"
