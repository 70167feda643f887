"""The query pairs the ISO week with the calendar year, so the days around New Year land in the wrong week.

Before: SELECT year(day), week(day), count(*) FROM orders GROUP BY 1, 2
After:  SELECT isoyear(day), week(day), count(*) FROM orders GROUP BY 1, 2
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.periods import Period, period_of
from addm_pipeline.sql.query import Query

KIND = Kind(
    "week_year",
    dimension="semantic.temporal",
    nature="error",
    finds="An ISO week beside the calendar year of the same date, where the rows include days on which the two differ.",
    offers="The result with the ISO year.",
    spares="A filter on the calendar year with weeks as groups, and weeks within months.",
    needs=("time",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    calls = [node for node in query.live_nodes if isinstance(node, exp.Func) and not isinstance(node, exp.Cast)]
    periods = [period for call in calls if (period := period_of(query, call)) and not period.is_date]
    weeks = [period for period in periods if _has_iso_week(period)]
    if not weeks:
        return
    years = [year for year in periods if any(_is_its_year(year, week) for week in weeks)]
    if not years or any(period.unit in ("month", "quarter") and _are_paired(period, weeks[0]) for period in periods):
        return
    draft = Draft(query)
    for year in years:
        if year.format:
            draft.replace(year.format, "$format", format=exp.Literal.string(year.format.name.replace("%Y", "%G")))
        else:
            draft.replace(year.node, "extract(isoyear FROM $date)", date=year.date)
    yield Suspicion(
        kind=KIND,
        target=years[0].column.target,
        problem=f"{query.quote(weeks[0].node)} counts ISO weeks, which cross New Year, and the year beside it is the "
        "calendar's.",
        rewrites=[Rewrite("iso_year", "With the ISO year", draft, is_repair=True)],
        assumption="The last days of December can count towards week 1 of the year that is ending.",
        question="Should each week belong to its ISO year?",
        fix="Use the ISO year, or date_trunc('week', ...).",
        at=years[0].node,
    )


def _has_iso_week(period: Period) -> bool:
    return "%V" in period.format.name if period.format else period.parts == {"week"}


def _is_its_year(year: Period, week: Period) -> bool:
    is_calendar_year = "year" in year.parts and (year is week or len(year.parts) == 1)
    return is_calendar_year and _are_paired(year, week)


def _are_paired(first: Period, second: Period) -> bool:
    """They take the same date in one SELECT, and both filter or both label."""
    if first.date != second.date or first.node.parent_select is not second.node.parent_select:
        return False
    return _is_filter(first) == _is_filter(second)


def _is_filter(period: Period) -> bool:
    return isinstance(period.node.find_ancestor(exp.Where, exp.Select), exp.Where)
