"""Rewriting a query so that it takes each currency or unit apart, with the unit as its first column."""

from collections.abc import Mapping, Sequence

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.operations import window
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import unaliased
from addm_pipeline.sql.trails import Ranking, Trail
from addm_pipeline.sql.units import unit_on


def unit_at(draft: Draft, trails: Sequence[Trail]) -> exp.Expr:
    """Each row's unit, at the SELECT where the trails start. Each branch of a union brings its own."""
    column, routes = trails[0].column, dict.fromkeys(trail.route for trail in trails)
    units = [draft.carry(route, unit_on(draft, route[-1], column), unit_name(column)) for route in routes]
    return units[0] if len(units) == 1 else exp.Coalesce(this=units[0], expressions=units[1:])


def unit_name(column: Column) -> str:
    return column.unit_column.name if column.unit_column else "unit"


def totals_per_unit(query: Query, column: Column, sites: Mapping[Aggregate, list[Trail]]) -> Draft | None:
    """None when an aggregate sits where its result cannot be split, as in a scalar subquery."""
    shown = [use.trail for use in query.uses_of(column) if use.clause == "output" and use.trail.starts_at(use.select)]
    on_the_way = {id(source.select) for trail in shown for source in trail.route}
    if not isinstance(query.tree, exp.Select) or any(id(aggregate.select) not in on_the_way for aggregate in sites):
        return None
    draft = Draft(query)
    for aggregate, trails in sites.items():
        unit = unit_at(draft, trails)
        draft.group_by(aggregate.select, unit)
        if aggregate.window:
            draft[aggregate.window].append("partition_by", unit)
    _show_first(draft, query.tree, unit_at(draft, shown), unit_name(column))
    return draft


def ranked_per_unit(query: Query, ranking: Ranking, trails: list[Trail]) -> Draft | None:
    draft = Draft(query)
    unit = unit_at(draft, trails)
    draft.group_by(ranking.select, unit)
    if isinstance(ranking.owner, exp.Window):
        draft[ranking.owner].append("partition_by", unit)
    elif ranking.select is query.tree and not ranking.select.args.get("distinct"):
        _show_first(draft, ranking.select, unit, unit_name(trails[0].column))
    else:
        return None
    return draft


def filtered_per_unit(query: Query, trail: Trail) -> Draft | None:
    """For a threshold on the trail's column. None when it is in a subquery."""
    select = trail.route[0].select
    if select is not query.tree:
        return None
    draft = Draft(query)
    _show_first(draft, select, unit_at(draft, [trail]), unit_name(trail.column))
    return draft


def _show_first(draft: Draft, root: exp.Select, unit: exp.Expr, name: str) -> None:
    """Give the result a first column with the unit, and order it, and limit it, within each unit."""
    draft.group_by(root, unit)
    select, order = draft.select(root), root.args.get("order")
    keys = order.expressions if order else []
    if all(output.unalias() != unit for output in select.expressions):
        select.set("expressions", [exp.alias_(unit, name), *select.expressions])
    if any(key.name == "ALL" for key in keys):
        return
    if keys and (limit := select.args.get("limit")) and not select.args.get("offset"):
        ranked = [key.copy() for key in keys]
        for key, original in zip(ranked, keys, strict=True):
            key.set("this", unaliased(original.this).copy())
        place = window(exp.RowNumber(), [unit], exp.Order(expressions=ranked))
        select.qualify(exp.LTE(this=place, expression=limit.pop().expression), copy=False)
    select.set("order", exp.Order(expressions=[exp.Ordered(this=unit.copy()), *(draft[key] for key in keys)]))
