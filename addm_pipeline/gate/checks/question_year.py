"""The question is about one year, and the SQL about another, or about all of them.

Before: SELECT count(*) FROM orders WHERE year(ordered_on) = 2023  -- "How many orders were there in 2024?"
After:  SELECT count(*) FROM orders WHERE year(ordered_on) = 2024
"""

from collections.abc import Iterator
from datetime import date

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import counted
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import Bound, bounds, days_passed, is_year_column
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import (
    build,
)
from addm_pipeline.sql.trails import Source
from addm_pipeline.words.questions import read_question

KIND = Kind(
    "question_year",
    dimension="semantic.temporal",
    nature="error",
    finds='A question about one year ("in 2024"), with SQL that keeps to another year or to none. Also "since", '
    '"after" or "before" a year, with a bound that is a year or more off.',
    offers="The result for the question's year.",
    spares="A fiscal year, a comparison with other years, and SQL that has the year in any form.",
    needs=("question",),
)

WITHIN = ("in", "for", "during", "of", "year", "throughout")
COMPARING = (
    "fiscal",
    "fy",
    "previous",
    "prior",
    "growth",
    "change",
    "compared",
    "versus",
    "vs",
    "end",
    "start",
    "as of",
)
MOST_COLUMNS = 3


class OpenColumn(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """If a filter on any one column changes nothing, the query keeps to the year already."""
        alternatives = [probes.alternative(rewrite) for rewrite in self.rewrites]
        return self.if_moved(probes, alternatives) if all(other.relative_change for other in alternatives) else None


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    years = [found for found in asked.numbers if found.is_year and not found.comparison]
    if len(years) != 1 or asked.has(*COMPARING):
        return
    year, word = int(years[0].value), years[0].before.rpartition(" ")[2]
    dated = [(bound, passed) for bound in bounds(query) if (passed := days_passed(query, bound))]
    if not dated and word in WITHIN:
        yield from _unfiltered(query, year)
    elif len({column for _, (column, _, _) in dated}) == 1:
        first, last = max(first for _, (_, first, _) in dated), min(last for _, (_, _, last) in dated)
        if shift := _years_off(word, year, first, last):
            yield _shifted(query, [bound for bound, _ in dated], dated[0][1][0], year, shift)


def _years_off(word: str, year: int, first: date, last: date) -> int:
    """By how much the days that the SQL keeps must move to fit the question."""
    if first > last:  # alternatives, not a range
        return 0
    if first.year == last.year and word not in ("since", "after", "before", "until", "by", "from"):
        return year - first.year
    if last == date.max and (first.month, first.day) == (1, 1) and word in ("since", "after"):
        return year + (word == "after") - first.year
    if first == date.min and (last.month, last.day) == (12, 31) and word == "before":
        return year - 1 - last.year
    return 0


def _shifted(query: Query, dated: list[Bound], column: Column, year: int, shift: int) -> Suspicion:
    draft = Draft(query)
    for bound in dated:
        text = bound.constant.name
        draft[bound.constant].set("this", f"{int(text[:4]) + shift}{text[4:]}")
    return Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"The question says {year}, and {query.quote(dated[0].test)} is {counted(abs(shift), 'year')} off.",
        rewrites=[Rewrite("shifted", f"As the question has {year}", draft, is_repair=True)],
        assumption="The dates in the SQL are the ones meant.",
        question="Which dates are meant, the question's or the SQL's?",
        fix="Change the dates in the SQL.",
        at=dated[0].test,
    )


def _unfiltered(query: Query, year: int) -> Iterator[Suspicion]:
    names = [node.name for node in query.tree.find_all(exp.Literal, exp.Table, exp.Column)]
    if any(str(year) in name for name in names) or any(use.is_test and use.column.is_time for use in query.uses):
        return
    candidates = [(scan, column) for scan in query.scans for column in _dated_in(scan, year)]
    candidates = [pair for pair in candidates if pair[1] in query.columns] or candidates
    rewrites = []
    for scan, column in candidates[:MOST_COLUMNS]:
        draft = Draft(query)
        template = f"year($value) = {year}" if column.is_time else f"CAST($value AS INT) = {year}"
        draft.select(scan.select).where(build(template, value=scan.column(column.name)), copy=False)
        rewrites.append(Rewrite(f"in_year:{column}", f"With {column} in {year}", draft, is_repair=len(candidates) == 1))
    if rewrites:
        yield OpenColumn(
            kind=KIND,
            target=candidates[0][1].target,
            problem=f"The question is about {year}, and the SQL takes every year.",
            rewrites=rewrites,
            assumption="Every year counts.",
            question=f"Should only {year} count?",
            fix=f"Add a filter on {year}.",
        )


def _dated_in(scan: Source, year: int) -> list[Column]:
    """The scan's dates and years that reach into this year."""
    columns = scan.table.columns.values() if scan.table else ()
    dated = [column for column in columns if column.is_time or is_year_column(column)]
    return [
        column
        for column in dated
        if (column.profile.minimum or "~")[:4] <= str(year) <= (column.profile.maximum or "")[:4]
    ]
