"""Which amounts a query combines unconverted, and converting them by the user's own table of rates."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import words
from addm_pipeline.config.rules import Conversion, Rule
from addm_pipeline.gate.analysis.catalog import Column, Table
from addm_pipeline.gate.analysis.draft import Draft
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.analysis.syntax import build, group_keys, row_conditions
from addm_pipeline.gate.analysis.trails import Aggregate, Trail

EXCHANGE_WORDS = {"fx", "ex", "exchange", "conversion", "conv", "xrate", "factor", "multiplier"}
CURRENCY_WORDS = {"currency", "ccy", "cur", "curr", "code", "iso", "from", "base", "source"}
TARGET_WORDS = {"to", "quote", "target"}
RATES = "rates"  # the alias of the rates table in a lookup


def is_converted(query: Query, trail: Trail) -> bool:
    """The value is scaled by something that depends on its unit, or divided by an amount in the same unit."""
    column = trail.column
    unit = column.unit_column or column
    for operation, operand in trail.operations(exp.Mul, exp.Div):
        others = query.trails(operand)
        if any(other.column is unit or _is_rate(query, other, trail) for other in others):
            return True
        if (
            not others
            and any(isinstance(node, exp.Column) for node in query.nodes(operand))
            and _is_joined(query, unit)
        ):
            return not any(isinstance(node, exp.Count) for node in query.nodes(operand))  # rates listed in the query
        is_share = isinstance(operation, exp.Div) and not any(other.passes(exp.AggFunc) for other in others)
        if is_share and any(other.column.unit_column is unit and other.carries_value for other in others):
            return True
    cases = (step for step in trail.steps if isinstance(step, exp.Case))
    return any(
        case.find(exp.Mul, exp.Div) and any(it.column is unit and not it.carries_value for it in query.trails(case))
        for case in cases
    )


def _is_rate(query: Query, factor: Trail, amount: Trail) -> bool:
    name, unit = set(words(factor.column.name)), amount.column.unit_column
    if name & EXCHANGE_WORDS or name == {"rate"} or (name & {"rate", "per", "to"} and name & _codes(amount.column)):
        return True
    return factor.scan is not amount.scan and unit is not None and _is_joined(query, unit, factor.column.table)


def _codes(column: Column) -> set[str]:
    return {"usd", "eur", "gbp", "currency", *(unit.lower() for unit in column.profile.units)}


def _is_joined(query: Query, unit: Column, table: Table | None = None) -> bool:
    """The unit column is matched with another column: one of `table`, if that is given."""
    matches = (operand for use in query.uses_of(unit) for _, operand in use.trail.operations(exp.EQ))
    return any(
        any(other.column.table is table for other in query.trails(operand)) if table else operand.find(exp.Column)
        for operand in matches
    )


def is_one_unit(query: Query, select: exp.Select, unit: Column, within: exp.Expr) -> bool:
    """The SQL itself shows that rows are combined or ranked one unit at a time."""
    tests = [*row_conditions(select), *within.find_all(exp.EQ)]
    pinned = [side for test in tests if isinstance(test, exp.EQ) for side in _compared_with_constant(test)]
    keys = within.args.get("partition_by") or [] if isinstance(within, exp.Window) else group_keys(select)
    return any((trail := query.bare(key)) and trail.column is unit for key in [*pinned, *keys])


def _compared_with_constant(test: exp.EQ) -> list[exp.Expr]:
    return [test.this] if test.expression.is_string else [test.expression] if test.this.is_string else []


@dataclass(frozen=True)
class Rates:
    """A convert rule, with its columns found."""

    conversion: Conversion
    table: Table
    rate: Column
    currency: Column
    date: Column | None
    target: Column | None  # where the table has rates into several currencies

    @classmethod
    def of(cls, query: Query, conversion: Conversion) -> "Rates":
        if not (table := query.catalog.named(conversion.rates)):
            raise UnknownNameError("table of rates", conversion.rates)
        columns = list(table.columns.values())
        texts = [column for column in columns if column.source.type == "VARCHAR" and not column.source.added]
        target = next((column for column in texts if TARGET_WORDS & set(words(column.name))), None)
        numbers = [column for column in columns if column.is_numeric and "id" not in words(column.name)]
        dates = [column for column in columns if column.is_time]
        return cls(
            conversion,
            table,
            _pick(table, "rate", conversion.rate, numbers, {"rate", conversion.to.lower()}),
            _pick(
                table,
                "rate_currency",
                conversion.rate_currency,
                [it for it in texts if it is not target],
                CURRENCY_WORDS,
            ),
            _pick(table, "rate_date", conversion.rate_date, dates, {"date", "day", "on"}) if conversion.date else None,
            target if len(texts) > 1 else None,
        )

    @property
    def divides(self) -> bool:
        """`per_eur` says how much one euro buys."""
        given = self.conversion.divide
        return words(self.rate.name)[-2:] == ["per", self.conversion.to.lower()] if given is None else given

    def match(self, currency: str, date: str) -> str:
        """The condition on the rates table, aliased as RATES, for one amount."""
        tests = [f"{RATES}.{self.currency.sql} = {currency}", f"{RATES}.{self.rate.sql} IS NOT NULL"]
        if self.target:
            tests.append(f"{RATES}.{self.target.sql} = {literal(self.conversion.to)}")
        if self.date:
            sign = "<=" if self.conversion.carry_forward else "="
            tests.append(f"{RATES}.{self.date.sql}::DATE {sign} {date}::DATE")
        return " AND ".join(tests)

    def factor(self, trail: Trail) -> exp.Expr:
        """What to multiply one amount by. A lookup, not a join, so that a doubled rate cannot repeat rows."""
        newest = f"{RATES}.{self.date.sql} DESC, " if self.date else ""
        source = f"{identifier(self.table.source.schema_name, self.table.source.table)} AS {RATES}"
        rate = f"{RATES}.{self.rate.sql}"
        lookup = (
            f"(SELECT {rate} FROM {source} WHERE {self.match('$currency', '$date')} ORDER BY {newest}{rate} LIMIT 1)"
        )
        names = {"currency": self.conversion.currency, "date": self.conversion.date or self.conversion.currency}
        parts = {key: trail.scan.column(_named(trail.column.table, name).name.lower()) for key, name in names.items()}
        return build(f"CASE WHEN $currency = {literal(self.conversion.to)} THEN 1 ELSE {lookup} END", **parts)


def _named(table: Table, name: str) -> Column:
    if column := table.column(name):
        return column
    raise UnknownNameError(f"column of {table.name}", name, (column.name for column in table.columns.values()))


def _pick(table: Table, key: str, given: str | None, candidates: list[Column], hints: set[str]) -> Column:
    if given:
        return _named(table, given)
    likely = [column for column in candidates if hints & set(words(column.name))] or candidates
    if len(likely) != 1:
        raise AddmError(f"The convert rule must say which column of {table.name} to use: add the key '{key}' to it.")
    return likely[0]


def apply_conversion(query: Query, question: str | None) -> tuple[Draft, list[Rule]] | None:
    """Only amounts that would be mixed are converted: one that is shown beside its own currency stays as it is."""
    ruled = {column: rule for column in query.columns if (rule := column.rule("convert"))}
    if not ruled:
        return None
    draft, applied = Draft(query), []
    for column, rule in ruled.items():
        if rule.convert and _convert(draft, column, rule.convert):
            applied.append(rule)
    return (draft, applied) if applied else None


def _convert(draft: Draft, column: Column, conversion: Conversion) -> bool:
    query, unit = draft.query, _named(column.table, conversion.currency)

    def raw(trails: Iterable[Trail]) -> list[Trail]:
        return [trail for trail in trails if trail.column is column and not is_converted(query, trail)]

    def is_apart(aggregate: Aggregate) -> bool:
        return is_one_unit(query, aggregate.select, unit, aggregate.whole)

    mixed = [trail for aggregate in query.aggregates if not is_apart(aggregate) for trail in raw(aggregate.values)]
    ranked = [
        (ranking, trail)
        for ranking in query.rankings
        if not is_one_unit(
            query, ranking.select, unit, ranking.owner if isinstance(ranking.owner, exp.Window) else ranking.key
        )
        for trail in raw(ranking.values)
    ]
    ranked += [
        (it, trail)
        for it in query.rankings
        if it.picks_rows
        for trail in raw(it.values)
        if trail.passes(exp.AggFunc) and not it.peers
    ]
    mixed += [trail for _, trail in ranked if trail.passes(exp.AggFunc)]
    if not mixed and not ranked:
        return False
    rates = Rates.of(query, conversion)
    scaled = f"$it {'/' if rates.divides else '*'} $factor"
    if mixed:
        apart = {id(trail.node) for it in query.aggregates if is_apart(it) for trail in it.values}
        apart -= {id(trail.node) for trail in mixed}
        for trail in raw(use.trail for use in query.uses):
            if id(trail.node) not in apart:
                draft.replace(trail.node, scaled, factor=rates.factor(trail))
    else:
        for ranking, trail in ranked:
            factor = draft.carry(trail.route, rates.factor(trail), "rate")
            draft.replace(ranking.key, scaled.replace("$it", "$key"), key=query.unaliased(ranking.key), factor=factor)
    return True
