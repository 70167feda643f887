import duckdb
import pytest

from addm_pipeline.catalog.profiles import TableProfile
from tests.helpers import addm, build

DAY = "DATE '2024-01-01' + i::INT AS day"
TABLES = {
    "empty": "SELECT 1 AS id, 2.5 AS amount WHERE false",
    "single": "SELECT 1 AS id, 2.5 AS amount, 'void' AS status",
    "blank": "SELECT NULL::INT AS id, NULL::DOUBLE AS amount, NULL::DATE AS day FROM range(30)",
    "nested": "SELECT [i] AS id, {'a': i} AS amount, 'x'::BLOB AS status FROM range(30) t(i)",
    "huge": f"SELECT i % 2 AS account_id, {DAY}, 1.7e308 - i * 1e300 AS balance FROM range(60) t(i)",
    "undefined": "SELECT if(i = 1, 'inf'::DOUBLE, i) AS id, 'nan'::DOUBLE AS amount FROM range(30) t(i)",
    "named": 'SELECT i AS "a""b", i * 1.5 AS "\'; --", i % 3 AS "[red]x[/]", i AS "%" FROM range(30) t(i)',
}


@pytest.fixture(scope="module")
def generation(tmp_path_factory):
    root = tmp_path_factory.mktemp("odd")
    (root / "data").mkdir()
    for name, query in TABLES.items():
        duckdb.sql(f"COPY ({query}) TO '{root}/data/{name}.parquet'")
    return build(root, "compound_risks")


@pytest.mark.parametrize("table", TABLES)
def test_an_odd_table_is_profiled_and_shown(generation, table):
    assert table in generation.entries("column_entropy", TableProfile)
    shown = addm(generation.layout.root, "profile", table)
    assert (shown.code, shown.out.partition(":")[0]) == (0, table)


def test_nan_and_infinity_are_not_taken_for_empty_cells(generation):
    columns = generation.entries("column_entropy", TableProfile)["undefined"].columns.values()
    assert [(column.null_count, column.sentinels) for column in columns] == [(0, {"inf": 1}), (0, {"nan": 30})]
