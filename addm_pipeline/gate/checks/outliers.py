"""The query gives a figure that a few extreme rows drive.

Before: SELECT avg(award) FROM grants
After:  SELECT median(award) FROM grants
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import counted
from addm_pipeline.gate.comparison import figure
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.values import typed, with_rows
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail

KIND = Kind(
    "outliers",
    dimension="value.outliers",
    nature="convention",
    finds="A sum, average or spread that a few extreme rows move by 10% or more.",
    offers="The result without them, and the median.",
    spares="A query that filters them out, or selects only them.",
    needs=("aggregate",),
)

DRIVEN = 0.1  # the share by which the extreme rows must move a figure


class DrivenFigure(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        without = probes.alternative(self.rewrites[0])
        has_figures = any(row[position] for row in without.rows for position in probes.query.figures)
        if (without.relative_change or 0) < DRIVEN or not has_figures:
            return None
        return super().confirm(probes)


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        outliers = column.profile.outliers
        if not outliers or len(column.units) > 1 or not (sites := _sensitive_sites(query, column)):
            continue
        tests, places = [], []
        for sign, side, bound in (("<", "below", outliers.low), (">", "above", outliers.high)):
            if bound is not None:
                tests.append(f"{column.sql} {sign} {bound!r}")
                places.append(f"{side} {figure(bound)}")
        kept = [f"NOT coalesce({' OR '.join(tests)}, FALSE)"]
        kept += [f"{column.sql} = {typed(column, text)}" for text in column.profile.sentinels]
        without = Draft(query).correct((trail.scan for _, trail in sites), with_rows(" OR ".join(kept)))
        yield DrivenFigure(
            kind=KIND,
            target=column.target,
            problem=f"{column} has {counted(outliers.count, 'extreme value')} ({' or '.join(places)}).",
            rewrites=[Rewrite("without_rows", "Without them", without), *_with_medians(query, sites)],
            assumption=f"The extreme values of {column} are real, and count.",
            question=f"Should the extreme values of {column} count?",
            fix="Use the median, or filter the extreme rows out if they are mistakes.",
        )


def _sensitive_sites(query: Query, column: Column) -> list[tuple[Aggregate, Trail]]:
    """The aggregates that an extreme value pulls on, unless the query damps it first."""
    sites = []
    for aggregate in query.aggregates:
        for trail in aggregate.values:
            is_damped = trail.passes(exp.Ln, exp.Log, exp.Least)
            if trail.column is column and aggregate.family in ("sum", "average", "spread") and not is_damped:
                sites.append((aggregate, trail))
    return sites


def _with_medians(query: Query, sites: list[tuple[Aggregate, Trail]]) -> Iterator[Rewrite]:
    if averages := [aggregate for aggregate, _ in sites if aggregate.family == "average"]:
        draft = Draft(query)
        for average in averages:
            draft.replace(average.whole, "$median", median=average.instead("median"))
        yield Rewrite("median", "The median instead", draft)
