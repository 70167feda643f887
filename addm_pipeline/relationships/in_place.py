"""Keys and references of tables in place. Small tables are compared in memory, and large ones on their server."""

from collections.abc import Sequence
from math import isfinite

from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.engines.visit import Sample, Visit
from addm_pipeline.relationships.facts import ColumnFacts
from addm_pipeline.relationships.overlap import Overlap, Side, measure
from addm_pipeline.relationships.survey import HEAD_ROWS, Survey, Surveyor


def survey_in_place(visit: Visit, source: SourceTable, declared: Sequence[Sequence[str]]) -> Survey:
    if visit.is_small(source) and (sample := visit.sample(source)).is_whole:
        as_read = source.model_copy(update={"row_count": sample.rows})
        return Surveyor(visit.connect(), as_read, sample.relation).survey(declared)
    head, skipped = visit.head(source, HEAD_ROWS), len(visit.skipped)
    survey = ServerSurveyor(visit, source, head).survey(declared)
    visit.forget(source, head)
    survey.is_complete = len(visit.skipped) == skipped
    return survey


class ServerSurveyor(Surveyor):
    """The first rows rule most keys out, and the server counts the rest. A pass that cannot be had proves no key.

    The table may have grown since it was counted, so each count is of the faults, and not of the rows.
    """

    def __init__(self, visit: Visit, source: SourceTable, head: Sample) -> None:
        super().__init__(visit.connect(), source, head.relation)
        self.visit, self.is_small, self.head_rows = visit, False, head.rows

    def _completed(self, head: dict[str, ColumnFacts], stated: list[str]) -> dict[str, ColumnFacts]:
        facts = {name: column.model_copy() for name, column in head.items()}
        for name in head:
            is_candidate = name in stated or self._could_identify(name, head[name])
            if is_candidate and (faults := self._faults([name])):
                empty, surplus = faults
                facts[name].filled = self.source.row_count - empty
                facts[name].distinct, facts[name].is_complete = facts[name].filled - surplus, True
        numbers = _columns(self.source, [name for name in head if head[name].kind == "number"])
        ends = ", ".join(f"min({column.sql}), max({column.sql})" for column in numbers)
        if numbers and (found := self.visit.exactly(self.source, f"SELECT {ends} FROM {self.source.sql_name}")):
            for column, low, high in zip(numbers, found[0][::2], found[0][1::2], strict=True):
                if all(isinstance(end, int | float) and isfinite(end) for end in (low, high)):
                    facts[column.name].low, facts[column.name].high = int(low), int(high)
        return facts

    def _filled(self, facts: dict[str, ColumnFacts]) -> list[str]:
        names = [name for name in facts if facts[name].filled >= self.head_rows]
        empty = self._select(", ".join(f"count(*) - count({column.sql})" for column in _columns(self.source, names)))
        return [name for name, rows in zip(names, empty, strict=False) if rows == 0]

    def _select(self, aggregates: str) -> tuple[int, ...]:
        sql = self.visit.translated(self.source, f"SELECT {aggregates} FROM {self.source.sql_name}")
        found = self.visit.exactly(self.source, sql)
        return tuple(found[0]) if found else (-1,)

    def _is_unique(self, columns: Sequence[str]) -> bool:
        return self._faults(columns) == (0, 0)

    def _faults(self, columns: Sequence[str]) -> tuple[int, int] | None:
        """The rows with no value, and those that repeat one. The server enforces a primary key."""
        if set(columns) == set(self.source.primary_key):
            return 0, 0
        repeats = self.visit.repeats(self.source, _columns(self.source, columns))
        return (repeats.empty, repeats.surplus) if repeats else None


def overlap_in_place(visit: Visit, child: SourceTable, parent: SourceTable, link: DeclaredForeignKey) -> Overlap:
    from_columns, to_columns = _columns(child, link.columns), _columns(parent, link.to_columns)
    if all(visit.is_small(table) for table in (child, parent)):
        samples = visit.sample(child), visit.sample(parent)
        if all(sample.is_whole for sample in samples):
            return measure(visit.connect(), _side(samples[0], from_columns), _side(samples[1], to_columns))
    if link in child.foreign_keys:
        values = child.row_count if set(link.columns) == set(child.primary_key) else min(1, child.row_count)
        return Overlap(rows=child.row_count, values=values, parent_rows=0, parent_values=0, known_by="constraint")
    found = visit.exactly(child, _overlap_sql(visit, child, from_columns, parent, to_columns))
    if not found:
        return Overlap(rows=0, values=0, parent_rows=0, parent_values=0, known_by="nothing")
    *counts, first, last = found[0]
    figures = {name: count or 0 for name, count in zip(FIGURES, counts, strict=True)}
    return Overlap(**figures, orphan_examples=list(dict.fromkeys(filter(None, [first, last]))))


IS_ORPHAN = "child.n IS NOT NULL AND parent.n IS NULL"
FIGURES = {
    "rows": "sum(child.n)",
    "values": "count(child.n)",
    "orphan_rows": f"sum(child.n) FILTER (WHERE {IS_ORPHAN})",
    "orphan_values": f"count(*) FILTER (WHERE {IS_ORPHAN})",
    "placeholder_rows": f"sum(child.n) FILTER (WHERE {IS_ORPHAN} AND {{is_placeholder}})",
    "placeholder_values": f"count(*) FILTER (WHERE {IS_ORPHAN} AND {{is_placeholder}})",
    "parent_rows": "sum(parent.n)",
    "parent_values": "count(parent.n)",
}


def _overlap_sql(
    visit: Visit,
    child: SourceTable,
    from_columns: list[SourceColumn],
    parent: SourceTable,
    to_columns: list[SourceColumn],
) -> str:
    """An exact join of the two sides' keys, which reads each table once. Two samples would have few keys in common."""
    server = visit.server(child)

    def comparable(column: SourceColumn, other: SourceColumn) -> str:
        kinds = {kind_of(column.type), kind_of(other.type)}
        if column.own_type == other.own_type or kinds in ({"number"}, {"date"}):
            return column.sql
        text = server.as_text(column, column.sql)
        return f"ltrim({text}, '0')" if "number" in kinds else text  # 007 and 7 are one number

    def counted(table: SourceTable, columns: list[SourceColumn], others: list[SourceColumn]) -> str:
        keys = list(map(comparable, columns, others))
        named = ", ".join(f"{key} AS k{place}" for place, key in enumerate(keys))
        filled = " AND ".join(f"{column.sql} IS NOT NULL" for column in columns)
        return f"SELECT {named}, count(*) AS n FROM {table.sql_name} WHERE {filled} GROUP BY {', '.join(keys)}"

    places = range(len(from_columns))
    is_number = [kind_of(column.type) for column in (*from_columns, *to_columns)] == ["number", "number"]
    figures = ", ".join(FIGURES.values()).format(is_placeholder="child.k0 IN (0, -1)" if is_number else "FALSE")
    key = " || ', ' || ".join(f"CAST(child.k{place} AS varchar)" for place in places)
    return (
        f"SELECT {figures}, min({key}) FILTER (WHERE {IS_ORPHAN}), max({key}) FILTER (WHERE {IS_ORPHAN}) "
        f"FROM ({counted(child, from_columns, to_columns)}) AS child "
        f"FULL JOIN ({counted(parent, to_columns, from_columns)}) AS parent "
        f"ON {' AND '.join(f'child.k{place} = parent.k{place}' for place in places)}"
    )


def _side(sample: Sample, columns: list[SourceColumn]) -> Side:
    return Side(sample.relation, [column.name for column in columns], [column.type for column in columns])


def _columns(source: SourceTable, names: Sequence[str]) -> list[SourceColumn]:
    by_name = {column.name: column for column in source.columns}
    return [by_name[name] for name in names]
