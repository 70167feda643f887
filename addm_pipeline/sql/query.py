"""A parsed query, with each expression traced to the source columns that it comes from."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from sqlglot import exp

from addm_pipeline.catalog.tables import Catalog, Column, Table
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.syntax import branches, cte_named_by, relations
from addm_pipeline.sql.trails import Ranking, Route, Source, Trail, Use

CLAUSES = ("where", "group", "having", "qualify", "windows", "distinct", "order")
MAX_VISITS = 200_000  # CTEs that each use the last one twice make the number of trails exponential

Steps = tuple[exp.Expr, ...]


class TooComplexError(Exception):
    def __str__(self) -> str:
        return "it nests too many subqueries"


class Query:
    def __init__(self, tree: exp.Expr, catalog: Catalog) -> None:
        self.tree, self.catalog = tree, catalog
        self.selects = list(tree.find_all(exp.Select, bfs=False))
        self._sources = {
            id(select): {node.alias_or_name: self._source(select, node) for node in relations(select)}
            for select in self.selects
        }
        self._visits = 0
        self._calls: dict[int, exp.Expr] = {}
        self.has_unknown_columns = False
        self.uses = [
            Use(clause, select, trail) for clause, select, root in self._roots() for trail in self.trails(root)
        ]
        self._live_calls = list(self._calls.values())

    @cached_property
    def columns(self) -> list[Column]:
        return list(dict.fromkeys(use.column for use in self.uses))

    @cached_property
    def scans(self) -> list[Source]:
        return [source for select in self.selects for source in self.sources(select) if source.table]

    @cached_property
    def tables(self) -> list[Table]:
        tables = (self.table_of(node) for node in self.tree.find_all(exp.Table))
        return list(dict.fromkeys(table for table in tables if table))

    @cached_property
    def aggregates(self) -> list[Aggregate]:
        """Those that bear on the answer, the ones that others build on first."""
        found = [
            it for call in self._live_calls if call.parent_select and (it := Aggregate.of(call, call.parent_select))
        ]
        for aggregate in found:
            aggregate.trails = [trail for trail in self.trails(aggregate.argument) if trail.starts_at(aggregate.select)]
        return found

    @cached_property
    def rankings(self) -> list[Ranking]:
        found = []
        for order in self.tree.find_all(exp.Order):
            owner, select = order.parent, order.parent_select
            if select and isinstance(owner, exp.Select | exp.Window):
                distinct_on = (distinct := owner.args.get("distinct")) and distinct.args.get("on")
                peers = list(owner.args.get("partition_by") or (distinct_on.expressions if distinct_on else []))
                peers = [self.unaliased(peer) for peer in peers]
                for ordered in order.expressions:
                    key = self.unaliased(ordered.this)
                    trails = [trail for trail in self.trails(key) if trail.starts_at(select)]
                    found.append(Ranking(ordered.this, select, owner, list(peers), trails))
                    peers.append(key)
        return found

    @cached_property
    def figures(self) -> set[int]:
        """The positions of the result's columns that are computed, as opposed to those that label a row."""
        return {
            position
            for select in branches(self.tree)
            for position, output in enumerate(select.expressions)
            if any(isinstance(node, exp.AggFunc | exp.Window | exp.Mul | exp.Div) for node in self.nodes(output))
        }

    @property
    def is_preview(self) -> bool:
        """It lists some rows and does not say which, so any change to it can bring other rows."""
        order = self.tree.args.get("order")
        return bool(self.tree.args.get("limit")) and not self.aggregates and (not order or bool(order.find(exp.Rand)))

    def uses_of(self, *columns: Column | None) -> list[Use]:
        return [use for use in self.uses if use.column in columns]

    def sources(self, select: exp.Select) -> list[Source]:
        return list(self._sources[id(select)].values())

    def table_of(self, node: exp.Table) -> Table | None:
        return None if cte_named_by(node) or node.find_ancestor(exp.Describe) else self.catalog.find(node.db, node.name)

    def routes(self, select: exp.Select, above: Route = ()) -> Iterator[Route]:
        """The ways down to each source table that a SELECT's rows are made of."""
        for source in self.sources(select):
            self._count_visit()
            if source.table:
                yield (*above, source)
            elif source not in above:
                for branch in branches(source.query):
                    yield from self.routes(branch, (*above, source))

    def scans_under(self, aggregates: Iterable[Aggregate], table: Table) -> list[Source]:
        """Where a table's rows flow into these aggregates."""
        scans = (route[-1] for aggregate in aggregates for route in self.routes(aggregate.select))
        return list(dict.fromkeys(scan for scan in scans if scan.table is table))

    def trails(self, expression: exp.Expr | None) -> list[Trail]:
        if expression is None:
            return []
        reached = self._reach(expression, (), ())
        return [Trail(column, steps, route) for steps, route, column in reached if column]

    def nodes(self, expression: exp.Expr) -> Iterator[exp.Expr]:
        """The nodes of an expression, and of the subqueries' expressions that it refers to."""
        return (steps[0] for steps, _, _ in self._reach(expression, (), ()))

    def bare(self, expression: exp.Expr) -> Trail | None:
        """The trail of an expression that is just one source column."""
        trails = self.trails(expression)
        return trails[0] if len(trails) == 1 and trails[0].is_bare else None

    def source_of(self, reference: exp.Column) -> Source | None:
        select = reference.parent_select
        while select and reference.table not in self._sources[id(select)]:
            select = select.parent_select
        return self._sources[id(select)][reference.table] if select else None

    def definitions(self, source: Source, name: str) -> list[exp.Expr]:
        """The expression behind a subquery's column, in each branch of a union."""
        selects = branches(source.query)
        if source.query and source.query.args.get("by_name"):
            return [output.unalias() for it in selects for output in it.expressions if output.alias_or_name == name]
        names = [output.alias_or_name for output in selects[0].expressions] if selects else []
        if name not in names:
            return []
        position = names.index(name)
        return [select.expressions[position].unalias() for select in selects if position < len(select.expressions)]

    def unaliased(self, expression: exp.Expr) -> exp.Expr:
        """What an ORDER BY key stands for, when it names a column of its own SELECT."""
        select = expression.parent_select
        if select and isinstance(expression, exp.Column) and not expression.table:
            named = (output.unalias() for output in select.expressions if output.alias == expression.name)
            return next(named, expression)
        return expression

    def _source(self, select: exp.Select, node: exp.Expr) -> Source:
        if node.args.get("pivots"):
            return Source(select, node)
        if not isinstance(node, exp.Table):
            return Source(select, node, query=node.this if branches(node) else None)
        if cte := cte_named_by(node):
            return Source(select, node, query=cte.this)
        return Source(select, node, table=None if node.alias_column_names else self.table_of(node))

    def _roots(self) -> Iterator[tuple[str, exp.Select, exp.Expr]]:
        for select in branches(self.tree):
            yield from (("output", select, output.unalias()) for output in select.expressions)
        for select in self.selects:
            for join in select.args.get("joins") or []:
                if condition := join.args.get("on"):
                    yield "joins", select, condition
            for clause in CLAUSES:
                parts = select.args.get(clause) or []
                yield from ((clause, select, part) for part in (parts if isinstance(parts, list) else [parts]))
            if _compares_whole_rows(select):
                yield from (("distinct", select, output.unalias()) for output in select.expressions)

    def _reach(self, node: exp.Expr, above: Steps, route: Route) -> Iterator[tuple[Steps, Route, Column | None]]:
        self._count_visit()
        steps = (node, *above)
        children: list[exp.Expr] = []
        if isinstance(node, exp.Column):
            source = self.source_of(node)
            if source and source.table and (column := source.table.column(node.name)):
                yield steps, (*route, source), column
                return
            if source and source not in route:
                route, children = (*route, source), self.definitions(source, node.name)
            elif not source and (named := self.unaliased(node)) is not node and all(named is not it for it in above):
                children = [named]
            self.has_unknown_columns |= not children
        elif isinstance(node, exp.Query):
            route, children = (), [output.unalias() for select in branches(node) for output in select.expressions]
        elif isinstance(node, exp.TableColumn):  # a whole row as one value
            self.has_unknown_columns = True
        elif not isinstance(node, exp.Exists):
            children = list(node.iter_expressions())
        yield steps, route, None
        for child in children:
            yield from self._reach(child, steps, route)
        if isinstance(node, exp.Func):
            self._calls.setdefault(id(node), node)

    def _count_visit(self) -> None:
        self._visits += 1
        if self._visits > MAX_VISITS:
            raise TooComplexError


def _compares_whole_rows(select: exp.Select) -> bool:
    if distinct := select.args.get("distinct"):
        return not distinct.args.get("on")
    parent = select.parent.parent if isinstance(select.parent, exp.Subquery) else select.parent
    return isinstance(parent, exp.SetOperation) and bool(
        parent.args.get("distinct") or not isinstance(parent, exp.Union)
    )
