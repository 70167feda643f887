"""The query compares whole periods with one that the data covers only in part.

Before: SELECT year(day), sum(total) / lag(sum(total)) OVER (ORDER BY year(day)) FROM orders GROUP BY 1
After:  SELECT year(day), sum(total) / lag(sum(total)) OVER (ORDER BY year(day)) FROM orders
        WHERE day < DATE '2025-01-01' GROUP BY 1
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import bounds, days_passed
from addm_pipeline.sql.periods import MONTHS, UNITS, period_around, period_of, periods_in, span
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import group_keys
from addm_pipeline.sql.wording import says

KIND = Kind(
    "incomplete_period",
    dimension="semantic.temporal",
    nature="convention",
    finds="Sums or counts that are compared between weeks, months, quarters or years, where the data ends well before "
    "the last one does, or starts well into the first.",
    offers="The result without that period, and with the same days of every period.",
    spares="A query that leaves the period out or compares like with like, and data that has one date for each period.",
    needs=("aggregate", "time"),
)

# The share of a period that must be missing. A business opens on any day, so more is needed at the start.
MISSING_AT_END, MISSING_AT_START = 0.1, 0.25


class PartPeriod(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """The answer must rest on that period, and on the days that only the others have."""
        if all(probes.moves(rewrite.draft) for rewrite in self.rewrites):
            return super().confirm(probes)
        return None


def suspect(query: Query) -> Iterator[Suspicion]:
    if not any(aggregate.family in ("sum", "count") for aggregate in query.aggregates):
        return
    for column, unit, is_series in [*_series(query), *_filtered_periods(query)]:
        days = span(column)
        if not days or column.profile.sentinels or column.table.profile.snapshot or days[1].year == date.max.year:
            continue
        first, last = days
        usual_gap = max(1, (last - first).days / max(1, column.profile.distinct_count - 1))
        start, end = period_around(last, unit)
        if (end - last).days - 1 > max(2 * usual_gap, MISSING_AT_END * (end - start).days):
            kept = f"{column.sql} < DATE '{start}'", _days_into(column, unit, "<=", last)
            yield _suspicion(query, column, unit, f"ends on {last}", kept, is_series)
        start, end = period_around(first, unit)
        if (first - start).days > max(2 * usual_gap, MISSING_AT_START * (end - start).days):
            kept = f"{column.sql} >= DATE '{end}'", _days_into(column, unit, ">=", first)
            yield _suspicion(query, column, unit, f"starts on {first}", kept, is_series)


def _suspicion(query: Query, column: Column, unit: str, edge: str, kept: tuple[str, str], is_series: bool) -> Suspicion:
    scans = [use.trail.scan for use in query.uses_of(column)]
    whole, alike = (Draft(query).correct(scans, with_rows(condition)) for condition in kept)
    rewrites = [
        Rewrite("whole_periods", f"Without that {unit}", whole),
        Rewrite("same_days", f"Over the same days of each {unit}", alike),
    ]
    return PartPeriod(
        kind=KIND,
        target=column.target,
        problem=f"{column} {edge}, so a part of a {unit} is compared with whole ones.",
        rewrites=rewrites if is_series else rewrites[::-1],
        assumption=f"The {unit} in which {column} {edge} counts as a whole one.",
        question=f"Should the incomplete {unit} be compared?",
        fix=f"Leave that {unit} out, or compare the same days of each.",
    )


def _days_into(column: Column, unit: str, sign: str, day: date) -> str:
    """A test that a row is as far into its period as `day` is into its own."""
    if unit == "week":
        return f"extract(isodow FROM {column.sql}) {sign} {day.isoweekday()}"
    months = MONTHS[unit]
    place = f"extract(day FROM {column.sql})"
    if months > 1:
        place = f"(extract(month FROM {column.sql}) - 1) % {months} * 100 + {place}"
    return f"{place} {sign} {(day.month - 1) % months * 100 + day.day}"


def _series(query: Query) -> Iterator[tuple[Column, str, bool]]:
    """The periods that the query groups by, if it goes on to compare them."""
    for select in query.selects:
        periods = [period for key in group_keys(select) for period in periods_in(query, key)]
        if not periods or not any(period.has_year for period in periods):
            continue
        shortest = min(periods, key=lambda period: UNITS.index(period.unit))
        if shortest.unit != "day" and _compares_rows(query):
            yield shortest.column, shortest.unit, True


def _compares_rows(query: Query) -> bool:
    for node in query.live_nodes:
        is_step = isinstance(node, exp.Add | exp.Sub) and isinstance(node.parent, exp.EQ)
        if isinstance(node, exp.Lag | exp.Lead) or (is_step and period_of(query, node.this)):
            return True
    return says(query.question, "periods.growth")


def _filtered_periods(query: Query) -> Iterator[tuple[Column, str, bool]]:
    """Periods that the query picks out with a condition each, as in `sum(total) FILTER (WHERE year(day) = 2025)`."""
    if len(query.aggregates) < 2:
        return
    picked: dict[tuple[Column, str], set[object]] = defaultdict(set)
    starts: dict[Column, set[date]] = defaultdict(set)
    for bound in bounds(query):
        if isinstance(bound.test, exp.In):
            continue
        period = period_of(query, bound.operand)
        if period and bound.sign == "=" and period.unit != "day":
            picked[period.column, period.unit].add(bound.constant.name)
        elif bound.sign == ">=" and (passed := days_passed(query, bound)):
            starts[passed[0]].add(passed[1])
    for column, days in starts.items():
        units = [unit for unit in MONTHS if all(period_around(day, unit)[0] == day for day in days)]
        if units:
            picked[column, units[-1]] |= days
    for (column, unit), constants in picked.items():
        if len(constants) > 1:
            yield column, unit, False
