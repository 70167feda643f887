"""Seeded expressions, made by nesting the forms that are held to be safe, over a table of awkward values."""

import random
import re
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from math import isclose, isfinite

from addm_pipeline.common.sql import literal
from addm_pipeline.sql.translation import translate
from addm_pipeline.sql.translation.formats import CODES
from addm_pipeline.sql.translation.forms import HOLE, MODIFIER, all_forms
from addm_pipeline.sql.translation.holes import KINDS
from addm_pipeline.sql.translation.queries import Translator
from addm_pipeline.sql.translation.reading import read
from addm_pipeline.sql.translation.values import INTERVALS

COLUMNS = {
    "id": "integer",
    "units": "integer",
    "views": "bigint",
    "price": "decimal(9, 2)",
    "weight": "double precision",
    "label": "varchar",
    "born": "date",
    "due": "date",
    "seen": "timestamp",
    "paid": "boolean",
}
ROWS = [
    (1, 9, 4, "2.01", 0.5, "Mill-4-x", "2023-01-31", "2023-02-28", "2023-12-31 23:59:59", True),
    (2, -9, 2, "-7.25", -1.5, " oak ", "2020-02-29", "2021-02-28", "2021-01-03 00:00:00", False),
    (3, 0, 0, "0.00", 0.0, "", "2024-12-30", "2024-12-30", "2024-03-31 12:30:00", None),
    (4, None, None, None, None, None, None, None, None, None),
    (5, 25, 3, "0.05", 2.5, "50%_a\\b", "1999-07-04", "2024-03-31", "2020-02-29 06:05:04", True),
    (6, 2, -8, "118.50", 1234.125, "12", "2022-05-31", "2022-04-30", "2022-05-31 18:00:00", False),
    (7, 2, 40, "3.00", 3.0, "2.5", "2021-01-03", "2020-12-31", "2019-10-06 01:00:30", True),
    (8, -1, 7, "-0.50", -0.25, "ñu MILL", "2018-11-15", "2025-01-01", "2025-01-01 00:00:01", False),
    (9, 14, 1, "9.99", 0.1, "2024-02-09", "2024-01-31", "2024-02-29", "2024-02-29 13:00:00", True),
]
# One zero divisor or unreadable text fails a whole query, which is then tried on fewer rows.
ROW_FILTERS = ["", "WHERE id <> 3", "WHERE id IN (4, 9)", "WHERE id IN (4, 6)"]
READS_TEXT = re.compile(r"CAST\(:text AS (?!varchar|char)|:layout")
GROWS = re.compile(r"pow|exp|\^")
LEAVES = {
    "int": ["units", "id", "2", "7", "(-3)"],
    "bigint": ["views"],
    "decimal": ["price", "1.5", "100.0"],
    "float": ["weight"],
    "text": ["label", "label", "'mill'", "'-'", "'%l_'", "'50\\%%'"],
    "date": ["born", "due"],
    "timestamp": ["seen"],
    "bool": ["paid"],
    "days": ["INTERVAL '1' MONTH", "INTERVAL '10' DAY", "INTERVAL '1' YEAR"],
    "clock": ["INTERVAL '36' HOUR"],
}
CONSTANTS = {
    "whole": [-1, 0, 1, 2],
    "natural": [0, 1, 2, 3],
    "positive": [1, 2, 3, 9],
    "precision": [18],
    "string": ["-", "ll", "", " oak", "12"],
    "word": ["-", "l", "ab"],
    "letter": ["!"],
    "pattern": ["%!%%", "M_ll%", "%\\%"],
    "regex": ["^[A-Z]", "\\d+$", "oak|mill", "l{2}"],
    "search": ["([0-9]+)", "([a-z])(l+)", "-(\\d)", "(\\s)"],
    "zone": ["UTC", "Asia/Tokyo", "America/New_York"],
    "modifier": ["start of month", "+1 month", "-1 year", "3 days", "-90 minutes", "weekday 0", "start of day"],
    "replacement": ["#", "", "<\\1>", "<$1>"],
    "layout": ["YYYY-MM-DD", "%Y-%m-%d", "yyyy-MM-dd"],
}
# Their results depend on the clock, or on the order in which rows happen to be read. A REAL is printed short.
UNSTEADY = re.compile(r"AS real|current_|now\(|curdate|any_value|arbitrary|grouping|_by\(|group_concat\([^O]*$")


def rows_sql():
    """A query for the rows, which DuckDB, PostgreSQL and Trino all take."""

    def row_sql(row):
        cells = [f"CAST({literal(cell)} AS {type_})" for cell, type_ in zip(row, COLUMNS.values(), strict=True)]
        return f"({', '.join(cells)})"

    return f"SELECT * FROM (VALUES {', '.join(map(row_sql, ROWS))}) AS t({', '.join(COLUMNS)})"


class Generator:
    """`on_engine` gives a query's rows, or None for an error. Only what has run is nested in later queries."""

    def __init__(self, dialect, catalog, on_engine, seed):
        self.dialect, self.catalog, self.on_engine, self.random = dialect, catalog, on_engine, random.Random(seed)
        self.made = {kind: list(leaves) for kind, leaves in LEAVES.items()}
        self.forms = [form for form in all_forms(dialect) if not UNSTEADY.search(form.text)]
        self.tried = set()

    def cases(self, rounds):
        """Each form once a round, with the engine's rows. What the translation has a doubt about is left out."""
        for _ in range(rounds):
            for form in self.random.sample(self.forms, len(self.forms)):
                if case := self._case(form):
                    self.tried.add(form)
                    yield case

    def _case(self, form):
        try:
            expression = self._expression(form)
        except IndexError:  # nothing of that kind has been made yet
            return None
        order = "ORDER BY id" if not form.modifiers or " OVER " in expression else ""
        translator = Translator(self.dialect, self.catalog)
        [(_, type_)] = translator.query(read(f"SELECT {expression} FROM things", self.dialect)[0])
        for rows in [] if translator.doubts else ROW_FILTERS:
            sql = f"SELECT {expression} FROM things {rows} {order}"
            if (expected := self.on_engine(sql)) is not None:
                is_tame = not GROWS.search(form.text) and not re.search(r"\b(nan|inf)\b", str(expected))
                if is_tame and not rows and not form.modifiers and len(expression) < 60:
                    self.made.setdefault(type_.kind, []).append(f"({expression})")
                return None if type_.kind in INTERVALS else (sql, expected)  # drivers count months differently
        return None

    def _expression(self, form):
        same = self.random.choice([KINDS["number"], KINDS["exact"], KINDS["moment"], ("text",)])
        text = form.text.replace("(:number)$within", "(0.3)$within")
        if READS_TEXT.search(text):
            text = text.replace(":text", "label")
        if GROWS.search(text):
            text = re.sub(r":\w+(\)?)$", r"2\1", text)
        text = HOLE.sub(lambda hole: self._hole(hole[1], bool(hole[2]), same), text)
        is_window = "over" in form.modifiers and not form.modifiers & {"distinct", "order", "within"}
        modifiers = {
            "distinct": "" if "order" in form.modifiers else self.random.choice(["", "DISTINCT"]),
            "order": "ORDER BY id DESC",
            "within": f" WITHIN GROUP (ORDER BY {self._pick(KINDS['number'])})",
            "over": " OVER (PARTITION BY id % 2 ORDER BY price DESC, id)" if is_window else "",
        }
        text = MODIFIER.sub(lambda mark: modifiers.get(mark[1], ""), text)
        return re.sub(r"listagg\((.*)(ORDER BY id DESC)\)", r"listagg(\1) WITHIN GROUP (\2)", text)

    def _hole(self, hole, is_repeated, same):
        if is_repeated:
            return f"{self._hole(hole, False, same)}, {self._hole(hole, False, same)}"
        if hole.endswith("format"):
            codes = list(CODES["java" if hole == "java_format" else self.dialect])
            return literal(" ".join(self.random.sample(codes, 6)))
        if hole in CONSTANTS:
            return literal(self.random.choice(CONSTANTS[hole]))
        return self._pick(same if hole in ("same", "any") else KINDS[hole])

    def _pick(self, kinds):
        kind = self.random.choice([kind for kind in kinds if kind in self.made])
        is_leaf = kind in LEAVES and self.random.random() < 0.6
        return self.random.choice(LEAVES[kind] if is_leaf else self.made[kind])


def in_batches(queries, on_engine, size=24):
    """The queries with the engine's rows, for an engine on which each query is slow. Those that fail are left out."""
    by_rest = defaultdict(list)
    for sql in queries:
        expression, _, rest = sql.removeprefix("SELECT ").rpartition(" FROM things")
        by_rest[rest].append(expression)
    waiting = [(group[at : at + size], rest) for rest, group in by_rest.items() for at in range(0, len(group), size)]
    while waiting:
        batch, rest = waiting.pop()
        if (rows := on_engine(f"SELECT {', '.join(batch)} FROM things{rest}")) is not None:
            for position, expression in enumerate(batch):
                yield f"SELECT {expression} FROM things{rest}", [[row[position]] for row in rows]
        elif len(batch) > 1:
            waiting += [(batch[::2], rest), (batch[1::2], rest)]


def differences(cases, dialect, catalog, on_duckdb):
    """The cases whose translation fails, or gives other rows."""
    different = []
    for sql, expected in cases:
        translation = translate(sql, dialect, catalog)
        try:
            rows = on_duckdb(translation.sql)
        except Exception as error:
            different.append((sql, translation.sql, str(error)))
            continue
        pairs = [pair for both in zip(expected, rows, strict=False) for pair in zip(*both, strict=True)]
        unequal = [pair for pair in pairs if not _is_same(*pair)]
        if unequal or len(expected) != len(rows) or translation.doubts:
            different.append((sql, translation.sql, unequal or translation.doubts or rows))
    return different


def _is_same(expected, given):
    numbers = (int, float, Decimal)
    if isinstance(expected, numbers) and isinstance(given, numbers):
        if not isfinite(expected):
            return str(float(expected)) == str(float(given))
        return isclose(expected, given, rel_tol=1e-12, abs_tol=1e-9)
    if isinstance(expected, str) and isinstance(given, date):  # SQLite
        return expected == str(given)
    if isinstance(expected, datetime) and isinstance(given, datetime) and expected.tzinfo and given.tzinfo:
        return expected.astimezone(UTC) == given.astimezone(UTC)
    return expected == given and (type(expected) is type(given) or isinstance(expected, timedelta))
