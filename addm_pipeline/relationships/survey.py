"""One table on its own: which columns could be keys, what they hold, and which are unique."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, Literal

from pydantic import BaseModel

from addm_pipeline.common.sql import identifier
from addm_pipeline.models.sources import SourceTable
from addm_pipeline.relationships.names import Name, column_names, is_named_after, table_name
from addm_pipeline.store.duck import Connection

# A repeat among the first rows already rules a key out, so most columns are never read in full.
HEAD_ROWS = 10_000
COLUMNS_PER_QUERY = 100
LONGEST_KEY = 80
MOST_VALUES = 300
MOST_PARTS = 7
MOST_FULL_CHECKS = 3
# The share of a column's values that must differ for it to be a key with a few duplicates.
NEARLY_UNIQUE, NEARLY_UNIQUE_IF_NAMED = 0.95, 0.7

Kind = Literal["number", "text", "date"]


class ColumnFacts(BaseModel):
    """Unless `is_complete`, only the first rows were counted. A number's range always covers every row."""

    kind: Kind
    filled: int
    distinct: int
    is_complete: bool
    low: int | None = None  # of the values, or of a text's length
    high: int | None = None
    step: int = 1  # 10 when the numbers go up in tens
    values: list[str] = []  # the lowest few of a text column

    @property
    def is_unique(self) -> bool:
        return self.is_complete and self.distinct == self.filled

    @property
    def is_counter(self) -> bool:
        """1, 2, 3 and so on: any such column contains every shorter one."""
        return self.kind == "number" and self.is_unique and self.low in (0, 1) and (self.high or 0) <= self.filled


class Survey(BaseModel):
    columns: dict[str, ColumnFacts] = {}
    identity: str | None = None  # the one column that identifies a row, perhaps with a few duplicates
    alternates: list[str] = []  # other columns that a reference could point at
    keys: list[list[str]] = []


def kind_of(sql_type: str) -> Kind | None:
    if sql_type in ("VARCHAR", "UUID"):
        return "text"
    if sql_type.startswith(("DATE", "TIMESTAMP")) and sql_type.replace(" ", "").isalpha():
        return "date"
    return "number" if sql_type.endswith(("INT", "INTEGER", "DOUBLE", "FLOAT")) or _is_decimal(sql_type) else None


def _is_decimal(sql_type: str) -> bool:
    return sql_type.startswith("DECIMAL") and sql_type.endswith(")")


class Surveyor:
    def __init__(self, connection: Connection, source: SourceTable, relation: str) -> None:
        self.connection, self.source, self.relation = connection, source, relation
        self.table = table_name(source.table)
        own = [column for column in source.columns if not column.added]
        self.names = column_names(source.table, [column.name for column in own])
        self.kinds = {column.name: kind for column in own if (kind := kind_of(column.type))}
        self.first = own[0].name if own else None
        self.is_small = source.row_count <= HEAD_ROWS
        self.head = f"(FROM {relation} LIMIT {HEAD_ROWS})"

    def survey(self, declared: Sequence[Sequence[str]]) -> Survey:
        if not self.source.row_count:
            return Survey()
        singles = [key[0] for key in declared if len(key) == 1]
        wanted = [name for name in self.kinds if name in singles or not self.names[name].is_measure]
        facts = self._facts(wanted, self.head, self.is_small)
        if not self.is_small:
            facts |= self._completed(facts, singles)
        targets = sorted(
            (name for name in facts if name in singles or self._could_identify(name, facts[name])),
            key=lambda name: (name not in singles, not self._is_own(name), not facts[name].is_unique),
        )
        identity = next((name for name in targets if name in singles or self._is_identity(name, facts[name])), None)
        keys = [list(key) for key in declared if self._is_unique(key, self.relation)]
        unique = [name for name in targets if facts[name].distinct == self.source.row_count]
        keys += [[identity]] if identity in unique else []
        if not keys and not identity:
            keys += self._composite_key(facts, unique)
        keys += [[name] for name in unique if self.names[name].is_key_like and self._stands_alone(name, facts)]
        return Survey(
            columns=facts,
            identity=identity,
            alternates=[name for name in targets if name != identity],
            keys=[key for index, key in enumerate(keys) if key not in keys[:index]],
        )

    def _is_own(self, column: str) -> bool:
        return is_named_after(self.names[column], self.table)

    def _is_identity(self, column: str, facts: ColumnFacts) -> bool:
        is_filled = facts.filled >= NEARLY_UNIQUE * self.source.row_count
        if self._is_own(column):
            return is_filled and (column == self.first or self.names[column].marker is not None)
        is_leading = column == self.first or (facts.kind == "text" and self.names[column].is_key_like)
        return is_filled and is_leading and not (column != self.first and self.names[self.first or ""].marker)

    def _could_identify(self, column: str, facts: ColumnFacts) -> bool:
        name = self.names[column]
        is_label = facts.kind == "text" and (name.words[-1:] == ("name",) or self._is_own(column))
        share = NEARLY_UNIQUE_IF_NAMED if self._is_own(column) and name.marker else NEARLY_UNIQUE
        is_plausible = name.is_key_like or is_label or column == self.first
        return is_plausible and facts.filled > 0 and facts.distinct >= share * facts.filled

    def _stands_alone(self, column: str, facts: dict[str, ColumnFacts]) -> bool:
        """A number that is not named after the table is more often a reference that happens not to repeat."""
        return facts[column].kind == "text" or self._is_own(column)

    def _facts(self, columns: list[str], rows: str, is_complete: bool) -> dict[str, ColumnFacts]:
        facts = {}
        for start in range(0, len(columns), COLUMNS_PER_QUERY):
            batch = columns[start : start + COLUMNS_PER_QUERY]
            found = self._row([_summary(identifier(name), self.kinds[name]) for name in batch], rows)
            for name, summary in zip(batch, found, strict=True):
                if summary["fits"] is not False:
                    known = {field: value for field, value in summary.items() if value is not None}
                    facts[name] = ColumnFacts(kind=self.kinds[name], is_complete=is_complete, **known)
        return facts

    def _completed(self, head: dict[str, ColumnFacts], declared: list[str]) -> dict[str, ColumnFacts]:
        """A large table's facts: exact counts for what may be a key, and the range of the other numbers."""
        facts = {}
        for name in head:
            if name in declared or self._could_identify(name, head[name]):
                facts |= self._facts([name], self.relation, True)
        numbers = [name for name in head if head[name].kind == "number" and name not in facts]
        ranges = self._row([f"{{{_range(identifier(name))}}}" for name in numbers], self.relation) if numbers else []
        return facts | {name: head[name].model_copy(update=found) for name, found in zip(numbers, ranges, strict=True)}

    def _composite_key(self, facts: dict[str, ColumnFacts], unique: list[str]) -> list[list[str]]:
        """The likeliest set of columns that is unique, if there is one."""
        sets = list(self._column_sets(facts, unique))
        if not sets:
            return []
        counts = self._row([f"count(DISTINCT hash({', '.join(map(identifier, one))}))" for one in sets], self.head)
        passed = [
            one for one, count in zip(sets, counts, strict=True) if count == min(HEAD_ROWS, self.source.row_count)
        ]
        minimal = [one for one in passed if not self.is_small or not any(set(other) < set(one) for other in passed)]
        checked = (one for one in minimal[:MOST_FULL_CHECKS] if self.is_small or self._is_unique(one, self.relation))
        return [list(key)] if (key := next(checked, None)) else []

    def _column_sets(self, facts: dict[str, ColumnFacts], unique: list[str]) -> Iterator[tuple[str, ...]]:
        """Sets of columns that a designer might have made a key, the likeliest first."""
        head_rows = min(HEAD_ROWS, self.source.row_count)
        usable = [name for name in facts if facts[name].filled >= head_rows and name not in unique]
        leading = list(self.names)[:3]
        parts = [name for name in usable if name in leading or _is_key_part(self.names[name], facts[name])]
        parts = parts[:MOST_PARTS]
        sets = [one for size in (2, 3) for one in combinations(parts, size)] + ([tuple(parts[:4])] if parts[3:] else [])

        def unlikeliness(columns: tuple[str, ...]) -> tuple[bool, int, int]:
            numbers_lines = len(columns) == 2 and columns[0] == self.first and self.names[columns[1]].is_ordinal
            has_number = numbers_lines and facts[columns[1]].kind == "number"
            return not has_number, parts.index(columns[-1]) + len(columns), len(columns)

        yield from sorted(sets, key=unlikeliness)

    def _is_unique(self, columns: Sequence[str], rows: str) -> bool:
        quoted = [identifier(column) for column in columns]
        filled = " AND ".join(f"{column} IS NOT NULL" for column in quoted)
        distinct = f"(SELECT DISTINCT {', '.join(quoted)} FROM {rows} WHERE {filled})"
        return bool(self._row(["count(*)"], distinct)[0] == self.source.row_count)

    def _row(self, expressions: list[str], rows: str) -> tuple[Any, ...]:
        return self.connection.execute(f"SELECT {', '.join(expressions)} FROM {rows}").fetchall()[0]


def _is_key_part(name: Name, facts: ColumnFacts) -> bool:
    return name.is_key_like or name.is_ordinal or facts.kind == "date"


def _range(column: str) -> str:
    return f"low: TRY_CAST(min({column}) AS HUGEINT), high: TRY_CAST(max({column}) AS HUGEINT)"


def _summary(column: str, kind: Kind) -> str:
    length = f"strlen({column}::VARCHAR)"
    steps = f"CASE WHEN bool_and({column} % 100 = 0) THEN 100 WHEN bool_and({column} % 10 = 0) THEN 10 END"
    details = {
        "number": f"fits: bool_and({column} % 1 = 0), step: {steps}, {_range(column)}",
        "text": f"fits: avg({length}) <= {LONGEST_KEY}, low: min({length}), high: max({length}), "
        f"values: min(DISTINCT {column}::VARCHAR, {MOST_VALUES})",
        "date": "fits: true",
    }
    return f'{{filled: count({column}), "distinct": count(DISTINCT {column}), {details[kind]}}}'
