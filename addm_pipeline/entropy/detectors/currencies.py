"""Which currency each amount of money is in: one, several, or none that the data names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from addm_pipeline.entropy.detectors.unit_labels import given_by
from addm_pipeline.entropy.facts import Facts, Ratio, Unit
from addm_pipeline.entropy.names import MAYBE_MONEY, MONEY, NOT_MONEY
from addm_pipeline.entropy.observations import UNDECLARED, Observation
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import rule
from addm_pipeline.words.names import is_named
from addm_pipeline.words.unit_labels import currency_in, currency_of, unit_in
from addm_pipeline.words.vocabulary import vocabulary

CURRENCY = vocabulary("money.currency")
LABEL_WORDS = CURRENCY | vocabulary("money.currency_markers")
MOST_CURRENCIES = 300
MOST_AMOUNTS = 12
APART = 8  # times: how much the usual size of an amount must differ between currencies to show that it follows them


def find_currencies(scan: Scan, ratios: Mapping[str, Ratio]) -> dict[str, Unit]:
    """The unit of each column that holds money."""
    labels, table_currency = currency_columns(scan), _table_currency(scan)
    numbers = [column for column in scan.used_as("measure") if column.kind == "number"]
    plain = [column for column in numbers if column.name not in ratios]
    money = {column for column in plain if column.reads_as_money}
    money |= {column for column, ratio in scan.having(ratios) if ratio.is_money}
    if labels or table_currency:
        has_named_amount = any(column.is_named(MONEY) for column in money)
        money |= {column for column in plain if _is_money_beside(column, labels, has_named_amount)}
    minor = {column for column in plain if _is_in_minor_units(column, is_money=column in money)}
    amounts = [column for column in numbers if column in money or column in minor]
    units = {}
    for column in amounts:
        unit = _unit_of(scan, column, labels, amounts) or Unit(name=table_currency)
        units[column.name] = unit.model_copy(update={"is_money": True, "is_minor": column in minor})
    return units


def observe_currencies(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column, unit in scan.having(facts.units):
        if unit.is_minor:
            evidence = "It is in minor units, such as cents. Not every currency has 100 of them: yen have none."
            fix = f"Add the rule {rule(column=scan.target(column), unit='cents')}, or store whole units."
            yield column.observed("semantic.units", "unit_scale", UNDECLARED, evidence, fix)
        if unit.is_unknown_currency:
            evidence = "It reads as money, and nothing names its currency."
            fix = f"Name its currency with a rule such as {rule(column=scan.target(column), unit='EUR')}."
            yield column.observed("semantic.units", "unit_unknown", UNDECLARED, evidence, fix)


def currency_columns(scan: Scan) -> list[ColumnScan]:
    return list(filter(_is_currency_column, scan.of_kind("text", "number")))


def _is_currency_column(column: ColumnScan) -> bool:
    if column.distinct > MOST_CURRENCIES:
        return False
    says_currency = column.is_named(CURRENCY - vocabulary("money.unsure_currency"))
    is_named_as_label = says_currency and column.last_word in LABEL_WORDS
    if column.kind == "number":
        return is_named_as_label and column.purpose == "key"
    known = list(filter(currency_of, column.counts))
    has_major = any(_currency(value).lower() in vocabulary("money.major_codes") for value in known)
    holds_codes = column.share_of(known) >= 0.9 and (has_major or len(known) >= 3 or column.is_named(CURRENCY))
    return is_named_as_label or (says_currency and bool(known)) or holds_codes


def _currency(cell: object) -> str:
    return currency_of(str(cell)) or str(cell).strip()


def _table_currency(scan: Scan) -> str | None:
    """A currency that a caption gives for the whole table: its comment, or a text that every row repeats."""
    constants = [next(iter(column.counts)) for column in scan.of_kind("text") if len(column.counts) == 1]
    captions = [scan.source.comment or "", *(text for text in constants if " " in text and scan.rows > 1)]
    return next(filter(None, map(currency_in, captions)), None)


def _is_money_beside(column: ColumnScan, labels: list[ColumnScan], has_named_amount: bool) -> bool:
    """Beside a currency, a vague name will do, or a size that follows the currency, or being the only amount."""
    if column.source.unit or unit_in(column.name) or column.is_named(NOT_MONEY):
        return False
    if column.is_named(MAYBE_MONEY) or any(_size_range(column, label) >= APART for label in labels):
        return True
    is_list_of_currencies = any(label.distinct > 0.75 * label.filled for label in labels)
    is_small = column.spread.is_whole and max(column.spread.values, default=0) < 100
    return not (has_named_amount or is_list_of_currencies or is_small)


def _is_in_minor_units(column: ColumnScan, is_money: bool) -> bool:
    said = f"{column.name} {column.source.comment or ''}"
    if is_named(said, {"per"}):  # per cent
        return False
    return is_named(said, vocabulary("money.coins")) or (is_money and is_named(said, vocabulary("money.minor_units")))


def _unit_of(scan: Scan, column: ColumnScan, labels: list[ColumnScan], amounts: list[ColumnScan]) -> Unit | None:
    """What the amount's values, its name, its comment or a sibling column say."""
    source = column.source
    label = next((label for label in labels if label.name == source.currency_column), None)
    if not label:
        if own := source.currency or currency_in(column.name) or currency_in(source.comment or ""):
            return Unit(name=own)
        label = _closest_label(column, labels) or _country_of(scan, column)
    if not label:
        return None
    if converted_to := _converted_to(column, label, amounts):
        return Unit(name=converted_to)
    currencies = Counter[str]()
    for value, rows in label.counts.items():
        currencies[_currency(value)] += rows
    return given_by(label, currencies)


def _closest_label(column: ColumnScan, labels: list[ColumnScan]) -> ColumnScan | None:
    """The currency column whose name shares most with the amount's."""

    def shared_words(label: ColumnScan) -> int:
        return len(set(label.words).intersection(column.words) - LABEL_WORDS)

    def closeness(label: ColumnScan) -> tuple[int, int, bool]:
        return shared_words(label), -len(set(label.words) - LABEL_WORDS), label.kind == "text"

    label = max((label for label in labels if not label.source.added), key=closeness, default=None)
    if label and column.is_named(vocabulary("money.converted")) and not shared_words(label):
        return None
    return label


def _country_of(scan: Scan, column: ColumnScan) -> ColumnScan | None:
    """An amount in local currency is in as many currencies as there are countries, or nearly."""
    if not column.is_named(vocabulary("money.local")) or column.is_named(vocabulary("money.taxes")):
        return None
    for other in scan.of_kind("text"):
        if other.is_named(vocabulary("categories.countries")) and 1 < len(other.counts) <= MOST_CURRENCIES:
            return other
    return None


def _converted_to(column: ColumnScan, label: ColumnScan, amounts: list[ColumnScan]) -> str | None:
    """An amount that keeps its size across currencies, and equals one that does not in just one of them."""
    if len(label.counts) < 2 or not 1 < len(amounts) <= MOST_AMOUNTS or _size_range(column, label) > 3:
        return None
    for original in amounts:
        if _size_range(original, label) < APART:
            continue
        always_equal: dict[object, bool] = {}
        for amount, original_amount, currency in filter(
            all, zip(column.cells, original.cells, label.cells, strict=True)
        ):
            always_equal[currency] = always_equal.get(currency, True) and amount == original_amount
        unconverted = [currency for currency, is_equal in always_equal.items() if is_equal]
        if len(unconverted) == 1:
            return _currency(unconverted[0])
    return None


def _size_range(column: ColumnScan, label: ColumnScan) -> float:
    """How many times as large the usual value is in one currency as in another."""
    sizes = defaultdict(list)
    for cell, currency in zip(column.cells, label.cells, strict=True):
        if cell:
            sizes[currency].append(abs(cell))
    usual = [median(values) for values in sizes.values() if len(values) >= 10] or [1]
    return float(max(usual) / min(usual))
