"""Choosing each column's type: a hope from a sample, and a decision from every row."""

import re
from collections import Counter
from dataclasses import dataclass

from addm_pipeline.catalog.sources import LoadGuess, SourceColumn
from addm_pipeline.common.notation import DecimalMark
from addm_pipeline.common.text import counted, listed
from addm_pipeline.ingest.values.date_shapes import parse_date, parse_time
from addm_pipeline.ingest.values.dates import (
    INSTANT,
    Rivals,
    count_cells,
    date_candidates,
    has_short_years,
    offset_sql,
    read_dates,
)
from addm_pipeline.ingest.values.number_shapes import parse_number
from addm_pipeline.ingest.values.numbers import (
    NARROW_DIGITS,
    WIDE_DIGITS,
    marks_shown,
    read_exact_numbers,
    read_numbers,
)
from addm_pipeline.ingest.values.reading import Reading, TextColumn
from addm_pipeline.ingest.values.real_values import without_loss
from addm_pipeline.ingest.values.shapes import by_shape, has_digits
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.vocabulary import vocabulary

BOOLEANS = {"true": "TRUE", "false": "FALSE"}
ASKED_BOOLEANS = BOOLEANS | {word: value for key, value in BOOLEANS.items() for word in vocabulary(f"loading.{key}")}
UNCALCULATED = "#UNCALCULATED!"
DOUBTFUL_YEARS = (2035, 2068)  # with two digits, these are as likely a birth in the last century
SURELY_TEXT = 0.7  # of a sample

# Stricter than DuckDB's casts, which round 1.5 to an integer and accept 007, 1_000 and nan.
WHOLE = r"-?(?:0|[1-9]\d{0,%d})"
PLAIN_SPELLINGS = {
    "BIGINT": WHOLE % 17,
    "DOUBLE": WHOLE % 17 + r"(?:\.\d{1,40})?(?:e[-+]?\d\d?)?",
    "BOOLEAN": "true|false|True|False|TRUE|FALSE",
    "DATE": r"\d{4}-\d\d-\d\d",
    "TIMESTAMP": r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d{1,6})?",
}


@dataclass(frozen=True)
class Hope:
    """A type that needs no conversion. It holds if every cell matches the pattern and casts."""

    type: str
    pattern: str | None = None  # None for text, which always holds


def hope_for(sample: TextColumn, has_ragged_decimals: bool) -> Hope | None:
    """What a sample suggests, or None where the column needs a look at all its shapes."""
    if sample.settings.type == "text":
        return Hope("VARCHAR")
    if sample.settings.type or sample.settings.date_format or sample.is_exact or not sample.filled:
        return None
    if UNCALCULATED in sample.errors:
        return None
    text = sum(count for shape, count in sample.filled.items() if not is_value(shape))
    if text > SURELY_TEXT * sample.filled_count:
        return Hope("VARCHAR")
    hopes = [Hope(type_, PLAIN_SPELLINGS[type_]) for type_ in ("BOOLEAN", "DATE", "TIMESTAMP")]
    numbers = None if date_candidates(sample) else read_numbers(sample, Counter(), "")
    if numbers and numbers.may_merge and has_ragged_decimals:
        return None
    if numbers and numbers.facts.type != "VARCHAR" and not (numbers.facts.conversions or numbers.facts.guesses):
        hopes.append(Hope(numbers.facts.type, _number_pattern(numbers.facts.type)))
    fitting = (hope for hope in hopes if all(re.fullmatch(str(hope.pattern), shape, re.A) for shape in sample.shapes))
    return next(fitting, None)


def is_value(shape: str) -> bool:
    """Whether the shape could be anything but text."""
    if parse_number(shape) or shape.strip().lower() in BOOLEANS:
        return True
    return has_digits(shape) and bool(parse_date(shape) or parse_time(shape))


def read_columns(
    connection: Connection, relation: str, columns: list[TextColumn], others: list[TextColumn], delimiter: str
) -> list[Reading]:
    """Decide from all the shapes of `columns`. Samples of the table's `others` help to tell its conventions."""
    marks = marks_shown(column for column in (*columns, *others) if not column.has_true_numbers)
    dates = [Rivals(date_candidates(column) if _may_be(column, "date") else []) for column in columns]
    count_cells(connection, relation, [rivals for rivals in dates if rivals.candidates])
    orders = {order for rivals in dates for order in rivals.proven}
    readings = []
    for column, rivals in zip(columns, dates, strict=True):
        reading = read_dates(rivals, orders) or _read_other(column, marks, delimiter)
        reading = without_loss(connection, relation, column, reading)
        _note_uncalculated(column, reading.facts)
        if has_short_years(reading.facts):
            _doubt_centuries(connection, relation, column, reading)
        if reading.facts.type == INSTANT:
            _count_offsets(connection, relation, column, reading)
        if reading.facts.type != "VARCHAR":
            _count_null_tokens(column, reading.facts)
            reading.is_lossy |= bool(column.errors)
        elif column.filled and (column.settings.type or column.settings.date_format):
            said, fix = "No cell reads as a date, so it stays text.", "Set date_format in addm.yaml."
            reading.facts.guesses.append(LoadGuess(reading=said, fix=fix, bears_on="nothing"))
        readings.append(reading)
    return readings


def _read_other(column: TextColumn, marks: Counter[DecimalMark], delimiter: str) -> Reading:
    """A column that holds no dates."""
    if column.is_exact and not column.settings.type:
        return read_exact_numbers(column)
    if column.errors and not column.filled and _may_be(column, "number"):
        # Nothing shows the type of formulas that all failed. Most give numbers, and a sum of text would not run.
        return Reading(SourceColumn(name=column.name, type="DOUBLE"), "NULL::DOUBLE")
    if _may_be(column, "number") and (numbers := read_numbers(column, marks, delimiter)):
        return numbers
    if _may_be(column, "boolean") and (booleans := _read_booleans(column)):
        return booleans
    return Reading.as_text(column)


def _note_uncalculated(column: TextColumn, facts: SourceColumn) -> None:
    if formulas := column.shapes[UNCALCULATED]:
        reading = f"It has {counted(formulas, 'formula')} that no program has calculated."
        fix = "Open the workbook in a spreadsheet program, calculate it and save it."
        facts.guesses.append(LoadGuess(reading=reading, fix=fix, rows=formulas))


def _number_pattern(type_: str) -> str:
    if not (decimal := re.fullmatch(r"DECIMAL\((\d+),(\d+)\)", type_)):
        return PLAIN_SPELLINGS[type_]
    digits, scale = NARROW_DIGITS if decimal[1] == "18" else WIDE_DIGITS, int(decimal[2])
    return WHOLE % (digits - scale - 1) + (rf"(?:\.\d{{1,{scale}}})?" if scale else "")


def _may_be(column: TextColumn, type_: str) -> bool:
    return column.settings.type == type_ or not (column.settings.type or column.is_exact)


def _read_booleans(column: TextColumn) -> Reading | None:
    is_asked = column.settings.type == "boolean"
    words = ASKED_BOOLEANS if is_asked else BOOLEANS
    values = {shape: words[word] for shape in column.filled if (word := shape.strip().lower()) in words}
    if is_asked:
        values |= dict.fromkeys(("0", "9"), f"TRY_CAST({column.cell} AS BOOLEAN)")
    elif not values or len(values) < len(column.filled):
        return None  # a third answer makes it a category
    return Reading(SourceColumn(name=column.name, type="BOOLEAN"), by_shape(column.cell, values), is_lossy=is_asked)


def _doubt_centuries(connection: Connection, relation: str, column: TextColumn, reading: Reading) -> None:
    first, last = DOUBTFUL_YEARS
    year = f"year({reading.sql})"
    is_doubtful = f"{year} BETWEEN {first} AND {last} AND NOT contains({column.cell}, {year}::VARCHAR)"
    [(dates,)] = connection.execute(f"SELECT count(*) FROM {relation} WHERE {is_doubtful}").fetchall()
    if dates:
        said = f"Two-digit years from {first % 100} to {last % 100} were read as {first} to {last}."
        reading.facts.guesses.append(LoadGuess(reading=said, fix="Write years with four digits.", rows=dates))


def _count_offsets(connection: Connection, relation: str, column: TextColumn, reading: Reading) -> None:
    sql = f"""SELECT {offset_sql(column.cell)}, count(*) FROM {relation} WHERE {reading.sql} IS NOT NULL
        GROUP BY 1 ORDER BY 2 DESC, 1"""
    facts = reading.facts
    facts.utc_offsets = dict(connection.execute(sql).fetchall())
    facts.conversions.append("Times with an offset were read as instants.")
    if without := facts.utc_offsets.get(""):
        said = f"UTC was taken for {counted(without, 'time')} with no offset."
        facts.guesses.append(LoadGuess(reading=said, fix="Add offsets at the source.", rows=without))


def _count_null_tokens(column: TextColumn, facts: SourceColumn) -> None:
    tokens = Counter[str]()
    for shape, count in column.missing.items():
        if shape.strip():
            tokens[shape.strip()] += count
    if tokens:
        facts.null_tokens = dict(tokens.most_common())
        facts.conversions.append(f"Read as NULL: {listed(map(repr, facts.null_tokens))}.")
