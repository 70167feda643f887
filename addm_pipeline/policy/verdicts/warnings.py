"""Where the evidence does not fit what a policy asks of it."""

from collections.abc import Iterator, Sequence
from datetime import date

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.policy.evidence.columns import column_for, is_empty, read_term
from addm_pipeline.policy.evidence.mapping import Evidence
from addm_pipeline.policy.evidence.overrides import Override
from addm_pipeline.policy.evidence.survey import Survey, today
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.verdicts.plan import Plan
from addm_pipeline.store.duck import Connection

VALUE_WIDTH = 40


def modifier_warnings(plan: Plan, evidence: Evidence) -> Iterator[str]:
    for bonus in plan.bonuses:
        for column in bonus.match.names:
            if column not in evidence.attributes:
                problem = unknown_name("entity column", column, evidence.attributes)
                yield f"{evidence.topic.name}: the modifier '{bonus.label}' is never added. {problem}"


def date_warnings(plan: Plan, evidence: Evidence, survey: Survey, as_of: date | None) -> Iterator[str]:
    name, column = evidence.item_table.source.name, evidence.item_table.columns.get("date")
    left_out, in_future = survey.after(as_of), survey.after(today())
    if in_future:
        effect = "They do not count until then." if left_out >= in_future else "Those up to evidence.as_of count."
        rows, last = counted(in_future, "row"), max(survey.items_by_day)
        yield f"{name} has {rows} dated after today, up to {last}. {effect} Check for a mistyped year."
    if left_out > in_future:
        yield f"{name} has {counted(left_out, 'row')} dated after as_of ({as_of}), which no verdict takes into account."
    if not plan.uses_dates:
        return
    if survey.undated:
        rows = f"{counted(survey.undated, 'row')} without a date" if column else "no column date"
        yield f"{name} has {rows}. Verdicts that weigh their age are marked partial."
    if column and column.date_order_assumed:
        yield f"{name}.{column.name} was taken to be {column.date_order}, and verdicts depend on it. Set date_order."


def gap_warnings(connection: Connection, plan: Plan, evidence: Evidence, has_gaps: bool) -> Iterator[str]:
    """Cells that give a term no value. Unless the term is optional, a verdict shows whether there are any."""
    table = evidence.item_table
    for name, term in plan.terms.items():
        if not term.column or not (has_gaps or term.optional):
            continue
        column = column_for(table, name, term)
        cells = table.select(
            value=read_term(table, name, term), text=table.text_of(column), empty=is_empty(table, column)
        )
        sql = f"SELECT count(*) FILTER (empty), count(*) FILTER (NOT empty), min(text) FILTER (NOT empty) FROM {cells}"
        ((empty, unfit, example),) = connection.execute(f"{sql} WHERE value IS NULL").fetchall()
        subject = f"{table.source.name}.{column.name}"
        if unfit:
            wanted = "a number" if term.type == "number" else f"a value of {name}"
            found = f"{counted(unfit, 'cell')} without {wanted}, such as '{one_line(example, VALUE_WIDTH)}'"
            yield f"{subject}: {found}. No filter matches there."
        if empty and not term.optional:
            advice = f"If that is normal, give the term {name} a `default`, or `optional: true`."
            yield f"{subject}: {counted(empty, 'empty cell')}, so verdicts are marked partial. {advice}"


def void_overrides(policy: ResolvedPolicy, overrides: Sequence[Override]) -> Iterator[str]:
    for override in overrides:
        term = policy.terms.get(override.term)
        if term and not term.spelling_of(override.value or ""):
            problem = f"{override.term} no longer has the value '{override.value}'"
            advice = "Replace or withdraw it."
            yield f"{policy.topic}: the override on {override.item_id} does nothing, as {problem}. {advice}"
