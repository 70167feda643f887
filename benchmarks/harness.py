"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

TOOLS = Path(sys.executable).parent


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


@contextmanager
def scratch_project() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "data").mkdir()
        yield Path(folder).resolve()


def make_tpch(folder: Path, scale: float) -> None:
    """Needs the `benchmark` extra."""
    subprocess.run([TOOLS / "tpchgen-cli", "csv", "-s", str(scale), f"--output-dir={folder}"], check=True)


def refresh(project: Path) -> float:
    """Run `addm refresh`, and return its peak memory in GB."""
    process = subprocess.Popen([TOOLS / "addm", "-C", project, "refresh"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The refresh of {project} failed.")
    return usage.ru_maxrss / 2 ** (30 if sys.platform == "darwin" else 20)
