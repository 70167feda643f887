"""Properties of the parsers: they never crash, never lose a line, and read back what was written."""

import csv
import io
from datetime import datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.discovery import Source
from addm_pipeline.ingest.loading import load
from addm_pipeline.ingest.values.plain_text import plain_form
from addm_pipeline.store.duck import connect
from addm_pipeline.store.objects import Objects, read_parquet

PIECES = [
    *"0199,,.;\"'\t\n\r -+()%$€/:eT#\\|{}\0\x1b\u00a0٣",
    *("2024", "12", "Mar", "kg", "N/A", "true", "Z", " PM", "EUR", "\n\n", "Source", "%d", "ß", "İ", "\ufeff"),
]
noise = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
NUMBER_STYLES = [",.", ".,", " ,", "'."]  # the thousands separator and the decimal mark
DATE_STYLES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%Y", "%B %d, %Y", "%a, %d %b %Y", "%Y/%m/%d"]
TIME_STYLES = [" %H:%M:%S", "T%H:%M:%S.%f", " %I:%M:%S %p"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    objects, file = Objects(folder / "objects"), folder / "t.csv"

    def read(content, **settings):
        """The table, its rows, and its unparsed cells."""
        if not isinstance(content, str):
            csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(content)
            content = text.getvalue()
        file.write_bytes(content.encode())
        source = Source("t.csv", "t", SourceSettings(path="t.csv", **settings), {"t.csv": file})
        loaded = load(source, objects, connection)
        if loaded.error:
            return None, [], []
        [table] = loaded.tables
        assert "Cannot be read" not in (table.message or "")
        files = (table.file, table.unparsed_file)
        return table, *(
            connection.sql(f"FROM {read_parquet(objects.folder, [name])}").fetchall() if name else [] for name in files
        )

    with connect() as connection:
        yield read


@given(st.lists(noise, max_size=8).map("\n".join))
def test_any_text_gives_a_table_or_a_reason(read, text):
    table, rows, _ = read(text)
    assert table is None or table.message or len(rows) == table.row_count


@given(st.lists(noise, min_size=1, max_size=3), st.sampled_from(["1.5", "2024-01-31", "1/2/24 3:04 PM", "€1,5"]))
def test_no_cell_is_lost_without_a_trace(read, odd, usual):
    cells = [usual] * 12 + odd
    table, rows, unparsed = read(
        [("id", "k", "v"), *((n, "k", cell) for n, cell in enumerate(cells))], encoding="utf-8"
    )
    assert [row[0] for row in rows] == list(range(len(cells)))
    lost = [plain_form(cell) for cell, row in zip(cells, rows, strict=True) if row[2] is None and cell.strip()]
    assert [cell for cell in lost if cell.strip() not in table.columns[2].null_tokens] == [row[3] for row in unparsed]


@given(
    st.lists(st.decimals(-(10**13), 10**13, places=2), min_size=1, max_size=5),
    st.sampled_from(NUMBER_STYLES),
    st.sampled_from(["-{}", "({})", "{}-", "-£{}", "({} €)"]),
)
def test_numbers_read_back(read, numbers, marks, negative):
    texts = [f"{abs(number):,f}".translate(str.maketrans(",.", marks)) for number in numbers]
    cells = [negative.format(text) if number < 0 else text for number, text in zip(numbers, texts, strict=True)]
    _, rows, _ = read([("k", "v"), *(("k", cell) for cell in cells)])
    assert [value for _, value in rows] == numbers


@given(
    st.lists(st.datetimes(datetime(1000, 1, 1)).map(lambda moment: moment.replace(microsecond=0)), max_size=4),
    st.sampled_from(DATE_STYLES),
    st.sampled_from(TIME_STYLES),
)
def test_dates_read_back(read, moments, date_style, time_style):
    moments = [*moments, datetime(2024, 1, 31)]
    _, rows, _ = read([("k", "v"), *(("k", moment.strftime(date_style + time_style)) for moment in moments)])
    assert [value for _, value in rows] == moments


@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=8) | noise, min_size=2, max_size=4))
@example(['a"; DROP TABLE t; --', "<b>\x1b[31m", "=1+1\n2", "c0", "line"])
def test_any_names_and_words_stay_text(read, texts):
    names = [f"x{text}" for text in texts]
    table, rows, _ = read(
        [("id", *names), (1, *(plain_form(f"word {text}x") for text in texts))], delimiter=",", encoding="utf-8"
    )
    assert rows == [(1, *(plain_form(f"word {text}x") for text in texts))]
    assert all(
        column.name.startswith(plain_form(name).replace("\0", "").strip("\ufeff\u200b").strip())
        for column, name in zip(table.columns[1:], names, strict=True)
    )
