"""The shortcuts that spare probes on large tables give the same findings as the plain SQL would."""

import duckdb
import pytest

from addm_pipeline.catalog.profiles import LARGE_ROWS
from addm_pipeline.gate.gate import Gate
from tests.helpers import build, select

TABLES = {
    "parcels": f"""
        WITH parcels AS (
            SELECT CASE WHEN i > 0 THEN i END AS parcel_id, 1 + i % 10 AS depot_id, 1 + i * 7 % 90 AS weight_kg,
                ['EUR', 'PLN'][1 + i // 10 % 2] AS currency, 3.5 + i % 40 AS postage_amount,
                CASE WHEN i % 10 = 3 THEN 'cancelled' ELSE 'sent' END AS status
            FROM range({LARGE_ROWS}) AS t(i))
        FROM parcels UNION ALL FROM parcels WHERE coalesce(parcel_id, 0) % 20 = 0""",
    "scans": f"SELECT i AS scan_id, 1 + i % 7 * 2 AS depot_id, i % 9 AS crates FROM range({LARGE_ROWS}) AS t(i)",
    "depots": "SELECT i AS depot_id, 'Depot ' || chr(64 + i::INT) AS depot_name FROM range(1, 11) AS t(i)",
}
JOINED = "FROM parcels JOIN depots USING (depot_id)"
SCANNED = "FROM scans JOIN depots ON depots.depot_id = scans.depot_id"


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    root = tmp_path_factory.mktemp("parcels")
    (root / "data").mkdir()
    for name, sql in TABLES.items():
        duckdb.sql(sql).write_parquet(str(root / "data" / f"{name}.parquet"))
    build(root, "column_entropy", "relationships")
    with Gate(root) as gate:
        yield gate


def test_the_keys_that_repeat_are_listed(gate):
    assert select(gate.root, "SELECT count(*), min(as_number) FROM meta.repeated_keys") == [(LARGE_ROWS // 20 - 1, 20)]


@pytest.mark.parametrize(
    ("sql", "kinds"),
    [
        (f"SELECT sum(weight_kg) {JOINED}", {"duplicates", "excluded_status"}),
        (f"SELECT sum(weight_kg) {JOINED} WHERE depot_name = 'Depot D'", {"excluded_status"}),
        (f"SELECT sum(weight_kg) {JOINED} WHERE depot_name = 'Depot B'", set()),
        (f"SELECT depot_name, sum(postage_amount) {JOINED} WHERE depot_id = 2 GROUP BY 1", {"mixed_units"}),
        ("SELECT parcel_id, sum(postage_amount) FROM parcels WHERE parcel_id IN (1, 11) GROUP BY 1", set()),
        (f"SELECT depot_name, avg(crates) {SCANNED} GROUP BY 1", {"orphans"}),
        (f"SELECT depot_name, scans.depot_id, count(*) {SCANNED} WHERE crates > 2 GROUP BY 1, 2", {"orphans"}),
        (f"SELECT depot_name, count(*) AS n {SCANNED} GROUP BY 1 ORDER BY n DESC LIMIT 1", {"orphans", "tie_at_cut"}),
        (f"SELECT depot_name, sum(crates) {SCANNED} WHERE scans.depot_id < 6 GROUP BY 1", set()),
    ],
)
def test_each_alternative_has_the_rows_that_its_sql_gives(gate, sql, kinds):
    findings = gate.query(sql).findings

    assert {finding.kind for finding in findings} == kinds
    for alternative in (other for finding in findings for other in finding.alternatives):
        assert "meta." not in alternative.sql
        assert sorted(map(tuple, alternative.rows), key=str) == sorted(select(gate.root, alternative.sql), key=str)
