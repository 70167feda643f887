"""Converting the amounts that a query would otherwise mix."""

from collections.abc import Iterable

from sqlglot import exp

from addm_pipeline.catalog.rules import Declared
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import first_few
from addm_pipeline.rules.evidence import MOST_NAMED, Contradicted, Evidence, column_of, require_numbers
from addm_pipeline.rules.rates import Conversion, Rates
from addm_pipeline.rules.rule import QueryRule, Rewrite
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, row_conditions, unaliased
from addm_pipeline.sql.trails import Ranking, Trail
from addm_pipeline.sql.units import is_converted, thresholds, value_on


class ConvertRule(QueryRule):
    """Converts amounts that a query would otherwise mix.

    sum(amount)  ->  sum(amount * (the rate of each row's currency))
    """

    kind = "convert"
    example = "{column: invoices.amount, convert: {to: EUR, currency: currency, rates: fx_rates}}"
    dimension = "semantic.units"
    settles = lowers = ("mixed_units",)

    column: str
    convert: Conversion

    def sentence(self) -> str:
        return f"{self.column} is converted to {self.convert.to} at the rates in {self.convert.rates}."

    def declare(self, facts: Declared) -> None:
        facts.unit_column = self.convert.currency

    def test(self, data: Evidence) -> None:
        table, amount = data.column(self.column)
        require_numbers(amount)
        conversion = self.convert
        holder, currency = data.column_near(table, conversion.currency)
        rates = data.table(conversion.rates)
        if conversion.date:
            data.column_near(table, conversion.date)
        for name in filter(None, (conversion.rate, conversion.rate_currency, conversion.rate_date)):
            column_of(rates, name)
        known = {conversion.to.upper(), *(column.name.upper() for column in rates.columns)}
        for column in rates.columns:
            if column.type == "VARCHAR":
                known.update(_codes(data, rates, column))
        if lacking := sorted(_codes(data, holder, currency) - known):
            raise Contradicted(f"{rates.name} has no rate for {first_few(lacking, MOST_NAMED)}.")

    def is_relied_on(self, query: Query) -> bool:
        """The gate tests the rates itself, on the rows that a query reads."""
        return False

    @classmethod
    def rewrite(cls, query: Query, question: str | None) -> Rewrite | None:
        """An amount that is listed, or totalled one currency at a time, stays in its own currency."""
        ruled = {column: rule for column in query.columns if (rule := column.rule(cls))}
        if not ruled:
            return None
        draft = Draft(query)
        applied = [rule for column, rule in ruled.items() if _convert(draft, column, rule.convert)]
        return Rewrite(draft, [*applied]) if applied else None


def _codes(data: Evidence, table: SourceTable, column: SourceColumn) -> set[str]:
    name = identifier(column.name)
    return set(data.ask(f"SELECT DISTINCT upper(trim({name}::VARCHAR)) FROM {data.rows(table)} WHERE {name} NOT NULL"))


def _convert(draft: Draft, column: Column, conversion: Conversion) -> bool:
    query = draft.query

    def raw(trails: Iterable[Trail]) -> list[Trail]:
        return [trail for trail in trails if trail.column is column and not is_converted(query, trail)]

    apart = [it for it in query.aggregates if _is_one_currency(query, it, column)]
    ranked = [
        (it, trail) for it in query.rankings if not _is_one_currency(query, it, column) for trail in raw(it.values)
    ]
    mixed = [trail for it in query.aggregates if it not in apart for trail in raw(it.values)]
    mixed += [trail for ranking, trail in ranked if ranking.picks_rows and trail.passes(exp.AggFunc)]
    ranked = [(ranking, trail) for ranking, trail in ranked if not trail.passes(exp.AggFunc)]
    compared = [trail for _, trail in thresholds(query, column)]
    if not (mixed or ranked or compared):
        return False
    rates = Rates(column, conversion)
    if mixed:  # everywhere, since the query may compare an amount with its total or average
        spared = {id(trail.node) for it in apart for trail in it.values} - {id(trail.node) for trail in mixed}
        for trail in raw(use.trail for use in query.uses if id(use.trail.node) not in spared):
            draft.replace(trail.node, f"$it {rates.operator} $factor", factor=_factor(draft, trail, rates))
    else:
        values = [(ranking.key, trail) for ranking, trail in ranked] + [(trail.steps[-1], trail) for trail in compared]
        for value, trail in values:
            factor = draft.carry(trail.route, _factor(draft, trail, rates), "rate")
            draft.replace(value, f"$value {rates.operator} $factor", value=unaliased(value), factor=factor)
    return True


def _factor(draft: Draft, trail: Trail, rates: Rates) -> exp.Expr:
    columns = {"currency": rates.amount_currency, "date": rates.amount_date}
    return build(rates.factor, **{name: value_on(draft, trail.scan, it) for name, it in columns.items() if it})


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
