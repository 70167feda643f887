"""Refresh time as a ratio to plain DuckDB, and how it grows. Needs the `benchmark` extra.

python benchmarks/refresh.py tpch [--scale 1] [--ydata PYTHON]
python benchmarks/refresh.py growth
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import duckdb
from harness import make_tpch, refresh, scratch_project, seconds

from addm_pipeline.common.sql import literal

YDATA = """
import pathlib, sys, pandas, ydata_profiling
for file in pathlib.Path(sys.argv[1]).glob("*.csv"):
    ydata_profiling.ProfileReport(pandas.read_csv(file), minimal=True, progress_bar=False).get_description()
"""
COLUMN_KINDS = (
    "(hash(range, {n}) % 100000 / 100)::DECIMAL(9, 2) AS amount_{n}",
    "hash(range, {n}) % 5000 AS count_{n}",
    "['north', 'south', 'east', 'west'][(hash(range, {n}) % 4 + 1)::INT] AS area_{n}",
    "DATE '2024-01-01' + (hash(range, {n}) % 700)::INT AS day_{n}",
)


def floor(data: Path) -> None:
    """Load each file to Parquet and summarize it."""
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        for file in data.glob("*.csv"):
            parquet = literal(f"{folder}/{file.stem}.parquet")
            connection.execute(f"COPY (FROM read_csv({literal(file)})) TO {parquet}")
            connection.execute(f"SUMMARIZE FROM read_parquet({parquet})").fetchall()


def tpch(scale: float, ydata_python: str | None) -> None:
    with scratch_project() as project:
        make_tpch(project / "data", scale)
        peaks = []
        times = {
            "cold refresh": seconds(lambda: peaks.append(refresh(project))),
            "floor": seconds(lambda: floor(project / "data")),
            "unchanged refresh": seconds(lambda: refresh(project), repeats=3),
        }
        if ydata_python:
            command, environment = [ydata_python, "-c", YDATA, project / "data"], {"YDATA_PROFILING_NO_ANALYTICS": "1"}
            times["ydata-profiling, minimal"] = seconds(
                lambda: subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
            )
    for name, taken in times.items():
        print(f"{name:26}{taken:7.1f} s {taken / times['floor']:6.2f} x the floor")
    print(f"peak memory {peaks[0]:.2f} GB")


def write_table(file: Path, rows: int, columns: int, seed: int) -> None:
    values = ", ".join(COLUMN_KINDS[n % 4].format(n=seed * columns + n) for n in range(columns - 1))
    duckdb.execute(f"COPY (SELECT range AS {file.stem}_id, {values} FROM range({rows})) TO {literal(file)}")


def cold_refresh(tables: int = 1, rows: int = 5_000, columns: int = 10, then_change_one: bool = False) -> float:
    with scratch_project() as project:
        for number in range(tables):
            write_table(project / f"data/t{number}.csv", rows, columns, number)
        taken = seconds(lambda: refresh(project))
        if then_change_one:
            print(f"{tables} tables: cold {taken:.1f} s, unchanged {seconds(lambda: refresh(project)):.1f} s", end="")
            write_table(project / "data/t0.csv", rows + 1, columns, 0)
            print(f", one changed {seconds(lambda: refresh(project)):.1f} s")
    return taken


def growth() -> None:
    fixed = cold_refresh(rows=10)
    print(f"a tiny project: {fixed:.1f} s")
    for what, size in (("rows", 500_000), ("columns", 100), ("tables", 20)):
        small, large = cold_refresh(**{what: size}), cold_refresh(**{what: 10 * size})
        print(f"{size:,} to {10 * size:,} {what}: {small:.1f} s to {large:.1f} s, {large / small:.1f} times")
    cold_refresh(tables=100, then_change_one=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["tpch", "growth"])
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--ydata", metavar="PYTHON", help="the Python of an environment that has ydata-profiling")
    arguments = parser.parse_args()
    tpch(arguments.scale, arguments.ydata) if arguments.benchmark == "tpch" else growth()
