"""JSON, workbooks, Parquet, database files, and tables of several parts."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, time
from decimal import Decimal

import duckdb
import openpyxl
import pytest

from tests.helpers import write
from tests.ingest.loaded import Loaded, workbook

SQLITE = """
    CREATE TABLE Shop (code TEXT PRIMARY KEY, opened TEXT, secret TEXT);
    CREATE TABLE sale (id INTEGER PRIMARY KEY, shop TEXT REFERENCES shop, paid REAL, stock INTEGER,
        lost REFERENCES gone(id));
    CREATE TABLE "a.b" (n INTEGER);
    CREATE VIEW big AS SELECT id FROM sale WHERE paid > 2;
    CREATE VIEW broken AS SELECT * FROM gone;
    INSERT INTO Shop VALUES ('10', '2024-01-31', 'hush');
    INSERT INTO sale VALUES (1, '10', 1.125, 5, NULL), (2, '10', 2.375, 'n/a', NULL);"""
DUCKDB = """
    CREATE SCHEMA marts; CREATE SCHEMA staging; CREATE SCHEMA meta;
    CREATE TABLE marts.people (id INTEGER PRIMARY KEY, email TEXT, tags TEXT[]);
    CREATE TABLE marts.visits (person INTEGER REFERENCES marts.people(id), paid DECIMAL(9, 2));
    CREATE TABLE staging.raw (n INTEGER); CREATE TABLE meta.runs (n INTEGER);
    CREATE VIEW marts.totals AS SELECT sum(id) AS ids FROM prod.marts.people;
    COMMENT ON TABLE marts.people IS 'One row per person.'; COMMENT ON COLUMN marts.visits.paid IS 'In euros.';
    INSERT INTO marts.people VALUES (1, 'ann@example.org', ['a']); INSERT INTO marts.visits VALUES (1, 2.5);"""
SETTINGS = """
    sources:
      - {path: ../dbt/prod.duckdb, include: ["marts.*", "meta.*"], exclude: [marts.people.email]}
      - {path: data/shop.db, exclude: shop.secret}
      - {path: exports/sales_*.xlsx, table: sales, date_order: month_first}
      - {path: data/book.xlsx, exclude: Staff}
      - {path: data/commas.xlsx, decimal_mark: ",", columns: {day: date}}
      - {path: data/related/*}
      - {path: data/odd.dat, format: csv, schema: raw, encoding: cp437, skip_rows: 1, header_rows: 1}
      - {path: data/typed.parquet, columns: {written: number}}
    """
JSON_LAYOUTS = {
    "paged": [{"page": 1}, [{"key": "x", "n": 1}, {"key": "y", "n": 2}]],
    "split": {"columns": ["key", "n"], "index": [0, 1], "data": [["x", 1], ["y", 2]]},
    "arrays": {"zone": "UTC", "hourly": {"key": ["x", "y"], "n": [1, 2]}},
    "indexed": {"key": {"0": "x", "1": "y"}, "n": {"0": 1, "1": 2}},
    "keyed": {"x": {"n": 1}, "y": {"n": 2}},
}


def merged_workbook():
    book = openpyxl.Workbook()
    for place, value in {"B2": "Takings", "B4": "region", "C4": "n", "B5": "North", "C5": 1, "C6": 2}.items():
        book.active[place] = value
    book.active.merge_cells("B5:B6")
    book.create_sheet("Empty")
    book.create_sheet("Lookup").append(["hidden"])
    book["Lookup"].sheet_state = "hidden"
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    root = tmp_path_factory.mktemp("formats") / "it's [a] k=v *project"
    records = [{"id": 1, "who": {"name": "Zoë"}, "paid": 1.125}, {"id": 2, "tags": ["a", 1.5], "paid": None}]
    cells = [1, 0.1 + 0.2, 1.125, date(2024, 3, 1), datetime(2024, 3, 1, 9, 30), time(9, 5), True, "1.200"]
    files = {
        "addm.yaml": SETTINGS,
        "data/list.json": json.dumps(records, indent=2),
        "data/wrapped.json": json.dumps({"count": 2, "data": {"items": records}}),
        "data/lines.jsonl.gz": gzip.compress("\n".join(map(json.dumps, records)).encode()),
        "data/torn.ndjson": '{"id": 1}\n{"id": \n\n[2]\n{"id": 3},\n// the end\n',
        "data/two.json": json.dumps({"shops": [{"n": 1}], "towns": [{"n": 2}]}),
        "data/grid.json": '[["a", "b"], [1, 2]]',
        **{f"data/{name}.json": json.dumps(document) for name, document in JSON_LAYOUTS.items()},
        "data/null_object.json": '[{"who": {"n": 1}, "note": null}, {"who": null}]',
        "data/errors.xlsx": workbook(
            Empty=[], One=[[], [None, "k", "n"], [None, "a", "#DIV/0!"], [None, "b", 2], [None, "#N/A", "=C4*2"]]
        ),
        "data/bad.json": '[{"a": 1},\n{"a" 2}]',
        "data/cells.xlsx": workbook(One=[list("abcdefgh"), cells]),
        "data/book.xlsx": workbook(**{"Q1 Sales": [["n"], [1]], "Costs": [["n"], [2]], "Staff": [["pay"], [3]]}),
        "data/commas.xlsx": workbook(One=[["n", "day"], [1.125, "soon"], ["2,250", "later"], [3.5, "now"]]),
        "data/merged.xlsx": merged_workbook(),
        "data/cut.parquet": "PAR1 and no more",
        "data/fake.xlsx": "a,b\n1,2\n",
        "data/text.xls": "a\tb\n1\t2\n",
        "data/renamed.csv": workbook(One=[["n"], [1]]),
        "data/odd.dat": "1,2\n10,20\n3,Zoë\n".encode("cp437"),
        "data/monthly/2024/jan.csv": "id,paid\n1,1.50\n2,2.00\n",
        "data/monthly/2024/feb.csv.gz": gzip.compress(b"note;PAID;id\nlate;2,00;2\n"),
        "data/hive/year=2024/town=New%20York/0.csv": "n\n1\n",
        "data/unrelated/a.csv": "a,b\n1,2\n",
        "data/unrelated/b.csv": "c,d\n1,2\n",
        "data/related/left.csv": "a,b\n1,2\n",
        "data/related/right.csv": "c,d\n1,2\n",
        "exports/sales_1.xlsx": workbook(January=[["day", "n"], ["01/02/2024", 1]]),
        "exports/sales_2.xlsx": workbook(February=[["day", "n"], ["02/01/2024", 2]]),
        "exports/~$sales_2.xlsx": "lock",
        "data/~$book.xlsx": "lock",
        "data/.~lock.a.csv#": "lock",
        "data/.hidden.csv": "a\n1\n",
        "data/README.md": "Notes",
        "data/photo.png": "picture",
        "data/Año [1]*'s Report.2024.TSV": "n\n1\n",
        "data/back\\slash.parquet": "PAR1 and no more",
    }
    write(root, files)
    (root.parent / "dbt").mkdir()
    with closing(sqlite3.connect(root / "data/shop.db")) as connection:
        connection.executescript(SQLITE)
    with duckdb.connect(root.parent / "dbt/prod.duckdb") as connection:
        connection.execute(DUCKDB)
        outside = write(root.parent, {"outside.csv": "n\n1\n"}) / "outside.csv"
        connection.execute(f"CREATE VIEW marts.outside AS FROM read_csv('{outside}')")
        typed = "SELECT 1::INTEGER AS n, '007' AS code, '1,5' AS written, {'a': 1} AS nested, 2 AS file_row_number"
        connection.sql(typed).write_parquet(str(root / "data/typed.parquet"))
        (root / "data/pieces").mkdir()
        connection.sql("SELECT 1::INTEGER AS n, DATE '2024-01-01' AS day").write_parquet(
            str(root / "data/pieces/a.parquet")
        )
        connection.sql("SELECT 2.5 AS n").write_parquet(str(root / "data/pieces/b.parquet"))
    return Loaded(root)


@pytest.mark.parametrize("table", ["list", "wrapped", "lines"])
def test_json_records_are_rows(loaded, table):
    assert loaded.text(table) == [
        ["id", "who_name", "paid", "tags"],
        ["1", "Zoë", "1.125", None],
        ["2", None, None, '["a", 1.5]'],
    ]
    assert not loaded.column(table, "paid").decimal_mark_assumed


def test_other_json_shapes(loaded):
    assert [loaded.text(table)[1] for table in ("two_shops", "two_towns", "grid")] == [["1"], ["2"], ["1", "2"]]
    assert loaded.text("torn")[1:] == [["1"], ["3"]]
    assert loaded.select("SELECT line FROM meta.rejected_lines WHERE table_name = 'torn' AND is_data") == [(2,), (4,)]
    assert "line 2, column 6" in loaded.tables["bad"].message


@pytest.mark.parametrize("table", JSON_LAYOUTS)
def test_json_records_are_found_in_any_layout(loaded, table):
    assert loaded.text(table) == [["key", "n"], ["x", "1"], ["y", "2"]]


def test_an_object_that_is_sometimes_null_is_no_column(loaded):
    assert loaded.names("null_object") == ["who_n", "note"]


def test_a_sheets_failed_cells_keep_their_place(loaded):
    assert loaded.select("FROM errors") == [("a", None), ("b", 2), ("#N/A", None)]
    sql = "SELECT column_name, line, value FROM meta.unparsed_cells WHERE table_name = 'errors'"
    assert loaded.select(sql) == [("n", 3, "#DIV/0!"), ("n", 5, "#UNCALCULATED!")]


def test_a_sheets_cells_keep_their_meaning(loaded):
    expected = (1, Decimal("0.3"), Decimal("1.125"), date(2024, 3, 1), datetime(2024, 3, 1, 9, 30), time(9, 5), True)
    assert loaded.select("SELECT * EXCLUDE h FROM cells") == [expected]
    assert [column.name for column in loaded.tables["cells"].columns if column.decimal_mark_assumed] == ["h"]


def test_a_decimal_comma_applies_to_a_sheets_text_and_not_to_its_numbers(loaded):
    assert loaded.select("SELECT n::DOUBLE FROM commas") == [(1.125,), (2.25,), (3.5,)]


def test_a_type_that_no_cell_has_is_reported(loaded):
    assert any(warning.startswith("data/commas.xlsx (day): No cell reads as a date") for warning in loaded.warnings)


def test_a_workbook_gives_a_table_per_sheet(loaded):
    assert [name for name in loaded.tables if name.startswith("book")] == ["book_costs", "book_q1_sales"]
    assert loaded.text("merged") == [["region", "n"], ["North", "1"], ["North", "2"]]
    assert loaded.select("SELECT line FROM meta.rejected_lines WHERE table_name = 'merged'") == [(2,)]


def test_content_outranks_the_extension(loaded):
    assert loaded.text("renamed") == [["n"], ["1"]]
    assert loaded.text("text") == [["a", "b"], ["1", "2"]]
    assert "no workbook" in loaded.tables["fake"].message
    assert loaded.tables["back_slash"].status == "failed"


def test_a_message_names_a_file_as_the_project_does(loaded):
    assert "'data/cut.parquet'" in loaded.tables["cut"].message
    assert not [error for error in loaded.errors if str(loaded.root.parent) in error]


def test_parquet_keeps_its_types_unless_told(loaded):
    assert loaded.select("FROM typed") == [(1, "007", Decimal("1.5"), {"a": 1}, 2)]
    assert loaded.column("typed", "n").type == "INTEGER"


def test_sqlite(loaded):
    sale = loaded.tables["sale"]
    assert loaded.select("SELECT shop, paid, stock FROM sale") == [
        ("10", Decimal("1.125"), 5),
        ("10", Decimal("2.375"), None),
    ]
    assert loaded.select("FROM shop") == [("10", date(2024, 1, 31))]
    assert loaded.select("FROM big") == [(2,)]
    assert sale.primary_key == ["id"]
    assert [dict(key) for key in sale.foreign_keys] == [
        {"columns": ["shop"], "to_table": "Shop", "to_columns": ["code"]}
    ]
    assert loaded.column('"a.b"', "n").type == "BIGINT"
    assert any(error.startswith("data/shop.db (broken): ") for error in loaded.errors)


def test_duckdb(loaded):
    people, visits = loaded.tables["marts.people"], loaded.tables["marts.visits"]
    assert (people.path, people.comment, people.primary_key) == ("../dbt/prod.duckdb", "One row per person.", ["id"])
    assert loaded.select("FROM marts.people") == [(1, ["a"])]
    assert (visits.foreign_keys[0].to_table, visits.columns[1].comment) == ("marts.people", "In euros.")
    assert loaded.column("marts.totals", "ids").type == "DECIMAL(38,0)"
    assert "view over other files" in loaded.tables["marts.outside"].message
    assert "keeps the schema name 'meta'" in loaded.tables["meta.runs"].message


def test_what_is_excluded_appears_nowhere(loaded):
    said = loaded.manifest.model_dump_json()
    assert not [word for word in ("email", "secret", "staff", "staging") if word in said.lower()]
    objects = (loaded.root / "warehouse/objects").glob("*.parquet")
    assert not [file for file in objects if b"hush" in file.read_bytes() or b"ann@" in file.read_bytes()]


def test_parts_are_joined_by_name_and_overlaps_stay(loaded):
    assert loaded.text("monthly") == [
        ["note", "PAID", "id", "_source_file"],
        ["late", "2.00", "2", "data/monthly/2024/feb.csv.gz"],
        [None, "1.50", "1", "data/monthly/2024/jan.csv"],
        [None, "2.00", "2", "data/monthly/2024/jan.csv"],
    ]
    assert ("file:data/monthly/2024/jan.csv", "table:monthly") in loaded.manifest.edges
    assert loaded.select("SELECT day::VARCHAR, n FROM sales") == [("2024-01-02", 1), ("2024-02-01", 2)]
    assert loaded.select("SELECT n, day FROM pieces") == [(1, date(2024, 1, 1)), (Decimal("2.5"), None)]


def test_partition_folders_are_columns(loaded):
    assert loaded.select("SELECT n, year, town FROM hive") == [(1, 2024, "New York")]


def test_a_folder_of_different_tables_is_not_mixed_up(loaded):
    assert "too few columns in common" in loaded.tables["unrelated"].message
    assert (loaded.names("left"), loaded.names("right")) == (["a", "b"], ["c", "d"])
    assert "related" not in loaded.tables


def test_settings_say_how_to_read_an_odd_file(loaded):
    assert loaded.text("raw.odd") == [["10", "20"], ["3", "Zoë"]]


def test_lock_files_and_hidden_files_are_skipped(loaded):
    assert not [table.path for table in loaded.tables.values() if "~" in table.path or "hidden" in table.path]
    assert [warning for warning in loaded.warnings if "Skipped" in warning] == [
        "Skipped data/photo.png: no known format. To read such a file, set format in addm.yaml."
    ]


def test_a_table_takes_its_files_stem(loaded):
    assert loaded.text("año_1_s_report_2024") == [["n"], ["1"]]
