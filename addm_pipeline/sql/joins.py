"""The references between tables that a query's joins follow."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.relationships import Relationship
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import words
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import row_conditions
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import singular

UNCOUNTED = -1


@dataclass(eq=False)
class Link:
    """A condition that matches a referring column with the key that it refers to."""

    condition: exp.Expr
    select: exp.Select
    child: Trail
    parent: Trail
    relationship: Relationship


def links(query: Query) -> list[Link]:
    return [
        Link(condition, select, child, parent, relationship)
        for select in query.selects
        for condition in row_conditions(select)
        for child, parent in _matched(query, condition)
        if (relationship := _reference(child.column, parent.column))
    ]


def _reference(child: Column, parent: Column) -> Relationship | None:
    """A known reference; or one that the join implies, which had too few matches to be found from the data."""
    if child.declared.is_foreign_key is False:
        return None
    known = [reference for reference in child.table.keys.references if reference.from_columns[0] == child.name]
    for reference in known:
        if (reference.to_table, reference.to_columns[0]) == (parent.table.name, parent.name):
            return reference
    is_implied = words(child.name) in (words(parent.name), [*words(singular(parent.table.source.table)), "id"])
    if known or not is_implied or [parent.name] not in parent.table.keys.keys or [child.name] in child.table.keys.keys:
        return None
    return Relationship(
        from_table=child.table.name,
        from_columns=[child.name],
        to_table=parent.table.name,
        to_columns=[parent.name],
        cardinality="many_to_one",
        orphan_rows=UNCOUNTED,
        orphan_rate=0,
        confidence=0,
        basis="inferred",
    )


def _matched(query: Query, condition: exp.Expr) -> Iterator[tuple[Trail, Trail]]:
    if isinstance(condition, exp.EQ):
        left, right = query.bare(condition.this), query.bare(condition.expression)
        if left and right:
            yield from ((left, right), (right, left))
