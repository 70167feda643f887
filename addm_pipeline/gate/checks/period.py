"""The query stands for a question whose period could be calendar or fiscal."""

from calendar import month_name
from collections.abc import Iterator

from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.fiscal_year import (
    FiscalYearRule,
    calendar_named,
    in_fiscal_calendar,
    is_relative_quarter,
    period_columns,
)

COMMON_FIRST_MONTHS = (4, 7, 10)
OFF_QUARTER_FIRST_MONTHS = (2,)  # the common ones leave a quarter's bounds where they are


def check(probes: Probes) -> Iterator[Finding]:
    """A declared calendar that changes the answer is asked about. With none declared, the period is disclosed."""
    query, question, rule = probes.query, probes.question or "", probes.query.catalog.rule(FiscalYearRule)
    named, declared = calendar_named(question), rule and rule.fiscal_year_starts
    if named in (None, "calendar") or declared == 1 or (rule and rule.periods):
        return
    tried = OFF_QUARTER_FIRST_MONTHS if is_relative_quarter(question) else COMMON_FIRST_MONTHS
    for column in period_columns(query, question)[:1]:
        alternatives = [
            probes.alternative(
                f"With a fiscal year from {month_name[month]}",
                in_fiscal_calendar(query, question, month),
                FiscalYearRule(fiscal_year_starts=month, periods="fiscal"),
            )
            for month in ([declared] if declared else tried)
        ]
        yield from if_moved(
            probes,
            "period",
            column.target,
            f"The query takes calendar quarters and years of {column}, and the question may mean fiscal ones.",
            alternatives,
            assumption="Quarters and years follow the calendar, from January.",
            question="Is the calendar year meant, or the fiscal year?",
            fix=f"Say which in rules.yaml: {{fiscal_year_starts: {declared or 4}, periods: fiscal}}",
            rule=FiscalYearRule(fiscal_year_starts=declared, periods="calendar")
            if declared
            else FiscalYearRule(fiscal_year_starts=1),
            only_disclose=not declared,
        )
