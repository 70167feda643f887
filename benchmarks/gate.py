"""What the gate costs: on small queries, on TPC-H, on large dirty tables, and from a cold start of the command.

python benchmarks/gate.py [--scale 1] [--data FOLDER --queries FILE]
"""

import argparse
import json
import shutil
import statistics
import subprocess
from functools import partial
from pathlib import Path

import duckdb
from harness import TOOLS, make_tpch, refresh, scratch_project, seconds

from addm_pipeline import Project

SMALL_SCALE = 0.002
TPCH_QUERIES = [
    "SELECT l_shipmode, sum(l_quantity), avg(l_discount), count(*) FROM lineitem GROUP BY ALL",
    "SELECT sum(l_extendedprice * (1 - l_discount)) FROM lineitem WHERE year(l_shipdate) = 1996",
    "SELECT c_mktsegment, avg(o_totalprice) FROM orders JOIN customer ON o_custkey = c_custkey GROUP BY ALL",
    "SELECT p_brand, sum(l_quantity) FROM lineitem JOIN part ON l_partkey = p_partkey GROUP BY ALL",
    "SELECT o_custkey, sum(o_totalprice) AS spent FROM orders GROUP BY ALL ORDER BY spent DESC LIMIT 10",
    # A fan-out, so that the cost of confirming a finding is counted too.
    "SELECT sum(o_totalprice) FROM orders JOIN lineitem ON l_orderkey = o_orderkey WHERE l_quantity > 40",
]
DIRTY_ROWS = 3_000_000
# Faults fall on rows at random, so every query below reads some of each.
DIRTY_TABLES = {
    "trips": f"""
        WITH trips AS (
            SELECT i AS trip_id, (hash(i, 1) % 51000)::INT AS rider_id,
                (1 + hash(i, 2) % 400 / 10)::DOUBLE AS distance_km,
                CASE WHEN hash(i, 3) % 40 = 0 THEN -999 ELSE (3 + hash(i, 4) % 80)::INT END AS duration_minutes,
                CASE WHEN hash(i, 5) % 15 = 0 THEN 'cancelled' ELSE 'done' END AS status
            FROM range({DIRTY_ROWS}) AS t(i))
        FROM trips UNION ALL FROM trips WHERE hash(trip_id, 6) % 50 = 0""",
    "stops": f"SELECT i AS stop_id, (hash(i, 7) % {DIRTY_ROWS})::BIGINT AS trip_id FROM range({DIRTY_ROWS}) AS t(i)",
    "riders": "SELECT i AS rider_id, 'Zone ' || i % 9 AS zone FROM range(50000) AS t(i)",
}
DIRTY_QUERIES = [
    "SELECT sum(distance_km) FROM trips",
    "SELECT sum(distance_km) FROM trips JOIN stops USING (trip_id)",
    "SELECT zone, avg(duration_minutes) FROM trips JOIN riders USING (rider_id) GROUP BY zone",
]


def timings(root: Path, queries: list[str]) -> list[tuple[float, float]]:
    """Each query's seconds through a warm gate, and on a plain connection to the same warehouse."""
    catalog = (root / "warehouse/warehouse.duckdb").resolve()
    with Project(root) as project, duckdb.connect(catalog, read_only=True) as connection:

        def plain(sql: str) -> None:
            connection.execute(sql).fetchall()

        project.query(queries[0])
        return [(seconds(partial(project.query, sql), 3), seconds(partial(plain, sql), 3)) for sql in queries]


def small(data: Path | None, queries: list[str]) -> None:
    with scratch_project() as root:
        if data:
            shutil.copytree(data, root / "data", dirs_exist_ok=True)
        else:
            make_tpch(root / "data", SMALL_SCALE)
        refresh(root)
        added = [1000 * (gated - plain) for gated, plain in timings(root, queries)]
        print(
            f"warm gate adds: median {statistics.median(added):.1f} ms, most {max(added):.1f} ms, {len(added)} queries"
        )
        command = [TOOLS / "addm", "-C", root, "query", queries[0]]
        print(f"addm query, start to exit: {seconds(partial(subprocess.run, command, capture_output=True), 5):.2f} s")


def large(scale: float) -> None:
    with scratch_project() as root:
        make_tpch(root / "data", scale)
        refresh(root)
        gated, plain = map(sum, zip(*timings(root, TPCH_QUERIES), strict=True))
        print(f"TPC-H scale {scale:g}: gated {gated:.2f} s, plain {plain:.2f} s, {gated / plain:.2f} times")


def dirty() -> None:
    with scratch_project() as root:
        (root / "data").mkdir(exist_ok=True)
        for name, sql in DIRTY_TABLES.items():
            duckdb.sql(sql).write_parquet(str(root / "data" / f"{name}.parquet"))
        refresh(root)
        gated, plain = map(sum, zip(*timings(root, DIRTY_QUERIES), strict=True))
        print(f"Dirty tables: gated {gated:.2f} s, plain {plain:.2f} s, {gated / plain:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the large TPC-H data; 0 leaves large data out")
    parser.add_argument("--data", type=Path, help="a folder of small files, such as Chinook; else a small TPC-H")
    parser.add_argument("--queries", type=Path, help="queries on --data: JSON lines, each with the key sql")
    arguments = parser.parse_args()
    if bool(arguments.data) != bool(arguments.queries):
        parser.error("--data and --queries go together")
    lines = arguments.queries.read_text(encoding="utf-8").splitlines() if arguments.queries else []
    small(arguments.data, [json.loads(line)["sql"] for line in lines] or TPCH_QUERIES)
    if arguments.scale:
        large(arguments.scale)
        dirty()


if __name__ == "__main__":
    main()
