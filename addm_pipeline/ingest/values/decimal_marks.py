"""Whether the mark in 1,234 or 1.234 comes before decimals or between thousands."""

from collections import Counter
from dataclasses import replace

from addm_pipeline.catalog.sources import LoadGuess, SourceColumn
from addm_pipeline.common.notation import DecimalMark
from addm_pipeline.common.text import listed
from addm_pipeline.ingest.values.number_shapes import Numbers, NumberShape
from addm_pipeline.ingest.values.reading import TextColumn
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

MANY = 20
STRAY = 0.02  # a share so small that it is more likely slips than a convention
MARK_NAMES = {".": "point", ",": "comma"}


def settled_by_currency(column: TextColumn, numbers: Numbers) -> Numbers:
    """`Rp 15.000` keeps one reading, unless other amounts in that currency show their mark."""
    if column.settings.decimal_mark:
        return numbers
    shown = {number.currency for number in numbers.values() if len(number.digits) == 1}
    settled = dict(numbers)
    for shape, number in numbers.items():
        is_true_number = column.has_true_numbers and "." in number.body
        if not number.is_ambiguous or number.currency in shown or is_true_number or number.unit:
            continue
        if mark := _mark_of_currency(number.currency or column.named_currency or "", number.body):
            settled[shape] = replace(number, digits={mark: number.digits[mark]})
    return settled


def count_marks(column: TextColumn, numbers: Numbers) -> Counter[DecimalMark]:
    """How many cells can be read with one decimal mark only."""
    shown: Counter[DecimalMark] = Counter()
    for shape, number in numbers.items():
        if len(number.digits) == 1:
            shown[next(iter(number.digits))] += column.filled[shape]
    return shown


def choose_mark(
    column: TextColumn, numbers: Numbers, in_table: Counter[DecimalMark], delimiter: str
) -> tuple[DecimalMark, bool]:
    """The mark for cells such as 1,234, and whether it is a guess."""
    ambiguous = _ambiguous(numbers)
    if column.settings.decimal_mark or not ambiguous:
        return column.settings.decimal_mark or ".", False
    own = count_marks(column, numbers)
    if column.has_true_numbers:
        return ".", "," in own
    if own:
        return own.most_common(1)[0][0], len(own) > 1 or own.total() < STRAY * column.cells(ambiguous)
    if len(in_table) == 1:
        return next(iter(in_table)), False
    if all("," in number.body for number in ambiguous.values()):
        return "," if delimiter == ";" else ".", True
    is_continental = all(_leans_to_comma(column, number, delimiter) for number in ambiguous.values())
    return "," if is_continental else ".", True


def mark_of(number: NumberShape, in_column: DecimalMark, is_true_number: bool) -> DecimalMark:
    mark = "." if is_true_number and "." in number.body else in_column
    return mark if mark in number.digits else next(iter(number.digits))


def describe_marks(facts: SourceColumn, numbers: Numbers, marks: dict[str, DecimalMark]) -> None:
    used = {mark for shape, mark in marks.items() if mark in numbers[shape].body}
    separators = sorted({number.digits[marks[shape]].separator for shape, number in numbers.items()} - {""})
    if "," in used:
        facts.conversions.append(f"Read with a decimal comma{' in some cells' if '.' in used else ''}.")
    if separators:
        facts.conversions.append(f"The thousands separator {listed(map(repr, separators))} was removed.")
    if "," in used or separators:
        facts.decimal_mark = "," if "," in used or "." in separators else "."


def describe_guess(
    facts: SourceColumn, column: TextColumn, numbers: Numbers, mark: DecimalMark, delimiter: str
) -> None:
    ambiguous = _ambiguous(numbers)
    example = "1,234" if "," in next(iter(ambiguous.values())).body else "1.234"
    meaning = "a little over one" if mark in example else "over a thousand"
    facts.decimal_mark = mark
    facts.decimal_mark_assumed = not (delimiter == "," and _has_fixed_decimals(column, numbers))
    facts.guesses.append(
        LoadGuess(
            reading=f"Nothing tells whether {example} has decimals or thousands. It was read as {meaning}, with a "
            f"decimal {MARK_NAMES[mark]}.",
            fix="Set decimal_mark for this source in addm.yaml.",
            bears_on="decimal_mark",
            rows=column.cells(ambiguous),
        )
    )


def _ambiguous(numbers: Numbers) -> Numbers:
    return {shape: number for shape, number in numbers.items() if number.is_ambiguous}


def _mark_of_currency(currency: str, body: str) -> DecimalMark | None:
    currency = currency.lower()
    if currency in vocabulary("amounts.no_decimals"):
        return "," if "." in body else "."
    if currency in vocabulary("amounts.three_decimals"):
        return "." if "." in body else None  # KWD 1,250 may be either
    # Pesos are written $15.000, and USD 15.000 beside them, so only a comma settles dollars.
    if currency in ("$", "usd") and "." in body:
        return None
    return "." if currency == "$" or currency in vocabulary("amounts.decimal_point") else None


def _leans_to_comma(column: TextColumn, number: NumberShape, delimiter: str) -> bool:
    """R$ 1.500 and 1.500 €, but not €1.859, which is how English writes the price of fuel."""
    currency = number.currency or column.named_currency
    if currency == "EUR":
        return delimiter == ";" or bool(number.currency and number.end)
    return str(currency).lower() in vocabulary("amounts.decimal_comma")


def _has_fixed_decimals(column: TextColumn, numbers: Numbers) -> bool:
    """Many measurements, each with a point and three digits. Thousands points would leave the small ones bare."""
    if is_named(column.name, vocabulary("money")) or any(number.currency for number in numbers.values()):
        return False
    are_fixed = all(number.is_ambiguous and "." in number.body for number in numbers.values())
    return are_fixed and column.cells(numbers) >= MANY
