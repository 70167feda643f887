"""How far the values of some columns are found in another table's."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.sql import identifier
from addm_pipeline.store.duck import Connection, records

EXAMPLES = 3
FEWEST_MATCHED_VALUES = 3  # for a reference that only its values speak for


@dataclass(frozen=True)
class Side:
    relation: str
    columns: list[str]
    types: list[str]


class Overlap(BaseModel):
    """Counts over the rows whose key is set."""

    rows: int
    values: int  # in place and with no orphans, perhaps only those of the first rows
    orphan_rows: int = 0
    orphan_values: int = 0
    placeholder_rows: int = 0  # orphans that hold 0 or -1, which often stand for "none"
    placeholder_values: int = 0
    orphan_examples: list[str] = []
    parent_rows: int
    parent_values: int
    known_by: Literal["counting", "constraint", "nothing"] = "counting"  # the last two for large tables in place

    @property
    def matched_values(self) -> int:
        return self.values - self.orphan_values

    @property
    def match(self) -> float:
        """The share of rows that find a parent, or of distinct values: the mean of the two."""
        if not self.matched_values:
            return 0.0
        by_rows = (self.rows - self.orphan_rows) / (self.rows - self.placeholder_rows)
        return (by_rows + self.matched_values / (self.values - self.placeholder_values)) / 2


def measure(connection: Connection, child: Side, parent: Side) -> Overlap:
    keys = [f"k{index}" for index in range(len(child.columns))]
    is_number = len(keys) == 1 and kind_of(child.types[0]) == "number"
    is_placeholder = "k0 IN (0, -1)" if is_number and kind_of(parent.types[0]) == "number" else "false"
    example = f"concat_ws(', ', {', '.join(f'{key}::VARCHAR' for key in keys)})"
    sql = f"""
        WITH child AS ({_counted(child, parent)}), parent AS MATERIALIZED ({_counted(parent, child)})
        SELECT
            coalesce(sum(child.n), 0) AS rows,
            count(*) AS values,
            coalesce(sum(child.n) FILTER (parent.n IS NULL), 0) AS orphan_rows,
            count(*) FILTER (parent.n IS NULL) AS orphan_values,
            coalesce(sum(child.n) FILTER (parent.n IS NULL AND {is_placeholder}), 0) AS placeholder_rows,
            count(*) FILTER (parent.n IS NULL AND {is_placeholder}) AS placeholder_values,
            coalesce(min(CASE WHEN parent.n IS NULL THEN {example} END, {EXAMPLES}), []) AS orphan_examples,
            (SELECT coalesce(sum(n), 0) FROM parent) AS parent_rows,
            (SELECT count(*) FROM parent) AS parent_values
        FROM child LEFT JOIN parent USING ({", ".join(keys)})
    """
    return Overlap(**records(connection, sql)[0])


def _counted(side: Side, other: Side) -> str:
    """SQL for the rows per key."""
    keys = [
        _comparable(identifier(name), *types)
        for name, *types in zip(side.columns, side.types, other.types, strict=True)
    ]
    filled = " AND ".join(f"{identifier(name)} IS NOT NULL" for name in side.columns)
    named = ", ".join(f"{key} AS k{index}" for index, key in enumerate(keys))
    return f"SELECT {named}, count(*) AS n FROM {side.relation} WHERE {filled} GROUP BY ALL"


def _comparable(column: str, own_type: str, other_type: str) -> str:
    """Columns of different kinds meet as text, in which 007, 7 and 7.0 are one number."""
    own, other = kind_of(own_type), kind_of(other_type)
    if own_type == other_type or (own == other and own in ("number", "date")):
        return column
    if "number" in (own, other):
        return rf"regexp_replace({column}::VARCHAR, '^0*(\d+)(\.0*)?$', '\1')"
    return f"{column}::VARCHAR"
