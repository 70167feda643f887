"""A large table is sampled, yet its rare faults are found and counted exactly."""

import re

import duckdb
import pytest

from addm_pipeline.catalog.profiles import TableProfile
from tests.helpers import addm, build, select

TABLES = {
    "trips": """
        SELECT n AS trip_id, CASE WHEN n % 20011 = 7 THEN -999 ELSE hash(n) % 90000 / 100 END AS km,
            CASE WHEN n = 30001 THEN 9e6 ELSE 5 + hash(n, 1) % 40000 / 1000 END AS fare_eur,
            CASE WHEN n = 777 THEN 'taxi' WHEN n % 2 = 0 THEN 'Taxi' ELSE 'Van' END AS vehicle,
            CASE WHEN n % 30000 = 1 THEN 'void' ELSE 'done' END AS status,
            CASE WHEN n % 10 > 0 THEN n * 0.37 END AS fuel
        FROM range(60000) AS t(n)""",
    "scans": "SELECT hash(n) % 1000000 AS gate, n / 7 AS load FROM (FROM range(40000) UNION ALL FROM range(3)) AS t(n)",
    "costs": """
        WITH parts AS (SELECT 'item ' || n AS item, (hash(n) % 90000)::BIGINT AS cost_eur FROM range(30000) AS t(n))
        FROM parts UNION ALL SELECT 'TOTAL', sum(cost_eur)::BIGINT FROM parts""",
    "grants": """
        SELECT if(n = 15001, 'Subtotal', 'grantee ' || n) AS grantee,
            if(n = 15001, 6750000, hash(n) % 900)::BIGINT AS cost_eur FROM range(40000) AS t(n)""",
    "shelves": """
        SELECT DATE '2024-01-01' + d::INT AS day, s AS sku_id, (hash(d, s) % 400)::INT AS on_hand
        FROM range(50) AS days(d), range(800) AS skus(s)""",
    "odd_types": """
        SELECT [n] AS list, {'a': n} AS struct, 'ab'::BLOB AS blob, INTERVAL (n) DAY AS span, uuid() AS token,
            TIME '10:00' AS at, CASE n WHEN 1 THEN 'nan' WHEN 2 THEN 'inf' ELSE (n / 4)::VARCHAR END::DOUBLE AS level,
            CASE n WHEN 1 THEN 'infinity' WHEN 2 THEN '0044-03-15 (BC)' ELSE '2024-01-01' END::DATE AS day,
            1e300 * n AS huge, NULL::INT AS nothing, n AS file_row_number, n AS "say ""hi"" 'now'", n AS value
        FROM range(20000) AS t(n)""",
}
TABLES["few_odd_types"] = f"{TABLES['odd_types']} LIMIT 50"
TABLES["no_rows"] = f"{TABLES['odd_types']} LIMIT 0"


@pytest.fixture(scope="module")
def generation(tmp_path_factory):
    root = tmp_path_factory.mktemp("large")
    (root / "data").mkdir()
    with duckdb.connect() as connection:
        for name, sql in TABLES.items():
            connection.sql(sql).write_parquet(str(root / "data" / f"{name}.parquet"))
    generation = build(root, "compound_risks")
    assert generation.manifest("column_entropy").problems == []
    return generation


@pytest.fixture(scope="module")
def profiles(generation):
    return generation.entries("column_entropy", TableProfile)


def test_rare_faults(profiles):
    trips = profiles["trips"]
    assert trips.columns["km"].sentinels == {"-999": 3}
    assert trips.columns["fare_eur"].outliers.count == 1
    assert trips.columns["vehicle"].spellings == [["Taxi", "taxi"]]
    assert trips.columns["fuel"].null_count == 6000
    assert [rows.count for rows in trips.inactive_rows] == [2]
    assert (trips.duplicate_rows, trips.duplicate_keys) == (0, {})


def test_distinct_counts_are_estimated(profiles):
    assert profiles["trips"].columns["fare_eur"].distinct_count == pytest.approx(31_000, rel=0.25)


def test_an_estimate_is_shown_as_one(generation):
    root = generation.layout.root
    assert re.search(r"about \d\d,000 distinct values", addm(root, "profile", "trips.fare_eur").out)
    assert "0 empty, 3 distinct values" in addm(root, "profile", "trips.vehicle").out
    estimated = "SELECT column_name FROM meta.column_profiles WHERE table_name = 'trips' AND distinct_is_estimate"
    assert select(root, f"{estimated} ORDER BY 1") == [("fare_eur",), ("fuel",), ("km",), ("trip_id",)]


def test_one_subtotal_is_found_among_labels_that_the_sample_misses(profiles):
    assert profiles["grants"].total_rows.others == "grantee <> 'Subtotal'"


def test_copies_totals_and_snapshots(profiles):
    assert profiles["scans"].duplicate_rows == 3
    assert profiles["costs"].total_rows.count == 1
    assert profiles["shelves"].snapshot.entity_columns == ["sku_id"]


@pytest.mark.parametrize("name", ["odd_types", "few_odd_types"])
def test_values_that_are_no_numbers_or_dates_are_stand_ins(profiles, name):
    level, day = profiles[name].columns["level"], profiles[name].columns["day"]
    assert (level.sentinels, level.null_count) == ({"inf": 1, "nan": 1}, 0)
    assert "infinity" in day.sentinels


def test_a_table_without_rows_is_quiet(profiles):
    assert (len(profiles["no_rows"].columns), profiles["no_rows"].highest_score) == (13, 0)
