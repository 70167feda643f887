"""Telling the cells that conversion may turn into NULL from those that it must not.

A remark (`see note`, `<5`, `TBD`) or a damaged number (`1O5`) says that a value is lacking. A code (`4b`), a size
(`XL`) or another unit is a value, and keeps its whole column text.
"""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.common.text import counted, words
from addm_pipeline.ingest.values.number_shapes import Numbers
from addm_pipeline.ingest.values.reading import Reading, TextColumn
from addm_pipeline.ingest.values.shapes import TEXT, has_digits
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

MEASURES = ("money", "money.vague", *(f"measures.{kind}" for kind in ("quantity", "duration", "physical", "ratio")))
LONGEST_LABEL = 2  # words
SHORT = 3  # digits or letters
LONGEST_SYMBOL = 5  # letters of a unit such as km/kg
BOUND_SIGNS = "<>≤≥~≈#([="

# Digits with letters or joined by a sign: 4b, A-12, 10-12, 3 1/2, 5+, 1.2.3.
CODE = re.compile(r"(?=.*[^\W\d_])[\w./+ -]+|[09]+(?:[-/:–.]9+| 9/9+)+|[09]+[+½¼¾]")
DAMAGED_NUMBER = re.compile(r"[09.,]+[Oo][09Oo.,]*|[09.,]+[lI][09.,]+")
# 7 BTC, 22km/kg, ₡500, Ksh 500. Letters that touch the digits are likelier a slip: 9x%.
WITH_LABEL = re.compile(
    r"-?[09][9.,]*(?: |(?=\w+/))(?P<after>[^\W\d]\S{0,11})"
    r"|(?P<before>[A-Z][A-Za-z]{1,2} |[\u20a0-\u20c0] ?)[09][9.,]*"
)
# Values that resemble a column's type, which that type cannot hold.
LIKE_A_TIME = r"\d+(:\d+)+(\.\d+)?"  # 1:72, 25:30:00
YEAR = r"(1\d|20)\d\d"
PART_OF_A_DATE = rf"{YEAR}([-/](0[1-9]|1[0-2])|[- ]?[QH]\d|s)?|(0?[1-9]|1[0-2])/{YEAR}|(\pL{{3,9}}\.?|[QH]\d)[- ]{YEAR}"


def is_quantity(column: TextColumn, numbers: Numbers) -> bool:
    """Whether the column counts or measures something, as against naming things by number."""
    with_label = column.cells(shape for shape, number in numbers.items() if number.currency or number.unit)
    if column.is_mostly(with_label) or column.named_currency or column.named_unit:
        return True
    # By the last word, since `room_price` is a price.
    if _is_named_as_key(column) or column.last_word in vocabulary("loading.labels"):
        return False
    return any(is_named(column.name, vocabulary(name)) for name in MEASURES)


def count_real_values(column: TextColumn, numbers: Numbers) -> int:
    """The cells that are values, though not numbers."""
    others = [shape for shape in column.filled if shape not in numbers and not _is_remark(shape)]
    if not others:
        return 0
    has_currency = any(number.currency for number in numbers.values())
    if not has_currency and any(_is_size(shape) for shape in others):
        return column.cells(others)
    if is_quantity(column, numbers):
        return 0
    return column.cells(shape for shape in others if _is_label(shape.strip(), column, numbers))


def count_other_units(column: TextColumn, numbers: Numbers) -> Counter[str]:
    """Cells by unit, for units and currencies that we do not know, where most cells have another."""
    units = Counter[str]()
    if not column.is_mostly(column.cells(shape for shape, number in numbers.items() if number.unit or number.currency)):
        return units
    usual = {number.unit for number in numbers.values() if number.unit}
    for shape, count in column.filled.items():
        match = WITH_LABEL.fullmatch(shape.strip())
        if shape in numbers or not match or _is_remark(shape):
            continue
        label = (match["after"] or match["before"]).strip()
        is_misspelled = len(label) > LONGEST_SYMBOL and get_close_matches(label, usual)  # 12 patiens
        if not is_misspelled:
            units[label] += count
    return units


def as_mixture(column: TextColumn, usual: str, real_values: int) -> Reading:
    """The column as text, with what it is a mixture of."""
    facts = SourceColumn(name=column.name, type="VARCHAR")
    facts.mixture = {usual: column.filled_count - real_values, "other values": real_values}
    facts.conversions.append(f"Kept as text: reading it as {usual} would lose {counted(real_values, 'value')}.")
    return Reading(facts, column.cell)


def without_loss(connection: Connection, relation: str, column: TextColumn, reading: Reading) -> Reading:
    """The reading, or else text where the values show what shapes cannot: that it would drop or merge some."""
    if column.settings.type or column.settings.date_format:
        return reading
    if reading.is_lossy and reading.facts.type.startswith(("TIME", "DATE")):
        usual, pattern = ("times", LIKE_A_TIME) if reading.facts.type == "TIME" else ("dates", PART_OF_A_DATE)
        is_lost = f"{reading.sql} IS NULL AND regexp_full_match(trim({column.cell}), '{pattern}')"
        [(lost,)] = connection.execute(f"SELECT count(*) FROM {relation} WHERE {is_lost}").fetchall()
        return as_mixture(column, usual, lost) if lost else reading
    if reading.may_merge and _has_labels_that_merge(connection, relation, column):
        reading = Reading.as_text(column)
        reading.facts.conversions.append("Kept as text: as numbers, labels like 1.1 and 1.10 would be one value.")
    return reading


def has_ragged_decimals(cells: Iterable[str]) -> bool:
    """Whether there are both 1.1 and 2.20, as no program that writes numbers would have it."""
    fractions = {cell.partition(".")[2] for cell in cells} - {""}
    shortest = min(map(len, fractions), default=0)
    return any(len(fraction) > shortest and fraction.endswith("0") for fraction in fractions)


def _has_labels_that_merge(connection: Connection, relation: str, column: TextColumn) -> bool:
    """Such as 1.1 and 1.10. No outline has 1.05, so that marks numbers, unless they are stored as text."""
    sql = rf"""
        WITH dotted AS (
            SELECT DISTINCT trim({column.cell}) AS label FROM {relation}
            WHERE regexp_full_match(trim({column.cell}), '\d+\.\d*[1-9]\d*'))
        SELECT count(*) > count(DISTINCT rtrim(label, '0')), bool_or(label LIKE '%.0%') FROM dotted"""
    [(would_merge, is_no_outline)] = connection.execute(sql).fetchall()
    return bool(would_merge) and (column.is_stored_as_text or not is_no_outline)


def _is_named_as_key(column: TextColumn) -> bool:
    return column.last_word in vocabulary("loading.identifiers")


def _is_remark(shape: str) -> bool:
    text = shape.strip()
    if shape == TEXT or text[0] in BOUND_SIGNS or DAMAGED_NUMBER.fullmatch(text):
        return True
    if has_digits(text) and " " not in text:
        return False  # the x of 12x is no mark for a missing value
    letters = [word for word in words(text) if word.isalpha()]
    return len(letters) > LONGEST_LABEL or not vocabulary("loading.remarks").isdisjoint([*letters, "".join(letters)])


def _is_size(shape: str) -> bool:
    """XL, 2XL, One Size."""
    return re.sub(r"^9(?=x)|[\s-]", "", shape.lower()) in vocabulary("loading.sizes")


def _is_label(text: str, column: TextColumn, numbers: Numbers) -> bool:
    """A code anywhere. A word only where the name or the look of the numbers suggests labels: `Studio` among 1 to 4."""
    if has_digits(text):
        return CODE.fullmatch(text) is not None
    if _is_named_as_key(column):
        return text.isalpha() and len(text) <= SHORT  # `guest` stands for no key, and text would break joins
    if column.last_word in vocabulary("loading.labels"):
        return any(map(str.isalpha, text))
    if not all(number.body.isdecimal() for number in numbers.values()):
        return False
    are_small = all(len(number.body) <= SHORT for number in numbers.values())
    return text.isupper() or (are_small and text[0].isupper())
