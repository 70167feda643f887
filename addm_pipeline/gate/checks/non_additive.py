"""The query sums balances over time, or sums rates."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import words
from addm_pipeline.gate.checks.average_of_ratios import weighted
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, blank_where_mixed
from addm_pipeline.rules.kinds.role import RoleRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, group_keys, is_grouped, number
from addm_pipeline.sql.trails import Trail

PART_WORDS = {"share", "weight", "weighting", "allocation", "probability", "ownership", "contribution", "of"}
PERIOD_COUNTS = {3, 4, 7, 12, 28, 29, 30, 31, 52, 365, 366}

Site = tuple[Aggregate, Trail]


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        if column.role not in ("balance", "ratio"):
            continue
        sums = (aggregate for aggregate in query.aggregates if aggregate.family == "sum")
        sites = [
            (it, trail) for it in sums for trail in it.values if trail.column is column and not _is_mean(query, trail)
        ]
        yield from (_balances if column.role == "balance" else _rates)(probes, column, sites)


def _is_mean(query: Query, trail: Trail) -> bool:
    """The sum is divided by a count or by a number of periods, wherever that happens."""
    paths = [use.trail for use in query.uses if use.trail.node is trail.node]
    divisors = (operand for path in paths for _, operand in path.operations(exp.Div))
    nodes = (node for divisor in divisors for node in query.nodes(divisor))
    return any(isinstance(node, exp.Count) or number(node) in PERIOD_COUNTS for node in nodes)


def _balances(probes: Probes, column: Column, sites: list[Site]) -> Iterator[Finding]:
    query, snapshot = probes.query, column.table.profile.snapshot
    times = [it for it in column.table.columns.values() if it.is_time]
    time = (
        column.table.column(snapshot.time_column) if snapshot else times[0] if column.rule(RoleRule) and times else None
    )
    if not time:
        return
    sites = [
        (it, trail) for it, trail in sites if _keeps_dates_apart(query, trail, time) and not _is_change(query, trail)
    ]
    entity = snapshot.entity_columns if snapshot else []
    mixed, last, mean = probes.draft(), probes.draft(), probes.draft()
    for aggregate, trail in sites:
        date = _carried(mixed, trail, time.name)
        blank_where_mixed(mixed, aggregate, date, _repeats_entity(mixed, aggregate, trail, entity))
        dates = aggregate.like("count(DISTINCT $date)", date=_carried(mean, trail, time.name))
        mean.replace(aggregate.whole, "$it / $dates", dates=dates)
    if not sites or not probes.moves(mixed):
        return
    for aggregate, trail in {id(it.select): (it, trail) for it, trail in sites if not it.window}.values():
        _keep_last_date(last, aggregate.select, _carried(last, trail, time.name))
    yield from if_moved(
        probes,
        "non_additive",
        column.target,
        f"{column} is a balance at each {time.name}, so its sum over several dates counts the same stock again.",
        [probes.alternative("At the last date", last), probes.alternative("On average over the dates", mean)],
        assumption=f"{column} adds up over {time.name}.",
        question=f"Which {time.name} is meant?",
        fix=f"Filter or group by {time.name}.",
        rule=RoleRule(column=str(column), role="measure"),
    )


def _carried(draft: Draft, trail: Trail, name: str) -> exp.Expr:
    return draft.carry_column(trail.route, name)


def _keeps_dates_apart(query: Query, trail: Trail, time: Column) -> bool:
    """A subquery that reduces each entity's dates to one figure has dealt with them."""
    grouped = [source.select for source in trail.route[1:] if is_grouped(source.select)]
    return all(any((it := query.bare(key)) and it.column is time for key in group_keys(select)) for select in grouped)


def _is_change(query: Query, trail: Trail) -> bool:
    """The difference between two balances is a flow, and a balance times a daily rate is one too."""
    others = [(it, other) for it, operand in trail.operations(exp.Sub, exp.Mul) for other in query.trails(operand)]
    return any(
        other.column.role == "ratio" if isinstance(it, exp.Mul) else other.column is trail.column
        for it, other in others
    )


def _repeats_entity(draft: Draft, aggregate: Aggregate, trail: Trail, entity: list[str]) -> exp.Expr | None:
    """Each entity's own latest balance may well have its own date."""
    if not entity or trail.passes(exp.AggFunc):
        return None
    key = exp.Tuple(expressions=[_carried(draft, trail, name) for name in entity])
    return build("$rows > $keys", rows=aggregate.like("count(*)"), keys=aggregate.like("count(DISTINCT $key)", key=key))


def _keep_last_date(draft: Draft, select: exp.Select, date: exp.Expr) -> None:
    """Keep the rows of each group's last date."""
    keys = group_keys(select)

    def after_keys(last: exp.Expr) -> exp.Expr:
        return exp.Tuple(expressions=[*(key.copy() for key in keys), last]) if keys else last

    last_dates = draft.over_rows(select, after_keys(build("max($date)", date=date))).group_by(*keys)
    draft.select(select).where(exp.In(this=after_keys(date), query=last_dates.subquery()), copy=False)


def _rates(probes: Probes, column: Column, sites: list[Site]) -> Iterator[Finding]:
    """A rate that is multiplied by something is being weighted, and shares of one whole do add up."""
    query = probes.query
    sites = [
        (aggregate, trail)
        for aggregate, trail in sites
        if not any(query.trails(operand) for _, operand in trail.operations(exp.Mul, exp.Div))
    ]
    if not sites or PART_WORDS & set(words(column.name)):
        return
    mean = probes.draft()
    for aggregate, _ in sites:
        mean.replace(aggregate.whole, "$mean", mean=aggregate.instead("avg"))
    alternatives = [probes.alternative("Their average", mean)]
    if alternatives[0].relative_change and (overall := weighted(query, [aggregate for aggregate, _ in sites])):
        alternatives.insert(0, probes.alternative("The overall rate", overall[0]))
    yield from if_moved(
        probes,
        "non_additive",
        column.target,
        f"{column} is a rate, and rates do not add up.",
        alternatives,
        assumption=f"{column} adds up.",
        question=f"How should the values of {column} be combined?",
        fix="Divide the sum of the numerators by the sum of the denominators.",
        rule=RoleRule(column=str(column), role="measure"),
    )
