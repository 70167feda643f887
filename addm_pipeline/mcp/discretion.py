"""With `assistant.share_values: false`, an agent gets the rows that its SQL selects, and no cell that it did not."""

import re

from addm_pipeline.engines.errors import QueryError
from addm_pipeline.gate.answer import Answer, Assumption
from addm_pipeline.gate.records import Execution

NOTICE = (
    "Details that could quote cells are withheld by assistant.share_values. "
    "The user sees them, with the same option ids, by giving this SQL to `addm query`."
)
# Other errors come while rows are read, and DuckDB quotes the value that it failed on.
ERROR_IN_THE_SQL = re.compile(r"(?!\w[\w ]* Error: )|(?:Parser|Binder|Catalog) Error: ")


def answer_without_values(answer: Answer) -> Answer:
    """Kinds, targets, scores and ids stay. Every sentence that the gate wrote about the data goes."""
    plain = answer.model_copy(update={"rows": None}).model_copy(deep=True)
    plain.rows, plain.rules_applied = answer.rows, []
    for finding in plain.findings:
        finding.message, finding.fix = _about(finding.kind, finding.target), ""
        for other in finding.alternatives:
            other.label, other.rows = "Another reading", []
            if other.relative_change is not None:
                other.label += f", which moves the answer by {other.relative_change:.0%}"
    for question in plain.questions:
        question.text = f"Which reading of finding {question.id} is meant?"
        for option in question.options:
            option.label = "The query as written" if option.id == f"{question.id}a" else "Another reading"
    for waiver in plain.waivers:
        waiver.message = _about(waiver.kind, waiver.target)
    plain.assumptions = list(map(assumption_without_values, plain.assumptions))
    return plain


def execution_without_messages(execution: Execution) -> Execution:
    """An error about an execution can repeat a finding's message."""
    plain = execution.model_copy(deep=True)
    for finding in plain.findings:
        finding.message = _about(finding.kind, finding.target)
    return plain


def assumption_without_values(made: Assumption) -> Assumption:
    return made.model_copy(update={"assumption": f"One reading was taken of {_about(made.kind, made.target)}"})


def error_without_values(error: QueryError) -> QueryError:
    if ERROR_IN_THE_SQL.match(str(error)):
        return error
    kind = str(error).partition(":")[0]
    return QueryError(f"{kind}: the query failed on a value, which assistant.share_values withholds. Try TRY_CAST.")


def _about(kind: str, target: str) -> str:
    return f"{kind} on {target}"
