"""Looking values up in the real data, for the checks that hold a query's constants or its question against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.relationships import Relationship
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.gate.probes import Probes
from addm_pipeline.sql.filters import from_table
from addm_pipeline.sql.syntax import build, fold, group_keys
from addm_pipeline.sql.trails import Source

MOST_COLUMNS = 40


@dataclass(frozen=True)
class Place:
    """A column that a filter on a scan can test: one of its own, or one of the table that a foreign key refers to."""

    scan: Source
    column: Column
    reference: Relationship | None = None

    def holds(self, values: Sequence[str]) -> exp.Expr:
        """The condition that the column is one of these values."""
        if not self.reference:
            return one_of(self.scan.column(self.column.name), values)
        key: exp.Expr = named(self.reference.to_columns[0])
        foreign_key: exp.Expr = self.scan.column(self.reference.from_columns[0])
        if not self._are_keys_of_one_kind(self.reference):
            key, foreign_key = exp.cast(key, "VARCHAR"), exp.cast(foreign_key, "VARCHAR")
        keys = exp.select(key).from_(from_table(self.column.table)).where(one_of(named(self.column.name), values))
        return exp.In(this=foreign_key, query=keys.subquery())

    def _are_keys_of_one_kind(self, reference: Relationship) -> bool:
        key = self.column.table.column(reference.to_columns[0])
        foreign_key = self.scan.table and self.scan.table.column(reference.from_columns[0])
        return bool(key and foreign_key and key.is_numeric == foreign_key.is_numeric)


def named(name: str) -> exp.Column:
    return exp.column(fold(name))


def one_of(operand: exp.Expr, values: Sequence[str]) -> exp.Expr:
    constants = [exp.Literal.string(value) for value in values]
    return operand.eq(constants[0]) if len(constants) == 1 else operand.isin(*constants)


def text_columns(table: Table) -> list[Column]:
    columns = [column for column in table.columns.values() if column.source.type == "VARCHAR"]
    return [column for column in columns if not column.source.added][:MOST_COLUMNS]


def parents(table: Table) -> Iterator[tuple[Relationship, Table]]:
    """The other tables that it refers to by one column."""
    for reference in table.keys.references:
        parent = table.catalog.named(reference.to_table)
        if parent and parent is not table and len(reference.from_columns) == 1:
            yield reference, parent


def spellings_in(probes: Probes, table: Table, text: str) -> dict[Column, str]:
    """The table's columns that hold this text, whatever its case and padding, each with its own spelling."""
    if not (columns := text_columns(table)):
        return {}
    wanted = exp.Literal.string(text.strip().lower())
    template = "min(CASE WHEN lower(trim($value)) = $wanted THEN $value END)"
    outputs = [build(template, value=named(column.name), wanted=wanted) for column in columns]
    [spellings] = probes.rows(exp.select(*outputs).from_(from_table(table)))
    return {column: spelling for column, spelling in zip(columns, spellings, strict=True) if spelling is not None}


def is_nothing(probes: Probes, rows: Sequence[Sequence[object]]) -> bool:
    """No rows; or the one row of an ungrouped aggregate, with only zeros and NULLs for figures."""
    query = probes.query
    if not rows:
        return True
    is_grouped = isinstance(query.tree, exp.Select) and bool(group_keys(query.tree))
    figures = [value for position, value in enumerate(rows[0]) if position in query.figures]
    if len(rows) > 1 or is_grouped or not query.aggregates or not figures:
        return False
    return all(value is None or (value == 0 and value is not False) for value in figures)
