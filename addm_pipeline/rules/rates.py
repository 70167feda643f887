"""The user's own table of exchange rates, as a convert rule names it."""

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import words
from addm_pipeline.common.yamlfile import Section
from addm_pipeline.sql.units import looked_up

RATES = "rates"  # the alias of the rates table in a lookup
CURRENCY_WORDS = {"currency", "ccy", "cur", "curr", "code", "iso", "from", "base", "source"}
TARGET_WORDS = {"to", "quote", "target"}


class Conversion(Section):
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

    def __init__(self, amount: Column, conversion: Conversion) -> None:
        if not (table := amount.table.catalog.named(conversion.rates)):
            raise UnknownNameError("table of rates", conversion.rates)
        self.amount, self.conversion, self.table = amount, conversion, table
        self.amount_currency = _named(amount.table, conversion.currency)
        self.amount_date = _named(amount.table, conversion.date) if conversion.date else None

        columns = [column for column in table.columns.values() if not column.source.added]
        texts = [column for column in columns if column.source.type == "VARCHAR"]
        targets = [column for column in texts if TARGET_WORDS & set(words(column.name))]
        self._target = targets[0] if targets and len(texts) > 1 else None  # it has rates into several currencies
        numbers = [column for column in columns if column.is_numeric and "id" not in words(column.name)]
        self._rate = self._pick("rate", numbers, {"rate", conversion.to.lower()})
        self._currency = self._pick("rate_currency", [it for it in texts if it is not self._target], CURRENCY_WORDS)
        dates = [column for column in columns if column.is_time]
        self._date = self._pick("rate_date", dates, {"date", "day", "on"}) if conversion.date else None

    @property
    def operator(self) -> str:
        """A rate named `per_eur` says how much one euro buys, so amounts are divided by it."""
        is_named_so = words(self._rate.name)[-2:] == ["per", self.conversion.to.lower()]
        return "/" if (is_named_so if self.conversion.divide is None else self.conversion.divide) else "*"

    @property
    def factor(self) -> str:
        """The rate for `$currency` on `$date`. A lookup and not a join, so that a doubled rate repeats no row."""
        rate = f"{RATES}.{self._rate.sql}"
        order = f"{RATES}.{self._date.sql} DESC, {rate}" if self._date else rate
        lookup = f"SELECT {rate} {self._rows_for('$currency', '$date')} ORDER BY {order} LIMIT 1"
        return f"CASE WHEN upper(trim($currency)) = {literal(self.conversion.to.upper())} THEN 1 ELSE ({lookup}) END"

    @property
    def faults(self) -> str:
        """A query for each currency and date of the amounts that has no rate or several, with how many it has."""
        table = self.amount.table
        day = f"{looked_up(table, self.amount_date)}::DATE" if self.amount_date else "NULL"
        needed = (
            f"SELECT DISTINCT upper(trim({looked_up(table, self.amount_currency)})) AS code, {day} AS day "
            f"FROM {table.source.sql_name} WHERE {self.amount.sql} IS NOT NULL"
        )
        newest = f"QUALIFY rank() OVER (ORDER BY {RATES}.{self._date.sql}::DATE DESC) = 1" if self._date else ""
        found = f"SELECT {RATES}.{self._rate.sql} AS rate {self._rows_for('needed.code', 'needed.day')} {newest}"
        return (
            "SELECT concat_ws(' on ', coalesce(code, 'rows without a currency'), day), "
            f"(SELECT count(DISTINCT rate) FROM ({found})) AS found FROM ({needed}) AS needed "
            f"WHERE found <> 1 AND code IS DISTINCT FROM {literal(self.conversion.to.upper())} ORDER BY 1"
        )

    def _rows_for(self, currency: str, date: str) -> str:
        tests = [
            f"upper(trim({RATES}.{self._currency.sql})) = upper(trim({currency}))",
            f"{RATES}.{self._rate.sql} > 0",
        ]
        if self._target:
            tests.append(f"upper({RATES}.{self._target.sql}) = {literal(self.conversion.to.upper())}")
        if self._date:
            tests.append(
                f"{RATES}.{self._date.sql}::DATE {'<=' if self.conversion.carry_forward else '='} {date}::DATE"
            )
        return f"FROM {self.table.source.sql_name} AS {RATES} WHERE {' AND '.join(tests)}"

    def _pick(self, key: str, candidates: list[Column], hints: set[str]) -> Column:
        if given := getattr(self.conversion, key):
            return _named(self.table, given)
        likely = [column for column in candidates if hints & set(words(column.name))] or candidates
        if len(likely) != 1:
            raise AddmError(f"The convert rule must say which column of {self.table.name} to use: give it '{key}'.")
        return likely[0]


def _named(table: Table, name: str) -> Column:
    if column := table.reach(name):
        return column
    raise UnknownNameError(f"column of {table.name}", name, (column.name for column in table.columns.values()))
