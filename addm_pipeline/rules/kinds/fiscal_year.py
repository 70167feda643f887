"""The fiscal year, and the questions whose period could be calendar or fiscal."""

import calendar
import re
from collections.abc import Iterator
from typing import Literal

from pydantic import Field
from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.rules.rule import Edit, QueryRule, first_time_column
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, function_name

ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
FISCAL = re.compile(r"\b(fiscal|financial year|fy\s?\d*)\b")
OPEN = re.compile(r"\b(q[1-4]|[1-4]q|h[12]|quarter(s|ly)?|[yq]td|annual(ly)?|year(s|ly)?|(first|second) half)\b")
# A length of time or an age is the same in every calendar.
NOT_A_PERIOD = re.compile(r"\b(\d+|two|three|four|five|ten)[ -]years?\b|\byears? (old|ago|of)\b")
PARTS = ("year", "quarter", "month")


class FiscalYearRule(QueryRule):
    """Sets the month in which the fiscal year starts.

    For "sales in fiscal Q1":  quarter(sold_on) = 1  ->  quarter(sold_on - INTERVAL 3 MONTH) = 1
    """

    kind = "fiscal_year_starts"
    example = "{fiscal_year_starts: 4, periods: fiscal}"
    dimension = "semantic.temporal"
    settles = ("period",)

    fiscal_year_starts: int = Field(ge=1, le=12)
    periods: Literal["fiscal", "calendar"] | None = None  # what a question's plain "Q3" means

    def sentence(self) -> str:
        starts = f"The fiscal year starts in {calendar.month_name[self.fiscal_year_starts]}"
        return f"{starts}, and a plain quarter or year is {self.periods}." if self.periods else f"{starts}."

    def targets_in(self, query: Query) -> list[str]:
        return first_time_column(query)

    @classmethod
    def rewrite(cls, query: Query) -> Edit | None:
        rule, question = query.catalog.rule(cls), query.question
        if not rule or not question or rule.fiscal_year_starts == 1:
            return None
        named = calendar_named(question)
        is_fiscal = named == "fiscal" or (named == "open" and rule.periods == "fiscal")
        if is_fiscal and period_columns(query, question):
            return Edit(in_fiscal_calendar(query, question, rule.fiscal_year_starts), [rule])
        return None


def calendar_named(question: str | None) -> Literal["fiscal", "calendar", "open"] | None:
    """Which calendar a question's period is in; None when it has no period that depends on one."""
    text = NOT_A_PERIOD.sub("", (question or "").lower())
    if FISCAL.search(text):
        return "fiscal"
    if not OPEN.search(text):
        return None
    return "calendar" if "calendar" in text else "open"


def is_relative_quarter(question: str) -> bool:
    """Such a quarter has no number, so only the month in which it starts can differ."""
    return bool(re.search(r"\b(last|this|previous|current|next|past) (fiscal )?quarter\b(?! of)", question.lower()))


def period_columns(query: Query, question: str) -> list[Column]:
    """The time columns that the query cuts into calendar quarters or years."""
    return list(dict.fromkeys(column for column, _, _ in _calendar_cuts(query, question)))


def in_fiscal_calendar(query: Query, question: str, first_month: int) -> Draft:
    """Dates are moved back so that the fiscal year starts in January. It is named by the year in which it starts."""
    months = (first_month - 1) % 3 if is_relative_quarter(question) else first_month - 1
    draft, shift = Draft(query), f"INTERVAL {months} MONTH"
    today = [node for node in query.tree.find_all(exp.CurrentDate, exp.CurrentTimestamp) if _is_cut(node.parent)]
    cuts = [(date, step) for _, date, step in _calendar_cuts(query, question)]
    for date, step in [*cuts, *((node, node.parent) for node in today)]:
        if isinstance(step, COMPARISONS) and any(_is_cut(bound) for bound in step.iter_expressions()):
            continue  # the bound itself moves
        draft.replace(date, f"$it - {shift}")
        if isinstance(step, exp.DateTrunc | exp.TimestampTrunc) and not _is_compared_with_constant(step):
            draft.replace(step, f"$it + {shift}")
    return draft


def _calendar_cuts(query: Query, question: str) -> list[tuple[Column, exp.Expr, exp.Expr]]:
    """Empty when any part of the query shows that it has a calendar of its own."""
    taken = [(use, *use.trail.first_use(exp.Cast, exp.AtTimeZone)) for use in query.uses if use.column.is_time]
    steps = [(use.column, date, step) for use, date, step in taken if step]
    if any(isinstance(step, exp.Add | exp.Sub) and step.find(exp.Interval) for _, _, step in steps):
        return []
    ranges = [cut for cut in steps if isinstance(cut[2], COMPARISONS) or _part(cut[2]) == "month"]
    starts = [start for _, _, step in ranges for start in _months_named(step)]
    if starts and min(starts)[1] not in _first_months_asked(question):
        return []
    follows_today = [cut for cut in ranges if any(_is_cut(bound) for bound in cut[2].iter_expressions())]
    return [cut for cut in steps if _is_cut(cut[2])] + (ranges if starts else follows_today)


def _is_cut(step: exp.Expr | None) -> bool:
    return step is not None and _part(step) in ("year", "quarter")


def _part(step: exp.Expr) -> str | None:
    """The part of a date that a function takes or truncates to."""
    if isinstance(step, exp.TimeToStr):
        return "year" if step.text("format") == "%Y" else None
    if not isinstance(step, exp.Func):
        return None
    names = [function_name(step), *(part.name.lower() for part in step.iter_expressions() if not part.find(exp.Column))]
    return next((name for name in names if name in PARTS), None)


def _months_named(step: exp.Expr) -> Iterator[tuple[int, int]]:
    """The year and month of each constant that a date, or its month, is compared with."""
    test = step if isinstance(step, exp.Predicate) else step.parent
    for constant in test.find_all(exp.Literal) if isinstance(test, exp.Predicate) else ():
        if date := re.match(r"(\d{4})-(\d\d)", constant.name):
            yield int(date[1]), int(date[2])
        elif constant.is_int and test is not step:
            yield 0, int(constant.name)


def _first_months_asked(question: str) -> tuple[int, ...]:
    """Where the question's period can start by the ordinary calendar."""
    text = question.lower()
    if quarter := re.search(rf"\bq([1-4])\b|\b([1-4])q\b|\b({'|'.join(ORDINALS)}) (fiscal )?quarter", text):
        return (3 * (ORDINALS.get(quarter[3]) or int(quarter[1] or quarter[2])) - 2,)
    if is_relative_quarter(question):
        return 1, 4, 7, 10
    return (7,) if re.search(r"\b(h2|second half)\b", text) else (1,)


def _is_compared_with_constant(step: exp.Expr) -> bool:
    return isinstance(step.parent, exp.Predicate) and any(
        side.is_string or (isinstance(side, exp.Cast) and side.this.is_string)
        for side in step.parent.iter_expressions()
    )
