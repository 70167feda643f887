"""Editing a copy of a query, in terms of the original's nodes."""

from collections.abc import Iterable
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import (
    branches,
    build,
    fold,
    group_keys,
    has_aggregate,
    is_grouped,
    put,
    wrap_table,
)
from addm_pipeline.sql.trails import Route, Source


class Draft:
    def __init__(self, query: Query) -> None:
        self.query, self.tree = query, query.tree.copy()
        self._twins = {id(node): twin for node, twin in zip(query.tree.walk(), self.tree.walk(), strict=True)}
        self._replaced: set[int] = set()
        self._corrected: set[tuple[Source, str]] = set()
        self._carried = 0

    def __getitem__(self, node: exp.Expr) -> exp.Expr:
        """The copy of one of the query's nodes."""
        return self._twins[id(node)]

    def select(self, select: exp.Select) -> exp.Select:
        twin = self[select]
        assert isinstance(twin, exp.Select)
        return twin

    def replace(self, node: exp.Expr, template: str, **parts: exp.Expr) -> "Draft":
        """Put SQL in a node's place, once only. In the template, `$it` is the node."""
        if id(node) not in self._replaced:
            self._replaced.add(id(node))
            twin, new = self[node], build(template, **parts)
            holes = [hole for hole in new.find_all(exp.Placeholder) if hole.name == "it"]
            put(twin, new)
            for hole in holes:
                put(hole, twin if hole is holes[0] else twin.copy())
        return self

    def replace_all(self, nodes: Iterable[exp.Expr], template: str, **parts: exp.Expr) -> "Draft":
        for node in nodes:
            self.replace(node, template, **parts)
        return self

    def correct(self, scans: Iterable[Source], layer: str) -> "Draft":
        """Read these tables through a subquery: `layer` is a SELECT from `$rows`."""
        for scan in scans:
            if (scan, layer) not in self._corrected:
                self._corrected.add((scan, layer))
                wrap_table(self[scan.node], layer)
        return self

    def finished(self) -> exp.Expr:
        """A copy of the edited tree, in which a GROUP BY key follows the edits of the output that it repeats."""
        for select in self.query.selects:
            outputs = {output.unalias(): output for output in select.expressions if isinstance(output, exp.Alias)}
            for key in group_keys(select):
                if not isinstance(key, exp.Column) and key in outputs:
                    self._match(key, outputs[key])
        return self.tree.copy()

    def _match(self, key: exp.Expr, output: exp.Alias) -> None:
        group = self._twins.get(id(key.parent))
        if not group or key.index is None or key.index >= len(group.expressions):
            return
        grouped, shown = group.expressions[key.index], self[output].this
        if grouped == key and shown != key and not has_aggregate(shown):
            grouped.replace(shown.copy())

    def carry(self, route: Route, value: exp.Expr, name: str = "carried") -> exp.Expr:
        """Make a value of the route's innermost SELECT available to its outermost, through the subqueries between."""
        for outer, inner in reversed(list(pairwise(route))):
            value = outer.column(self._output(outer, inner.select, value, name))
        return value

    def carry_column(self, route: Route, name: str) -> exp.Expr:
        return self.carry(route, route[-1].column(name), name)

    def group_by(self, select: exp.Select, value: exp.Expr) -> None:
        """Split a grouped SELECT's groups by one more value."""
        twin = self.select(select)
        if is_grouped(twin) and not has_aggregate(value) and value not in group_keys(twin):
            twin.group_by(value.copy(), copy=False)

    def over_rows(self, select: exp.Select, *outputs: exp.Expr) -> exp.Select:
        """A query of its own over the rows that a SELECT reads, after its joins and WHERE."""
        twin = self.select(select)
        rows = exp.Select(expressions=[output.copy() for output in outputs])
        for key in ("from_", "where"):
            rows.set(key, (clause := twin.args.get(key)) and clause.copy())
        rows.set("joins", [join.copy() for join in twin.args.get("joins") or []])
        return rows

    def standalone(self, select: exp.Select, *outputs: exp.Expr) -> exp.Select:
        """`over_rows`, with the CTEs that it needs. It does not run if the SELECT refers to an outer query."""
        rows = self.over_rows(select, *outputs)
        if ctes := self.query.ctes(select):
            is_recursive = any(cte.parent and cte.parent.args.get("recursive") for cte in ctes)
            rows.set("with_", exp.With(expressions=[self[cte].copy() for cte in ctes], recursive=is_recursive))
        return rows

    def _output(self, source: Source, select: exp.Select, value: exp.Expr, name: str) -> str:
        """The name under which a subquery gives a value, which is added unless it is there."""
        selects = [self.select(branch) for branch in branches(source.query)]
        twin = self.select(select)
        if len(selects) == 1 and (same := [output for output in twin.expressions if output.unalias() == value]):
            return str(same[0].alias_or_name)
        self._carried += 1
        alias = f"{fold(name)}_{self._carried}"
        for branch in selects:
            branch.append("expressions", exp.alias_(value.copy() if branch is twin else exp.null(), alias))
        self.group_by(select, value)
        return alias
