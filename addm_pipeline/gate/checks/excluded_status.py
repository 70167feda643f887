"""The query includes cancelled or deleted rows.

Before: SELECT sum(total) FROM orders
After:  SELECT sum(total) FROM orders WHERE status <> 'cancelled'
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.catalog.tables import Table
from addm_pipeline.common.text import listed
from addm_pipeline.gate.probes import Rewrite, SomeRows
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.default_filter import DefaultFilterRule
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import has_named_rows
from addm_pipeline.sql.query import Query

KIND = Kind(
    "excluded_status",
    dimension="computational.filters",
    nature="convention",
    finds="An aggregate that takes in cancelled, void or deleted rows.",
    offers="The result without them.",
    spares="A query that filters, groups or counts by the status, and a person or a product that the figures "
    "only refer to.",
    needs=("aggregate",),
)

EVERY_ROW = "true"


def suspect(query: Query) -> Iterator[Suspicion]:
    for table in query.tables:
        if any(rule.keeps_every_row for rule in table.rules_of(DefaultFilterRule)):
            continue
        inactive = [rows for rows in table.profile.inactive_rows if not _is_considered(query, table, rows)]
        scans = query.scans_under(query.aggregates, table) if inactive else []
        if not scans or _is_only_looked_up(query, table):
            continue
        active = " AND ".join(rows.others for rows in inactive)
        draft = Draft(query).correct(scans, with_rows(active))
        rule = DefaultFilterRule(table=table.name, default_filter=active)
        dropped = SomeRows(scans, " OR ".join(rows.condition for rows in inactive))
        described = listed(rows.description for rows in inactive)
        yield Suspicion(
            kind=KIND,
            target=table.target,
            problem=f"In {table.name}, the query includes {described}.",
            rewrites=[Rewrite("without_rows", "Without them", draft, rule, changes_only=dropped)],
            assumption=f"In {table.name}, {described} count.",
            question=f"Should {described} count?",
            fix=f"Filter them out, or give {table.name} a default_filter in rules.yaml.",
            rule=DefaultFilterRule(table=table.name, default_filter=EVERY_ROW),
        )


def _is_only_looked_up(query: Query, table: Table) -> bool:
    """A sale still counts when its product is archived or its customer deleted. A cancelled order's lines do not."""
    links = [link for other in query.tables if other is not table for link in other.keys.references]
    is_referred_to = any(link.to_table == table.name for link in links)
    is_measured = any(trail.column.table is table for aggregate in query.aggregates for trail in aggregate.trails)
    return is_referred_to and not is_measured and has_named_rows(table)


def _is_considered(query: Query, table: Table, rows: RowSet) -> bool:
    """The query tests, groups by or counts the status, so its author has seen it."""
    uses = query.uses_of(*map(table.column, rows.columns))
    return any(use.is_test or use.is_grouping or use.trail.passes(exp.AggFunc) for use in uses)
