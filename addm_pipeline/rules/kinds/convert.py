"""One currency or unit for a column whose rows have several."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Discriminator, Tag
from sqlglot import exp

from addm_pipeline.catalog.rules import Declared
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import first_few
from addm_pipeline.rules.converters import Converter, converter_of
from addm_pipeline.rules.evidence import MOST_NAMED, Contradicted, Evidence, require_numbers
from addm_pipeline.rules.measures import UnitConversion
from addm_pipeline.rules.rate_direction import direction_of
from addm_pipeline.rules.rates import RateConversion, Rates
from addm_pipeline.rules.rule import Edit, QueryRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, row_conditions, unaliased
from addm_pipeline.sql.trails import Ranking, Trail
from addm_pipeline.sql.units import is_converted, thresholds, value_on


def _form(conversion: object) -> str:
    has_unit_keys = isinstance(conversion, dict) and not {"unit", "factors"}.isdisjoint(conversion)
    return "by unit" if has_unit_keys or isinstance(conversion, UnitConversion) else "by rate"


Conversion = Annotated[
    Annotated[RateConversion, Tag("by rate")] | Annotated[UnitConversion, Tag("by unit")], Discriminator(_form)
]


class ConvertRule(QueryRule):
    """Converts currencies or units that a query would otherwise mix.

    sum(weight)  ->  sum(weight * CASE WHEN unit = 'g' THEN 0.001 WHEN unit = 'lb' THEN 0.45359237 END)
    """

    kind = "convert"
    example = "{column: invoices.amount, convert: {to: EUR, currency: currency, rates: fx_rates}}"
    dimension = "semantic.units"
    settles = lowers = ("mixed_units",)

    column: str
    convert: Conversion

    def sentence(self) -> str:
        if isinstance(self.convert, UnitConversion):
            return f"{self.column} is converted to {self.convert.to} from the unit in {self.convert.unit}."
        return f"{self.column} is converted to {self.convert.to} at the rates in {self.convert.rates}."

    def declare(self, facts: Declared) -> None:
        facts.unit_column = self.convert.unit if isinstance(self.convert, UnitConversion) else self.convert.currency

    def test(self, data: Evidence) -> None:
        table, amount = data.column(self.column)
        require_numbers(amount)
        if isinstance(self.convert, UnitConversion):
            _test_units(data, table, self.convert)
        else:
            _test_rates(data, table, self.convert)

    def is_relied_on(self, query: Query) -> bool:
        """The gate tests the conversion itself, on the rows that a query reads."""
        return False

    def with_options(self, **options: object) -> "ConvertRule":
        return self.model_copy(update={"convert": self.convert.model_copy(update=options)})

    @classmethod
    def rewrite(cls, query: Query) -> Edit | None:
        """An amount that is listed, or totalled one currency at a time, stays in its own currency."""
        ruled = {column: rule for column in query.columns if (rule := column.rule(cls))}
        if not ruled:
            return None
        draft = Draft(query)
        applied = [rule for column, rule in ruled.items() if convert_in(draft, column, rule.convert)]
        return Edit(draft, [*applied]) if applied else None


def suggested_conversion(label: str, units: Sequence[str], is_money: bool) -> dict[str, object]:
    """What to write under `convert`, with capitals where only the user knows. `units` has the most common first."""
    to, *others = [unit for unit in units if unit] or ["UNIT"]
    if is_money:
        return {"to": to, "currency": label, "rates": "YOUR_RATES_TABLE"}
    conversion = UnitConversion(to=to, unit=label)
    unknown = {unit: "HOW_MANY" for unit in others if not conversion.scale(unit)}
    return {"to": to, "unit": label, "factors": unknown} if unknown else {"to": to, "unit": label}


def _test_units(data: Evidence, table: SourceTable, conversion: UnitConversion) -> None:
    labels = _labels(data, *data.column_near(table, conversion.unit))
    if unknown := [label for label in labels if not conversion.scale(label)]:
        named = first_few(unknown, MOST_NAMED)
        raise Contradicted(f"No factor is known from {named} to {conversion.to}. Give it under 'factors'.")


def _test_rates(data: Evidence, table: SourceTable, conversion: RateConversion) -> None:
    used = _labels(data, *data.column_near(table, conversion.currency))
    if conversion.date:
        data.column_near(table, conversion.date)
    rates = Rates(conversion, data.table(conversion.rates))
    typical = {code: float(rate) for code, rate in data.ask(rates.typical(data.rows(rates.table)))}
    if lacking := sorted({code.upper() for code in used} - {rates.to, *typical}):
        raise Contradicted(f"{rates.table.name} has no rate for {first_few(lacking, MOST_NAMED)}.")
    direction = direction_of(rates, typical)
    if direction.problem:
        raise Contradicted(f"{direction.problem} {direction.fix}")


def _labels(data: Evidence, table: SourceTable, column: SourceColumn) -> list[str]:
    name = identifier(column.name)
    sql = f"SELECT DISTINCT trim(CAST({name} AS VARCHAR)) FROM {data.rows(table)} WHERE {name} IS NOT NULL ORDER BY 1"
    return [label for (label,) in data.ask(sql)]


def convert_in(draft: Draft, column: Column, conversion: RateConversion | UnitConversion) -> bool:
    """Convert the column wherever the query would mix its units. False if it does so nowhere."""
    query = draft.query

    def raw(trails: Iterable[Trail]) -> list[Trail]:
        return [trail for trail in trails if trail.column is column and not is_converted(query, trail)]

    mixed: list[Trail] = []  # aggregated across units
    apart: list[Trail] = []  # aggregated one unit at a time
    for aggregate in query.aggregates:
        if _is_one_currency(query, aggregate, column):
            apart += aggregate.values
        else:
            mixed += raw(aggregate.values)
    compared: list[tuple[exp.Expr, Trail]] = []  # ranked, or held to a threshold
    for ranking in query.rankings:
        for trail in [] if _is_one_currency(query, ranking, column) else raw(ranking.values):
            if not trail.passes(exp.AggFunc):
                compared.append((ranking.key, trail))
            elif ranking.picks_rows:
                mixed.append(trail)
    compared += [(trail.steps[-1], trail) for _, trail in thresholds(query, column)]
    if not mixed and not compared:
        return False

    converter = converter_of(column, conversion)
    if mixed:  # everywhere, since the query may compare an amount with its total or average
        spared = {id(trail.node) for trail in apart} - {id(trail.node) for trail in mixed}
        for trail in raw(use.trail for use in query.uses if id(use.trail.node) not in spared):
            convert_value(draft, trail, conversion)
        return True
    for value, trail in compared:
        terms = {name: draft.carry(trail.route, term, name) for name, term in _terms(draft, trail, converter).items()}
        draft.replace(value, f"$value {converter.operation}", value=unaliased(value), **terms)
    return True


def convert_value(draft: Draft, trail: Trail, conversion: RateConversion | UnitConversion) -> None:
    converter = converter_of(trail.column, conversion)
    draft.replace(trail.node, f"$it {converter.operation}", **_terms(draft, trail, converter))


def _terms(draft: Draft, trail: Trail, converter: Converter) -> dict[str, exp.Expr]:
    """The factor, and any offset, for the row that the trail starts at."""
    row = {"label": value_on(draft, trail.scan, converter.label)}
    if converter.date:
        row["date"] = value_on(draft, trail.scan, converter.date)
    return {name: build(sql, **row) for name, sql in converter.terms.items()}


def _is_one_currency(query: Query, site: Aggregate | Ranking, column: Column) -> bool:
    """The SQL itself shows that rows are combined or ranked one currency at a time."""
    tests = row_conditions(site.select)
    if isinstance(site, Ranking):
        keys = site.peers
    else:
        keys = site.partition
        tests += site.whole.find_all(exp.EQ)
    equalities = [(test.this, test.expression) for test in tests if isinstance(test, exp.EQ)]
    pinned = [side for sides in equalities for side, other in (sides, sides[::-1]) if other.is_string]
    return any((trail := query.bare(key)) and trail.column is column.unit_column for key in [*pinned, *keys])
