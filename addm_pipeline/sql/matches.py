"""The pairs of columns that a query matches rows on: in ON or WHERE, with a subquery, or in EXCEPT and INTERSECT."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, is_grouped, row_conditions
from addm_pipeline.sql.trails import Route, Source, Trail


@dataclass(eq=False)
class Match:
    """Two plain columns that are set equal. Where there is a subquery, `right` is its output."""

    condition: exp.Expr
    select: exp.Select
    left: Trail
    right: Trail
    subquery: exp.Select | None = None

    @property
    def sides(self) -> tuple[tuple[Trail, Trail], tuple[Trail, Trail]]:
        return (self.left, self.right), (self.right, self.left)

    @property
    def sources(self) -> frozenset[Source]:
        return frozenset((self.left.route[0], self.right.route[0]))

    @property
    def join(self) -> exp.Join | None:
        return None if self.subquery else join_of(self.condition)


_JOIN_MATCHES: WeakKeyDictionary[Query, list[Match]] = WeakKeyDictionary()  # a dozen checks ask for them


def join_matches(query: Query) -> list[Match]:
    """Those in ON and WHERE, between two sources."""
    if query not in _JOIN_MATCHES:
        _JOIN_MATCHES[query] = _find_join_matches(query)
    return _JOIN_MATCHES[query]


def _find_join_matches(query: Query) -> list[Match]:
    found = []
    for select in query.selects:
        for condition in row_conditions(select):
            if not isinstance(condition, exp.EQ):
                continue
            left, right = query.bare(condition.this), query.bare(condition.expression)
            if left and right and left.route[0] is not right.route[0]:
                found.append(Match(condition, select, left, right))
    return found


def subquery_matches(query: Query) -> list[Match]:
    """`x IN (SELECT y ...)`, `x = (SELECT y ...)`, and `SELECT x ... EXCEPT SELECT y ...`."""
    found: list[Match] = []
    if len(query.selects) < 2:
        return found
    for condition in query.tree.find_all(exp.In, exp.EQ, exp.Except, exp.Intersect):
        value: exp.Expr | None = condition.this
        if isinstance(condition, exp.SetOperation):
            value = _only_output(condition.this)
        subquery = condition.args.get("query") or condition.args.get("expression")
        output = _only_output(subquery)
        if not value or not output or not value.parent_select:
            continue
        left, right = query.bare(value), query.bare(output)
        if left and right:
            found.append(Match(condition, value.parent_select, left, right, output.parent_select))
    return found


def joins(query: Query) -> list[exp.Join]:
    return [join for select in query.selects for join in select.args.get("joins") or []]


def join_of(condition: exp.Expr) -> exp.Join | None:
    """The join whose ON has the condition."""
    holder = condition.find_ancestor(exp.Join, exp.Where, exp.Select)
    return holder if isinstance(holder, exp.Join) else None


def joined_by(source: Source) -> exp.Join | None:
    """The join that brings a source in. The first of a FROM clause has none."""
    return source.node.parent if isinstance(source.node.parent, exp.Join) else None


def sources_in(query: Query, expression: exp.Expr) -> set[Source]:
    """The sources that an expression names, in its subqueries too."""
    return {source for node in expression.find_all(exp.Column) if (source := query.source_of(node))}


def tables_under(query: Query, source: Source) -> Iterator[Route]:
    """The tables whose rows a source passes on, neither grouped nor cut short."""
    for route in query.routes(source.select):
        if route[0] is source and all(map(_passes_rows_on, route[:-1])):
            yield route


def is_unique(column: Column) -> bool:
    return [column.name] in column.table.keys.keys


def _passes_rows_on(source: Source) -> bool:
    selects = branches(source.query)
    if len(selects) != 1:
        return False
    return not is_grouped(selects[0]) and not any(selects[0].args.get(key) for key in ("distinct", "limit"))


def _only_output(query: exp.Expr | None) -> exp.Expr | None:
    select = query.unnest() if isinstance(query, exp.Subquery) else query
    if not isinstance(select, exp.Select) or len(select.expressions) != 1:
        return None
    output: exp.Expr = select.expressions[0].unalias()
    return output
