"""How a measure moves over time, which tells a level from a flow."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from addm_pipeline.entropy.scan import ColumnScan, Scan

FEWEST_STEPS = 8
ENTITIES_READ = 20  # of a large table
LARGEST = 1e200  # beyond it sums overflow, and NaN is not below it either


@dataclass(frozen=True)
class Series:
    runs: list[list[float]]  # the values of some entities, each in order of time

    @classmethod
    def of(cls, scan: Scan, measure: ColumnScan, time: ColumnScan, entity: Sequence[ColumnScan]) -> "Series":
        rows = list(zip(time.cells, measure.cells, *(column.cells for column in entity), strict=True))
        if entity and not scan.is_whole:  # a scatter of rows has no neighbours in time
            keys = ", ".join(column.sql for column in entity)
            stride = max(1, min(column.distinct for column in entity) // ENTITIES_READ)
            order = f"{keys}, {time.sql}, {measure.sql}"
            rows = scan.select(
                f"{time.sql}::VARCHAR, {measure.sql}::DOUBLE, hash({keys})",
                f"WHERE hash({keys}) % {stride} = 0 ORDER BY {order} LIMIT {scan.sample_size}",
            )
        usable = [row for row in rows if None not in row[:2] and abs(row[1]) < LARGEST]
        runs = defaultdict(list)
        for _, value, *key in sorted(usable, key=lambda row: row[0]):
            runs[tuple(key)].append(value)
        return cls([run for run in runs.values() if len(run) > 1])

    @property
    def persists(self) -> bool:
        """Whether a value is far nearer to the one before it than two values taken at random are."""
        steps, values = self._steps(1), sorted(self._values())
        if len(steps) < FEWEST_STEPS:
            return False
        # The mean distance between any two values, from their ranks.
        apart = 2 * fmean(value * (2 * rank - len(values) + 1) for rank, value in enumerate(values)) / len(values)
        return fmean(steps) < 0.4 * apart

    @property
    def drifts(self) -> bool:
        """A level carries over, so it strays farther in three steps than in one. A flow returns to its usual size."""
        long_steps = self._steps(3)
        return len(long_steps) >= FEWEST_STEPS and fmean(long_steps) > 1.35 * fmean(self._steps(1))

    @property
    def barely_moves(self) -> bool:
        return fmean(self._steps(1)) < 0.1 * fmean(map(abs, self._values()))

    def _values(self) -> list[float]:
        return [value for run in self.runs for value in run]

    def _steps(self, lag: int) -> list[float]:
        return [abs(after - before) for run in self.runs for before, after in zip(run, run[lag:], strict=False)]
