"""The query multiplies a line's total by its quantity, which the total already holds.

Before: SELECT sum(line_total * quantity) FROM order_lines
After:  SELECT sum(line_total) FROM order_lines
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.definitions import COSMETIC, definition, divisors
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "quantity_twice",
    dimension="computational.aggregations",
    nature="error",
    finds="A quantity times an amount that already holds it: one that a subquery has multiplied, one that the data "
    "shows to be the quantity times a price, or one named like `line_total`.",
    offers="The result with the quantity taken once.",
    spares="A unit price, whatever its name, and an average that is weighted by the quantity.",
)

# Among the lines of several units, the share whose amount is nearer to the price of all of them than of one.
HOLDS_QUANTITY = """
    SELECT avg(CASE WHEN abs($total - $price * $quantity) < abs($total - $price) THEN 1e0 ELSE 0e0 END)
    FROM $rows WHERE $quantity > 1 AND $price > 0
"""
MOST_LINES = 0.9  # discounts and free items blur the rest


@dataclass(kw_only=True)
class MultipliedTotal(Suspicion):
    evidence: list[exp.Expr]  # a probe for each price that the total may come from; none if it is known

    def confirm(self, probes: Probes) -> Finding | None:
        if self.evidence and not any((probes.rows(probe)[0][0] or 0) >= MOST_LINES for probe in self.evidence):
            return None
        return super().confirm(probes)


def suspect(query: Query) -> Iterator[Suspicion]:
    sites = []
    for node in query.live_nodes:
        if isinstance(node, exp.Mul) and not isinstance(node.parent, exp.Mul) and (site := _site(query, node)):
            sites.append((node, *site))
    if not sites:
        return
    draft = Draft(query)
    for _, quantity, _ in sites:
        factor = quantity.steps[-1]
        if isinstance(product := draft[factor].parent, exp.Mul):
            product.replace(product.expression if factor.arg_key == "this" else product.this)
        else:
            draft.replace(factor, "1")
    product, quantity, evidence = sites[0]
    yield MultipliedTotal(
        kind=KIND,
        target=quantity.column.target,
        problem=f"{query.quote(product)} multiplies by {quantity.column} an amount that already holds it.",
        evidence=evidence,
        rewrites=[Rewrite("once", "With the quantity taken once", draft, is_repair=True)],
        assumption="The amount is that of one unit.",
        question="Is the amount that of one unit, or of the whole line?",
        fix="Use the line's total alone, or the unit price times the quantity.",
        at=product,
    )


def _site(query: Query, product: exp.Mul) -> tuple[Trail, list[exp.Expr]] | None:
    factors = _factors(product)
    for quantity in filter(None, map(query.bare, factors)):
        if not is_named(quantity.column.name, vocabulary("sums.quantities")):
            continue
        for factor in factors:
            evidence = None if factor is quantity.steps[-1] else _evidence(query, factor, quantity)
            if evidence is not None and not _is_weight(query, product, quantity):
                return quantity, evidence
    return None


def _factors(node: exp.Expr) -> list[exp.Expr]:
    node = node.unnest() if isinstance(node, exp.Paren) else node
    return _factors(node.this) + _factors(node.expression) if isinstance(node, exp.Mul) else [node]


def _evidence(query: Query, factor: exp.Expr, quantity: Trail) -> list[exp.Expr] | None:
    """The probes that would show the factor to hold the quantity. None if it cannot."""
    parts = _factors(definition(query, factor, COSMETIC).node)
    trails = [trail for trail in map(query.bare, parts) if trail and trail.scan is quantity.scan]
    if len(parts) > 1:
        return [] if any(trail.column is quantity.column for trail in trails) else None
    if not trails or trails[0].column is quantity.column:
        return None
    total = trails[0].column
    is_named_total = is_named(total.name, vocabulary("sums.line_totals"))
    if not is_named_total and (_is_price(total) or not is_named(total.name, vocabulary("sums.line_amounts"))):
        return None
    prices = [column for column in total.table.columns.values() if column is not total and _is_price(column)]
    if not prices:
        return [] if is_named_total and not is_named(total.name, vocabulary("queries.price")) else None
    scan = quantity.scan
    known = {"rows": scan.node, "total": scan.column(total.name), "quantity": scan.column(quantity.column.name)}
    return [build(HOLDS_QUANTITY, price=scan.column(price.name), **known) for price in prices]


def _is_price(column: Column) -> bool:
    is_total = is_named(column.name, vocabulary("sums.line_totals") | vocabulary("sums.quantities"))
    return column.is_numeric and not is_total and is_named(column.name, vocabulary("sums.unit_prices"))


def _is_weight(query: Query, product: exp.Mul, quantity: Trail) -> bool:
    references = [node for node in divisors(query, product) if isinstance(node, exp.Column)]
    return any(trail.column is quantity.column for node in references for trail in query.trails(node))
