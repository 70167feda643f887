"""The references between tables that a query's joins follow."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.analysis.syntax import branches, row_conditions
from addm_pipeline.gate.analysis.trails import Trail
from addm_pipeline.models.relationships import Relationship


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
        for relationship in child.column.table.keys.references
        if (relationship.from_columns[0], relationship.to_table, relationship.to_columns[0])
        == (child.column.name, parent.column.table.name, parent.column.name)
    ]


def _matched(query: Query, condition: exp.Expr) -> Iterator[tuple[Trail, Trail]]:
    if isinstance(condition, exp.EQ):
        left, right = query.bare(condition.this), query.bare(condition.expression)
        if left and right:
            yield from ((left, right), (right, left))
    elif isinstance(condition, exp.In) and len(selects := branches(condition.args.get("query"))) == 1:
        left, right = query.bare(condition.this), query.bare(selects[0].expressions[0].unalias())
        if left and right:
            yield left, right
