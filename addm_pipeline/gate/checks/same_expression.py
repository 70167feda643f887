"""One expression stands under two names, as when a line was copied and not edited.

Before: SELECT count(*) FILTER (status = 'open') AS open, count(*) FILTER (status = 'open') AS closed FROM tickets
After:  SELECT count(*) FILTER (status = 'open') AS open, count(*) FILTER (status = 'closed') AS closed FROM tickets
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import text_tests
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import has_aggregate
from addm_pipeline.words.names import stems

KIND = Kind(
    "same_expression",
    dimension="computational.aggregations",
    nature="error",
    finds="Two columns of a SELECT that compute the same figure under different names. It is an error where one name "
    "tells the value, year, function or column that was meant, and a disclosure otherwise.",
    offers="The result with that column as its name says.",
    spares="A plain column that is shown twice, and a figure that is repeated for a later step.",
    needs=("aggregate",),
)

FUNCTIONS = {
    **dict.fromkeys(("avg", "average", "mean"), "avg"),
    **dict.fromkeys(("min", "minimum", "lowest", "earliest", "first"), "min"),
    **dict.fromkeys(("max", "maximum", "highest", "latest", "last"), "max"),
    **dict.fromkeys(("sum", "total"), "sum"),
    "median": "median",
}


class Twins(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        return super().confirm(probes) if self.rewrites else self.finding(UNDECLARED)


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        seen: dict[exp.Expr, exp.Expr] = {}
        for output in select.expressions:
            figure = output.unalias()
            if not written_name(figure) or not has_aggregate(figure):
                continue
            twin = seen.setdefault(figure, figure)
            if twin is not figure and stems(written_name(twin)) != stems(written_name(figure)):
                yield from _twins(query, twin, figure)


def _twins(query: Query, first: exp.Expr, second: exp.Expr) -> Iterator[Suspicion]:
    rewrites = [*_as_named(query, second, first), *_as_named(query, first, second)][:1]
    if not rewrites and second.parent_select is not query.tree:
        return
    names, trails = listed([written_name(first), written_name(second)]), query.trails(first)
    yield Twins(
        kind=KIND,
        target=trails[0].column.target if trails else query.tables[0].target,
        problem=f"{names} are both {query.quote(first)}.",
        rewrites=rewrites,
        assumption=f"{names} are the same figure.",
        question=f"Should {names} differ?",
        fix="Edit the one that was copied.",
        at=second,
        only_disclose=not rewrites,
    )


def _as_named(query: Query, figure: exp.Expr, twin: exp.Expr) -> Iterator[Rewrite]:
    """The edits that the words which only this name has point to."""
    name = written_name(figure)
    own, others = stems(name) - stems(written_name(twin)), stems(written_name(twin)) - stems(name)
    for node, new in [
        *_values_named(query, figure, own),
        *_numbers_named(figure, own, others),
        *_parts_named(query, figure, own),
    ]:
        draft = Draft(query).replace(node, "$new", new=new)
        yield Rewrite(f"as_named:{name}", f"With {query.quote(new)} in {name}", draft, is_repair=True)


def _values_named(query: Query, figure: exp.Expr, own: frozenset[str]) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    inside = {id(node) for node in figure.walk()}
    for tested in text_tests(query):
        if id(tested.test) not in inside or len(tested.constants) > 1 or stems(tested.constants[0].name) & own:
            continue
        values = [value for value in tested.column.profile.values if stems(value) & own]
        if len(values) == 1:
            yield tested.constants[0], exp.Literal.string(values[0])


def _numbers_named(
    figure: exp.Expr, own: frozenset[str], others: frozenset[str]
) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """sales_2023 beside sales_2024, or q1 beside q2."""
    wanted = [word for word in own if word.isdigit()]
    copied = [constant for constant in figure.find_all(exp.Literal) if constant.name in others]
    if len(wanted) == len(copied) == 1:
        yield copied[0], exp.Literal(this=wanted[0], is_string=copied[0].is_string)


def _parts_named(query: Query, figure: exp.Expr, own: frozenset[str]) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Another function, or another column of the same table."""
    inside = {id(node) for node in figure.walk()}
    aggregates = [aggregate for aggregate in query.aggregates if id(aggregate.call) in inside]
    if len(aggregates) != 1 or not aggregates[0].values:
        return
    aggregate, trail = aggregates[0], aggregates[0].values[0]
    functions = {FUNCTIONS[word] for word in own if word in FUNCTIONS}
    if len(functions) == 1 and aggregate.function not in functions:
        yield aggregate.whole, aggregate.instead(functions.pop())
    columns = [column for column in trail.column.table.columns.values() if stems(column.name) & own]
    if len(columns) == 1 and columns[0] is not trail.column and columns[0].is_numeric and len(trail.route) == 1:
        yield trail.node, trail.scan.column(columns[0].name)
