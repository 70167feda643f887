"""Counting what columns hold."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from addm_pipeline.catalog.types import Kind, kind_of
from addm_pipeline.common.sql import identifier
from addm_pipeline.store.duck import Connection, records

LONGEST_KEY = 80
MOST_VALUES = 300
COLUMNS_PER_QUERY = 200

# Aggregates over a column's distinct values. `fits` is false for fractions and prose, which are no keys.
DETAILS: dict[Kind, str] = {
    "number": """
        bool_and(value % 1 = 0) AS fits,
        TRY_CAST(min(value) AS HUGEINT) AS low, TRY_CAST(max(value) AS HUGEINT) AS high,
        CASE WHEN bool_and(value % 100 = 0) THEN 100 WHEN bool_and(value % 10 = 0) THEN 10 END AS step
    """,
    "text": f"""
        avg(strlen(value::VARCHAR)) <= {LONGEST_KEY} AS fits, min(value::VARCHAR, {MOST_VALUES}) AS values,
        min(strlen(value::VARCHAR)) AS low, max(strlen(value::VARCHAR)) AS high
    """,
    "date": "true AS fits",
}


class ColumnFacts(BaseModel):
    """Unless `is_complete`, only the first rows were counted. A number's range always covers every row."""

    kind: Kind
    is_complete: bool
    filled: int = 0
    distinct: int = 0
    low: int = 0  # of the values, or of a text's length
    high: int = 0
    step: int = 1  # 10 when the numbers go up in tens
    values: list[str] = []  # the lowest few of a text column

    @property
    def is_unique(self) -> bool:
        return self.is_complete and self.distinct == self.filled

    @property
    def is_counter(self) -> bool:
        """1, 2, 3 and so on: any such column contains every shorter one."""
        return self.kind == "number" and self.is_unique and self.low in (0, 1) and self.high <= self.filled

    @property
    def slots(self) -> int:
        """How many keys a number column's range has room for."""
        return (self.high - self.low) // self.step + 1

    @property
    def has_gaps(self) -> bool:
        return self.slots > 1.5 * self.distinct


def count_facts(
    connection: Connection, rows: str, types: Mapping[str, str], is_complete: bool
) -> dict[str, ColumnFacts]:
    """The facts of those columns, given with their types, that could hold a key."""
    by_type = defaultdict(list)
    for column, sql_type in types.items():
        by_type[sql_type].append(column)
    facts = {}
    for sql_type, columns in by_type.items():
        if (kind := kind_of(sql_type)) in DETAILS:
            summaries = summarize(connection, rows, [identifier(column) for column in columns], DETAILS[kind])
            for column, summary in zip(columns, summaries, strict=True):
                if summary.pop("fits", True):
                    facts[column] = ColumnFacts.model_validate(summary | {"kind": kind, "is_complete": is_complete})
    return {column: facts[column] for column in types if column in facts}


def summarize(
    connection: Connection, rows: str, expressions: Sequence[str], details: str = ""
) -> list[dict[str, object]]:
    """For each of some expressions of one type: `filled`, `distinct` and the details, unless they are NULL.

    Stacking them into one column costs a tenth of what a DISTINCT aggregate for each does.
    """
    summaries: list[dict[str, object]] = []
    for start in range(0, len(expressions), COLUMNS_PER_QUERY):
        batch = expressions[start : start + COLUMNS_PER_QUERY]
        stacked = (
            f"SELECT unnest([{', '.join(batch)}]) AS value, unnest({list(range(len(batch)))}) AS place FROM {rows}"
        )
        values = f"SELECT place, value, count(*) AS n FROM ({stacked}) WHERE value IS NOT NULL GROUP BY ALL"
        sql = f'SELECT place, sum(n) AS filled, count(*) AS "distinct", {details} FROM ({values}) GROUP BY place'
        found = {row["place"]: row for row in records(connection, sql)}
        summaries += [_without_nulls(found.get(place, {})) for place in range(len(batch))]
    return summaries


def _without_nulls(row: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in row.items() if value is not None}


def ranges(connection: Connection, rows: str, columns: Sequence[str]) -> list[dict[str, int]]:
    """The `low` and `high` of each number column."""
    ends = [f"TRY_CAST({end}({identifier(column)}) AS HUGEINT)" for column in columns for end in ("min", "max")]
    found = connection.execute(f"SELECT {', '.join(ends)} FROM {rows}").fetchall()[0] if ends else ()
    return [{"low": low or 0, "high": high or 0} for low, high in zip(found[::2], found[1::2], strict=True)]


def is_key(connection: Connection, rows: str, columns: Sequence[str], row_count: int) -> bool:
    """Whether the columns are filled and unique on every row."""
    quoted = [identifier(column) for column in columns]
    filled = " AND ".join(f"{column} IS NOT NULL" for column in quoted)
    keys = f"(SELECT row({', '.join(quoted)}) AS key FROM {rows} WHERE {filled})"
    # Exports are often sorted by their key, and seeing that needs no hash table.
    rising = f"SELECT count(*) FROM (SELECT key <= lag(key) OVER () AS falls FROM {keys}) WHERE falls IS NOT TRUE"
    distinct = f"SELECT count(*) FROM (SELECT DISTINCT {', '.join(quoted)} FROM {rows} WHERE {filled})"
    return any(connection.execute(sql).fetchone() == (row_count,) for sql in (rising, distinct))
