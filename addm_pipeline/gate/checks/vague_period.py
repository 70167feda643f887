"""The question speaks of a vague time, such as "recently", and the query takes all time.

Before: SELECT count(*) FROM orders
After:  SELECT count(*) FROM orders WHERE ordered_on >= DATE '2025-03-02'
"""

from collections.abc import Iterator
from datetime import date, timedelta

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.periods import span
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.wording import says
from addm_pipeline.words.names import is_named, stems
from addm_pipeline.words.questions import read_question
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "vague_period",
    dimension="semantic.temporal",
    nature="choice",
    finds='A question that says "recently", "lately" or the like, for a query that does nothing with time.',
    offers="The last 30 days, 90 days and 12 months of the data, and its last year to date.",
    spares='"The most recent", and a query that filters, groups or orders by a date.',
    needs=("question",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    question = read_question(query.question)
    phrases = sorted(phrase for phrase in vocabulary("periods.vague") if question.has(phrase))
    if not phrases or says(query.question, "periods.superlatives"):
        return
    if any(_is_about_time(use.column) and not use.is_display for use in query.uses):
        return
    if not (column := _event_time(query)) or not (days := span(column)):
        return
    last = days[1]
    starts = {
        "30_days": ("In the 30 days", last - timedelta(days=29)),
        "90_days": ("In the 90 days", last - timedelta(days=89)),
        "12_months": ("In the 12 months", last - timedelta(days=364)),
        "year_to_date": ("In the year", date(last.year, 1, 1)),
    }
    scans, rewrites = [scan for scan in query.scans if scan.table is column.table], []
    for name, (label, start) in starts.items():
        draft = Draft(query).correct(scans, with_rows(f"{column.sql} >= DATE '{start}'"))
        rewrites.append(Rewrite(name, f"{label} up to {last}", draft))
    yield Suspicion(
        kind=KIND,
        target=column.target,
        problem=f'The question says "{phrases[0]}", and the query takes every {column} since {days[0]}.',
        rewrites=rewrites,
        assumption="All time is meant.",
        question="For what time period?",
        fix=f"Add a filter on {column.name}.",
    )


def _is_about_time(column: Column) -> bool:
    return column.is_time or column.role == "time" or is_named(column.name, vocabulary("time"))


def _event_time(query: Query) -> Column | None:
    """The date that the question names, or else the first one of the largest table."""
    tables = sorted(query.tables, key=lambda table: -table.source.row_count)
    times = [column for table in tables for column in table.columns.values() if column.is_time]
    times = [column for column in times if not is_named(column.name, vocabulary("periods.not_events"))]
    asked = stems(query.question or "") - vocabulary("time") - vocabulary("questions.common")
    return next(iter([column for column in times if stems(column.name) & asked] or times), None)
