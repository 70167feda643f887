"""Inputs past a stated limit are refused by name, in a process with little memory and time."""

import gzip
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tests.helpers import REPOSITORY, select, write
from tests.ingest.loaded import workbook

CAPPED_REFRESH = """
import pathlib, resource, sys
from tests.helpers import build
resource.setrlimit(resource.RLIMIT_DATA, (1_600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
build(pathlib.Path(sys.argv[1]), "source_tables")"""

REFUSALS = {
    "wide": "limit of 4,000 columns",
    "wide_json": "limit of 4,000 columns",
    "long_cell": "Line 3 has a cell longer than the limit",
    "long_line": "line longer than the limit",
    "zeros": "limit of 200 times its size",
    "padded": "limit of 200 times its size",
    "far_corner": "cells a sheet",
    "deep": "nested too deeply",
}


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(content := io.BytesIO())
    return content.getvalue()


def padded_workbook():
    content = io.BytesIO(workbook(One=[["n"], [1]]))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, compresslevel=6) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * 101_000_000)
    return content.getvalue()


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    files = {
        "wide.csv": ",".join(f"x{place}" for place in range(200_000)) + "\n" + "1," * 199_999 + "1\n",
        "wide_json.jsonl": "".join(f'{{"x{place}": 1}}\n' for place in range(4_001)),
        "long_cell.csv": "n,note\n1,a\n2," + "x" * 2_000_001 + "\n",
        "long_line.csv": "x" * 16_000_001,
        "zeros.csv.gz": gzip.compress(b"0,0\n" * 250_000) * 2_000,
        "padded.xlsx": padded_workbook(),
        "far_corner.xlsx": far_corner(),
        "deep.json": "[" * 100_000 + "]" * 100_000,
        "within.csv": "n,note\n1,a\n2," + "é" * 2_000_000 + "\n",
    }
    files = {f"data/{name}": text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    root = write(tmp_path_factory.mktemp("limits"), files)
    subprocess.run([sys.executable, "-c", CAPPED_REFRESH, root], cwd=REPOSITORY, check=True)
    return dict(select(root, "SELECT table_name, message FROM meta.sources"))


@pytest.mark.parametrize("table", REFUSALS)
def test_it_is_refused(messages, table):
    assert REFUSALS[table] in messages[table]


def test_a_cell_at_the_limit_loads(messages):
    assert messages["within"] is None
