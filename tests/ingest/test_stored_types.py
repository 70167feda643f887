"""What workbooks, Parquet, DuckDB and JSON say about a value besides the value itself."""

import io
import json
import zipfile
from datetime import timedelta
from decimal import Decimal

import duckdb
import openpyxl
import pandas as pd
import pytest

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.ingest.formats.number_formats import formatted
from tests.helpers import write
from tests.ingest.loaded import Loaded, workbook

# As pyarrow writes k: string_view, wait: duration[ms], late: duration[ns].
ARROW_SCHEMA = (
    "/////9AAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAMAAAB0AAAAOAAAAAQAAACo////AAABEhAAAAAcAA"
    "AABAAAAAAAAAAEAAAAbGF0ZQAABgAIAAYABgAAAAAAAwDY////AAABEhAAAAAYAAAABAAAAAAAAAAEAAAAd2FpdAAAAADM////EAAUAAgABgAH"
    "AAwAAAAQABAAAAAAAAEYEAAAABgAAAAEAAAAAAAAAAEAAABrAAAABAAEAAQAAAAAAAAA"
)
FREQUENCIES = ["D", "W-SUN", "W-WED", "M", "Q-DEC", "Q-MAR", "Y-DEC", "Y-JUN", "h", "min"]
MOMENTS = ["2024-02-14 10:30", "1961-08-13 05:00"]
PERSON = {"id": 1, "who": {"name": "hush", "home": {"town": "hush"}}, "who_else": "Bo", "job": {"pay": "hush", "at": 2}}
SETTINGS = """
    sources:
      - {path: data/people.json, exclude: [who, job.pay]}
      - {path: data/wrapped.json, exclude: private}
      - {path: data/inside_*, exclude: cards.owner.pin}
    """


def with_formats(*cells):
    book = openpyxl.Workbook()
    book.active.append(["n", "amount"])
    for row, (value, code) in enumerate(cells, 2):
        book.active.append([row, value])
        book.active.cell(row, 2).number_format = code
    book.save(content := io.BytesIO())
    return content.getvalue()


def rewritten(content, *replacements):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            member = old.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            for before, after in replacements:
                member = member.replace(before, after)
            new.writestr(name, member)
    return out.getvalue()


def write_parquet(path, sql, metadata="{a: ''}"):
    path.parent.mkdir(parents=True, exist_ok=True)
    duckdb.execute(f"COPY ({sql}) TO '{path}' (KV_METADATA {metadata})")


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    root = tmp_path_factory.mktemp("stored")
    formulas = workbook(One=[["n", "twice", "less"], [1, "=A2*2", "=A2-1"], [2, "=A3*2", "=A3-1"]])
    zeros = rewritten(formulas, (b"A3-1</f><v>", b"A3-1</f><v>1"), (b"<v></v>", b"<v>0</v>"))
    files = {
        "addm.yaml": SETTINGS,
        "data/zeros.xlsx": zeros,
        "data/real_zeros.xlsx": rewritten(zeros, (b'fullCalcOnLoad="1"', b"")),
        "data/spent.xlsx": with_formats((100, "[$¥-411]#,##0"), (-2.5, '#,##0.00\\ "€"'), (1.125, '"Rp"#,##0')),
        "data/bins.xlsx": workbook(One=[["place", "n"], ["1.1", 1.1], ["1.10", 1.1], ["1.05", 2]]),
        "data/people.json": json.dumps([PERSON]),
        "data/inside_list.json": json.dumps([{"id": 1, "cards": [{"owner": {"pin": "hush"}}]}]),
        "data/wrapped.json": json.dumps({"shops": [{"n": 1}], "private": {"staff": [{"name": "hush"}]}}),
        "data/hive/town=__HIVE_DEFAULT_PARTITION__/0.csv": "n\n1\n",
        "data/hive/town=Oslo/0.csv": "n\n2\n",
    }
    write(root, files)
    write_parquet(root / "data/instants.parquet", "SELECT '2024-01-01 23:30:00.000001+00'::TIMESTAMPTZ_NS AS seen")
    write_parquet(root / "data/inside_struct.parquet", "SELECT 1 AS id, [{owner: {pin: 'hush'}}] AS cards")
    waits = "SELECT 'a' AS k, 90500::BIGINT AS wait, -1500000::BIGINT AS late"
    write_parquet(root / "data/waits.parquet", waits, f"{{'ARROW:schema': '{ARROW_SCHEMA}'}}")
    described = json.dumps({"columns": [{"field_name": name, "numpy_type": f"period[{name}]"} for name in FREQUENCIES]})
    counts = (f'unnest({[pd.Period(at, name).ordinal for at in MOMENTS]})::BIGINT AS "{name}"' for name in FREQUENCIES)
    write_parquet(root / "data/periods.parquet", f"SELECT {', '.join(counts)}", f"{{pandas: '{described}'}}")
    with duckdb.connect(root / "data/gaps.duckdb") as connection:
        connection.execute("CREATE TABLE gaps AS SELECT INTERVAL 1 YEAR a, INTERVAL '-1 day' b, INTERVAL '-1 month' c")
    return Loaded(root)


def test_formulas_saved_as_zero_until_they_are_calculated_are_no_zeros(loaded):
    assert loaded.select("FROM zeros") == [(1, None, 0), (2, None, 1)]
    assert loaded.column("zeros", "twice").unparsed == 2
    assert any("(twice): It has 2 formulas that no program has calculated" in warning for warning in loaded.warnings)
    assert loaded.select("SELECT twice FROM real_zeros") == [(0,), (0,)]


def test_currencies_in_number_formats_get_a_column(loaded):
    expected = [(100, "JPY"), (Decimal("-2.5"), "EUR"), (Decimal("1.125"), "IDR")]
    assert loaded.select("SELECT amount, amount_currency FROM spent") == expected


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "12 $"),
        ("[$$-C09]#,##0.00", "12 AUD"),
        ("[$¥-zh-CN]0", "12 CNY"),
        ("#,##0\\ [$CHF]", "12 CHF"),
        ("[Red]£0", "12 GBP"),
        ("_-* #,##0\\ _€_-", "12"),
        ("[$-409]0", "12"),
        ('0.0 "lbs"', "12 lb"),
        ('#,##0,"k"', "12"),
        ("00000", "00012"),
    ],
)
def test_a_number_format_is_read(code, text):
    assert formatted("12", code) == text


def test_text_cells_that_would_merge_stay_text(loaded):
    assert loaded.text("bins")[1:] == [["1.1", "1.1"], ["1.10", "1.1"], ["1.05", "2.0"]]


def test_nanosecond_instants_are_instants(loaded):
    assert loaded.column("instants", "seen").type == "TIMESTAMP WITH TIME ZONE"
    assert loaded.text("instants")[1] == ["2024-01-01 23:30:00.000001+00"]


def test_durations_are_intervals_or_else_seconds(loaded):
    assert loaded.select("SELECT wait, late FROM waits") == [(timedelta(seconds=90.5), Decimal("-0.0015"))]
    assert loaded.column("waits", "late").unit == "s"
    assert loaded.text("gaps")[1] == ["1 year", "-86400.000000", "-1 month"]


@pytest.mark.parametrize("frequency", FREQUENCIES)
def test_a_period_is_its_start(loaded, frequency):
    starts = [(pd.Period(moment, frequency).start_time,) for moment in MOMENTS]
    assert loaded.select(f'SELECT "{frequency}"::TIMESTAMP FROM periods') == starts


def test_hives_default_partition_is_null(loaded):
    assert loaded.select("SELECT n, town FROM hive ORDER BY n") == [(1, None), (2, "Oslo")]


def test_excluding_an_object_excludes_what_is_in_it(loaded):
    assert loaded.names("people") == ["id", "who_else", "job_at"]
    assert [name for name in loaded.tables if name.startswith("wrapped")] == ["wrapped_shops"]
    assert not [warning for warning in loaded.warnings if "matches nothing" in warning]
    assert not [file for file in (loaded.root / "warehouse/objects").iterdir() if b"hush" in file.read_bytes()]


@pytest.mark.parametrize("table", ["inside_list", "inside_struct"])
def test_a_column_that_holds_an_excluded_field_is_left_out(loaded, table):
    assert loaded.names(table) == ["id"]


def test_an_object_is_excluded_from_the_last_good_version_too(tmp_path):
    Loaded(tmp_path, {"data/people.json": json.dumps([PERSON])})
    stale = Loaded(tmp_path, {"data/people.json": "[{", "addm.yaml": SETTINGS})
    assert (stale.tables["people"].status, stale.names("people")) == ("stale", ["id", "who_else", "job_at"])


def test_assumptions_stored_as_sentences_still_open():
    column = SourceColumn.model_validate({"name": "at", "type": "DATE", "assumptions": ["Serials. Set its type."]})
    assert (column.assumptions, column.guesses[0].bears_on) == (["Serials. Set its type."], "values")
