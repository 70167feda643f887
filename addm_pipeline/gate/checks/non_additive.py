"""The query sums balances over time, or sums rates.

Before: SELECT sum(on_hand) FROM stock
After:  SELECT sum(on_hand) FROM stock WHERE day = (SELECT max(day) FROM stock)
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.comparison import Number
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.role import RoleRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import flows_into, is_mean
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.operations import blank_where_mixed
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.ratios import ratio_of_totals
from addm_pipeline.sql.syntax import branches, build, group_keys, is_grouped
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "non_additive",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum of a balance over several dates, or a sum of rates.",
    offers="For a balance, the last date and the average over the dates. For rates, the overall rate and the average.",
    spares="A query that takes one date for each entity, divides by the number of dates, or weights the rate. "
    "Also hourly pay, and shares of one whole.",
    needs=("aggregate",),
)

ROUNDING = 0.005  # how far rounded shares may miss their whole

Site = tuple[Aggregate, Trail]


@dataclass(kw_only=True)
class SummedBalance(Suspicion):
    blanked: Draft  # the sums are NULL where they take several dates

    def confirm(self, probes: Probes) -> Finding | None:
        return super().confirm(probes) if probes.moves(self.blanked) else None


@dataclass(kw_only=True)
class SummedRate(Suspicion):
    positions: list[int]  # of the result's columns that show the sum

    def confirm(self, probes: Probes) -> Finding | None:
        """A sum that equals the average has taken only one rate, and shares of one whole come to 1 or to 100."""
        figures = [row[position] for row in probes.result.rows for position in self.positions]
        if figures and any(all(_is_near(figure, whole) for figure in figures) for whole in (1, 100)):
            return None
        mean = probes.alternative(self.rewrites[-1])
        return super().confirm(probes) if mean.relative_change else None


def suspect(query: Query) -> Iterator[Suspicion]:
    sums = [aggregate for aggregate in query.aggregates if aggregate.family == "sum"]
    for column in query.columns:
        if column.role not in ("balance", "ratio"):
            continue
        sites = [(total, trail) for total in sums for trail in total.values if trail.column is column]
        sites = [(total, trail) for total, trail in sites if not is_mean(query, trail.node)]
        if column.role == "balance":
            yield from _balances(query, column, sites)
        else:
            yield from _rates(query, column, sites)


def _balances(query: Query, column: Column, sites: list[Site]) -> Iterator[Suspicion]:
    if not (time := _time_of(column)):
        return
    sites = [site for site in sites if _keeps_dates_apart(query, site[1], time) and not _is_change(query, site[1])]
    if not sites:
        return
    blanked, last, mean = Draft(query), Draft(query), Draft(query)
    for total, trail in sites:
        date = blanked.carry_column(trail.route, time.name)
        blank_where_mixed(blanked, total, date, _repeats_entity(blanked, total, trail))
        dates = total.like("count(DISTINCT $date)", date=mean.carry_column(trail.route, time.name))
        mean.replace(total.whole, "$it / $dates", dates=dates)
    one_for_each_select = {id(total.select): (total, trail) for total, trail in sites if not total.window}
    for total, trail in one_for_each_select.values():
        _keep_last_date(last, total.select, last.carry_column(trail.route, time.name))
    yield SummedBalance(
        kind=KIND,
        target=column.target,
        problem=f"{column} is a balance at each {time.name}, "
        f"so {query.quote(sites[0][0].call)} over several dates counts the same stock again.",
        blanked=blanked,
        rewrites=[
            Rewrite("last_date", "At the last date", last, is_repair=True),
            Rewrite("mean_of_dates", "On average over the dates", mean),
        ],
        assumption=f"{column} adds up over {time.name}.",
        question=f"Which {time.name} is meant?",
        fix=f"Filter or group by {time.name}.",
        rule=RoleRule(column=str(column), role="measure"),
    )


def _time_of(balance: Column) -> Column | None:
    """The dates of the snapshots; or, for a balance that only a rule declares, the table's first time column."""
    table = balance.table
    if table.profile.snapshot:
        return table.column(table.profile.snapshot.time_column)
    times = [column for column in table.columns.values() if column.is_time]
    return times[0] if times and balance.rule(RoleRule) else None


def _keeps_dates_apart(query: Query, trail: Trail, time: Column) -> bool:
    """A subquery that reduces each entity's dates to one figure has dealt with them."""
    for source in trail.route[1:]:
        keys = [key.column for key in map(query.bare, group_keys(source.select)) if key]
        if is_grouped(source.select) and time not in keys:
            return False
    return True


def _is_change(query: Query, trail: Trail) -> bool:
    """The difference between two balances is a flow, and a balance times a daily rate is one too."""
    subtracted = [other.column for _, operand in trail.operations(exp.Sub) for other in query.trails(operand)]
    factors = [other.column for _, operand in trail.operations(exp.Mul) for other in query.trails(operand)]
    return trail.column in subtracted or any(factor.role == "ratio" for factor in factors)


def _repeats_entity(draft: Draft, total: Aggregate, trail: Trail) -> exp.Expr | None:
    """Each entity's own latest balance may well have its own date."""
    snapshot = trail.column.table.profile.snapshot
    if not snapshot or not snapshot.entity_columns or trail.passes(exp.AggFunc):
        return None
    key = exp.Tuple(expressions=[draft.carry_column(trail.route, name) for name in snapshot.entity_columns])
    return build("$rows > $keys", rows=total.like("count(*)"), keys=total.like("count(DISTINCT $key)", key=key))


def _keep_last_date(draft: Draft, select: exp.Select, date: exp.Expr) -> None:
    """Keep the rows of each group's last date."""
    keys = group_keys(select)

    def after_keys(last: exp.Expr) -> exp.Expr:
        return exp.Tuple(expressions=[*(key.copy() for key in keys), last]) if keys else last

    last_dates = draft.over_rows(select, after_keys(build("max($date)", date=date))).group_by(
        *(key.copy() for key in keys)
    )
    draft.select(select).where(exp.In(this=after_keys(date), query=last_dates.subquery()), copy=False)


def _rates(query: Query, column: Column, sites: list[Site]) -> Iterator[Suspicion]:
    """A rate that is multiplied by something is being weighted, and shares of one whole do add up."""
    sums = [total for total, trail in sites if not _is_weighted(query, trail)]
    if not sums or is_named(column.name, vocabulary("queries.part")) or _is_charge(column):
        return
    mean = Draft(query)
    for total in sums:
        mean.replace(total.whole, "$mean", mean=total.instead("avg"))
    rewrites = [Rewrite("mean", "Their average", mean)]
    if overall := ratio_of_totals(query, sums):
        rewrites.insert(0, Rewrite("weighted", "The overall rate", overall[0], is_repair=True))
    yield SummedRate(
        kind=KIND,
        target=column.target,
        problem=f"{query.quote(sums[0].call)} adds up {column}, which is a rate, and rates do not add up.",
        positions=_positions(query, sums[0]),
        rewrites=rewrites,
        assumption=f"{column} adds up.",
        question=f"How should the values of {column} be combined?",
        fix="Divide the sum of the numerators by the sum of the denominators.",
        rule=RoleRule(column=str(column), role="measure"),
    )


def _is_charge(column: Column) -> bool:
    """What each row costs for an hour or a day adds up to what they all cost for one."""
    return is_named(column.name, vocabulary("sums.times")) and (
        column.profile.is_money or is_named(column.name, vocabulary("sums.charges"))
    )


def _positions(query: Query, total: Aggregate) -> list[int]:
    outputs = [output.unalias() for select in branches(query.tree)[:1] for output in select.expressions]
    return [position for position, output in enumerate(outputs) if flows_into(query, total.call, output)]


def _is_near(figure: object, whole: int) -> bool:
    return isinstance(figure, Number) and abs(float(figure) - whole) <= ROUNDING * whole


def _is_weighted(query: Query, trail: Trail) -> bool:
    return any(query.trails(operand) for _, operand in trail.operations(exp.Mul, exp.Div))
