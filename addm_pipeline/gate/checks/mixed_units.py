"""The query combines, ranks or compares values in different currencies or units, unconverted.

Before: SELECT sum(amount) FROM invoices
After:  SELECT currency, sum(amount) FROM invoices GROUP BY currency
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlglot import exp

from addm_pipeline.catalog.profiles import LARGE_ROWS
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.entropy import MEASURE_SCORE, Dimension
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import first_few, listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.file import yaml_line
from addm_pipeline.rules.kinds.convert import suggested_conversion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.operations import blank_where_mixed, drop_where_mixed
from addm_pipeline.sql.per_unit import filtered_per_unit, ranked_per_unit, totals_per_unit, unit_at, unit_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Ranking, Trail
from addm_pipeline.sql.units import is_converted, thresholds, unit_on
from addm_pipeline.words.names import name_words

KIND = Kind(
    "mixed_units",
    dimension="semantic.units",
    nature="error",
    finds="An aggregate or a ranking of values in different currencies or units. Also one threshold for all of them "
    "(`amount > 1000`), and a `CASE` that leaves several currencies to its `ELSE`. A mixed total has no meaning, so it "
    "scores 0.90 and is refused. A ranking or a threshold scores 0.70.",
    offers="Each unit apart, with the unit as the first column, or a sibling column that is in one currency.",
    spares="A query that takes one unit at a time, scales by a rate or by a `CASE` on the unit, or shows the unit "
    "beside a threshold.",
)

COMBINED, RANKED = 0.9, 0.7  # a mixed total has no meaning, so there is no movement to score it by
ADDED_UP: dict[Dimension, float] = {"semantic.units": COMBINED, "computational.aggregations": MEASURE_SCORE}
MOST_UNITS_NAMED = 4


@dataclass(kw_only=True)
class Mixture(Suspicion):
    entropy: float
    is_mixed: Callable[[Probes], bool]

    def confirm(self, probes: Probes) -> Finding | None:
        if not self._is_shown_by_the_split(probes) and not self.is_mixed(probes):
            return None
        alternatives = []
        for rewrite in self.rewrites:
            with suppress(AddmError):  # the mixing is confirmed, so the finding stands even if these cannot be run
                alternatives.append(probes.alternative(rewrite))
        return self.finding(self.entropy, alternatives=alternatives)

    def _is_shown_by_the_split(self, probes: Probes) -> bool:
        """On large tables, the repair is run first: if a row of the answer has figures in two units, that is proof."""
        query = probes.query
        is_large = any(table.source.row_count >= LARGE_ROWS for table in query.tables)
        if not is_large or self.entropy != COMBINED or not self.rewrites or self.rewrites[0].id != "each_unit":
            return False
        split = probes.alternative(self.rewrites[0])
        if len(split.columns) != len(probes.result.columns) + 1 or query.tree.find(exp.Window):
            return False

        def labels(row: Sequence[object]) -> str:
            return repr([value for position, value in enumerate(row) if position not in query.figures])

        units: dict[str, set[object]] = {labels(row): set() for row in probes.result.rows}
        for unit, *row in split.rows:
            if unit is not None and all(row[position] for position in query.figures):
                units.get(labels(row), set()).add(unit)
        is_one_row_each = len(units) == len(probes.result.rows)
        return is_one_row_each and any(len(found) > 1 for found in units.values())

    def unconfirmed(self, query: Query) -> Finding | None:
        return self.finding(self.entropy, f"This could not be ruled out: {self.problem}")


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        if len(column.units) > 1:
            yield from _combined(query, column)
            yield from _partly_converted(query, column)
            yield from _ranked(query, column)
            yield from _compared(query, column)
    for aggregate in query.aggregates:
        yield from _across_columns(query, aggregate)


def _combined(query: Query, column: Column) -> Iterator[Suspicion]:
    sites = {aggregate: trails for aggregate in query.aggregates if (trails := _raw(query, aggregate, column))}
    if not sites:
        return
    blanked = Draft(query)
    for aggregate, trails in sites.items():
        blank_where_mixed(blanked, aggregate, unit_at(blanked, trails))
    action = f"{query.quote(next(iter(sites)).call)} combines"
    yield _mixture(query, column, action, COMBINED, partial(_moves, blanked), totals_per_unit(query, column, sites))


def _ranked(query: Query, column: Column) -> Iterator[Suspicion]:
    shows_unit = any(use.clause == "output" for use in query.uses_of(column.unit_column or column))
    for ranking in query.rankings:
        if (trails := _raw(query, ranking, column)) and (ranking.picks_rows or not shows_unit):
            dropped = Draft(query)
            drop_where_mixed(dropped, ranking, unit_at(dropped, trails))
            split = ranked_per_unit(query, ranking, trails)
            yield _mixture(query, column, "The query ranks", RANKED, partial(_moves, dropped), split)


def _compared(query: Query, column: Column) -> Iterator[Suspicion]:
    """`amount > 1000` is another bar in each currency."""
    for test, trail in thresholds(query, column):
        is_mixed = partial(_tests_several_units, test, trail)
        action = f"{query.quote(test)} sets one threshold for"
        yield _mixture(query, column, action, RANKED, is_mixed, filtered_per_unit(query, trail))


def _partly_converted(query: Query, column: Column) -> Iterator[Suspicion]:
    """A CASE names some currencies, and its ELSE takes several others at one rate."""
    if not column.unit_column or query.has_unknown_columns:
        return
    for aggregate in query.aggregates:
        read = {trail.column for trail in query.trails(aggregate.argument) if trail.carries_value}
        if not aggregate.argument or not aggregate.values or read != {column} or _raw(query, aggregate, column):
            continue
        texts = {node.name.upper() for node in query.nodes(aggregate.argument) if node.is_string}
        named = [unit for unit in column.units if unit.upper() in texts]
        rest = [unit for unit in column.units if unit and unit not in named]
        if not named or len(rest) < 2:
            continue
        blanked = Draft(query)
        unit = unit_at(blanked, aggregate.values)
        left_to_else = build("CASE WHEN $is_left THEN $unit END", is_left=unit.isin(*rest), unit=unit)
        blank_where_mixed(blanked, aggregate, left_to_else)
        action = f"The CASE takes {listed(rest)} at the same rate, so {aggregate.function}() combines"
        split = totals_per_unit(query, column, {aggregate: aggregate.values})
        yield _mixture(query, column, action, COMBINED, partial(_moves, blanked), split)


def _across_columns(query: Query, aggregate: Aggregate) -> Iterator[Suspicion]:
    """Amounts whose columns are each in one currency, but not the same one, are added or stacked."""
    by_currency = {}
    for trail in aggregate.values:
        column = trail.column
        if column.profile.is_money and column.unit and len(column.unit) == 3 and not trail.passes(exp.Mul, exp.Div):
            by_currency[column.unit.upper()] = column
    if len(by_currency) < 2:
        return
    amounts = listed(f"{column} in {currency}" for currency, column in by_currency.items())
    yield Mixture(
        kind=KIND,
        target=next(iter(by_currency.values())).target,
        problem=f"{query.quote(aggregate.call)} combines {amounts}.",
        entropy=COMBINED,
        is_mixed=lambda _: True,  # the columns' own units show it
        assumption=f"{listed(by_currency)} are worth the same.",
        question="Which currency should the answer be in?",
        fix="Convert the amounts to one currency in the query, or give each its own column.",
        combines=ADDED_UP,
    )


def _moves(draft: Draft, probes: Probes) -> bool:
    return probes.moves(draft)


def _tests_several_units(test: exp.Expr, trail: Trail, probes: Probes) -> bool:
    draft = Draft(probes.query).replace(test, "true")
    units = probes.measure(draft, trail.route[0].select, build("count(DISTINCT $unit)", unit=unit_at(draft, [trail])))
    return not units or units[0] > 1


def _raw(query: Query, site: Aggregate | Ranking, column: Column) -> list[Trail]:
    """Where the unit is in the text, only a number that was taken out of it is combined."""
    trails = [trail for trail in site.values if trail.column is column and not is_converted(query, trail)]
    return trails if column.unit_column else [trail for trail in trails if trail.passes(exp.Cast)]


def _rewrites(query: Query, column: Column, split: Draft | None) -> list[Rewrite]:
    """A sibling column in one currency keeps the shape of the answer, so it is the better repair."""
    trails = [use.trail for use in query.uses_of(column) if not is_converted(query, use.trail)]
    siblings = _siblings_in_one_unit(column)
    if split:
        rewrites = [Rewrite("each_unit", f"For each {unit_name(column)} apart", split, is_repair=len(siblings) != 1)]
    else:
        usual, draft = max(column.units, key=column.units.__getitem__), Draft(query)
        for scan in dict.fromkeys(trail.scan for trail in trails):
            draft.select(scan.select).where(unit_on(draft, scan, column).eq(usual), copy=False)
        rewrites = [Rewrite(f"only:{usual}", f"For {usual} only", draft)]
    for sibling in siblings:
        draft = Draft(query)
        for trail in trails:
            draft.replace(trail.node, "$sibling", sibling=trail.scan.column(sibling.name))
        label = f"In {sibling.unit}, from {sibling.name}"
        rewrites.append(Rewrite(f"from:{sibling.name}", label, draft, is_repair=len(siblings) == 1))
    return rewrites


def _siblings_in_one_unit(column: Column) -> list[Column]:
    """amount_eur, beside amount or amount_local."""
    own_words = set(name_words(column.name)) - {"local"}
    in_one_unit = [other for other in column.table.columns.values() if other.unit and other.is_numeric]
    return [other for other in in_one_unit if own_words < set(name_words(other.name))]


def _mixture(
    query: Query, column: Column, action: str, entropy: float, is_mixed: Callable[[Probes], bool], split: Draft | None
) -> Mixture:
    units = [unit or "no unit" for unit in column.units]
    named = listed(units) if len(units) <= MOST_UNITS_NAMED else first_few(units, MOST_UNITS_NAMED - 1)
    noun, nouns = ("currency", "currencies") if column.profile.is_money else ("unit", "units")
    return Mixture(
        kind=KIND,
        target=column.target,
        problem=f"{action} values of {column} in different {nouns}, unconverted. The column has {named}.",
        entropy=entropy,
        is_mixed=is_mixed,
        rewrites=_rewrites(query, column, split),
        assumption=f"Values of {column} compare as plain numbers, whatever their {noun}.",
        question=f"{column} has more than one {noun}. How should they be kept apart?",
        fix=_advice(column),
        combines=ADDED_UP if entropy == COMBINED else {},
    )


def _advice(column: Column) -> str:
    if not column.unit_column:
        return f"Convert the values of {column} to one unit in the query, or group by the unit."
    name = column.unit_column.name if column.unit_column.table is column.table else str(column.unit_column)
    conversion = suggested_conversion(name, list(column.units), column.profile.is_money)
    rule = yaml_line({"column": str(column), "convert": conversion})
    return f"Group or filter by {name}, or add to rules.yaml: {rule}"
