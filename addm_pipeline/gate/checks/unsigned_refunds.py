"""The query adds refunds to sales, since the table stores both as positive amounts.

Before: SELECT sum(amount) FROM payments
After:  SELECT sum(CASE WHEN type = 'refund' THEN -amount ELSE amount END) FROM payments
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import listed, one_line
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import flows_into
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.operations import blank_where_mixed
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Route, Trail
from addm_pipeline.sql.wording import aliases, says, wording
from addm_pipeline.words.names import is_named, name_words, terms
from addm_pipeline.words.vocabulary import groups, vocabulary

KIND = Kind(
    "unsigned_refunds",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum of amounts that are never negative, over both sales and refunds, or over deposits and withdrawals "
    "where a net figure is asked for. It stops the query if an alias or the question speaks of a net figure, revenue "
    "or sales. Otherwise it is disclosed.",
    offers="The sum with the refunds subtracted, and the sum without them.",
    spares="A query that signs, filters or groups by the type, and one that asks for a gross volume.",
    needs=("aggregate",),
)


@dataclass(frozen=True)
class Site:
    total: Aggregate
    amount: Trail
    route: Route  # to the table that has the type
    type: Column
    values: list[str]  # the types that take away

    def takes_away(self, draft: Draft) -> exp.Expr:
        column = draft.carry_column(self.route, self.type.name)
        if self.type.source.type != "VARCHAR":
            return build("CAST($flag AS INTEGER) = 1", flag=column)
        return column.isin(*map(exp.Literal.string, self.values))


@dataclass(kw_only=True)
class AddedRefunds(Suspicion):
    blanked: Draft  # the sums are NULL where they take rows of both directions

    def confirm(self, probes: Probes) -> Finding | None:
        return super().confirm(probes) if probes.moves(self.blanked) else None


def suspect(query: Query) -> Iterator[Suspicion]:
    sites: list[Site] = []
    for total in query.aggregates:
        site = _site(query, total) if total.family == "sum" and not total.is_distinct else None
        if site and not any(flows_into(query, inner.total.call, total.call) for inner in sites):
            sites.append(site)
    if not sites:
        return
    blanked, signed, without = Draft(query), Draft(query), Draft(query)
    for site in sites:
        tag = build("CASE WHEN $test THEN 1 ELSE 0 END", test=site.takes_away(blanked))
        blank_where_mixed(blanked, site.total, tag)
        instead = "0" if _is_reduced_by_refunds(query, site) else "-$it"
        assert site.total.argument
        signed.replace(
            site.total.argument, f"CASE WHEN $test THEN {instead} ELSE $it END", test=site.takes_away(signed)
        )
        without.replace(site.total.argument, "CASE WHEN $test THEN 0 ELSE $it END", test=site.takes_away(without))
    first = sites[0]
    said = wording(query, first.total.call)
    rows = f"rows whose {first.type.name} is {listed([repr(one_line(value, 40)) for value in first.values], 'or')}"
    yield AddedRefunds(
        kind=KIND,
        target=first.amount.column.target,
        problem=f"{first.amount.column} is never negative, so {query.quote(first.total.call)} adds the {rows} "
        "to the rest.",
        blanked=blanked,
        rewrites=[
            Rewrite("signed", "With those subtracted", signed, is_repair=True),
            Rewrite("without_rows", "Without them", without),
        ],
        assumption=f"The {rows} add to the total.",
        question=f"Should the {rows} be subtracted?",
        fix=f"Give each amount its sign with a CASE on {first.type.name}.",
        at=first.total.call,
        only_disclose=not (says(said, "sums.net") or says(said, "sums.takings")),
    )


def _site(query: Query, total: Aggregate) -> Site | None:
    amounts = [trail for trail in total.values if is_named(trail.column.name, vocabulary("sums.refunded"))]
    if not amounts or any((trail.column.profile.minimum or "-").startswith("-") for trail in total.values):
        return None
    amount = amounts[0]
    tables = {amount.column.table.name, *(link.to_table for link in amount.column.table.keys.references)}
    for route in query.routes(total.select):
        table = route[-1].table
        if not table or table.name not in tables or route[-1].select is not amount.scan.select:
            continue
        for column in table.columns.values():
            values = _types_that_take_away(query, total, column)
            if values and not _tells_apart(query, total, column) and not _asks_for_gross(query, total):
                return Site(total, amount, route, column, values)
    return None


def _types_that_take_away(query: Query, total: Aggregate, column: Column) -> list[str]:
    values = list(column.profile.values)
    if len(values) < 2:
        return []
    if column.source.type != "VARCHAR":
        words = name_words(column.name)
        is_flag = len(values) == 2 and words[:1] == ("is",) and words[-1] in vocabulary("sums.refund_flags")
        return ["true"] if is_flag else []
    if not is_named(column.name, vocabulary("sums.directions")):
        return []
    refunds = [value for value in values if _is_refund(value)]
    for adds, takes in groups("sums.opposites").items():
        opposed = [value for value in values if name_words(value)[-1:] == tuple(takes)]
        if opposed and any(adds in terms(value) for value in values) and says(wording(query, total.call), "sums.net"):
            return opposed  # in such a ledger, a refund may go either way
    return refunds if len(refunds) < len(values) else []


def _is_refund(value: str) -> bool:
    return is_named(value, vocabulary("sums.refunds")) or says(" ".join(name_words(value)), "sums.refund_phrases")


def _tells_apart(query: Query, total: Aggregate, column: Column) -> bool:
    if any(trail.column is column for part in (total.whole, *total.partition) for trail in query.trails(part)):
        return True
    filters = [use for use in query.uses_of(column) if use.clause == "where" and use.select is total.select]
    return any(use.trail.passes(exp.EQ) and not use.trail.passes(exp.Or, exp.Not) for use in filters)


def _asks_for_gross(query: Query, total: Aggregate) -> bool:
    name = aliases(query, total.call)
    if says(name, "sums.net"):
        return False
    return says(name, "sums.gross") or (says(query.question, "sums.gross") and not says(query.question, "sums.net"))


def _is_reduced_by_refunds(query: Query, site: Site) -> bool:
    """The query subtracts the refunds from this sum, which only undoes their being added."""
    for node in query.live_nodes:
        is_reduced = isinstance(node, exp.Sub) and flows_into(query, site.total.call, node.this)
        if is_reduced and any(trail.column is site.type for trail in query.trails(node.expression)):
            return True
    return False
