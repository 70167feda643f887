"""A parsed query, with each expression traced to the source columns that it comes from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

from sqlglot import exp

from addm_pipeline.catalog.tables import Catalog, Column, Table
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.positions import as_written
from addm_pipeline.sql.sources import Sources
from addm_pipeline.sql.syntax import branches, unaliased
from addm_pipeline.sql.tracing import Tracer
from addm_pipeline.sql.trails import Ranking, Route, Source, Trail, Use

CLAUSES = ("where", "group", "having", "qualify", "windows", "distinct", "order")

Feature = Literal["aggregate", "join", "condition", "order", "limit", "window", "set operation", "time", "question"]
NODES_OF_FEATURE: dict[Feature, tuple[type[exp.Expr], ...]] = {
    "join": (exp.Join,),
    "condition": (exp.Predicate, exp.Where, exp.Case),
    "order": (exp.Order,),
    "limit": (exp.Limit, exp.Fetch),
    "window": (exp.Window,),
    "set operation": (exp.SetOperation,),
}


class Query:
    """Reads no data. `question` is what the SQL stands for, where that is known.

    query = Query.of("SELECT sum(o.total) FROM orders o", catalog, "duckdb")
    query.aggregates[0].values[0].column  # orders.total
    """

    def __init__(self, tree: exp.Expr, catalog: Catalog, dialect: str, text: str, question: str | None) -> None:
        self.tree, self.catalog, self.dialect, self.text, self.question = tree, catalog, dialect, text, question
        self._sources = Sources(tree, catalog)
        self._tracer = Tracer(self._sources)
        self.selects = self._sources.selects
        roots = list(self._roots())
        self.live_nodes = self._tracer.nodes(root for _, _, root in roots)  # those that bear on the answer
        self.has_unknown_columns = any(map(self._tracer.is_unknown, self.live_nodes))
        self.uses = [Use(clause, select, trail) for clause, select, root in roots for trail in self.trails(root)]

    @classmethod
    def of(cls, sql: str, catalog: Catalog, dialect: str, question: str | None = None) -> "Query":
        return cls(parse(sql, catalog, dialect), catalog, dialect, sql, question)

    def with_tree(self, tree: exp.Expr) -> "Query":
        """The analysis of an edited copy."""
        return Query(tree, self.catalog, self.dialect, self.text, self.question)

    @cached_property
    def columns(self) -> list[Column]:
        return list(dict.fromkeys(use.column for use in self.uses))

    @cached_property
    def scans(self) -> list[Source]:
        return [source for select in self.selects for source in self.sources(select) if source.table]

    @cached_property
    def lone_scans(self) -> list[tuple[Source, Table]]:
        """The tables that are read once, so that a filter on one has only one place to go."""
        times_read = Counter(scan.table for scan in self.scans)
        return [(scan, scan.table) for scan in self.scans if scan.table and times_read[scan.table] == 1]

    @cached_property
    def tables(self) -> list[Table]:
        tables = (self.table_of(node) for node in self.tree.find_all(exp.Table))
        return list(dict.fromkeys(table for table in tables if table))

    @cached_property
    def aggregates(self) -> list[Aggregate]:
        """Those that bear on the answer, the ones that others build on first."""
        found = []
        for node in self.live_nodes:
            select = node.parent_select if isinstance(node, exp.Func) else None
            if select and (aggregate := Aggregate.of(node, select)):
                aggregate.trails = self._own_trails(aggregate.argument, select)
                found.append(aggregate)
        return found

    @cached_property
    def rankings(self) -> list[Ranking]:
        found = []
        for order in self.tree.find_all(exp.Order):
            owner, select = order.parent, order.parent_select
            if not select or not isinstance(owner, exp.Select | exp.Window):
                continue
            peers = [unaliased(peer) for peer in _ranked_within(owner)]
            for ordered in order.expressions:
                key = unaliased(ordered.this)
                found.append(Ranking(ordered.this, select, owner, list(peers), self._own_trails(key, select)))
                peers.append(key)
        return found

    @cached_property
    def figures(self) -> set[int]:
        """The positions of the result's columns that are computed, as opposed to those that label a row."""
        positions = set()
        for select in branches(self.tree):
            for position, output in enumerate(select.expressions):
                if any(isinstance(node, exp.AggFunc | exp.Window | exp.Mul | exp.Div) for node in self.nodes(output)):
                    positions.add(position)
        return positions

    @cached_property
    def features(self) -> set[Feature]:
        """What the query has, which tells the checks that apply to it."""
        node_types = {type(node) for node in self.tree.walk()}
        found: set[Feature] = set()
        for feature, kinds in NODES_OF_FEATURE.items():
            if any(issubclass(node_type, kinds) for node_type in node_types):
                found.add(feature)
        if self.aggregates:
            found.add("aggregate")
        if any(column.is_time for column in self.columns):
            found.add("time")
        if self.question:
            found.add("question")
        return found

    @property
    def is_preview(self) -> bool:
        """It lists some rows and does not say which, so any change to it can bring other rows."""
        order = self.tree.args.get("order")
        return bool(self.tree.args.get("limit")) and not self.aggregates and (not order or bool(order.find(exp.Rand)))

    def quote(self, node: exp.Expr) -> str:
        """An expression as the user wrote it, for a message."""
        return as_written(node, self.text, self.dialect)

    def uses_of(self, *columns: Column | None) -> list[Use]:
        return [use for use in self.uses if use.column in columns]

    def sources(self, select: exp.Select) -> list[Source]:
        return self._sources.of(select)

    def source_of(self, reference: exp.Column) -> Source | None:
        return self._sources.named_by(reference)

    def ctes(self, select: exp.Select) -> list[exp.CTE]:
        return self._sources.ctes(select)

    def table_of(self, node: exp.Table) -> Table | None:
        return self._sources.table_of(node)

    def routes(self, select: exp.Select) -> list[Route]:
        """The ways down to each source table that a SELECT's rows are made of."""
        return self._tracer.routes(select)

    def scans_under(self, aggregates: Iterable[Aggregate], table: Table) -> list[Source]:
        """Where a table's rows flow into these aggregates."""
        scans = (route[-1] for aggregate in aggregates for route in self.routes(aggregate.select))
        return list(dict.fromkeys(scan for scan in scans if scan.table is table))

    def trails(self, expression: exp.Expr | None) -> list[Trail]:
        return [] if expression is None else self._tracer.trails(expression)

    def nodes(self, expression: exp.Expr) -> list[exp.Expr]:
        """The nodes of an expression, and of the subqueries' expressions that it refers to."""
        return self._tracer.nodes([expression])

    def bare(self, expression: exp.Expr) -> Trail | None:
        """The trail of an expression that is just one source column."""
        trails = self.trails(expression)
        return trails[0] if len(trails) == 1 and trails[0].is_bare else None

    def _own_trails(self, expression: exp.Expr | None, select: exp.Select) -> list[Trail]:
        return [trail for trail in self.trails(expression) if trail.starts_at(select)]

    def _roots(self) -> Iterator[tuple[str, exp.Select, exp.Expr]]:
        """Each expression that bears on the answer by itself, with its clause."""
        for select in branches(self.tree):
            for output in select.expressions:
                yield "output", select, output.unalias()
        for select in self.selects:
            for join in select.args.get("joins") or []:
                if condition := join.args.get("on"):
                    yield "joins", select, condition
            for clause in CLAUSES:
                parts = select.args.get(clause) or []
                for part in parts if isinstance(parts, list) else [parts]:
                    yield clause, select, part
            if _compares_whole_rows(select):
                for output in select.expressions:
                    yield "distinct", select, output.unalias()


def _ranked_within(owner: exp.Expr) -> list[exp.Expr]:
    """The keys of a window's PARTITION BY, or of a SELECT's DISTINCT ON."""
    distinct = owner.args.get("distinct")
    if distinct and (distinct_on := distinct.args.get("on")):
        return list(distinct_on.expressions)
    return list(owner.args.get("partition_by") or [])


def _compares_whole_rows(select: exp.Select) -> bool:
    if distinct := select.args.get("distinct"):
        return not distinct.args.get("on")
    parent = select.parent.parent if isinstance(select.parent, exp.Subquery) else select.parent
    if not isinstance(parent, exp.SetOperation):
        return False
    return bool(parent.args.get("distinct")) or not isinstance(parent, exp.Union)
