"""Finding the numerator and the denominator behind an aggregated ratio."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import Definition
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, number
from addm_pipeline.sql.trails import Route
from addm_pipeline.sql.units import is_converted


@dataclass(frozen=True)
class Ratio:
    numerator: exp.Expr
    denominator: exp.Expr
    route: Route  # to a source of the SELECT in which the two can be evaluated
    scale: float


def ratio_of_totals(query: Query, aggregates: Sequence[Aggregate]) -> tuple[Draft, Aggregate] | None:
    """The query with the ratio of the totals for each of these aggregates that takes a ratio, and the first of those.

    Before: avg(100 * clicks / views)
    After:  100 * sum(clicks) / sum(views)
    """
    ratios = {}
    for aggregate in aggregates:
        ratio = ratio_in(query, aggregate.argument) if aggregate.argument and aggregate.trails else None
        if ratio and not _converts_units(query, aggregate):
            ratios[aggregate] = ratio
    if not ratios:
        return None
    draft = Draft(query)
    for aggregate, ratio in ratios.items():
        top, bottom = draft.carry(ratio.route, ratio.numerator), draft.carry(ratio.route, ratio.denominator)
        tops = aggregate.like("sum(CASE WHEN $bottom <> 0 THEN $top END)", top=top, bottom=bottom)
        bottoms = aggregate.like("sum(CASE WHEN $top IS NOT NULL THEN $bottom END)", top=top, bottom=bottom)
        scale = f"{ratio.scale:g} * " if ratio.scale != 1 else ""
        draft.replace(aggregate.whole, f"{scale}$tops / $bottoms", tops=tops, bottoms=bottoms)
    return draft, next(iter(ratios))


def ratio_in(query: Query, node: exp.Expr, route: Route = (), scale: float = 1) -> Ratio | None:
    """Looks through rounding, constant factors and subqueries for a division by something that varies."""
    if isinstance(node, exp.Paren | exp.Cast | exp.Round):
        return ratio_in(query, node.this, route, scale)
    if isinstance(node, exp.Case):
        guarded = _guarded_division(node)
        return ratio_in(query, guarded, route, scale) if guarded else None
    if isinstance(node, exp.Mul):
        for constant, other in ((node.this, node.expression), (node.expression, node.this)):
            if factor := number(constant):
                return ratio_in(query, other, route, scale * factor)
        return None
    if isinstance(node, exp.Div):
        if divisor := number(node.expression):
            return ratio_in(query, node.this, route, scale / divisor)
        select = node.parent_select
        if not select or not node.expression.find(exp.Column, exp.Count) or not query.sources(select):
            return None
        return Ratio(node.this, node.expression, (*route, query.sources(select)[0]), scale)
    return _ratio_in_column(query, node, route, scale) if isinstance(node, exp.Column) else None


def _ratio_in_column(query: Query, node: exp.Column, route: Route, scale: float) -> Ratio | None:
    if not (source := query.source_of(node)):
        return None
    column = source.table.column(node.name) if source.table else None
    if column and column.profile.ratio_of:
        top, bottom = map(source.column, column.profile.ratio_of)
        if column.profile.ratio_scale == "percent":
            scale *= 100
        return Ratio(top, bottom, (*route, source), scale)
    if len(branches(source.query)) == 1 and (definitions := source.definitions(node.name)):
        return ratio_in(query, definitions[0], (*route, source), scale)
    return None


def _guarded_division(case: exp.Case) -> exp.Expr | None:
    """The division in CASE WHEN views > 0 THEN clicks / views END."""
    if len(case.args["ifs"]) != 1:
        return None
    outcomes = (case.args["ifs"][0].args["true"], case.args.get("default"))
    varying: list[exp.Expr] = [outcome for outcome in outcomes if outcome and outcome.find(exp.Column)]
    return varying[0] if len(varying) == 1 and varying[0].find(exp.Div) else None


def _converts_units(query: Query, aggregate: Aggregate) -> bool:
    in_units = [trail for trail in aggregate.values if trail.column.unit_column or trail.column.units]
    return any(is_converted(query, trail) for trail in in_units)


def is_share(query: Query, ratio: Ratio) -> bool:
    """The denominator is a whole that many rows have in common, so their ratios add up."""
    if any(isinstance(node, exp.Window | exp.Subquery) for node in query.nodes(ratio.denominator)):
        return True
    sources = [
        {query.source_of(node) for node in side.find_all(exp.Column)} for side in (ratio.numerator, ratio.denominator)
    ]
    return all(sources) and sources[0].isdisjoint(sources[1])


def weighted_mean(draft: Draft, outer: Aggregate, average: Aggregate, defined: Definition) -> Draft:
    """Put the average over all the rows in the place of an aggregate of a subquery's averages."""
    route = defined.route(draft.query)
    total = draft.carry(route, average.instead("sum"), "total")
    count = draft.carry(route, average.instead("count"), "n")
    totals, counts = outer.like("sum($total)", total=total), outer.like("sum($count)", count=count)
    return draft.replace(outer.whole, "CAST($totals AS DOUBLE) / nullif($counts, 0)", totals=totals, counts=counts)
