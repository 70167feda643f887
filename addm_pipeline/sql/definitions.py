"""Following a name, through subqueries and aliases, to the expression that computes it."""

from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import number, unaliased
from addm_pipeline.sql.trails import Route

COSMETIC = (exp.Round, exp.Cast, exp.Coalesce)  # these leave a figure what it is
PERIOD_COUNTS = {3, 4, 7, 12, 28, 29, 30, 31, 52, 365, 366}


@dataclass(frozen=True)
class Definition:
    node: exp.Expr
    subqueries: Route  # those that the name leads through, outermost first

    def route(self, query: Query) -> Route:
        """For `Draft.carry`, to bring out another value of the SELECT that has the expression."""
        select = self.node.parent_select
        return (*self.subqueries, *(query.sources(select)[:1] if select else ()))


def definition(query: Query, node: exp.Expr, through: tuple[type[exp.Expr], ...] = ()) -> Definition:
    """For `n` in `SELECT sum(n) FROM (SELECT count(*) AS n ...)`, the `count(*)`. It stops at a union."""
    subqueries: Route = ()
    seen = set()
    while id(node) not in seen:
        seen.add(id(node))
        if isinstance(node, (exp.Paren, *through)):
            node = node.this
        elif isinstance(node, exp.Column):
            source = query.source_of(node)
            if not source:
                node = unaliased(node)
            elif len(found := source.definitions(node.name)) == 1:
                node, subqueries = found[0], (*subqueries, source)
    return Definition(node, subqueries)


def aggregate_behind(query: Query, outer: Aggregate) -> tuple[Aggregate, Definition] | None:
    """The aggregate of a subquery whose figures `outer` aggregates again."""
    if not outer.argument or outer.is_distinct:
        return None
    defined = definition(query, outer.argument, COSMETIC)
    inner = next((aggregate for aggregate in query.aggregates if aggregate.whole is defined.node), None)
    return (inner, defined) if inner and defined.subqueries else None


def flows_into(query: Query, node: exp.Expr, expression: exp.Expr) -> bool:
    return any(inner is node for inner in query.nodes(expression))


def divisors(query: Query, node: exp.Expr) -> list[exp.Expr]:
    """The nodes of all that a figure is divided by, wherever that happens."""
    found = []
    for division in query.live_nodes:
        if isinstance(division, exp.Div) and flows_into(query, node, division.this):
            found += query.nodes(division.expression)
    return found


def is_mean(query: Query, total: exp.Expr) -> bool:
    """The sum is divided by a count or by a number of periods."""
    return any(isinstance(node, exp.Count) or number(node) in PERIOD_COUNTS for node in divisors(query, total))
