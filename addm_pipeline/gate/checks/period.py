"""The query stands for a question whose period could be calendar or fiscal.

Before: SELECT sum(total) FROM orders WHERE quarter(ordered_on) = 1
After:  SELECT sum(total) FROM orders WHERE quarter(ordered_on - INTERVAL 3 MONTH) = 1
"""

from calendar import month_name
from collections.abc import Iterator

from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.fiscal_year import FiscalYearRule, calendar_named, in_fiscal_calendar, period_columns
from addm_pipeline.sql.query import Query
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "period",
    dimension="semantic.temporal",
    nature="choice",
    finds="Calendar quarters or years, for a question that may mean fiscal ones. If a rule declares a fiscal year, "
    "the gate asks. If none does, it only notes the calendar that was used.",
    offers="The result by the declared fiscal year.",
    spares='A question that says "calendar", a date of birth, and a rule that says which is meant.',
    needs=("question", "time"),
)


class UndeclaredCalendar(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """There is no other calendar to try."""
        return self.finding(MEDIUM)


def suspect(query: Query) -> Iterator[Suspicion]:
    question, rule = query.question or "", query.catalog.rule(FiscalYearRule)
    first_month = rule.fiscal_year_starts if rule else None
    if calendar_named(question) in (None, "calendar") or first_month == 1 or (rule and rule.periods):
        return
    columns = period_columns(query, question)
    if all(is_named(column.name, vocabulary("periods.births")) for column in columns):
        return
    variant = Suspicion if first_month else UndeclaredCalendar
    suspicion = variant(
        kind=KIND,
        target=columns[0].target,
        problem=f"The query takes calendar quarters and years of {columns[0]}, and the question may mean fiscal ones.",
        assumption="Quarters and years follow the calendar, from January.",
        question="Is the calendar year meant, or the fiscal year?",
        fix=f"Say which in rules.yaml: {{fiscal_year_starts: {first_month or 4}, periods: fiscal}}",
        rule=FiscalYearRule(fiscal_year_starts=1),
    )
    if first_month:
        label = f"With a fiscal year from {month_name[first_month]}"
        fiscal = FiscalYearRule(fiscal_year_starts=first_month, periods="fiscal")
        suspicion.rewrites = [Rewrite("fiscal", label, in_fiscal_calendar(query, question, first_month), fiscal)]
        suspicion.rule = FiscalYearRule(fiscal_year_starts=first_month, periods="calendar")
    yield suspicion
