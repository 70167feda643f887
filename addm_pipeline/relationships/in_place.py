"""Keys and references of tables in place. Small tables are compared in memory, and large ones on their server."""

from collections.abc import Sequence
from math import isfinite

from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceColumn, SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.engines.visit import Sample, Visit
from addm_pipeline.relationships.facts import ColumnFacts
from addm_pipeline.relationships.overlap import FEWEST_MATCHED_VALUES, Overlap, Side, measure
from addm_pipeline.relationships.survey import HEAD_ROWS, NEARLY_UNIQUE_IF_NAMED, Survey, Surveyor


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
        filled = self._add_ranges(facts)
        for name, column in facts.items():
            if name not in stated and not self._could_identify(name, head[name]):
                continue
            if name in filled and column.high - column.low + 1 < NEARLY_UNIQUE_IF_NAMED * filled[name]:
                column.filled = filled[name]  # its range has no room for that many keys
            elif faults := self._faults([name]):
                empty, surplus = faults
                column.filled = self.source.row_count - empty
                column.distinct, column.is_complete = column.filled - surplus, True
        return facts

    def _add_ranges(self, facts: dict[str, ColumnFacts]) -> dict[str, int]:
        """Gives the filled rows of each number whose range was found."""
        numbers = _columns(self.source, [name for name in facts if facts[name].kind == "number"])
        figures = ", ".join(f"min({column.sql}), max({column.sql}), count({column.sql})" for column in numbers)
        found = self.visit.exactly(self.source, f"SELECT {figures} FROM {self.source.sql_name}") if numbers else None
        if not found:
            return {}
        filled = {}
        for place, column in enumerate(numbers):
            low, high, rows = found[0][3 * place : 3 * place + 3]
            if all(isinstance(end, int | float) and isfinite(end) for end in (low, high)):
                facts[column.name].low, facts[column.name].high = int(low), int(high)
                filled[column.name] = rows
        return filled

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
        """The rows with no value, and those that repeat one."""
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
    counted = _count_overlap(visit, child, from_columns, parent, to_columns)
    return counted or Overlap(rows=0, values=0, parent_rows=0, parent_values=0, known_by="nothing")


def _count_overlap(
    visit: Visit,
    child: SourceTable,
    from_columns: list[SourceColumn],
    parent: SourceTable,
    to_columns: list[SourceColumn],
) -> Overlap | None:
    """From an exact anti-join, since two samples would have few keys in common. None if a pass could not be had."""
    found = visit.exactly(child, _overlap_sql(visit, child, from_columns, parent, to_columns))
    if not found or not (of_parent := visit.repeats(parent, to_columns)):
        return None
    *counts, first, last = found[0]
    figures = {name: count or 0 for name, count in zip(FIGURES, counts, strict=True)}
    # Counting all the values costs more than the join. With no orphan, it is enough that there are several that repeat.
    values = figures.pop("head_values")
    if figures["orphan_rows"] or not FEWEST_MATCHED_VALUES <= values < min(HEAD_ROWS, figures["rows"]):
        if not (of_child := visit.repeats(child, from_columns)):
            return None
        values = max(figures["rows"] - of_child.surplus, figures["orphan_values"])
    parent_rows = parent.row_count - of_parent.empty
    return Overlap(
        **figures,
        values=values,
        parent_rows=parent_rows,
        parent_values=parent_rows - of_parent.surplus,
        orphan_examples=list(dict.fromkeys(filter(None, [first, last]))),
    )


FIGURES = {
    "rows": "(SELECT count(*) FROM {rows})",
    "head_values": "(SELECT count(*) FROM (SELECT DISTINCT {places} FROM ({head}) AS head) AS different)",
    "orphan_rows": "sum(n)",
    "orphan_values": "count(*)",
    "placeholder_rows": "sum(n) FILTER (WHERE {is_placeholder})",
    "placeholder_values": "count(*) FILTER (WHERE {is_placeholder})",
}


def _overlap_sql(
    visit: Visit,
    child: SourceTable,
    from_columns: list[SourceColumn],
    parent: SourceTable,
    to_columns: list[SourceColumn],
) -> str:
    """SQL for the FIGURES, and the first and last orphan."""
    server = visit.server(child)

    def comparable(alias: str, column: SourceColumn, other: SourceColumn) -> str:
        kinds, value = {kind_of(column.type), kind_of(other.type)}, f"{alias}.{column.sql}"
        if column.own_type == other.own_type or kinds in ({"number"}, {"date"}):
            return value
        text = server.as_text(column, value)
        return f"ltrim({text}, '0')" if "number" in kinds else text  # 007 and 7 are one number

    pairs = list(zip(from_columns, to_columns, strict=True))
    keys = [comparable("child", own, other) for own, other in pairs]
    places = [f"k{place}" for place in range(len(keys))]
    named = ", ".join(f"{key} AS {place}" for key, place in zip(keys, places, strict=True))
    filled = " AND ".join(f"child.{column.sql} IS NOT NULL" for column in from_columns)
    rows = f"{child.sql_name} AS child WHERE {filled}"
    equal = " AND ".join(
        f"{comparable('parent', other, own)} = {comparable('child', own, other)}" for own, other in pairs
    )
    orphans = (
        f"SELECT {named}, count(*) AS n FROM {rows} "
        f"AND NOT EXISTS (SELECT 1 FROM {parent.sql_name} AS parent WHERE {equal}) GROUP BY {', '.join(keys)}"
    )
    is_number = [kind_of(column.type) for column in (*from_columns, *to_columns)] == ["number", "number"]
    figures = ", ".join(FIGURES.values()).format(
        rows=rows,
        places=", ".join(places),
        head=f"SELECT {named} FROM {rows} LIMIT {HEAD_ROWS}",
        is_placeholder="k0 IN (0, -1)" if is_number else "FALSE",
    )
    example = " || ', ' || ".join(f"CAST({place} AS varchar)" for place in places)
    return f"SELECT {figures}, min({example}), max({example}) FROM ({orphans}) AS orphans"


def _side(sample: Sample, columns: list[SourceColumn]) -> Side:
    return Side(sample.relation, [column.name for column in columns], [column.type for column in columns])


def _columns(source: SourceTable, names: Sequence[str]) -> list[SourceColumn]:
    by_name = {column.name: column for column in source.columns}
    return [by_name[name] for name in names]
