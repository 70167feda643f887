"""Refreshing tables in place: what is found, what is kept, and what it costs the server."""

import duckdb
import pytest

from addm_pipeline import AddmError, Project
from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.sources import SourceTable
from tests.helpers import build, eventually, select, write
from tests.in_place.conftest import ROWS, SOURCE, STAGES
from tests.pipeline.test_sensors import Daemon

pytestmark = pytest.mark.service


def problems(generation):
    return " ".join(problem.message for asset in generation.assets for problem in generation.manifest(asset).problems)


def largest_file(root):
    return max(len(duckdb.read_parquet(str(file))) for file in root.rglob("*.parquet"))


def fresh(root, source=""):
    return write(root, {"addm.yaml": f"sources: [{{{SOURCE}, {source}}}]"})


def test_exact_passes_find_what_the_sample_misses(fleet, tmp_path):
    generation = build(fleet.project(tmp_path), *STAGES)
    rides = generation.entries("column_entropy", TableProfile)["fleet.rides"]
    [link] = generation.entries("relationships", TableKeys)["fleet.rides"].references

    assert rides.row_count == ROWS
    assert rides.columns["fare"].units == {"EUR": ROWS - 2, "ISK": 2}
    assert rides.columns["passengers"].sentinels == {"-999": 4}
    assert rides.columns["odometer_km"].sentinels == {"nan": 1}
    assert (rides.columns["fare"].minimum, rides.columns["fare"].maximum) == ("4", "94")
    assert rides.duplicate_keys == {"ride_id": 1}
    assert [rows.count for rows in rides.inactive_rows] == [3]
    assert (link.to_table, link.orphan_rows, link.orphan_examples) == ("fleet.drivers", 3, ["99"])
    assert "sample" not in problems(generation)


def test_each_figure_says_whether_it_is_exact(fleet):
    flags = "SELECT distinct_is_estimate, counts_are_estimates FROM meta.column_profiles WHERE column_name = ?"

    assert select(fleet.root, flags, "odometer_km") == [(True, False)]
    assert select(fleet.root, flags, "currency") == [(False, False)]
    assert select(fleet.root, "SELECT DISTINCT in_place, row_count_is_estimate FROM meta.sources") == [(True, False)]


def test_no_sample_is_kept_or_can_be_queried(fleet):
    assert largest_file(fleet.root) < 500
    assert select(fleet.root, "SELECT table_name FROM information_schema.tables WHERE table_schema <> 'meta'") == []


def test_a_sample_that_may_be_kept_is_drawn_once_and_still_cannot_be_queried(fleet, tmp_path, statements):
    build(fresh(tmp_path, "keep_sample: true"), *STAGES)

    assert 500 < largest_file(tmp_path) <= 1000
    assert len([sql for sql in statements if '"fleet"."shifts" LIMIT' in sql]) == 1
    kept = max(tmp_path.rglob("*.parquet"), key=lambda file: len(duckdb.read_parquet(str(file))))
    with Project(tmp_path) as project, pytest.raises(AddmError):
        project.query(f"SELECT * FROM meta.sources, '{kept}'")


def test_every_statement_names_addm_and_none_an_excluded_column(fleet, tmp_path, statements):
    build(fresh(tmp_path, "checksum: true"), *STAGES)

    assert len(statements) > 10
    assert all(sql.startswith("/* ADDM */") for sql in statements)
    assert not [sql for sql in statements if "pay" in sql or "ledger" in sql or "SELECT *" in sql]


def test_an_unchanged_table_costs_one_look(fleet, tmp_path, statements):
    root = fleet.project(tmp_path)
    build(root, *STAGES)
    statements.clear()
    build(root, *STAGES)

    about_rides = [sql for sql in statements if '"rides"' in sql]
    assert len(about_rides) == 1
    assert "SHOW STATS" in about_rides[0] or "pg_stat_get" in about_rides[0]


def test_the_sensor_sees_a_changed_table_and_a_new_one(fleet, tmp_path):
    fleet.execute("CREATE SCHEMA IF NOT EXISTS watched", *(f"DROP TABLE IF EXISTS watched.{name}" for name in "ab"))
    fleet.execute("CREATE TABLE watched.a AS SELECT 1 AS n")
    root = write(tmp_path, {"addm.yaml": "sources: [{url_env: FLEET_URL, in_place: true, include: watched.*}]"})
    daemon = Daemon(root)

    def settles():  # PostgreSQL counts a change a moment after it is made
        build(root)
        return "tables_changed" not in daemon.tick()

    eventually(settles)
    fleet.execute("INSERT INTO watched.a VALUES (2)")
    assert "column_entropy" in eventually(lambda: daemon.tick().get("tables_changed"))
    assert daemon.causes[-1] == "watched.a"

    eventually(settles)
    assert select(root, "SELECT row_count FROM meta.sources") == [(2,)]
    fleet.execute("CREATE TABLE watched.b AS SELECT 1 AS n")
    assert "tables_changed" in daemon.tick()


def test_a_refresh_keeps_to_its_statements_says_so_and_goes_on_next_time(fleet, tmp_path, statements):
    root = fresh(tmp_path, "refresh_statements: 20")
    generation = build(root, *STAGES)

    assert len(statements) <= 20
    assert "refresh_statements" in problems(generation)
    with Project(root) as project:
        assert "stale" in [finding.kind for finding in project.query("SELECT max(fare) FROM fleet.rides").findings]
    for _ in range(6):
        if "refresh_statements" not in problems(generation):
            break
        generation = build(root, *STAGES)
    assert generation.entries("column_entropy", TableProfile)["fleet.rides"].duplicate_keys == {"ride_id": 1}


def test_figures_from_the_sample_alone_are_marked(fleet, tmp_path, monkeypatch):
    monkeypatch.setattr("addm_pipeline.engines.budget.EXACT_SHARE", 0)
    root = fresh(tmp_path)
    rides = build(root, *STAGES).entries("column_entropy", TableProfile)["fleet.rides"]

    assert all(column.counts_are_estimates for column in rides.columns.values())
    assert select(
        root, "SELECT bool_or(counts_are_estimates) FROM meta.column_profiles WHERE column_name = 'hours'"
    ) == [(False,)]


def test_while_the_server_is_away_the_last_profile_stays_and_newly_excluded_columns_go(fleet, tmp_path, monkeypatch):
    root = fleet.project(tmp_path)
    (root / "addm.yaml").write_text(f"sources: [{{{SOURCE.replace('drivers.pay', 'drivers.pay, shifts.hours')}}}]")
    monkeypatch.delenv("FLEET_URL")
    generation = build(root, *STAGES)
    tables = generation.entries("source_tables", SourceTable)

    assert {table.status for table in tables.values()} == {"stale"}
    assert "FLEET_URL is not set" in problems(generation)
    assert "fleet.rides" in generation.entries("column_entropy", TableProfile)
    assert tables["fleet.shifts"].server.excluded_columns == ["hours"]


def test_without_in_place_the_tables_are_copied(fleet, tmp_path):
    build(
        write(tmp_path, {"addm.yaml": "sources: [{url_env: FLEET_URL, include: fleet.drivers, exclude: drivers.pay}]"}),
        "source_tables",
    )

    assert select(tmp_path, "FROM fleet.drivers WHERE driver_id = 7") == [(7, "Driver 7", 27)]


ODD_TABLE = {
    "postgres": [
        "DROP SCHEMA IF EXISTS odd CASCADE",
        "CREATE SCHEMA odd",
        "CREATE TYPE odd.coin AS ENUM ('EUR', 'usd')",
        'CREATE TABLE odd."Parents" ("Id" integer PRIMARY KEY)',
        'INSERT INTO odd."Parents" SELECT generate_series(1, 1500)',
        """CREATE TABLE odd.kinds AS SELECT i AS "user", 1 + i % 1500 AS "it's ""odd"" %s", gen_random_uuid() AS token,
            (ARRAY['EUR', 'usd'])[1 + i % 2]::odd.coin AS currency, (i * 1.5)::money AS price, i / 7.0 AS wide,
            json_build_object('n', i) AS extra, ARRAY[i, 2] AS pair, 'ab'::char(5) AS code, i % 2 = 0 AS flag,
            timestamptz '2024-01-01' + i * interval '1 hour' AS seen_at, i * interval '1 minute' AS wait,
            repeat('long ', 200) || i AS essay, decode('00ff', 'hex') AS blob, NULL::date AS never
            FROM generate_series(1, 3000) AS t(i)""",
        'ALTER TABLE odd.kinds ADD FOREIGN KEY ("it\'s ""odd"" %s") REFERENCES odd."Parents"',
        "CREATE VIEW odd.through AS SELECT * FROM odd.kinds",
    ],
    "trino": [
        "CREATE SCHEMA IF NOT EXISTS odd",
        "DROP TABLE IF EXISTS odd.kinds",
        """CREATE TABLE odd.kinds AS SELECT i AS "user", 1 + i % 1500 AS "it's ""odd"" %s", uuid() AS token,
            IF(i % 2 = 0, 'EUR', 'usd') AS currency, CAST(i * 1.5 AS real) AS price, i / 7e0 AS wide,
            JSON '{"n": 1}' AS extra, ARRAY[i, 2] AS pair, CAST('ab' AS char(5)) AS code, i % 2 = 0 AS flag,
            TIMESTAMP '2024-01-01 09:00:00 Asia/Tokyo' + i * INTERVAL '1' HOUR AS seen_at,
            MAP(ARRAY[1], ARRAY[i]) AS wait,
            rpad('long', 900, ' long') || CAST(i AS varchar) AS essay, X'00ff' AS blob, CAST(NULL AS date) AS never
            FROM UNNEST(sequence(1, 3000)) AS t(i)""",
        "CREATE OR REPLACE VIEW odd.through AS SELECT * FROM odd.kinds",
    ],
}


def test_odd_types_and_names_views_comments_and_declared_keys(fleet, tmp_path):
    fleet.execute(*ODD_TABLE[fleet.dialect], "COMMENT ON TABLE odd.kinds IS 'One of each.'")
    fleet.execute("COMMENT ON COLUMN odd.kinds.wide IS 'In metres.'")
    write(tmp_path, {"addm.yaml": "sources: [{url_env: FLEET_URL, in_place: true, include: odd.*, sample_rows: 1000}]"})
    generation = build(tmp_path, *STAGES)
    source = generation.entries("source_tables", SourceTable)["odd.kinds"]

    assert not problems(generation)
    assert (source.comment, source.columns[5].comment) == ("One of each.", "In metres.")
    for name in ("odd.kinds", "odd.through"):
        columns = generation.entries("column_entropy", TableProfile)[name].columns
        assert (columns["code"].values, columns["never"].null_count) == ({"ab": 3000}, 3000)
        assert columns["seen_at"].minimum == "2024-01-01 01:00:00+00"
    if fleet.dialect == "postgres":
        [link] = generation.entries("relationships", TableKeys)["odd.kinds"].references
        assert (link.to_table, link.basis) == ("odd.Parents", "declared") and "enforces" in link.evidence
    else:
        with Project(tmp_path) as project:
            assert project.query('SELECT max("user") FROM memory.odd.kinds').rows == [[3000]]
    with Project(tmp_path) as project:
        mixed = project.query('SELECT max("price") FROM odd.through')
    assert [finding.kind for finding in mixed.findings] == ["mixed_units"]


def test_trino_reaches_several_catalogs_in_one_query(fleet, tmp_path):
    if fleet.dialect != "trino":
        pytest.skip("PostgreSQL has one database to a connection.")
    write(
        tmp_path,
        {"addm.yaml": "sources: [{url_env: FLEET_URL, in_place: true, include: [fleet.shifts, tpch.tiny.region]}]"},
    )
    build(tmp_path, *STAGES)

    with Project(tmp_path) as project:
        answer = project.query("SELECT sum(hours) FROM fleet.shifts, tpch.tiny.region", fix=True)
        assert {"fleet.shifts", "tpch.tiny.region"} == {
            name for (name,) in select(tmp_path, "SELECT table_name FROM meta.sources")
        }
    assert "not_analysed" not in [finding.kind for finding in answer.findings]
