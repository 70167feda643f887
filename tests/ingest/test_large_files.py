"""Files that DuckDB reads in place, where what a sample shows must be proven on every row."""

from decimal import Decimal

import pytest

from addm_pipeline.ingest.formats import delimited
from tests.ingest.loaded import Loaded

ROWS, ODD_ROW = 9_000, 2_600  # in none of the places that are sampled
HEADER = "id,n,paid,day,note"
USUAL = {"n": "7", "paid": "1.25", "day": "2024-01-02", "note": "a remark that makes the line a little longer"}

# The odd row's cells, and then their column's type and the value read.
ODD_CELLS = {
    "fraction": ({"n": "1.5"}, "DECIMAL(18,1)", "1.5"),
    "zeros": ({"n": "007"}, "VARCHAR", "007"),
    "underscore": ({"n": "1_000"}, "BIGINT", None),
    "decimals": ({"paid": "1.2549"}, "DECIMAL(18,4)", "1.2549"),
    "huge": ({"paid": "12345678901234567.89"}, "DECIMAL(38,2)", "12345678901234567.89"),
    "time": ({"day": "2024-01-02 10:30:00"}, "TIMESTAMP", "2024-01-02 10:30:00"),
    "no_such_day": ({"day": "2024-02-30"}, "DATE", None),
    "full_width": ({"n": "１２"}, "BIGINT", "12"),
    "accent": ({"note": "Zoe\u0308"}, "VARCHAR", "Zoë"),
    "three": ({"n": "nan", "paid": "x", "day": "infinity"}, "BIGINT", None),
}
# The odd row, then the rows that are loaded and rejected.
ODD_LINES = {
    "blank": (",,,,", ROWS - 1, 0),
    "header": (HEADER, ROWS - 1, 0),
    "short": ("1,2", ROWS - 1, 1),
    "long": ("1,7,,1.25,2024-01-02,", ROWS - 1, 1),
    "quote": ('1,7,1.25,2024-01-02,"open', ROWS - 1, 1),
    "crlf": ("1,7,1.25,2024-01-02,x\r", ROWS, 0),
}


def table(odd_line):
    lines = [",".join([str(row), *USUAL.values()]) for row in range(1, ROWS + 1)]
    lines[ODD_ROW - 1] = odd_line or lines[ODD_ROW - 1]
    return "\n".join([HEADER, *lines, ""])


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    files = {name: table(",".join([str(ODD_ROW), *(USUAL | case[0]).values()])) for name, case in ODD_CELLS.items()}
    files |= {name: table(case[0]) for name, case in ODD_LINES.items()}
    files |= {"titled": "\ufeffSales\n\n" + table(None), "footer": table(None) + "Source: us,,,,\n"}
    files["semicolons"] = table(None).replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    files["no_header"] = "\ufeff" + table(None).removeprefix(HEADER + "\n")
    assert all(len(content) > delimited.LARGE_BYTES for content in files.values())
    return Loaded(tmp_path_factory.mktemp("large"), {f"data/{name}.csv": text.encode() for name, text in files.items()})


@pytest.mark.parametrize("name", ODD_CELLS)
def test_one_odd_cell_is_seen(loaded, name):
    cells, type_, value = ODD_CELLS[name]
    column = next(iter(cells))
    assert loaded.column(name, column).type == type_
    assert loaded.select(f'SELECT {column}::VARCHAR FROM "{name}" WHERE id = {ODD_ROW}') == [(value,)]
    unparsed = loaded.select("SELECT row_number, value FROM meta.unparsed_cells WHERE table_name = ?", name)
    assert unparsed == [(ODD_ROW, cell) for cell in cells.values() if value is None and cell != "nan"]


@pytest.mark.parametrize("name", ODD_LINES)
def test_one_odd_line_is_seen(loaded, name):
    found = loaded.tables[name]
    assert (found.row_count, found.rejected_rows) == ODD_LINES[name][1:]
    assert [column.type for column in found.columns] == ["BIGINT", "BIGINT", "DECIMAL(18,2)", "DATE", "VARCHAR"]


@pytest.mark.parametrize("name", ["titled", "footer", "semicolons", "no_header"])
def test_every_row_is_there_in_order(loaded, name):
    rows = loaded.select(f"SELECT #1, #3 FROM {name}")
    assert rows == [(row, Decimal("1.25")) for row in range(1, ROWS + 1)]


def test_a_regular_file_never_passes_through_python(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited.TextFile, "carefully", None)
    assert Loaded(tmp_path, {"data/a.csv": "Sales\n\n" + table("1,n/a,$2,3 May 2024,")}).tables["a"].row_count == ROWS
