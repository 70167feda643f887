"""What the gate and a refresh cost on tables in place, as ratios in one run on TPC-H.

python -m tests.servers python benchmarks/in_place.py [--scale 1] [--engine postgres]

The schemas `tpch_small` and `tpch_large` are replaced on each server.
"""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import duckdb
from harness import make_tpch, refresh, scratch_project, seconds

from addm_pipeline import Project

sys.path.append(str(Path(__file__).parent.parent))
from tests.servers import VARIABLES, execute

TABLES = ("region", "nation", "supplier", "customer", "part", "partsupp", "orders", "lineitem")
QUERIES = [
    "SELECT l_shipmode, sum(l_quantity), avg(l_discount), count(*) FROM {0}.lineitem GROUP BY 1",
    "SELECT sum(l_extendedprice * (1 - l_discount)) FROM {0}.lineitem WHERE extract(year FROM l_shipdate) = 1996",
    "SELECT c_mktsegment, avg(o_totalprice) FROM {0}.orders JOIN {0}.customer ON o_custkey = c_custkey GROUP BY 1",
    "SELECT p_brand, sum(l_quantity) FROM {0}.lineitem JOIN {0}.part ON l_partkey = p_partkey GROUP BY 1",
    "SELECT o_custkey, sum(o_totalprice) AS spent FROM {0}.orders GROUP BY 1 ORDER BY spent DESC LIMIT 10",
]


def load_postgres(url: str, schema: str, scale: float) -> None:
    """With no keys declared, so that the refresh has to find them."""
    import psycopg

    with tempfile.TemporaryDirectory() as folder, psycopg.connect(url, autocommit=True) as server:
        make_tpch(Path(folder), scale)
        server.execute(f"DROP SCHEMA IF EXISTS {schema} CASCADE; CREATE SCHEMA {schema}")
        for table in TABLES:
            file = Path(folder, f"{table}.csv")
            described = duckdb.sql(f"DESCRIBE FROM '{file}'").fetchall()
            columns = ", ".join(f"{name} {type_.replace('DOUBLE', 'numeric(15, 2)')}" for name, type_, *_ in described)
            server.execute(f"CREATE TABLE {schema}.{table} ({columns})")
            with server.cursor().copy(f"COPY {schema}.{table} FROM STDIN CSV HEADER") as copy, file.open("rb") as rows:
                while block := rows.read(2**20):
                    copy.write(block)
            server.execute(f"VACUUM ANALYZE {schema}.{table}")


def load_trino(url: str, schema: str, scale: float) -> None:
    """Into the worker's memory, from the tpch catalog."""
    execute(url, f"CREATE SCHEMA IF NOT EXISTS {schema}")
    for table in TABLES:
        source = f'tpch."sf{scale:g}".{table}'
        execute(url, f"DROP TABLE IF EXISTS {schema}.{table}", f"CREATE TABLE {schema}.{table} AS TABLE {source}")


def timed_refresh(root: Path, engine: str, schema: str, in_place: bool) -> tuple[float, float]:
    """Seconds, and the peak memory in GB."""
    source = f"{{url_env: {VARIABLES[engine]}, in_place: {str(in_place).lower()}, include: {schema}.*}}"
    (root / "addm.yaml").write_text(f"sources: [{source}]\n")
    peaks: list[float] = []
    return seconds(lambda: peaks.append(refresh(root))), peaks[0]


def measure(engine: str, scale: float) -> None:
    url = os.environ[VARIABLES[engine]]
    load = {"postgres": load_postgres, "trino": load_trino}[engine]
    load(url, "tpch_small", scale / 10)
    load(url, "tpch_large", scale)
    with scratch_project() as small, scratch_project() as large, scratch_project() as copy:
        _, small_peak = timed_refresh(small, engine, "tpch_small", in_place=True)
        in_place, peak = timed_refresh(large, engine, "tpch_large", in_place=True)
        copying, _ = timed_refresh(copy, engine, "tpch_large", in_place=False)
        print(f"{engine}, scale {scale:g}")
        print(f"  refresh in place {in_place:.1f} s, with a copy {copying:.1f} s: {in_place / copying:.2f} times")
        print(f"  peak memory {peak:.2f} GB, at a tenth of the rows {small_peak:.2f} GB: {peak / small_peak:.2f} times")

        gated = bare = 0.0
        with Project(large) as project:
            for sql in (query.format("tpch_large") for query in QUERIES):
                project.query(sql)
                for _ in range(3):  # in turn, so that both meet the same load
                    gated += seconds(partial(project.query, sql))
                    bare += seconds(partial(execute, url, sql))
        print(f"  clean queries gated {gated / 3:.2f} s, bare {bare / 3:.2f} s: {gated / bare:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, help="of the larger data; by default 1 on PostgreSQL and 0.3 on Trino")
    parser.add_argument("--engine", choices=list(VARIABLES), help="by default, both")
    arguments = parser.parse_args()
    for engine in [arguments.engine] if arguments.engine else VARIABLES:
        measure(engine, arguments.scale or {"postgres": 1, "trino": 0.3}[engine])


if __name__ == "__main__":
    main()
