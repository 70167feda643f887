"""A cell's shape is its text with the digits hidden: `£1,234.50` has the shape `£9,999.99`.

A column of a million numbers has a few dozen shapes. Python decides what each shape means, and DuckDB converts
the cells, so every row is looked at without passing through Python.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from addm_pipeline.common.sql import literal
from addm_pipeline.ingest.values.plain_text import plain_form
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.vocabulary import vocabulary

Shapes = Counter[str]

DIGITS = "0123456789"
NINES = str.maketrans(DIGITS, "9" * 10)
ZERO_FIRST = re.compile(r"^[^0-9]*0")
LONGEST = 64  # no number or date is longer
MOST_SHAPES = 5_000  # in a column; the rarest beyond that count as text
TEXT = "<text>"

MISSING_WORDS = "|".join(sorted(vocabulary("loading.missing")))
MISSING = re.compile(
    rf"|#?n[/.]?a\.?|n[/.]d\.?|\(?({MISSING_WORDS})\)?|<na>|\\n"
    r"|[-–—]+|[.…]+|\*+|\?+|:(?: [a-z]{1,3})?|\[[a-z]{1,2}\]",
    re.IGNORECASE,
)
ERROR = re.compile(r"#(N/A|DIV/0!|NAME\?|(VALUE|REF|NUM|NULL|SPILL|CALC|ERROR|UNCALCULATED)!|##+)")


def shape_of(cell: str) -> str:
    """A first digit of 0 stays, since it tells `007` from `117`, and `0,125` from a thousands separator."""
    cell = cell[:LONGEST] if cell.isascii() else plain_form(cell)[:LONGEST]
    shape = cell.translate(NINES)
    return shape.replace("9", "0", 1) if ZERO_FIRST.match(cell) else shape


def shapes_of(cells: Counter[str]) -> Shapes:
    shapes = Counter[str]()
    for cell, count in cells.items():
        shapes[shape_of(cell)] += count
    return shapes


def has_digits(shape: str) -> bool:
    return "9" in shape or "0" in shape


def is_missing(shape: str) -> bool:
    return MISSING.fullmatch(shape.strip()) is not None and not is_error(shape)


def is_error(shape: str) -> bool:
    """Whether a spreadsheet failed to give the cell's value. That says nothing about the column's type."""
    return ERROR.fullmatch(shape.strip()) is not None


def has_shape(cell: str, shapes: Iterable[str]) -> str:
    """SQL that is true where the cell has one of the shapes."""
    return f"regexp_full_match({cell}, {literal('|'.join(map(_pattern, sorted(shapes))))})"


def by_shape(cell: str, results: dict[str, str]) -> str:
    """SQL that gives each shape's result, and NULL for any other."""
    groups = defaultdict(list)
    for shape, result in results.items():
        groups[result].append(shape)
    branches = (f"WHEN {has_shape(cell, shapes)} THEN {result}" for result, shapes in groups.items())
    return f"CASE {' '.join(branches)} END" if groups else "NULL"


def survey(connection: Connection, relation: str, cells: Sequence[str]) -> list[Shapes]:
    """The shapes in every row of some columns, counted in one scan."""
    found: list[Shapes] = [Counter() for _ in cells]
    sql = f"""
        WITH cells AS (
            SELECT unnest(range({len(cells)})) AS place, unnest([{", ".join(cells)}]) AS cell FROM {relation}),
        texts AS (SELECT place, cell, count(*) AS cells FROM cells WHERE cell IS NOT NULL GROUP BY ALL),
        shapes AS (
            SELECT place, translate(left(cell, {LONGEST}), '{DIGITS}', '9999999999') AS shape,
                regexp_matches(cell, '{ZERO_FIRST.pattern}') AS zero_first, sum(cells) AS cells
            FROM texts GROUP BY ALL),
        ranked AS (
            SELECT *, row_number() OVER (PARTITION BY place ORDER BY cells DESC, length(shape), shape, zero_first)
                <= {MOST_SHAPES} AS common
            FROM shapes)
        SELECT place, if(common, shape, '{TEXT}'), common AND zero_first, sum(cells) FROM ranked GROUP BY ALL
        ORDER BY 4 DESC, 2, 3"""
    for place, shape, zero_first, count in connection.execute(sql).fetchall():
        found[place][shape.replace("9", "0", 1) if zero_first else shape] += count
    return found


def _pattern(shape: str) -> str:
    first = re.sub(r"^([^09]*)9", r"\1[1-8]", re.escape(shape))
    return first.replace("9", r"\d").replace("[1-8]", "[1-9]")
