"""Questions about what was asked and answered before. Each function gives Markdown, or None if it is not one."""

import re

from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.describe import MOST_LISTED, bullets
from addm_pipeline.common.errors import AddmError
from addm_pipeline.gate.history import LAST, read_execution

ASSUMED = re.compile(
    r"\b(did|do|have|are) (you|we) (\w+ )?assum|\b(was|were|is|been) assumed\b"
    r"|\b(assumptions?|caveats?|annahmen?|hypothèses?|supu(siste|estos?))\b"
)
RECALL = re.compile(r"\b(we (discuss(ed)?|talk(ed)? about)|did (i ask|you (say|tell me|mention))|our conversation)\b")
IN_GENERAL = re.compile(r"\b(often|so far|ever|earlier|before|all|usually|common)\b")
INTERRUPTED = re.compile(
    r"\bwhy\b.*(\b(my|the last|that) (query|sql)\b.*\b(refused|rejected|blocked|stopped)|\byou (refuse|reject|block))"
)


def assumptions(asked: Asked) -> str | None:
    if not ASSUMED.search(asked.query):
        return None
    last = asked.conversation.last_query
    if not IN_GENERAL.search(asked.query) and (last or not asked.subjects):
        try:
            made = asked.gate.get_assumptions((last and last.execution_id) or LAST)
        except AddmError:
            return "Nothing has been assumed: you have run no query here yet."
        lines = [
            f"{assumed.assumption} ({assumed.assumption_id}, confidence {assumed.confidence:.0%})" for assumed in made
        ]
        return bullets("Assumed in the last answer", lines) or "The last answer made no assumptions."
    lines = [hit.text for hit in asked.about_subjects(asked.index.listed("assumption"))]
    return bullets("Assumed up to the last refresh", lines) or "No such assumption was logged up to the last refresh."


def earlier_questions(asked: Asked) -> str | None:
    if not RECALL.search(asked.query):
        return None
    lines = [
        exchange.question + (f" (execution {exchange.execution_id})" if exchange.execution_id else "")
        for exchange in asked.conversation.exchanges
    ]
    return (
        bullets("Asked in this conversation", lines, MOST_LISTED) or "Nothing has been asked in this conversation yet."
    )


def refusal(asked: Asked) -> str | None:
    if not INTERRUPTED.search(asked.query):
        return None
    last = asked.conversation.last_query
    try:
        execution = read_execution(asked.index.generation.layout, (last and last.execution_id) or LAST)
    except AddmError:
        return "Nothing has been refused: you have run no query here yet."
    outcome = {"refuse": "was refused", "clarify": "needs a clarification"}.get(execution.action, "was answered")
    lines = [
        f"{finding.message} ({finding.finding_id}, entropy {finding.entropy:.2f})" for finding in execution.findings
    ]
    lines += [f"A {risk.risk_level} compound risk: {risk.impact}" for risk in execution.compound_risks]
    return f"The last query, {execution.execution_id}, {outcome}.\n\n{bullets('What was found', lines)}".strip()
