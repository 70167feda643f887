"""The user's own table of exchange rates, as a convert rule names it."""

from collections.abc import Set

from sqlglot import exp

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.yamlfile import Section
from addm_pipeline.rules.evidence import column_of
from addm_pipeline.sql.syntax import build, conjuncts
from addm_pipeline.words.names import name_words
from addm_pipeline.words.unit_labels import currency_in, currency_of
from addm_pipeline.words.vocabulary import vocabulary

RATES = "rates"  # the alias of the rates table in a lookup
CURRENCY_WORDS = vocabulary("money.rate_sources")
TARGET_WORDS = vocabulary("money.rate_targets")


class RateConversion(Section):
    """`rates` names a table with a row per currency, and per date if `date` is given."""

    to: str
    currency: str
    rates: str
    date: str | None = None
    # The columns of the rates table, where their names do not give them away.
    rate: str | None = None
    rate_currency: str | None = None
    rate_date: str | None = None
    divide: bool | None = None  # the rates say how much of each currency one unit of `to` buys
    carry_forward: bool | None = None  # a date without a rate takes the latest earlier one


class Rates:
    """Finds the columns that a convert rule leaves unsaid, and writes the SQL that looks a rate up."""

    def __init__(self, conversion: RateConversion, table: SourceTable) -> None:
        self.conversion, self.table, self.to = conversion, table, conversion.to.upper()
        columns = [column for column in table.columns if not column.added]
        texts = [column for column in columns if column.type == "VARCHAR"]
        targets = [column for column in texts if TARGET_WORDS & set(name_words(column.name))]
        self._target = targets[0] if targets and len(texts) > 1 else None  # it has rates into several currencies
        numbers = [
            column for column in columns if kind_of(column.type) == "number" and "id" not in name_words(column.name)
        ]
        self.rate = self._pick("rate", numbers, {"rate", self.to.lower()})
        codes = [column for column in texts if column is not self._target]
        self._currency = self._pick("rate_currency", codes, CURRENCY_WORDS)
        dates = [column for column in columns if kind_of(column.type) == "date"]
        self._date = self._pick("rate_date", dates, {"date", "day", "on"}) if conversion.date else None

    def __str__(self) -> str:
        return f"{self.table.name}.{self.rate.name}"

    @property
    def divides(self) -> bool:
        """A rate named `per_eur` says how much one euro buys, so amounts are divided by it."""
        if self.conversion.divide is None:
            return self._currency_after("per") == self.to
        return self.conversion.divide

    @property
    def has_stated_direction(self) -> bool:
        """The rule says whether to divide, or the rate's name does: `per_eur`, `to_eur`, `in_eur`, `eur_per_unit`."""
        name = name_words(self.rate.name)
        before_per = currency_of(name[name.index("per") - 1]) if "per" in name[1:] else None
        named = (before_per, *map(self._currency_after, ("per", "to", "in")))
        return self.conversion.divide is not None or self.to in named

    @property
    def named_base(self) -> str | None:
        """The currency that the rate's name quotes the others against."""
        return self._currency_after("per") or currency_in(self.rate.name)

    @property
    def factor(self) -> str:
        """The rate for the currency `$label` on `$date`."""
        return f"CASE WHEN upper(trim($label)) = {literal(self.to)} THEN 1 ELSE {self.lookup('$label', '$date')} END"

    def lookup(self, currency: str, date: str, choose: str = "min") -> str:
        """A subquery and not a join, so that a doubled rate repeats no row. Trino cannot correlate one with a LIMIT."""
        code, day, rate = self._code, self._day, self._sql(self.rate)
        if self._date and self.conversion.carry_forward:
            periods = (
                f"SELECT {code} AS code, {day} AS first_day, {choose}({rate}) AS rate, "
                f"lead({day}) OVER (PARTITION BY {code} ORDER BY {day}) AS next_day "
                f"FROM {self.table.sql_name} AS {RATES} WHERE {self._is_usable} GROUP BY {code}, {day}"
            )
            wanted = f"CAST({date} AS DATE)"
            in_period = f"{RATES}.first_day <= {wanted} AND ({RATES}.next_day IS NULL OR {RATES}.next_day > {wanted})"
            tests = f"{RATES}.code = upper(trim({currency})) AND {in_period}"
            return f"(SELECT {choose}({RATES}.rate) FROM ({periods}) AS {RATES} WHERE {tests})"
        tests = f"{code} = upper(trim({currency})) AND {self._is_usable}"
        if self._date:
            tests += f" AND {day} = CAST({date} AS DATE)"
        return f"(SELECT {choose}({rate}) FROM {self.table.sql_name} AS {RATES} WHERE {tests})"

    def carried_forward(self, lookup: exp.Expr) -> exp.Expr:
        """A lookup of that very day's rate, made to take the latest earlier one."""
        same_currency, *_, same_day = conjuncts(lookup.this.args["where"])
        rates = Rates(self.conversion.model_copy(update={"carry_forward": True}), self.table)
        label, date = same_currency.expression.this.this, same_day.expression.this
        return build(rates.lookup("$label", "$date"), label=label, date=date)

    def typical(self, rows: str) -> str:
        """A query for each currency and its average rate. `rows` stands for the table."""
        average = f"avg(CAST({self._sql(self.rate)} AS DOUBLE))"
        tests = f"{self._is_usable} AND {self._code} IS NOT NULL"
        return f"SELECT {self._code}, {average} FROM {rows} AS {RATES} WHERE {tests} GROUP BY {self._code}"

    @property
    def _code(self) -> str:
        return f"upper(trim({self._sql(self._currency)}))"

    @property
    def _day(self) -> str:
        return f"CAST({self._sql(self._date)} AS DATE)" if self._date else "NULL"

    @property
    def _is_usable(self) -> str:
        is_positive = f"{self._sql(self.rate)} > 0"
        if self._target:
            return f"{is_positive} AND upper({self._sql(self._target)}) = {literal(self.to)}"
        return is_positive

    def _sql(self, column: SourceColumn) -> str:
        return f"{RATES}.{identifier(column.name)}"

    def _currency_after(self, word: str) -> str | None:
        name = name_words(self.rate.name)
        return currency_of(name[name.index(word) + 1]) if word in name[:-1] else None

    def _pick(self, key: str, candidates: list[SourceColumn], hints: Set[str]) -> SourceColumn:
        if given := getattr(self.conversion, key):
            return column_of(self.table, given)
        likely = [column for column in candidates if hints & set(name_words(column.name))] or candidates
        if len(likely) != 1:
            raise AddmError(f"The convert rule must say which column of {self.table.name} to use: give it '{key}'.")
        return likely[0]
