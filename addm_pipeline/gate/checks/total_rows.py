"""The query counts total or subtotal rows along with their parts."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, blank_where_mixed, drop_where_mixed
from addm_pipeline.rules.kinds.default_filter import DefaultFilterRule
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Ranking, Route


def check(probes: Probes) -> Iterator[Finding]:
    """A total on a row of its own is harmless. It must meet its parts in one aggregate or one ranking."""
    query = probes.query
    for table in query.tables:
        if not (totals := table.profile.total_rows):
            continue
        mixed, scans = probes.draft(), []
        for aggregate in query.aggregates:
            for route in query.routes(aggregate.select):
                is_read = not aggregate.values or any(trail.route == route for trail in aggregate.values)
                if route[-1].table is table and is_read:
                    blank_where_mixed(mixed, aggregate, _is_total(mixed, route, totals.condition))
                    scans.append(route[-1])
        for ranking in query.rankings:
            for trail in ranking.values:
                if trail.column.table is table and trail.column.is_numeric and ranking.picks_rows:
                    drop_where_mixed(mixed, ranking, _is_total(mixed, trail.route, totals.condition))
                    scans.append(trail.scan)
        if not scans or not probes.moves(mixed):
            continue
        parts = totals.others
        draft = probes.draft().correct(scans, with_rows(parts))
        yield from if_moved(
            probes,
            "total_rows",
            _target(probes, table.target),
            f"In {table.name}, {totals.description} total other rows, and the query takes both.",
            [
                probes.alternative(
                    "Without the totals", draft, DefaultFilterRule(table=table.name, default_filter=parts)
                )
            ],
            assumption=f"In {table.name}, {totals.description} are records like any other.",
            question=f"Should {totals.description} be left out?",
            fix=f"Filter them out, or give {table.name} a default_filter in rules.yaml.",
        )


def _is_total(draft: Draft, route: Route, condition: str) -> exp.Expr:
    test = build(f"({condition})").transform(lambda it: route[-1].column(it.name) if isinstance(it, exp.Column) else it)
    return draft.carry(route, test, "is_total")


def _target(probes: Probes, table: str) -> str:
    """The measure that the totals inflate, or the table when only rows are counted."""
    sites: list[Aggregate | Ranking] = [*probes.query.aggregates, *probes.query.rankings]
    columns = (trail.column for site in sites for trail in site.values if trail.column.is_numeric)
    return next((column.target for column in columns if column.table.target == table), table)
