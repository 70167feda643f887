"""The query combines, ranks or compares values in different currencies or units, unconverted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.entropy import MEASURE_SCORE
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import listed, words
from addm_pipeline.gate.checks.scoring import finding
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.gate.probes import Probes, blank_where_mixed, drop_where_mixed, window
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Ranking, Trail
from addm_pipeline.sql.units import is_converted, thresholds, unit_on

COMBINED, RANKED = 0.9, 0.7  # a mixed total has no meaning, so there is no movement to score it by
ADDED_UP = {"semantic.units": COMBINED, "computational.aggregations": MEASURE_SCORE}
MOST_UNITS_NAMED = 4


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        if len(column.units) > 1:
            yield from _combined(probes, column) or _ranked(probes, column) or _compared(probes, column)
            yield from _partly_converted(probes, column)
    for aggregate in query.aggregates:
        yield from _across_columns(aggregate)


def _combined(probes: Probes, column: Column) -> list[Finding]:
    query, draft = probes.query, probes.draft()
    sites = [(it, trails) for it in query.aggregates if (trails := _raw(query, it, column))]
    for aggregate, trails in sites:
        blank_where_mixed(draft, aggregate, _unit(draft, trails))
    if not sites or not probes.moves(draft):
        return []
    action = f"{sites[0][0].function}() combines"
    return [_finding(probes, column, action, COMBINED, _per_unit(query, column, sites))]


def _ranked(probes: Probes, column: Column) -> list[Finding]:
    query = probes.query
    shows_unit = any(use.clause == "output" for use in query.uses_of(column.unit_column or column))
    for ranking in query.rankings:
        if (trails := _raw(query, ranking, column)) and (ranking.picks_rows or not shows_unit):
            draft = probes.draft()
            drop_where_mixed(draft, ranking, _unit(draft, trails))
            if probes.moves(draft):
                return [_finding(probes, column, "The query ranks", RANKED, _ranked_per_unit(query, ranking, trails))]
    return []


def _compared(probes: Probes, column: Column) -> list[Finding]:
    """`amount > 1000` is another bar in each currency."""
    for test, trail in thresholds(probes.query, column):
        draft, select = probes.draft().replace(test, "true"), trail.route[0].select
        units = probes.measure(draft, select, build("count(DISTINCT $unit)", unit=_unit(draft, [trail])))
        if not units or units[0] > 1:
            split = probes.draft() if select is probes.query.tree else None
            if split:
                _show_first(split, select, _unit(split, [trail]), _unit_name(column))
            return [_finding(probes, column, "The query sets one threshold for", RANKED, split)]
    return []


def _partly_converted(probes: Probes, column: Column) -> Iterator[Finding]:
    """A CASE names some currencies, and its ELSE takes several others at one rate."""
    query = probes.query
    for aggregate in query.aggregates if column.unit_column and not query.has_unknown_columns else ():
        trails, read = aggregate.values, {it.column for it in query.trails(aggregate.argument) if it.carries_value}
        if not aggregate.argument or not trails or read != {column} or _raw(query, aggregate, column):
            continue
        texts = {node.name.upper() for node in query.nodes(aggregate.argument) if node.is_string}
        named = [unit for unit in column.units if unit.upper() in texts]
        if named and len(rest := [unit for unit in column.units if unit and unit not in named]) > 1:
            draft = probes.draft()
            unit = _unit(draft, trails)
            blank_where_mixed(
                draft, aggregate, build("CASE WHEN $left THEN $unit END", left=unit.isin(*rest), unit=unit)
            )
            if probes.moves(draft):
                action = f"The CASE takes {listed(rest)} at the same rate, so {aggregate.function}() combines"
                yield _finding(probes, column, action, COMBINED, _per_unit(query, column, [(aggregate, trails)]))


def _across_columns(aggregate: Aggregate) -> Iterator[Finding]:
    """Amounts whose columns are each in one currency, but not the same one, are added or stacked."""
    unscaled = [trail.column for trail in aggregate.values if not trail.passes(exp.Mul, exp.Div)]
    by_currency = {it.unit.upper(): it for it in unscaled if it.profile.is_money and it.unit and len(it.unit) == 3}
    if len(by_currency) > 1:
        amounts = listed(f"{column} in {currency}" for currency, column in by_currency.items())
        yield finding(
            "mixed_units",
            next(iter(by_currency.values())).target,
            f"{aggregate.function}() combines {amounts}.",
            COMBINED,
            assumption=f"{listed(by_currency)} are worth the same.",
            question="Which currency should the answer be in?",
            fix="Convert the amounts to one currency in the query, or give each its own column.",
            combines=ADDED_UP,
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


def _ranked_per_unit(query: Query, ranking: Ranking, trails: list[Trail]) -> Draft | None:
    draft = Draft(query)
    unit = _unit(draft, trails)
    draft.group_by(ranking.select, unit)
    if isinstance(ranking.owner, exp.Window):
        draft[ranking.owner].append("partition_by", unit)
    elif ranking.select is query.tree and not ranking.select.args.get("distinct"):
        _show_first(draft, ranking.select, unit, _unit_name(trails[0].column))
    else:
        return None
    return draft


def _show_first(draft: Draft, root: exp.Select, unit: exp.Expr, name: str) -> None:
    """Give the result a first column with the unit, and order it, and limit it, within each unit."""
    draft.group_by(root, unit)
    select, keys = draft.select(root), order.expressions if (order := root.args.get("order")) else []
    if all(output.unalias() != unit for output in select.expressions):
        select.set("expressions", [exp.alias_(unit, name), *select.expressions])
    if any(key.name == "ALL" for key in keys):
        return
    if keys and (limit := select.args.get("limit")) and not select.args.get("offset"):
        ranked = [key.copy() for key in keys]
        for key, original in zip(ranked, keys, strict=True):
            key.set("this", draft.query.unaliased(original.this).copy())
        place = window(exp.RowNumber(), [unit], exp.Order(expressions=ranked))
        select.qualify(exp.LTE(this=place, expression=limit.pop().expression), copy=False)
    select.set("order", exp.Order(expressions=[exp.Ordered(this=unit.copy()), *(draft[key] for key in keys)]))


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
        combines=ADDED_UP if entropy == COMBINED else {},
    )
