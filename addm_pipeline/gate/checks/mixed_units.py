"""The query combines or ranks values in different currencies or units, unconverted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlglot import exp

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import listed, words
from addm_pipeline.gate.analysis.aggregates import Aggregate
from addm_pipeline.gate.analysis.catalog import Column
from addm_pipeline.gate.analysis.draft import Draft
from addm_pipeline.gate.analysis.probes import Probes, blank_where_mixed, drop_where_mixed, window
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.analysis.trails import Ranking, Trail
from addm_pipeline.gate.analysis.units import is_converted, unit_on
from addm_pipeline.gate.checks.scoring import finding
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.models.entropy import MEASURE_SCORE

COMBINED, RANKED = 0.9, 0.7  # a mixed total has no meaning, so there is no movement to score it by
MOST_UNITS_NAMED = 4


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        if len(column.units) > 1:
            yield from _combined(probes, column) or _ranked(probes, column)
    for aggregate in query.aggregates:
        yield from _across_columns(aggregate)


def _combined(probes: Probes, column: Column) -> list[Finding]:
    sites = [(it, trails) for it in probes.query.aggregates if (trails := _raw(probes.query, it, column))]
    draft = probes.draft()
    for aggregate, trails in sites:
        blank_where_mixed(draft, aggregate, _unit(draft, trails))
    if not sites or not probes.moves(draft):
        return []
    found = _finding(
        probes, column, f"{sites[0][0].function}() combines", COMBINED, _per_unit(probes.query, column, sites)
    )
    found.combines = {"semantic.units": COMBINED, "computational.aggregations": MEASURE_SCORE}
    return [found]


def _ranked(probes: Probes, column: Column) -> list[Finding]:
    query = probes.query
    shows_unit = any(use.clause == "output" for use in query.uses_of(column.unit_column or column))
    for ranking in query.rankings:
        if (trails := _raw(query, ranking, column)) and (ranking.picks_rows or not shows_unit):
            draft = probes.draft()
            drop_where_mixed(draft, ranking, _unit(draft, trails))
            if probes.moves(draft):
                return [_finding(probes, column, "The query ranks", RANKED, _ranked_per_unit(probes, ranking, trails))]
    return []


def _across_columns(aggregate: Aggregate) -> Iterator[Finding]:
    """Amounts whose columns are each in one currency, but not the same one, are added or stacked."""
    money = [
        it
        for it in aggregate.values
        if it.column.profile.is_money and it.column.unit and not it.passes(exp.Mul, exp.Div)
    ]
    if len(units := {str(it.column.unit).upper(): it.column for it in money if len(str(it.column.unit)) == 3}) > 1:
        yield finding(
            "mixed_units",
            money[0].column.target,
            f"{aggregate.function}() combines {listed(f'{column} in {unit}' for unit, column in units.items())}.",
            COMBINED,
            assumption=f"{listed(units)} are worth the same.",
            question="Which currency should the answer be in?",
            fix="Convert the amounts to one currency in the query, or give each its own column.",
            combines={"semantic.units": COMBINED, "computational.aggregations": MEASURE_SCORE},
        )


def _raw(query: Query, site: Aggregate | Ranking, column: Column) -> list[Trail]:
    """Where the unit is in the text, only a number that was taken out of it is combined."""
    trails = [trail for trail in site.values if trail.column is column and not is_converted(query, trail)]
    return trails if column.unit_column else [trail for trail in trails if trail.passes(exp.Cast)]


def _unit(draft: Draft, trails: Sequence[Trail]) -> exp.Expr:
    """Each row's unit, at the SELECT where the trails start. Each branch of a union brings its own."""
    column, routes = trails[0].column, dict.fromkeys(trail.route for trail in trails)
    units = [draft.carry(route, unit_on(draft, route[-1], column), _unit_name(column)) for route in routes]
    return units[0] if len(units) == 1 else exp.Coalesce(this=units[0], expressions=units[1:])


def _unit_name(column: Column) -> str:
    return column.unit_column.name if column.unit_column else "unit"


def _per_unit(query: Query, column: Column, sites: list[tuple[Aggregate, list[Trail]]]) -> Draft | None:
    """None when an aggregate sits where its result cannot be split, as in a scalar subquery."""
    shown = [use.trail for use in query.uses_of(column) if use.clause == "output" and use.trail.starts_at(use.select)]
    on_the_way = {id(source.select) for trail in shown for source in trail.route}
    if not isinstance(query.tree, exp.Select) or any(id(it.select) not in on_the_way for it, _ in sites):
        return None
    draft = Draft(query)
    for aggregate, trails in sites:
        unit = _unit(draft, trails)
        draft.group_by(aggregate.select, unit)
        if aggregate.window:
            draft[aggregate.window].append("partition_by", unit)
    _show_first(draft, query.tree, _unit(draft, shown), _unit_name(column))
    return draft


def _ranked_per_unit(probes: Probes, ranking: Ranking, trails: list[Trail]) -> Draft | None:
    draft = probes.draft()
    unit, select = _unit(draft, trails), draft.select(ranking.select)
    draft.group_by(ranking.select, unit)
    if isinstance(ranking.owner, exp.Window):
        draft[ranking.owner].append("partition_by", unit)
        return draft
    if ranking.select is not probes.query.tree or select.args.get("offset") or select.args.get("distinct"):
        return None
    if limit := select.args.get("limit"):
        keys = ranking.select.args["order"].expressions
        order = exp.Order(
            expressions=[
                exp.Ordered(**{**it.copy().args, "this": probes.query.unaliased(it.this).copy()}) for it in keys
            ]
        )
        place = window(exp.RowNumber(), [unit], order)
        select.qualify(exp.LTE(this=place, expression=limit.pop().expression), copy=False)
    _show_first(draft, ranking.select, unit, _unit_name(trails[0].column))
    return draft


def _show_first(draft: Draft, root: exp.Select, unit: exp.Expr, name: str) -> None:
    draft.group_by(root, unit)
    select = draft.select(root)
    if all(output.unalias() != unit for output in select.expressions):
        select.set("expressions", [exp.alias_(unit, name), *select.expressions])
    order = select.args.get("order")
    if not order or not any(key.name == "ALL" for key in order.expressions):
        select.set(
            "order", exp.Order(expressions=[exp.Ordered(this=unit.copy()), *(order.expressions if order else [])])
        )


def _other_readings(query: Query, column: Column, split: Draft | None) -> Iterator[tuple[str, Draft]]:
    trails = [use.trail for use in query.uses_of(column) if not is_converted(query, use.trail)]
    if split:
        yield f"For each {_unit_name(column)} apart", split
    else:
        usual, draft = max(column.units, key=column.units.__getitem__), Draft(query)
        for scan in dict.fromkeys(trail.scan for trail in trails):
            draft.select(scan.select).where(unit_on(draft, scan, column).eq(usual), copy=False)
        yield f"For {usual} only", draft
    for other in column.table.columns.values():
        if other.unit and other.is_numeric and set(words(column.name)) - {"local"} < set(words(other.name)):
            draft = Draft(query)
            for trail in trails:
                draft.replace(trail.node, "$other", other=trail.scan.column(other.name))
            yield f"In {other.unit}, from {other.name}", draft


def _alternatives(probes: Probes, column: Column, split: Draft | None) -> Iterator[Alternative]:
    """The mixing is confirmed by now, so the finding stands even if these cannot be run."""
    for label, draft in _other_readings(probes.query, column, split):
        with suppress(AddmError):
            yield probes.alternative(label, draft)


def _finding(probes: Probes, column: Column, action: str, entropy: float, split: Draft | None) -> Finding:
    units = [unit or "no unit" for unit in column.units]
    named = units if len(units) <= MOST_UNITS_NAMED else [*units[:3], f"{len(units) - 3} more"]
    noun = "currency" if column.profile.is_money else "unit"
    fix = f"Convert the values of {column} to one unit in the query, or group by the unit."
    if column.unit_column:
        name = column.unit_column.name if column.unit_column.table is column.table else str(column.unit_column)
        rule = f"{{column: {column}, convert: {{to: {units[0]}, currency: {name}, rates: YOUR_RATES_TABLE}}}}"
        fix = f"Group or filter by {name}, or add to rules.yaml: {rule}"
    return finding(
        "mixed_units",
        column.target,
        f"{action} values of {column} in different {'currencies' if noun == 'currency' else 'units'}, unconverted. "
        f"The column has {listed(named)}.",
        entropy,
        alternatives=list(_alternatives(probes, column, split)),
        assumption=f"Values of {column} compare as plain numbers, whatever their {noun}.",
        question=f"{column} has more than one {noun}. How should they be kept apart?",
        fix=fix,
    )
