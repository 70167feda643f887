"""Reading a column as numbers."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from addm_pipeline.catalog.sources import LoadGuess, SourceColumn
from addm_pipeline.common.notation import DecimalMark
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.ingest.values.decimal_marks import (
    choose_mark,
    count_marks,
    describe_guess,
    describe_marks,
    mark_of,
    settled_by_currency,
)
from addm_pipeline.ingest.values.number_shapes import Digits, Numbers, NumberShape, parse_number
from addm_pipeline.ingest.values.reading import Reading, TextColumn
from addm_pipeline.ingest.values.real_values import as_mixture, count_other_units, count_real_values, is_quantity
from addm_pipeline.ingest.values.shapes import by_shape, has_digits
from addm_pipeline.words.names import stem
from addm_pipeline.words.units import USUAL_CURRENCY
from addm_pipeline.words.vocabulary import vocabulary

BIGINT_DIGITS = 18
MOST_DECIMALS = 8  # more than that is a measurement, not money
# DuckDB multiplies two DECIMAL(18) values within 18 digits, so only values of up to 9 get that faster type.
NARROW_DIGITS = 9
WIDE_DIGITS = 28
PHONE_DIGITS = 9
MOST_DIGITS = 38
LEAST_KEPT_DECIMALS = 18

IP_ADDRESS = re.compile(r"[09]{1,3}(\.9{1,3}){3}")
SIGN_NOTES = {"()": "Numbers in brackets are negative.", "trailing -": "Numbers with a minus after them are negative."}


def marks_shown(columns: Iterable[TextColumn]) -> Counter[DecimalMark]:
    """How many cells can be read with one decimal mark only."""
    shown: Counter[DecimalMark] = Counter()
    for column in columns:
        numbers = _numbers(column)
        if column.is_mostly(column.cells(numbers)):
            shown += count_marks(column, numbers)
    return shown


def read_numbers(column: TextColumn, in_table: Counter[DecimalMark], delimiter: str) -> Reading | None:
    """The column as numbers, as text that is mostly numbers, or None. `in_table` is `marks_shown` for the table."""
    numbers = _numbers(column)
    if column.settings.type != "number":
        if not _is_numeric(column, numbers) or _is_identifier(column, numbers):
            return None
        if other_units := count_other_units(column, numbers):
            return _in_several_units(column, _count_units(column, numbers, with_currencies=True) + other_units)
        if real_values := count_real_values(column, numbers):
            return as_mixture(column, "numbers", real_values)
    numbers, units = _settle_units(column, numbers)
    if len(units) > 1:
        return _in_several_units(column, units)
    mark, is_assumed = choose_mark(column, numbers, in_table, delimiter)
    marks = {shape: mark_of(number, mark, column.has_true_numbers) for shape, number in numbers.items()}
    type_ = _type([number.digits[marks[shape]] for shape, number in numbers.items()], numbers)
    values = {shape: _value(column.cell, number, marks[shape], type_) for shape, number in numbers.items()}
    facts = SourceColumn(name=column.name, type=type_, unit=next(iter(units), "") or None)
    describe_marks(facts, numbers, marks)
    if is_assumed:
        describe_guess(facts, column, numbers, mark, delimiter)
    facts.conversions += sorted({SIGN_NOTES[number.sign] for number in numbers.values() if number.sign in SIGN_NOTES})
    if flags := sorted({number.flag for number in numbers.values()} - {""}):
        facts.conversions.append(f"Footnote marks were taken off: {listed(map(repr, flags))}.")
    if not all(number.body for number in numbers.values()):
        facts.conversions.append("A dash beside a currency was read as 0.")
    if facts.unit:
        facts.conversions.append(f"The unit '{facts.unit}' was taken off, and the numbers were not scaled.")
    sql = f"({by_shape(column.cell, values)})::{type_}"
    reading = Reading(facts, sql, _take_currencies(column, numbers, facts))
    reading.is_lossy = len(numbers) < len(column.filled)
    reading.may_merge = _has_several_scales(numbers) and not is_quantity(column, numbers)
    return reading


def read_exact_numbers(column: TextColumn) -> Reading:
    """A database's numbers of no set size, in a DECIMAL that holds them. Infinity is left unread."""
    parts = [shape.lstrip("-").partition(".") for shape in column.filled if has_digits(shape)]
    whole = max((len(before) for before, _, _ in parts), default=0)
    scale = max((len(after) for _, _, after in parts), default=0)
    room = MOST_DIGITS - whole
    facts = SourceColumn(name=column.name, type="VARCHAR")
    if room < min(scale, LEAST_KEPT_DECIMALS):
        facts.conversions.append(f"Kept as text: its numbers need more than {MOST_DIGITS} digits.")
        return Reading(facts, column.cell)
    if room < scale:
        rounded = column.cells(shape for shape in column.filled if len(shape.partition(".")[2]) > room)
        fix = "Set the column's type to text in addm.yaml to keep every digit."
        facts.guesses.append(LoadGuess(reading=f"Its numbers were rounded to {room} decimals.", fix=fix, rows=rounded))
        scale = room
    facts.type = "BIGINT" if not scale and whole <= BIGINT_DIGITS else decimal_type(whole + scale, scale)
    return Reading(facts, f"TRY_CAST({column.cell} AS {facts.type})", is_lossy=len(parts) < len(column.filled))


def decimal_type(digits: int, scale: int) -> str:
    return f"DECIMAL({18 if digits <= NARROW_DIGITS else 38},{scale})"


def _numbers(column: TextColumn) -> Numbers:
    mark = column.settings.decimal_mark
    parsed = {shape: number for shape in column.filled if (number := parse_number(shape))}
    # Any one word can be a unit (12 beds), but several unknown ones are text.
    unknown = Counter[str | None]()
    for shape, number in parsed.items():
        if number.unit and not number.is_known_unit:
            unknown[number.unit] += column.filled[shape]
    # 12 b may be a house number, so a bare letter is a flag only where the column looks like statistics.
    has_flags = any(shape.startswith(":") for shape in column.missing) or bool(re.match(r"\d{4}", column.name))
    has_flags = has_flags or any("." in number.body for number in parsed.values())
    usual = next((str(unit) for unit, count in unknown.items() if column.is_mostly(count)), None)
    numbers = {}
    for shape, number in parsed.items():
        if number.unit and not number.is_known_unit:
            if not usual or stem(number.unit) != stem(usual):
                continue
            number = replace(number, unit=usual)  # 1 bed among 12 beds
        if (has_flags or not number.flag.isalpha()) and (not mark or mark in number.digits or column.has_true_numbers):
            numbers[shape] = number
    return settled_by_currency(column, numbers)


def _is_numeric(column: TextColumn, numbers: Numbers) -> bool:
    """Numbers must be most of the cells, or a plain majority where the rest are remarks (see note) and bounds (<5)."""
    read = column.cells(numbers)
    others = (shape.strip() for shape in column.filled if shape not in numbers)
    only_remarks = all(shape[0] in "<>≤≥~#" or re.match("[a-z]+ ", shape) or not has_digits(shape) for shape in others)
    return column.is_mostly(read) or (only_remarks and read > max(2, column.filled_count / 2))


def _is_identifier(column: TextColumn, numbers: Numbers) -> bool:
    """Whether reading the cells as numbers would change or lose some of them."""
    if all(number.body.isdecimal() and not number.has_exponent for number in numbers.values()) and any(
        (number.is_padded and not number.currency and not number.unit)
        or len(number.body) > BIGINT_DIGITS
        or (number.sign == "+" and len(number.body) >= PHONE_DIGITS)
        for number in numbers.values()
    ):
        return True
    if any(IP_ADDRESS.fullmatch(shape) for shape in column.filled if shape not in numbers):
        return True
    if column.last_word in vocabulary("loading.dotted_labels"):
        return any(has_digits(shape) and not shape.strip().lstrip("-").isdecimal() for shape in column.filled)
    return column.last_word in vocabulary("loading.identifiers") and (
        any(has_digits(shape) and shape not in numbers for shape in column.filled)
        or any(number.unit or number.flag or number.is_padded or " " in number.body for number in numbers.values())
    )


def _count_units(column: TextColumn, numbers: Numbers, with_currencies: bool = False) -> Counter[str]:
    """Cells by unit, with '' for none. Zero is the same in every unit."""
    units = Counter[str]()
    for shape, number in numbers.items():
        if number.unit or number.body != "0":
            units[number.unit or (with_currencies and number.currency) or ""] += column.filled[shape]
    return units


def _settle_units(column: TextColumn, numbers: Numbers) -> tuple[Numbers, Counter[str]]:
    """The shapes to read, and their cells by unit. A bare number is in the unit that the column's name gives."""
    units = _count_units(column, numbers)
    if column.named_unit and units.keys() == {"", column.named_unit} and column.named_unit != "%":  # 0.05 may be 5%
        return numbers, Counter({column.named_unit: units.total()})
    if len(units) > 1 and column.settings.type == "number":
        [(unit, count)] = units.most_common(1)
        kept = {shape: number for shape, number in numbers.items() if (number.unit or "") == unit}
        return kept, Counter({unit: count})
    return numbers, units


def _in_several_units(column: TextColumn, units: Counter[str]) -> Reading:
    return Reading(SourceColumn(name=column.name, type="VARCHAR", units=dict(units.most_common())), column.cell)


def _has_several_scales(numbers: Numbers) -> bool:
    return len({len(number.body.partition(".")[2]) for number in numbers.values()} - {0}) > 1


def _type(digits: list[Digits], numbers: Numbers) -> str:
    whole = max((found.whole for found in digits), default=0)
    scale = max((found.fraction for found in digits), default=0)
    if scale > MOST_DECIMALS or whole + scale > WIDE_DIGITS or any(number.has_exponent for number in numbers.values()):
        return "DOUBLE"
    if not scale and whole <= BIGINT_DIGITS:
        return "BIGINT"
    return decimal_type(whole + scale, scale)


def _value(cell: str, number: NumberShape, mark: DecimalMark, type_: str) -> str:
    if not number.body:
        return "0"
    text = f"{cell}[{number.start + 1}:{-number.end - 1}]" if number.start or number.end else cell
    if separator := number.digits[mark].separator:
        text = f"replace({text}, {literal(separator)}, '')"
    if mark == "," and mark in number.body:
        text = f"replace({text}, ',', '.')"
    return f"{'' if number.sign in ('', '+') else '-'}TRY_CAST({text} AS {type_})"


def _take_currencies(column: TextColumn, numbers: Numbers, facts: SourceColumn) -> str | None:
    """Note the one currency that the cells name, or return SQL for each cell's own."""
    written = {shape: number.currency for shape, number in numbers.items() if number.currency}
    if len(set(written.values())) > 1:
        for sign in sorted(USUAL_CURRENCY.keys() & written.values()):
            facts.conversions.append(f"{sign} was read as {USUAL_CURRENCY[sign]}.")
        written = {shape: USUAL_CURRENCY.get(currency, currency) for shape, currency in written.items()}
    if len(set(written.values())) > 1:
        return by_shape(column.cell, {shape: literal(currency) for shape, currency in written.items()})
    if written:
        facts.currency = next(iter(written.values()))
        facts.conversions.append(f"The currency {facts.currency} was taken off.")
    return None
