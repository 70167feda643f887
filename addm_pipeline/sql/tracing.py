"""Follows expressions back to source columns. Each node is traced once, so a chain of CTEs costs its length."""

from collections import Counter
from collections.abc import Iterable

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.sql.sources import Sources
from addm_pipeline.sql.syntax import branches, unaliased
from addm_pipeline.sql.trails import Route, Trail

# Steps that each use the last one twice double the ways from a column to the result. A few of them show all that
# the checks look for, since a repair edits the column's reference or its table, which those ways share.
MOST_WAYS = 8


class Tracer:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._trails: dict[int, tuple[exp.Expr, list[Trail]]] = {}  # the node is kept so that its id stays its own
        self._routes: dict[int, list[Route]] = {}

    def trails(self, expression: exp.Expr) -> list[Trail]:
        if id(expression) not in self._trails:
            for node in self._inputs_first([expression], set(self._trails)):
                self._trails[id(node)] = (node, self._trace(node))
        return self._trails[id(expression)][1]

    def nodes(self, expressions: Iterable[exp.Expr]) -> list[exp.Expr]:
        """The nodes of these expressions and of those that they refer to, each after the ones that it builds on."""
        return self._inputs_first(expressions, set())

    def is_unknown(self, node: exp.Expr) -> bool:
        """It stands for values that cannot be traced: a column of nothing known, or a whole row."""
        if isinstance(node, exp.Column):
            return not self._source_column(node) and not self._inputs(node)
        return isinstance(node, exp.TableColumn)

    def routes(self, select: exp.Select) -> list[Route]:
        """The ways down to each source table that a SELECT's rows are made of."""
        if id(select) in self._routes:
            return self._routes[id(select)]
        self._routes[id(select)] = []  # ends the descent into a recursive CTE
        found: list[Route] = []
        for source in self._sources.of(select):
            if source.table:
                found.append((source,))
            for branch in branches(source.query):
                found += [(source, *route) for route in self.routes(branch)]
        ways: Counter[object] = Counter()
        kept = []
        for route in found:
            ways[route[-1]] += 1
            if ways[route[-1]] <= MOST_WAYS:
                kept.append(route)
        self._routes[id(select)] = kept
        return kept

    def _inputs_first(self, expressions: Iterable[exp.Expr], seen: set[int]) -> list[exp.Expr]:
        """With a stack, as a long chain of CTEs is deeper than Python lets a function recurse."""
        ordered = []
        stack = [(expression, False) for expression in reversed(list(expressions))]
        while stack:
            node, is_expanded = stack.pop()
            if is_expanded:
                ordered.append(node)
            elif id(node) not in seen:
                seen.add(id(node))
                stack.append((node, True))
                stack += [(child, False) for child in reversed(self._inputs(node))]
        return ordered

    def _inputs(self, node: exp.Expr) -> list[exp.Expr]:
        if isinstance(node, exp.Column):
            if source := self._sources.named_by(node):
                return source.definitions(node.name)
            named = unaliased(node)
            is_own_name = named is node or any(inner is node for inner in named.walk())
            return [] if is_own_name else [named]
        if isinstance(node, exp.Query):
            return [output.unalias() for select in branches(node) for output in select.expressions]
        if isinstance(node, exp.Exists | exp.TableColumn):
            return []
        return list(node.iter_expressions())

    def _source_column(self, reference: exp.Column) -> Column | None:
        source = self._sources.named_by(reference)
        return source.table.column(reference.name) if source and source.table else None

    def _trace(self, node: exp.Expr) -> list[Trail]:
        source = self._sources.named_by(node) if isinstance(node, exp.Column) else None
        if source and source.table and (column := source.table.column(node.name)):
            return [Trail(column, (node,), (source,))]
        trails = []
        for child in self._inputs(node):
            _, known = self._trails.get(id(child), (child, []))  # unknown only where a recursive CTE meets itself
            trails += [trail.extended(node, source) for trail in known]
        return _thinned(trails)


def _thinned(trails: list[Trail]) -> list[Trail]:
    if len(trails) <= MOST_WAYS:
        return trails
    ways: Counter[object] = Counter()
    kept = []
    for trail in trails:
        way = (id(trail.node), trail.route[0], trail.carries_value)
        ways[way] += 1
        if ways[way] <= MOST_WAYS:
            kept.append(trail)
    return kept
