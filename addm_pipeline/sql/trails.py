"""How a source column reaches an expression: the vocabulary that the checks are written in."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.sql.syntax import branches, fold, other_operand


@dataclass(eq=False)
class Source:
    """One entry of a FROM clause: a source table, a subquery or CTE, or something opaque such as VALUES."""

    select: exp.Select
    node: exp.Expr
    table: Table | None = None
    query: exp.Expr | None = None

    def column(self, name: str) -> exp.Column:
        alias = self.node.args.get("alias")
        return exp.column(fold(name), table=alias.this if alias else self.node.this)

    def definitions(self, name: str) -> list[exp.Expr]:
        """The expression behind a subquery's column, in each branch of a union."""
        selects = branches(self.query)
        if self.query and self.query.args.get("by_name"):
            outputs = [output for select in selects for output in select.expressions]
            return [output.unalias() for output in outputs if output.alias_or_name == name]
        names = [output.alias_or_name for output in selects[0].expressions] if selects else []
        if name not in names:
            return []
        position = names.index(name)
        return [select.expressions[position].unalias() for select in selects if position < len(select.expressions)]


Route = tuple[Source, ...]  # from a SELECT down through its subqueries, outermost first


@dataclass(eq=False)
class Trail:
    """One way in which a source column reaches an expression, through any number of subqueries."""

    column: Column
    steps: tuple[exp.Expr, ...]  # from the reference to the source table, outwards to the expression
    route: Route
    carries_value: bool = True  # its values flow into the expression, rather than choose, order or count its rows
    is_in_subquery: bool = False  # it comes from a subquery in an expression, and so the route starts there

    def extended(self, step: exp.Expr, source: Source | None) -> "Trail":
        """One step further out. `source` is the subquery that the step is a column of."""
        route = (source, *self.route) if source and not self.is_in_subquery else self.route
        carries_value = self.carries_value and not only_steers(self.steps[-1], step)
        is_in_subquery = self.is_in_subquery or isinstance(step, exp.Query)
        return Trail(self.column, (*self.steps, step), route, carries_value, is_in_subquery)

    @property
    def node(self) -> exp.Expr:
        return self.steps[0]

    @property
    def scan(self) -> Source:
        return self.route[-1]

    @property
    def is_bare(self) -> bool:
        """The expression is the column itself, under whatever name."""
        return all(isinstance(step, exp.Column | exp.Paren) for step in self.steps)

    def starts_at(self, select: exp.Select) -> bool:
        """The column comes from this SELECT's own rows, not from a scalar subquery or an outer query."""
        for outer, inner in pairwise(self.route):
            if not any(inner.select is branch for branch in branches(outer.query)):
                return False
        return self.route[0].select is select

    def passes(self, *kinds: type[exp.Expr]) -> bool:
        return any(isinstance(step, kinds) for step in self.steps)

    def operations(self, *kinds: type[exp.Expr]) -> Iterator[tuple[exp.Expr, exp.Expr]]:
        """Each binary operation of these kinds on the way, with its other operand."""
        for inner, outer in pairwise(self.steps):
            if isinstance(outer, kinds):
                yield outer, other_operand(outer, inner)

    def first_use(self, *transparent: type[exp.Expr]) -> tuple[exp.Expr, exp.Expr | None]:
        """The last step that is still the column (or of a transparent kind), and the step that then takes it."""
        for inner, outer in pairwise(self.steps):
            if not isinstance(outer, (exp.Column, exp.Paren, *transparent)):
                return inner, outer
        return self.steps[-1], None


def only_steers(inner: exp.Expr, outer: exp.Expr) -> bool:
    if isinstance(outer, exp.If | exp.Case):
        return inner is outer.this
    if isinstance(outer, exp.Window | exp.Filter | exp.ArgMax | exp.ArgMin | exp.Nullif | exp.Order):
        return inner is not outer.this
    return isinstance(outer, exp.Predicate | exp.Count | exp.CountIf)


@dataclass(eq=False)
class Use:
    """A trail that ends in a clause, and so bears on the answer."""

    clause: str  # output, joins, where, group, having, qualify, windows, distinct or order
    select: exp.Select
    trail: Trail

    @property
    def column(self) -> Column:
        return self.trail.column

    @property
    def is_test(self) -> bool:
        return self.clause in ("where", "joins") or self.trail.passes(exp.Predicate, exp.Where) or self._steers_a_case

    @property
    def _steers_a_case(self) -> bool:
        return self.trail.passes(exp.If, exp.Case) and not self.trail.carries_value

    @property
    def is_grouping(self) -> bool:
        in_partition = any(step.arg_key == "partition_by" for step in self.trail.steps)
        return self.clause in ("group", "distinct") or in_partition or self.trail.passes(exp.Distinct)

    @property
    def is_display(self) -> bool:
        return self.clause == "output" and self.trail.is_bare

    @property
    def exclusion(self) -> exp.Expr | None:
        """A test such as <>, NOT IN or NOT LIKE, which reads as "all the rest" but drops NULLs too."""
        value, test = self.trail.first_use(exp.Lower, exp.Upper, exp.Trim, exp.Cast)
        if not test or not self.is_test:
            return None
        others = [side for side in test.iter_expressions() if side is not value]
        if any(side.find(exp.Column, exp.Null) or (side.is_string and not side.name.strip()) for side in others):
            return None  # <> '' asks for the rows that have a value
        outer = test.parent.parent if isinstance(test.parent, exp.Paren) else test.parent
        if isinstance(test, exp.NEQ | exp.Not) or test.args.get("negate"):
            return None if isinstance(outer, exp.Is) else test
        is_negated = isinstance(outer, exp.Not) and isinstance(test, exp.EQ | exp.In | exp.Like | exp.ILike)
        return outer if is_negated else None


@dataclass(eq=False)
class Ranking:
    """One key of an ORDER BY, of a SELECT or of a window."""

    key: exp.Expr
    select: exp.Select
    owner: exp.Expr
    peers: list[exp.Expr]  # rows are compared on the key only where all of these are equal
    trails: list[Trail]

    @property
    def picks_rows(self) -> bool:
        return isinstance(self.owner, exp.Window) or any(self.select.args.get(key) for key in ("limit", "distinct"))

    @property
    def values(self) -> list[Trail]:
        return [trail for trail in self.trails if trail.carries_value]

    def orders_by(self, trail: Trail) -> bool:
        return any(value.node is trail.node for value in self.values)
