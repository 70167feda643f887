"""The query counts total or subtotal rows along with their parts.

Before: SELECT sum(amount) FROM budget
After:  SELECT sum(amount) FROM budget WHERE line <> 'Total'
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.catalog.tables import Table
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.default_filter import DefaultFilterRule
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.operations import blank_where_mixed, drop_where_mixed
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Ranking, Route, Source

KIND = Kind(
    "total_rows",
    dimension="computational.aggregations",
    nature="error",
    finds="A total row that is taken with its parts in one aggregate or one top-N.",
    offers="The result without the totals.",
    spares="A query that filters the totals out, or keeps them on rows of their own.",
)


@dataclass(kw_only=True)
class TotalsWithParts(Suspicion):
    blanked: Draft  # it loses each figure in which a total meets its parts

    def confirm(self, probes: Probes) -> Finding | None:
        """A total on a row of its own is harmless."""
        return super().confirm(probes) if probes.moves(self.blanked) else None


def suspect(query: Query) -> Iterator[Suspicion]:
    for table in query.tables:
        if not (totals := table.profile.total_rows):
            continue
        blanked = Draft(query)
        scans = [*_blank_aggregates(blanked, table, totals), *_drop_from_rankings(blanked, table, totals)]
        if not scans:
            continue
        without = Draft(query).correct(scans, with_rows(totals.others))
        rule = DefaultFilterRule(table=table.name, default_filter=totals.others)
        yield TotalsWithParts(
            kind=KIND,
            target=_target(query, table),
            problem=f"In {table.name}, {totals.description} total other rows, and the query takes both.",
            blanked=blanked,
            rewrites=[Rewrite("without_rows", "Without the totals", without, rule, is_repair=True)],
            assumption=f"In {table.name}, {totals.description} are records like any other.",
            question=f"Should {totals.description} be left out?",
            fix=f"Filter them out, or give {table.name} a default_filter in rules.yaml.",
        )


def _blank_aggregates(draft: Draft, table: Table, totals: RowSet) -> Iterator[Source]:
    for aggregate in draft.query.aggregates:
        for route in draft.query.routes(aggregate.select):
            is_read = not aggregate.values or any(trail.route == route for trail in aggregate.values)
            if route[-1].table is table and is_read:
                blank_where_mixed(draft, aggregate, _is_total(draft, route, totals))
                yield route[-1]


def _drop_from_rankings(draft: Draft, table: Table, totals: RowSet) -> Iterator[Source]:
    for ranking in draft.query.rankings:
        for trail in ranking.values:
            if trail.column.table is table and trail.column.is_numeric and ranking.picks_rows:
                drop_where_mixed(draft, ranking, _is_total(draft, trail.route, totals))
                yield trail.scan


def _is_total(draft: Draft, route: Route, totals: RowSet) -> exp.Expr:
    """1 or 0, since not every engine takes the min and max of a boolean."""
    flag = build(f"CASE WHEN {totals.condition} THEN 1 ELSE 0 END")
    for column in list(flag.find_all(exp.Column)):
        column.replace(route[-1].column(column.name))
    return draft.carry(route, flag, "is_total")


def _target(query: Query, table: Table) -> str:
    """The measure that the totals inflate, or the table when only rows are counted."""
    sites: list[Aggregate | Ranking] = [*query.aggregates, *query.rankings]
    for site in sites:
        for trail in site.values:
            if trail.column.is_numeric and trail.column.table is table:
                return trail.column.target
    return table.target
