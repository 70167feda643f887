"""A table as the detectors see it. They form a guess on a sample, and count on every row."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.catalog.types import Kind, kind_of
from addm_pipeline.common.entropy import Dimension
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.entropy.facts import Purpose
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.names import is_named, name_words

Fact = TypeVar("Fact")


class Spread:
    """The distinct values of a numeric column in rising order, with the rows of each."""

    def __init__(self, counts: Mapping[float, int]) -> None:
        self.counts = counts
        self.values = sorted(counts)
        self._ranks = list(accumulate(map(counts.__getitem__, self.values)))
        self.size = self._ranks[-1] if counts else 0

    def quantile(self, share: float) -> float:
        return self.values[bisect_left(self._ranks, share * self.size)]

    def without(self, values: Iterable[float]) -> "Spread":
        dropped = set(values)
        if not dropped:
            return self
        return Spread({value: count for value, count in self.counts.items() if value not in dropped})

    @cached_property
    def is_whole(self) -> bool:
        return not any(value % 1 for value in self.values)


@dataclass(frozen=True, eq=False)
class ColumnScan:
    """The values that were read from one column."""

    source: SourceColumn
    cells: Sequence[Any]  # the sample, in the table's order: finite numbers in a numeric column, else text; or None
    counts: Counter[Any]  # rows by value
    is_exact: bool  # whether `counts` covers every row, or the sample and the two extremes
    distinct: int  # an estimate unless `is_exact`
    filled: int
    nulls: int
    not_finite: Mapping[str, int]  # rows that hold NaN or an infinity
    spread: Spread  # without the sentinels

    # What every detector needs to know first; `measuring.first_reading` adds it.
    purpose: Purpose = "text"
    reads_as_money: bool = False
    sentinels: Mapping[str, int] = field(default_factory=dict)
    null_tokens: Mapping[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def words(self) -> tuple[str, ...]:
        return name_words(self.name)

    @property
    def last_word(self) -> str:
        """The word that says what the column is: `sales_count` is a count."""
        return self.words[-1] if self.words else ""

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.source.type)

    @cached_property
    def has_time_of_day(self) -> bool:
        if self.kind != "date":
            return False
        times = (value[11:].removesuffix("+00") for value in self.counts if value not in self.sentinels)
        return any(time.strip("0:") for time in times)

    def is_named(self, words: Set[str]) -> bool:
        return is_named(self.name, words)

    def share_of(self, values: Iterable[object]) -> float:
        """The share of the filled cells that hold one of these values."""
        return sum(self.counts[value] for value in values) / max(self.counts.total(), 1)

    def holds(self, values: Iterable[object]) -> str:
        """SQL that is true where the cell is one of these values, and false elsewhere."""
        return f"({self.sql} IS NOT NULL AND {self.sql} IN ({', '.join(map(literal, values))}))"

    @property
    def is_real(self) -> str:
        """SQL that is false where the cell holds a sentinel."""
        return f"NOT {self.holds(self.sentinels)}" if self.sentinels else "TRUE"

    def observed(self, dimension: Dimension, kind: str, score: float, evidence: str, fix: str) -> Observation:
        return Observation(column=self.name, dimension=dimension, kind=kind, score=score, evidence=evidence, fix=fix)


@dataclass(frozen=True)
class Scan:
    source: SourceTable
    columns: list[ColumnScan]
    connection: Connection
    relation: str  # SQL for the table's rows

    @property
    def rows(self) -> int:
        return self.source.row_count

    @property
    def sample_size(self) -> int:
        return len(self.columns[0].cells)

    @property
    def is_whole(self) -> bool:
        """Whether the sample is the whole table."""
        return self.sample_size == self.rows

    @property
    def has_known_key(self) -> bool:
        """Whether some columns are already proved unique, so that no row can be a copy."""
        return False

    @property
    def numbers(self) -> list[ColumnScan]:
        """The numeric columns that one computes with."""
        return [column for column in self.used_as("measure") if column.spread.size]

    def used_as(self, *purposes: Purpose) -> list[ColumnScan]:
        return [column for column in self.columns if column.purpose in purposes]

    def of_kind(self, *kinds: Kind) -> list[ColumnScan]:
        return [column for column in self.columns if column.kind in kinds and column.counts]

    def having(self, facts: Mapping[str, Fact]) -> list[tuple[ColumnScan, Fact]]:
        """The columns that have one of these facts, each with its own."""
        return [(column, facts[column.name]) for column in self.columns if column.name in facts]

    def target(self, column: ColumnScan) -> str:
        """What a rule calls the column."""
        return f"{self.source.name}.{column.name}"

    def select(self, expressions: str, clauses: str = "") -> list[tuple[Any, ...]]:
        return self.connection.execute(f"SELECT {expressions} FROM {self.relation} {clauses}").fetchall()

    def count(self, condition: str) -> int:
        return self.counts([condition])[0]

    def counts(self, conditions: Sequence[str]) -> list[int]:
        """The rows that meet each condition, from one pass."""
        return list(self.select(", ".join(f"count(*) FILTER ({condition})" for condition in conditions))[0])

    def surplus_rows(self, columns: Sequence[ColumnScan], with_empty: bool) -> int | None:
        """Rows beyond the first of each value, where the table's engine counts them. None for a copy."""
        return None

    def rows_of(self, column: ColumnScan, values: Sequence[Any]) -> list[int]:
        """On how many rows of the table each value stands."""
        if column.is_exact or not values:
            return [column.counts[value] for value in values]
        return self.counts([column.holds([value]) for value in values])
