"""The SQL that converts one column's values, by exchange rates or by the sizes of units."""

from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.common.sql import literal
from addm_pipeline.rules.measures import UnitConversion
from addm_pipeline.rules.rates import RATES, RateConversion, Rates
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import relations
from addm_pipeline.sql.units import looked_up


@dataclass(frozen=True)
class Converter:
    amount: Column
    label: Column  # gives each row's currency or unit
    date: Column | None
    operation: str  # what follows the value, as in `* $factor`
    terms: dict[str, str]  # SQL for each name in `operation`, from `$label` and `$date`
    rates: Rates | None = None

    @property
    def gaps(self) -> str:
        """A query for each label and date that has no rate or several: those two, and its lowest rate if any."""
        table = self.amount.table
        day = f"CAST({looked_up(table, self.date)} AS DATE)" if self.date else "NULL"
        needed = (
            f"SELECT DISTINCT upper(trim({looked_up(table, self.label)})) AS code, {day} AS on_day "
            f"FROM {table.source.sql_name} WHERE {self.amount.sql} IS NOT NULL"
        )
        if self.rates:
            lowest, highest = (self.rates.lookup("needed.code", "needed.on_day", end) for end in ("min", "max"))
            is_converted = f"code IS DISTINCT FROM {literal(self.rates.to)}"
        else:
            lowest = highest = self.terms["factor"].replace("trim($label)", "needed.code")
            is_converted = "true"
        found = f"SELECT code, on_day, {lowest} AS lowest, {highest} AS highest FROM ({needed}) AS needed"
        is_faulty = f"(lowest IS NULL OR lowest <> highest) AND {is_converted}"
        return f"SELECT code, on_day, lowest FROM ({found}) AS found WHERE {is_faulty} ORDER BY 1, 2"


def converter_of(amount: Column, conversion: RateConversion | UnitConversion) -> Converter:
    if isinstance(conversion, UnitConversion):
        label = _reached(amount.table, conversion.unit)
        terms = conversion.terms(label.profile.values)
        return Converter(amount, label, None, "* $factor + $offset" if "offset" in terms else "* $factor", terms)
    table = amount.table.catalog.named(conversion.rates)
    if not table:
        raise UnknownNameError("table of rates", conversion.rates)
    label = _reached(amount.table, conversion.currency)
    date = _reached(amount.table, conversion.date) if conversion.date else None
    rates = Rates(conversion, table.source)
    return Converter(
        amount, label, date, "/ $factor" if rates.divides else "* $factor", {"factor": rates.factor}, rates
    )


def factors_in(query: Query, amount: Column, conversion: RateConversion | UnitConversion) -> list[exp.Expr]:
    """The expressions that a converter wrote into a query, each of which gives a row's rate or factor."""
    is_factor = _is_unit_factor if isinstance(conversion, UnitConversion) else _is_lookup
    found: dict[int, exp.Expr] = {}
    for use in query.uses_of(amount):
        for _, operand in use.trail.operations(exp.Mul, exp.Div):
            found |= {id(node): node for node in query.nodes(operand) if is_factor(node)}
    return list(found.values())


def _is_unit_factor(node: exp.Expr) -> bool:
    return isinstance(node, exp.Cast) and isinstance(node.this, exp.Case) and not node.this.args.get("default")


def _is_lookup(node: exp.Expr) -> bool:
    select = node.this if isinstance(node, exp.Subquery) else None
    if not isinstance(select, exp.Select) or not isinstance(select.expressions[0].unalias(), exp.Min):
        return False
    return [source.alias for source in relations(select)] == [RATES]


def _reached(table: Table, name: str) -> Column:
    if column := table.reach(name):
        return column
    raise UnknownNameError(f"column of {table.name}", name, (column.name for column in table.columns.values()))
