"""Which currency each amount of money is in: one, several, or none that the data names."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median

from addm_pipeline.entropy.detectors.unit_labels import labelled_by
from addm_pipeline.entropy.names import COINS, CURRENCY, DURATION, MAYBE_MONEY, MINOR, MONEY, PHYSICAL, QUANTITY, terms
from addm_pipeline.entropy.observations import UNDECLARED, Observation
from addm_pipeline.entropy.scan import NUMERIC_ROLES, Column, Scan
from addm_pipeline.entropy.wording import rule
from addm_pipeline.words.unit_labels import currency_in, currency_of, unit_in
from addm_pipeline.words.vocabulary import word_set

CONVERTED = word_set("base home reporting rpt functional converted conv normalized normalised consolidated group")
LOCAL = word_set("local lcy lcu native")
MOST_CURRENCIES = 300
MOST_AMOUNTS = 12
APART = 8  # times: how much the usual size of an amount must differ between currencies to show that it follows them


def currencies(scan: Scan) -> Iterator[Observation]:
    labels, table_currency = currency_columns(scan), _table_currency(scan)
    columns = [column for column in scan.with_role(*NUMERIC_ROLES) if column.kind == "number"]
    has_named_amount = any(column.profile.is_money and column.is_named(MONEY) for column in columns)
    for column in columns:
        if (labels or table_currency) and _could_be_money(column):
            column.profile.is_money |= _is_money_beside(column, labels, has_named_amount)
        yield from _minor_units(scan, column)
    amounts = [column for column in columns if column.profile.is_money]
    for column in amounts:
        profile = column.profile
        profile.unit = column.source.currency or currency_in(column.name) or currency_in(column.source.comment or "")
        label = _label_of(column, labels) or _country_of(column, scan)
        if label and (converted_to := _converted_to(column, label, amounts)):
            profile.unit = converted_to
        elif label:
            yield from labelled_by(scan, column, label, _currencies(label))
        elif not profile.unit:
            profile.unit = table_currency
            yield from () if table_currency else [_unknown(scan, column)]


def currency_columns(scan: Scan) -> list[Column]:
    return list(filter(_is_currency_column, scan.of_kind("text", "number")))


def _is_currency_column(column: Column) -> bool:
    if column.profile.distinct_count > MOST_CURRENCIES:
        return False
    is_named = column.is_named(CURRENCY - {"cur", "curr"})
    is_named_as_label = is_named and column.words[-1] in CURRENCY | {"code", "name", "id", "key"}
    if column.kind == "number":
        return is_named_as_label and column.role == "key"
    known = [value for value in column.counts if currency_of(value)]
    is_telling = any(currency_of(value) in ("USD", "EUR", "GBP", "JPY") for value in known) or len(known) >= 3
    is_codes = column.share_of(known) >= 0.9 and (is_telling or column.is_named(CURRENCY))
    return is_named_as_label or (is_named and bool(known)) or is_codes


def _currency(cell: object) -> str:
    return currency_of(str(cell)) or str(cell).strip()


def _currencies(label: Column) -> Counter[str]:
    found = Counter[str]()
    for value, rows in label.counts.items():
        found[_currency(value)] += rows
    return found


def _table_currency(scan: Scan) -> str | None:
    """A currency that a caption gives for the whole table: its comment, or a text that every row repeats."""
    constants = [next(iter(column.counts)) for column in scan.of_kind("text") if len(column.counts) == 1]
    captions = [scan.source.comment or "", *(text for text in constants if " " in text and scan.rows > 1)]
    return next(filter(None, map(currency_in, captions)), None)


def _could_be_money(column: Column) -> bool:
    has_unit = bool(column.source.unit or unit_in(column.name))
    return column.role == "measure" and not has_unit and not column.is_named(QUANTITY | DURATION | PHYSICAL)


def _is_money_beside(column: Column, labels: list[Column], has_named_amount: bool) -> bool:
    """Beside a currency, a vague name will do, or a size that follows the currency, or being the only amount."""
    if column.is_named(MAYBE_MONEY) or any(_size_range(column, label) >= APART for label in labels):
        return True
    is_list_of_currencies = any(label.profile.distinct_count > 0.75 * label.filled for label in labels)
    is_small = column.spread.is_whole and max(column.spread.values, default=0) < 100
    return not (has_named_amount or is_list_of_currencies or is_small)


def _size_range(column: Column, label: Column) -> float:
    """How many times as large the usual value is in one currency as in another."""
    sizes = defaultdict(list)
    for cell, currency in zip(column.cells, label.cells, strict=True):
        if cell:
            sizes[currency].append(abs(cell))
    usual = [median(values) for values in sizes.values() if len(values) >= 10] or [1]
    return float(max(usual) / min(usual))


def _converted_to(column: Column, label: Column, amounts: list[Column]) -> str | None:
    """An amount that keeps its size across currencies, and equals one that does not in just one of them."""
    if len(label.counts) < 2 or not 1 < len(amounts) <= MOST_AMOUNTS or _size_range(column, label) > 3:
        return None
    for original in (other for other in amounts if _size_range(other, label) >= APART):
        rows = [row for row in zip(column.cells, original.cells, label.cells, strict=True) if all(row)]
        equal = {currency for *_, currency in rows} - {currency for one, other, currency in rows if one != other}
        if len(equal) == 1:
            return _currency(equal.pop())
    return None


def _minor_units(scan: Scan, column: Column) -> Iterator[Observation]:
    profile, said = column.profile, terms(f"{column.name} {column.source.comment or ''}")
    if column.role == "measure" and "per" not in said and (said & COINS or (profile.is_money and said & MINOR)):
        profile.minor_units = profile.is_money = True
        evidence = "It is in minor units, such as cents. Not every currency has 100 of them: yen have none."
        fix = f"Add the rule {rule(column=scan.target(column), unit='cents')}, or store whole units."
        yield column.observed("semantic.units", "unit_scale", UNDECLARED, evidence, fix)


def _label_of(column: Column, labels: list[Column]) -> Column | None:
    """The currency column that speaks for an amount: the one whose name shares most with it."""
    if column.source.currency_column:
        return next((label for label in labels if label.name == column.source.currency_column), None)
    if column.profile.unit:
        return None

    def closeness(label: Column) -> tuple[int, int, bool]:
        qualifiers = set(label.words) - CURRENCY - {"code", "iso", "id", "key"}
        return len(qualifiers & set(column.words)), -len(qualifiers), label.kind == "text"

    label = max((label for label in labels if not label.source.added), key=closeness, default=None)
    return None if label and column.is_named(CONVERTED) and not closeness(label)[0] else label


def _country_of(column: Column, scan: Scan) -> Column | None:
    """An amount in local currency is in as many currencies as there are countries, or nearly."""
    if column.profile.unit or not column.is_named(LOCAL) or column.is_named(word_set("tax vat")):
        return None
    countries = (other for other in scan.of_kind("text") if other.is_named(word_set("country nation market")))
    return next((country for country in countries if 1 < len(country.counts) <= MOST_CURRENCIES), None)


def _unknown(scan: Scan, column: Column) -> Observation:
    fix = f"Name its currency with a rule such as {rule(column=scan.target(column), unit='EUR')}."
    evidence = "It reads as money, and nothing names its currency."
    return column.observed("semantic.units", "unit_unknown", UNDECLARED, evidence, fix)
