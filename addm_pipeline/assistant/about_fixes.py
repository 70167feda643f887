""" "How do I fix it?", of the last query or of a table or column. Gives Markdown, or None if that is not asked."""

import re

from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.describe import bullets, warnings_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.entropy.reports import table_reports
from addm_pipeline.gate.answer import Answer
from addm_pipeline.gate.history import LAST, read_execution
from addm_pipeline.gate.records import Execution
from addm_pipeline.rules.file import rule_text

MENDING = r"(fix|repair|resolve|mend|solve|correct|address|remedy|sort|deal with|clean( up)?|get rid of|avoid|unblock)"
FIXING = re.compile(
    rf"\b(how|what|way|help)\b.*\b(i|we|you|to|one|me|be) (\w+ )?{MENDING}(e?d)?\b(?<!sort)"
    rf"|^(please |(can|could|would) you )?{MENDING} "
    r"(it|that|this|them|those|the (query|sql|error|problem|issue|warning)s?)( out| up| for me)?$"
    r"|\b(the|a|any|recommended|suggested) (fix|fixes|repair|remedy|solution|workaround)\b( for (it|that|this))?$"
    r"|\bwhat (should|can|do) (i|we) do( about .*| now| next| here)?$|^(now what|what now)$"
    r"|\b(what is|get|give me) the (right|correct|real|true) (number|figure|answer|result|total|query|sql)\b( then)?$"
    r"|\bmake (it|that|this|the \w+) (go away|work|right|pass)\b"
)
OF_A_FAULT = re.compile(
    r"\b(it|that|this|them|these|those|quer(y|ies)|sql|errors?|problems?|issues?|warnings?|findings?|refusal|data|join"
    r"|fix(es)?|repair|remedy|solution|workaround|do|now|next|right|correct|real|true)\b(?!\s+(i|we|you)\b)"
)


def asks_for_a_fix(query: str) -> bool:
    return bool(FIXING.search(query) and OF_A_FAULT.search(query))


def fixes(asked: Asked) -> str | None:
    named = asked.subjects if asked.question == asked.typed else []
    is_about_a_column = any("." in name for name in named) or (named and not asked.has_model)
    if not asks_for_a_fix(asked.typed_query) and not (FIXING.search(asked.typed_query) and is_about_a_column):
        return None
    last = asked.conversation.last
    if not named and last and not last.execution_id:
        named = [mention.name for mention in last.mentions if mention.kind in ("table", "column")]
        return _of_the_data(asked, [name for name in named if "." in name] or named)
    if named:
        return _of_the_data(asked, named)
    try:
        execution = read_execution(asked.index.generation.layout, (last and last.execution_id) or LAST)
    except AddmError:
        return _of_the_data(asked, [])
    return _of_the_query(asked, execution)


def _of_the_query(asked: Asked, execution: Execution) -> str:
    repairs, recommended, others = [], [], []
    for finding in execution.findings:
        if repair := next((reading for reading in finding.readings if reading.is_recommended), None):
            recommended.append(repair.option_id)
            repairs.append(f"{finding.message} Repair: {repair.label}")
            continue
        ways = [f"Option {reading.option_id}: {reading.label.rstrip('.')}." for reading in finding.readings[1:]]
        ways += [f"In rules.yaml: {rule_text(reading.rule)}" for reading in finding.readings if reading.rule][:1]
        others.append(" ".join([finding.message, *ways]))
    parts = [bullets("What is wrong, and its repair", repairs)]
    if recommended:
        question, dialect = execution.question, execution.dialect or ""
        repaired = asked.gate.query(execution.sql, execution.mode, question=question, fix=True, dialect=dialect)
        parts.append(_repaired(repaired))
    elif others:
        parts.append(bullets("These have no one repair, so they are yours to settle", others))
        parts.append(f"Take an option with `addm choose {execution.execution_id} OPTION`, or declare it in rules.yaml.")
    if done := [choice.reading.label for choice in execution.choices if choice.is_repair]:
        parts.insert(0, bullets("Already repaired", done))
    return "\n\n".join(filter(None, parts)) or "The gate found nothing to fix in the last query."


def _repaired(answer: Answer) -> str:
    code = "\n".join(f"    {line}" for line in answer.annotated_sql.splitlines())
    return f"**The repaired query**\n\n{code}\n\n{answer.text}"


def _of_the_data(asked: Asked, names: list[str]) -> str:
    lines = []
    subjects: list[str | None] = [*names] or [None]  # None stands for every table
    for name in subjects:
        for table in table_reports(asked.index.generation, name)[0]:
            lines += [f"{table.table_name}: {note}" for note in table.notes]
            lines += [f"{table.table_name}.{line}" for line in warnings_of(table.columns, share_values=True)]
    if not lines:
        return "There is nothing to fix: no column there scores 0.3 or more."
    return f"{bullets('What is doubtful, and its fix', lines)}\n\nRules go in rules.yaml. Then run `addm refresh`."
