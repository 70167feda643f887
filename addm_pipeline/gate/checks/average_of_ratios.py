"""The query averages ratios that have different weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, number, other_operand
from addm_pipeline.sql.trails import Route
from addm_pipeline.sql.units import is_converted


@dataclass(frozen=True)
class Ratio:
    numerator: exp.Expr
    denominator: exp.Expr
    route: Route  # to a source of the SELECT in which the two can be evaluated
    scale: float


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    averages = [it for it in query.aggregates if it.family == "average" and not it.is_distinct]
    if not (overall := weighted(query, averages)):
        return
    draft, column = overall
    alternative = probes.alternative("As the ratio of the totals", draft)
    if (alternative.relative_change or 0) >= probes.material_change:
        yield from if_moved(
            probes,
            "average_of_ratios",
            column.target,
            f"The average of a ratio of {column} gives a row with a small denominator as much weight as a large one.",
            [alternative],
            assumption="Each row's ratio has the same weight, whatever its denominator.",
            question="Is the average of the ratios meant, or the ratio of the totals?",
            fix="Divide the sum of the numerators by the sum of the denominators.",
        )


def weighted(query: Query, aggregates: Sequence[Aggregate]) -> tuple[Draft, Column] | None:
    """The query with the ratio of the totals for each of these aggregates that takes a ratio, and a column it reads."""
    ratios = [(it, ratio) for it in aggregates if it.argument and it.trails and (ratio := _ratio(query, it.argument))]
    ratios = [(it, ratio) for it, ratio in ratios if not any(_is_conversion(query, it))]
    if not ratios:
        return None
    draft = Draft(query)
    for aggregate, ratio in ratios:
        parts = {
            "top": draft.carry(ratio.route, ratio.numerator),
            "bottom": draft.carry(ratio.route, ratio.denominator),
        }
        top = aggregate.like("sum(CASE WHEN $bottom <> 0 THEN $top END)", **parts)
        bottom = aggregate.like("sum(CASE WHEN $top IS NOT NULL THEN $bottom END)", **parts)
        scale = f"{ratio.scale:g} * " if ratio.scale != 1 else ""
        draft.replace(aggregate.whole, f"{scale}$top / $bottom", top=top, bottom=bottom)
    return draft, ratios[0][0].trails[0].column


def _is_conversion(query: Query, aggregate: Aggregate) -> Iterator[bool]:
    return (bool(it.column.unit_column or it.column.units) and is_converted(query, it) for it in aggregate.values)


def _ratio(query: Query, node: exp.Expr, route: Route = (), scale: float = 1) -> Ratio | None:
    """Looks through rounding, constant factors and subqueries for a division by something that varies."""
    if isinstance(node, exp.Paren | exp.Cast | exp.Round):
        return _ratio(query, node.this, route, scale)
    if isinstance(node, exp.Case) and len(node.args["ifs"]) == 1:  # a guard against dividing by zero
        results = [
            it for it in (node.args["ifs"][0].args["true"], node.args.get("default")) if it and it.find(exp.Column)
        ]
        return _ratio(query, results[0], route, scale) if len(results) == 1 and results[0].find(exp.Div) else None
    if isinstance(node, exp.Mul):
        constant = next((side for side in (node.this, node.expression) if number(side)), None)
        return (
            _ratio(query, other_operand(node, constant), route, scale * (number(constant) or 1)) if constant else None
        )
    if isinstance(node, exp.Div):
        if divisor := number(node.expression):
            return _ratio(query, node.this, route, scale / divisor)
        select = node.parent_select
        if not select or not node.expression.find(exp.Column, exp.Count) or not query.sources(select):
            return None
        return Ratio(node.this, node.expression, (*route, query.sources(select)[0]), scale)
    source = query.source_of(node) if isinstance(node, exp.Column) else None
    if source and source.table and (column := source.table.column(node.name)) and column.profile.ratio_of:
        top, bottom = (source.column(name) for name in column.profile.ratio_of)
        return Ratio(top, bottom, (*route, source), scale * (100 if column.profile.ratio_scale == "percent" else 1))
    if source and len(branches(source.query)) == 1 and (definitions := query.definitions(source, node.name)):
        return _ratio(query, definitions[0], (*route, source), scale)
    return None
