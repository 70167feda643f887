"""Every DuckDB type comes back whole: what each format gives is cast back by DuckDB, and must equal the original."""

import csv
import io
import json
import random
import re
from decimal import Decimal

import pandas
import pytest

from addm_pipeline.cli.csvtext import csv_lines
from addm_pipeline.common.jsontext import dumps
from addm_pipeline.engines.duckdb.fetching import fetch
from addm_pipeline.engines.frames import data_frame
from addm_pipeline.gate.response.figures import table
from addm_pipeline.mcp.replies import bounded
from addm_pipeline.store.duck import connect

SIGNS = ["a", "é", "🦆", " ", ",", ";", '"', "'", "\\", "\r", "\n", "\t", "=", "-", "@", "1", "NULL"]


def bits(draw, most):
    return draw.getrandbits(draw.randint(1, most))


def signed(draw, most):
    return draw.choice([-1, 1]) * bits(draw, most)


DRAWS = {
    "bigint": lambda draw: f"'{signed(draw, 63)}'::BIGINT",
    "hugeint": lambda draw: f"'{signed(draw, 126)}'::HUGEINT",
    "decimal": lambda draw: f"'{Decimal(signed(draw, 90)).scaleb(-12):f}'::DECIMAL(38, 12)",
    "double": lambda draw: f"'{draw.choice([draw.uniform(-9, 9) * 10.0 ** signed(draw, 8), 'nan', '-inf'])}'::DOUBLE",
    "varchar": lambda draw: "'" + "".join(draw.choices(SIGNS, k=draw.randint(0, 4))).replace("'", "''") + "'",
    "blob": lambda draw: f"unhex('{draw.choice([b'', b'=']).hex()}{draw.randbytes(draw.randint(0, 5)).hex()}')",
    "date": lambda draw: draw.choice([f"DATE '2000-01-01' + {signed(draw, 24)}", "DATE '-infinity'"]),
    "timestamp": lambda draw: draw.choice([f"make_timestamp({signed(draw, 61)})", "TIMESTAMP 'infinity'"]),
    "timestamp_ns": lambda draw: f"make_timestamp_ns({signed(draw, 50) * draw.choice([1, 1000])})",
    "interval": lambda draw: (
        f"to_months({draw.choice([0, signed(draw, 9)])}) + to_days({signed(draw, 12)})"
        f" + to_microseconds({signed(draw, 40)})"
    ),
}
NESTINGS = ["{0}", "[{0}, NULL]", "{{'a b': [{0}], 'c': 1}}", "MAP {{'k': {0}}}", "row({0}, 1)"]


@pytest.fixture(scope="module")
def connection():
    """The extremes of each type as DuckDB lists them, and seeded draws, alone and nested."""
    with connect(threads=1) as connection:
        connection.execute("""
            CREATE TABLE extremes AS
            SELECT * EXCLUDE (large_enum, empty_struct, tuple) REPLACE ('POINT (1 2)'::GEOMETRY AS geometry)
            FROM test_all_types()""")
        yield connection


def drawn(seed):
    draw = random.Random(seed)
    nesting = NESTINGS[seed]
    rows = [", ".join(nesting.format(value(draw)) for value in DRAWS.values()) for _ in range(12)]
    rows.append(", ".join("NULL" for _ in DRAWS))
    return f"FROM (VALUES ({'), ('.join(rows)})) AS drawn({', '.join(f'{name}_' for name in DRAWS)})"


def rebuilt(value, type_, bytes_are_hex):
    """SQL for a value of this type, from what a format gave."""
    if value is None:
        return "NULL"
    if type_.id in ("list", "array"):
        return f"[{', '.join(rebuilt(item, type_.children[0][1], bytes_are_hex) for item in value)}]"
    if type_.id in ("struct", "tuple"):
        members, items = type_.children, value.values() if isinstance(value, dict) else value
        fields = [rebuilt(item, child, bytes_are_hex) for item, (_, child) in zip(items, members, strict=True)]
        return f"row({', '.join(fields)})"
    if type_.id == "map":
        (_, key_type), (_, item_type) = type_.children
        keys = ", ".join(rebuilt(key, key_type, bytes_are_hex) for key in value)
        items = ", ".join(rebuilt(item, item_type, bytes_are_hex) for item in value.values())
        return f"map([{keys}], [{items}])"
    if hasattr(value, "total_seconds"):
        value = value.to_pytimedelta() if isinstance(value, pandas.Timedelta) else value
        return f"to_days({value.days}) + to_microseconds({value.seconds * 10**6 + value.microseconds})"
    if isinstance(value, bytes):
        value, bytes_are_hex = value.hex(), True
    text = f"decode(unhex('{str(value).encode().hex()}'))"
    if type_.id in ("blob", "geometry"):
        blob = f"unhex({text})" if bytes_are_hex else f"{text}::BLOB"
        return blob if type_.id == "blob" else f"ST_GeomFromWKB({blob})"
    return text if type_.id == "union" else f"{text}::{type_}"


def parsed(text):
    return json.loads(text, parse_float=str)


def through_rows(result, types):
    return result.rows


def through_json(result, types):
    return parsed(dumps(result.rows))


def through_mcp(result, types):
    return parsed(bounded({"rows": result.rows}, 10**6))["rows"]


def through_frame(result, types):
    frame = data_frame(result)
    columns = []
    for name in frame:
        is_null = [False] * len(frame) if frame[name].dtype == object else frame[name].isna()
        columns.append([None if null else cell for cell, null in zip(frame[name], is_null, strict=True)])
    return list(zip(*columns, strict=True))


def through_csv(result, types):
    lines = list(csv_lines(result.columns, result.types, result.rows))[1:]
    read = list(csv.reader(io.StringIO("\n".join(lines), newline="")))
    rows = []
    for line, fields in zip(lines, read, strict=True):
        written = re.findall(r'("(?:[^"]|"")*"|[^,]*),', line + ",")
        row = []
        for raw, field, type_ in zip(written, fields, types, strict=True):
            if not raw:
                row.append(None)
            elif type_.id in ("list", "array", "struct", "tuple", "map"):
                row.append(parsed(field))
            else:
                assert type_.id not in ("varchar", "blob") or not re.match(r"[=+@\t\r\n]|-(?![\d,]+$)", field)
                row.append(re.sub(r"^'(?='*(?:[-+@\t\r\n]| *=))", "", field))
        rows.append(row)
    return rows


@pytest.mark.parametrize("source", ["FROM extremes", *map(drawn, range(len(NESTINGS)))], ids=["extremes", *NESTINGS])
def test_every_type_comes_back_whole_in_each_format(connection, source):
    connection.execute(f"CREATE OR REPLACE VIEW original AS {source}")
    types = connection.sql("FROM original").types
    result = fetch(connection, "FROM original", 100)
    checked = set()
    for format_ in (through_rows, through_json, through_mcp, through_frame, through_csv):
        rows = format_(result, types)
        assert len(rows) == result.row_count
        for position, (name, type_) in enumerate(zip(result.columns, types, strict=True)):
            is_hex = format_ is not through_csv or type_.id not in ("blob", "geometry")
            own_type = "VARCHAR" if type_.id == "union" else type_
            values = ", ".join(f"({rebuilt(row[position], type_, is_hex)})::{own_type}" for row in rows)
            if (name, values) not in checked:  # formats often agree
                checked.add((name, values))
                same = f'SELECT list("{name}"::{own_type}) IS NOT DISTINCT FROM [{values}] FROM original'
                assert connection.execute(same).fetchall() == [(True,)], (format_.__name__, name)


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("INTERVAL 1 YEAR", "1 year"),
        ("age(DATE '2025-03-04', DATE '2024-01-01')", "1 year 2 months 3 days"),
        ("union_value(term := INTERVAL 1 MONTH)::UNION(n INT, term INTERVAL)", "1 month"),
        ("union_value(n := 5)::UNION(n INT, term INTERVAL)", 5),
        ("MAP {DATE 'infinity': 1}", {"infinity": 1}),
        ("(INTERVAL 1 YEAR)::VARIANT", "1 year"),
        ("{'a': 1}::VARIANT", {"a": 1}),
        ("'01:02:03.123456789'::TIME_NS", "01:02:03.123456789"),
    ],
)
def test_what_python_cannot_hold_is_text(connection, sql, value):
    assert fetch(connection, f"SELECT {sql}", 1).rows == [[value]]


def test_the_table_spells_intervals_and_bytes_as_sql_does(connection):
    result = fetch(connection, "SELECT INTERVAL 1 YEAR, -INTERVAL 1 HOUR, 'ab'::BLOB", 1)
    assert table(result).endswith("| 1 year | -01:00:00 | ab |")


def test_a_frame_has_the_usual_dtypes_where_they_hold_the_values(connection):
    cells = "9007199254740993, 1.50, 1.00000000000000000001, true, '2025-01-01 00:00:00.000000001'::TIMESTAMP_NS, 1"
    frame = data_frame(fetch(connection, f"VALUES ({cells}), (NULL, NULL, NULL, NULL, NULL, 2)", 2))
    assert list(map(str, frame.dtypes)) == ["Int64", "float64", "object", "boolean", "datetime64[ns]", "int64"]
    assert frame.iloc[0, 0] == 9007199254740993
    assert list(data_frame(fetch(connection, "SELECT 1 AS a, 2 AS a WHERE false", 2))) == ["a", "a"]


def test_a_cut_frame_warns(connection):
    with pytest.warns(UserWarning, match="first 2 of 5 rows"):
        data_frame(fetch(connection, "FROM range(5)", 2))


def test_a_lone_null_does_not_become_a_blank_line():
    assert list(csv_lines(["a"], ["INTEGER"], [[None], [1]])) == ["a", '""', "1"]


def test_a_query_that_draws_lots_is_counted_in_the_run_that_gave_its_rows(connection):
    sql = "SELECT count(*) OVER () FROM (FROM range(40) WHERE random() < 0.5 LIMIT 99)"
    connection.execute("SELECT setseed(0.5)")
    for _ in range(20):
        result = fetch(connection, sql, 18)
        assert (result.row_count, result.truncated) == (result.rows[0][0], result.rows[0][0] > 18)
