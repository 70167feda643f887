"""A query's result."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Result:
    columns: list[str]
    types: list[str]
    rows: list[list[Any]]
    row_count: int  # the full count, though `rows` may be cut

    @property
    def truncated(self) -> bool:
        return self.row_count > len(self.rows)
