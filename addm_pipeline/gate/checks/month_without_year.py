"""The query groups by month, quarter or week with no year, so those of different years merge.

Before: SELECT month(day), sum(total) FROM orders GROUP BY month(day)
After:  SELECT date_trunc('month', day), sum(total) FROM orders GROUP BY date_trunc('month', day)
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.definitions import definition
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import bounds, days_passed, is_year_column
from addm_pipeline.sql.periods import Period, period_of, periods_in, span
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, group_keys
from addm_pipeline.sql.trails import Route
from addm_pipeline.sql.wording import says
from addm_pipeline.words.names import is_named, name_words
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "month_without_year",
    dimension="semantic.temporal",
    nature="error",
    finds="A `GROUP BY` on the month, quarter or week alone, over rows of several years. It stops the query if the "
    "wording asks for a series, or the groups are aggregated again or compared in order. Otherwise it is disclosed.",
    offers="The result with each year's periods apart.",
    spares='Rows of one year, and wording such as "seasonal" or "month of the year".',
    needs=("aggregate",),
)

CYCLES = ("month", "quarter", "week")


@dataclass(frozen=True)
class Cycle:
    key: exp.Expr  # of the GROUP BY
    unit: str
    column: Column
    route: Route  # to where `year` can be evaluated
    year: exp.Expr
    period: Period | None = None


@dataclass(kw_only=True)
class MergedYears(Suspicion):
    split: Draft

    def confirm(self, probes: Probes) -> Finding | None:
        """Dates in place of the month's number change the result even where nothing merges."""
        return super().confirm(probes) if probes.moves(self.split) else None


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        keys = group_keys(select)
        cycles = [cycle for key in keys if (cycle := _of_a_date(query, key) or _of_a_column(query, key))]
        if not cycles or any(_has_year(query, key) for key in keys) or _is_within_a_year(query, cycles[0]):
            continue
        names = [word for other in query.selects for output in other.expressions for word in name_words(output.alias)]
        cycle, said = cycles[0], " ".join([query.question or "", *names])
        if says(said, "periods.seasonal") or is_named(cycle.column.name, vocabulary("periods.not_events")):
            continue
        split = Draft(query)
        split.group_by(select, split.carry(cycle.route, cycle.year, "year"))
        dated = _as_dates(query, select, cycle) if len(cycles) == 1 else []
        yield MergedYears(
            kind=KIND,
            target=cycle.column.target,
            problem=f"{query.quote(cycle.key)} has no year, so the same {cycle.unit} of different years is one group.",
            split=split,
            rewrites=[*dated, Rewrite("by_year", "With the years apart", split, is_repair=not dated)],
            assumption=f"The same {cycle.unit} of every year is taken together.",
            question=f"Should each year's {cycle.unit}s stand apart?",
            fix="Group by the year too.",
            at=cycle.key,
            only_disclose=not says(said, "periods.series") and not _is_used_as_series(query, select),
        )


def _of_a_date(query: Query, key: exp.Expr) -> Cycle | None:
    period = period_of(query, key)
    if not period or period.has_year or len(period.parts) > 1 or period.unit not in CYCLES:
        return None
    year = build(f"extract({'isoyear' if period.unit == 'week' else 'year'} FROM $date)", date=period.date)
    return Cycle(key, period.unit, period.column, definition(query, key, (exp.Cast,)).route(query), year, period)


def _of_a_column(query: Query, key: exp.Expr) -> Cycle | None:
    """A stored month beside a stored year."""
    trail = query.bare(key)
    words = set(name_words(trail.column.name)) if trail else set()
    units = [unit for unit in CYCLES if unit in words]
    if not trail or not units or trail.column.is_time:
        return None
    years = [column for column in trail.column.table.columns.values() if is_year_column(column)]
    if len(years) != 1 or years[0].profile.distinct_count < 2:
        return None
    return Cycle(key, units[0], years[0], trail.route, trail.scan.column(years[0].name))


def _has_year(query: Query, key: exp.Expr) -> bool:
    if any(period.has_year for period in periods_in(query, key)):
        return True
    trail = query.bare(key)
    return trail is not None and (trail.column.is_time or is_year_column(trail.column))


def _is_within_a_year(query: Query, cycle: Cycle) -> bool:
    """As far as the profile and the plainest filters tell. The probe settles the rest."""
    days = span(cycle.column)
    if days and days[0].year == days[1].year:
        return True
    for bound in bounds(query):
        passed = days_passed(query, bound) if isinstance(bound.test, exp.EQ) else None
        if passed and passed[0] is cycle.column:
            return True  # the author has the years in mind
    return False


def _is_used_as_series(query: Query, select: exp.Select) -> bool:
    if any(isinstance(node, exp.Lag | exp.Lead) for node in query.live_nodes):
        return True
    readers = [aggregate.select for aggregate in query.aggregates if not aggregate.window]
    return any(source.select is select for reader in readers for route in query.routes(reader) for source in route[1:])


def _as_dates(query: Query, select: exp.Select, cycle: Cycle) -> list[Rewrite]:
    """Where the result shows the month, it needs the year to be read."""
    period, outputs = cycle.period, [output.unalias() for output in select.expressions]
    if select is not query.tree or not period or period.node is not cycle.key or cycle.key not in outputs:
        return []
    if select.args.get("having") or "window" in query.features:
        return []
    places = [*outputs, *group_keys(select), *(ranking.key for ranking in query.rankings)]
    template = (
        "strftime($date, '%Y-%m')" if period.format and cycle.unit == "month" else f"date_trunc('{cycle.unit}', $date)"
    )
    draft = Draft(query).replace_all([node for node in places if node == cycle.key], template, date=period.date)
    return [Rewrite("as_dates", f"With each {cycle.unit} of each year", draft, is_repair=True)]
