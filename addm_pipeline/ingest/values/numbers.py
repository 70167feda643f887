"""Reading a column as numbers."""

import re
from collections import Counter
from collections.abc import Iterable

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.common.notation import DecimalMark
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.ingest.values.number_shapes import Digits, NumberShape, parse_number
from addm_pipeline.ingest.values.reading import Reading, TextColumn
from addm_pipeline.ingest.values.shapes import by_shape, has_digits
from addm_pipeline.words.units import USUAL_CURRENCY

BIGINT_DIGITS = 18
MOST_DECIMALS = 8  # more than that is a measurement, not money
# DuckDB multiplies two DECIMAL(18) values within 18 digits, so only values of up to 9 get that faster type.
NARROW_DIGITS = 9
WIDE_DIGITS = 28
PHONE_DIGITS = 9
MANY = 20
STRAY = 0.02  # a share so small that it is more likely slips than a convention

IDENTIFIER_WORDS = {"id", "key", "no", "nr", "number", "ref", "sku", "zip", "postcode", "phone", "fax", "tel"}
LABEL_WORDS = {"code", "version", "ip", "zipcode", "postalcode"}  # 1.10 is not 1.1 here
IP_ADDRESS = re.compile(r"[09]{1,3}(\.9{1,3}){3}")
MARK_NAMES = {".": "point", ",": "comma"}
SIGN_NOTES = {"()": "Numbers in brackets are negative.", "trailing -": "Numbers with a minus after them are negative."}

Numbers = dict[str, NumberShape]


def marks_shown(columns: Iterable[TextColumn]) -> Counter[DecimalMark]:
    """How many cells can be read with one decimal mark only."""
    shown: Counter[DecimalMark] = Counter()
    for column in columns:
        numbers = _numbers(column)
        if column.is_mostly(_cells(column, numbers)):
            for shape, number in numbers.items():
                if len(number.digits) == 1:
                    shown[next(iter(number.digits))] += column.filled[shape]
    return shown


def read_numbers(column: TextColumn, in_table: Counter[DecimalMark], delimiter: str) -> Reading | None:
    """The column as numbers, as text in several units, or None. `in_table` is `marks_shown` for the whole table."""
    numbers = _numbers(column)
    if column.settings.type != "number" and (not _is_numeric(column, numbers) or _is_identifier(column, numbers)):
        return None
    numbers, units = _settle_units(column, numbers)
    if len(units) > 1:
        return Reading(SourceColumn(name=column.name, type="VARCHAR", units=units), column.cell)
    mark, is_assumed = _decimal_mark(column, numbers, in_table, delimiter)
    marks = {shape: _mark_of(number, mark, column.has_true_numbers) for shape, number in numbers.items()}
    type_ = _type([number.digits[marks[shape]] for shape, number in numbers.items()], numbers)
    values = {shape: _value(column.cell, number, marks[shape], type_) for shape, number in numbers.items()}
    facts = SourceColumn(name=column.name, type=type_, unit=next(iter(units), "") or None)
    _describe_marks(facts, numbers, marks, mark if is_assumed else None)
    if is_assumed and delimiter == "," and _has_fixed_decimals(column, numbers):
        facts.decimal_mark_assumed = False  # still recorded, but too sure to weigh on answers
    facts.conversions += sorted({SIGN_NOTES[number.sign] for number in numbers.values() if number.sign in SIGN_NOTES})
    if flags := sorted({number.flag for number in numbers.values()} - {""}):
        facts.conversions.append(f"Footnote marks were taken off: {listed(map(repr, flags))}.")
    if not all(number.body for number in numbers.values()):
        facts.conversions.append("A dash beside a currency was read as 0.")
    if facts.unit:
        facts.conversions.append(f"The unit '{facts.unit}' was taken off, and the numbers were not scaled.")
    sql = f"({by_shape(column.cell, values)})::{type_}"
    return Reading(facts, sql, _take_currencies(column, numbers, facts), is_lossy=len(numbers) < len(column.filled))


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
    units = {None, *(unit for unit, count in unknown.items() if column.is_mostly(count))}
    return {
        shape: number
        for shape, number in parsed.items()
        if (number.is_known_unit or number.unit in units)
        and (has_flags or not number.flag.isalpha())
        and (not mark or mark in number.digits or column.has_true_numbers)
    }


def _cells(column: TextColumn, shapes: Iterable[str]) -> int:
    return sum(column.filled[shape] for shape in shapes)


def _is_numeric(column: TextColumn, numbers: Numbers) -> bool:
    """Numbers must be most of the cells, or a plain majority where the rest are remarks (see note) and bounds (<5)."""
    read = _cells(column, numbers)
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
    last_word = column.words[-1] if column.words else ""
    if last_word in LABEL_WORDS:
        return any(has_digits(shape) and not shape.strip().lstrip("-").isdecimal() for shape in column.filled)
    return last_word in IDENTIFIER_WORDS and (
        any(has_digits(shape) and shape not in numbers for shape in column.filled)
        or any(number.unit or number.flag or number.is_padded or " " in number.body for number in numbers.values())
    )


def _settle_units(column: TextColumn, numbers: Numbers) -> tuple[Numbers, dict[str, int]]:
    """The shapes to read, and their cells by unit. A few stray units among plain numbers are left unread."""
    units = Counter[str]()
    for shape, number in numbers.items():
        if number.unit or number.body != "0":
            units[number.unit or ""] += column.filled[shape]
    if len(units) > 1 and (units[""] >= (1 - STRAY) * units.total() or column.settings.type == "number"):
        [(unit, count)] = units.most_common(1)
        return {shape: number for shape, number in numbers.items() if (number.unit or "") == unit}, {unit: count}
    return numbers, dict(units.most_common())


def _decimal_mark(
    column: TextColumn, numbers: Numbers, in_table: Counter[DecimalMark], delimiter: str
) -> tuple[DecimalMark, bool]:
    """The mark for cells such as 1,234, and whether it is a guess."""
    ambiguous = [shape for shape, number in numbers.items() if number.is_ambiguous]
    if column.settings.decimal_mark or not ambiguous:
        return column.settings.decimal_mark or ".", False
    own = marks_shown([column])
    if column.has_true_numbers:
        return ".", "," in own
    if own:
        return own.most_common(1)[0][0], len(own) > 1 or own.total() < STRAY * _cells(column, ambiguous)
    if len(in_table) == 1:
        return next(iter(in_table)), False
    return "," if delimiter == ";" and all("," in numbers[shape].body for shape in ambiguous) else ".", True


def _mark_of(number: NumberShape, in_column: DecimalMark, is_true_number: bool) -> DecimalMark:
    mark = "." if is_true_number and "." in number.body else in_column
    return mark if mark in number.digits else next(iter(number.digits))


def _has_fixed_decimals(column: TextColumn, numbers: Numbers) -> bool:
    """Many values, each with a point and three digits. Thousands points would leave the small ones bare."""
    return _cells(column, numbers) >= MANY and all(one.is_ambiguous and "." in one.body for one in numbers.values())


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


def _describe_marks(
    facts: SourceColumn, numbers: Numbers, marks: dict[str, DecimalMark], assumed: DecimalMark | None
) -> None:
    used = {mark for shape, mark in marks.items() if mark in numbers[shape].body}
    separators = sorted({number.digits[marks[shape]].separator for shape, number in numbers.items()} - {""})
    if "," in used:
        facts.conversions.append(f"Read with a decimal comma{' in some cells' if '.' in used else ''}.")
    if separators:
        facts.conversions.append(f"The thousands separator {listed(map(repr, separators))} was removed.")
    if "," in used or separators or assumed:
        facts.decimal_mark = assumed or ("," if "," in used or "." in separators else ".")
    if assumed:
        written = next(number for number in numbers.values() if number.is_ambiguous)
        example = "1,234" if "," in written.body else "1.234"
        meaning = "a little over one" if assumed in example else "over a thousand"
        facts.decimal_mark_assumed = True
        facts.assumptions.append(
            f"Nothing tells whether {example} has decimals or thousands. It was read as {meaning}, with a decimal "
            f"{MARK_NAMES[assumed]}. Set decimal_mark for this source in addm.yaml."
        )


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
