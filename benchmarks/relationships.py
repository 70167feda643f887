"""What finding keys costs: on TPC-H against the floor of plain DuckDB, and as tables and columns grow.

Run `python benchmarks/relationships.py [SCALE]`. Times are CPU seconds of the `relationships` asset alone.
"""

import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path

import duckdb
from harness import make_tpch, scratch_project

from addm_pipeline.config.settings import Settings
from addm_pipeline.pipeline import STAGES
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run

WORDS = [f"{first}{second}" for first in ("ban", "cor", "dul", "fem", "gip") for second in ("ta", "ko", "mu", "ri")]
NAMES = [f"{word}{ending}" for ending in ("l", "m", "n", "p", "r", "t", "v", "x", "z", "k") for word in WORDS]


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def cold_and_unchanged(project: Path) -> tuple[float, float]:
    run, stages = Run(Layout(project), uuid.uuid4().hex), {stage.name: stage for stage in STAGES}

    def materialize(asset: str = "relationships") -> None:
        with stages[asset].start(run, Settings()) as build:
            stages[asset].materialize(build)

    materialize("source_tables")
    return cpu_seconds(materialize), cpu_seconds(materialize)


def load_and_summarize(project: Path) -> None:
    for file in (project / "data").glob("*.csv"):
        duckdb.read_csv(file).write_parquet(str(project / "floor.parquet"))
        duckdb.execute("SUMMARIZE FROM read_parquet(?)", [str(project / "floor.parquet")]).fetchall()


def make_tree(project: Path, tables: int, columns: int) -> None:
    """Tables of 2,000 rows that each refer to an earlier one, with other columns of numbers and codes."""
    others = [
        f"hash(i, {at}) % 900 AS n{at}" if at % 2 else f"'c' || hash(i, {at}) % 50 AS t{at}" for at in range(columns)
    ]
    for at, name in enumerate(NAMES[:tables]):
        keys = ["i AS id", *([f"1 + i % 700 AS {NAMES[(at - 1) // 2]}_id"] if at else [])]
        rows = duckdb.sql(f"SELECT {', '.join(keys + others)} FROM range(1, 2001) AS t(i)")
        rows.write_parquet(str(project / "data" / f"{name}.parquet"))


def main() -> None:
    for tables, columns in ((20, 6), (200, 6), (2, 100), (2, 1000)):
        with scratch_project() as project:
            make_tree(project, tables, columns - 2)
            cold, unchanged = cold_and_unchanged(project)
            print(f"{tables} tables of {columns} columns: cold {cold:.2f} s, unchanged {unchanged:.2f} s")
    scale = float(sys.argv[1]) if sys.argv[1:] else 1
    with scratch_project() as project:
        make_tpch(project / "data", scale)
        cold, unchanged = cold_and_unchanged(project)
        floor = cpu_seconds(lambda: load_and_summarize(project))
        print(
            f"TPC-H {scale:g}: cold {cold / floor:.2f}x the floor of {floor:.1f} s, unchanged {unchanged / floor:.3f}x"
        )


if __name__ == "__main__":
    main()
