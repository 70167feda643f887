"""An alias or the question names a metric, and the SQL gives another number than its definition.

Before: SELECT sum(total) AS revenue FROM orders
After:  SELECT sum(total) AS revenue FROM orders WHERE status <> 'cancelled'  -- as rules.yaml defines revenue
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Table
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.lookups import is_nothing
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.metric import MetricRule
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import from_table
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import (
    NOTATION,
    collapses_rows,
    group_keys,
    has_aggregate,
    is_grouped,
    own_nodes,
    with_modifiers,
)
from addm_pipeline.sql.trails import Route
from addm_pipeline.words.names import name_words, stem, stems
from addm_pipeline.words.questions import read_question
from addm_pipeline.words.units import CURRENCY_CODES
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "metric_mismatch",
    dimension="computational.aggregations",
    nature="error",
    finds="A figure that an alias or the question calls by the name of a [metric](rules.md#about-a-table), and that "
    "differs from the metric's definition on the same rows and groups.",
    offers="The result by the definition.",
    spares="Other SQL that gives the same number, a name with a qualifier (`net_revenue`, `avg_revenue`), and a query "
    "that asks for rows which the definition leaves out.",
    needs=("aggregate",),
)


class OtherDefinition(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """If the definition leaves nothing, the query asks for the very rows that it excludes."""
        defined = probes.alternative(self.rewrites[0])
        return None if is_nothing(probes, defined.rows) else self.if_moved(probes, [defined])


def suspect(query: Query) -> Iterator[Suspicion]:
    if not (metrics := query.catalog.rules_of(MetricRule)):
        return
    outputs = [output.unalias() for select in query.selects for output in select.expressions]
    figures = [output for output in outputs if has_aggregate(output)]
    for figure in figures:
        metric = _named_by_alias(metrics, written_name(figure))
        if not metric and len(figures) == 1 and not _has_qualifier(written_name(figure)):
            metric = _named_by_question(metrics, query.question)
        table = query.catalog.named(metric.table) if metric else None
        if metric and table and (draft := _as_defined(query, _core(figure), metric, table)):
            where = f" where {metric.filter}" if metric.filter else ""
            yield OtherDefinition(
                kind=KIND,
                target=table.target,
                problem=f"{metric.metric} is defined as {metric.sql} over {table.name}{where}, and "
                f"{query.quote(figure)} gives another number here.",
                rewrites=[Rewrite(f"defined:{metric.metric}", f"As {metric.metric} is defined", draft, is_repair=True)],
                assumption=f"{query.quote(figure)} is meant, and not the metric {metric.metric}.",
                question=f"Is the metric {metric.metric} meant?",
                fix="Use the definition, or give the figure another name.",
                at=figure,
            )


def _named_by_alias(metrics: list[MetricRule], alias: str) -> MetricRule | None:
    """Of two rules on one name, the later holds."""
    wanted = _telling_words(alias)
    return next(
        (metric for metric in reversed(metrics) if wanted and wanted in map(_telling_words, metric.names)), None
    )


def _telling_words(name: str) -> frozenset[str]:
    """`total_revenue_eur_2024` says no more than `revenue`."""
    neutral = vocabulary("queries.neutral")
    return frozenset(
        word for word in stems(name) - neutral if not word.isdigit() and word.upper() not in CURRENCY_CODES
    )


def _has_qualifier(name: str) -> bool:
    return not vocabulary("queries.qualifiers").isdisjoint(name_words(name))


def _named_by_question(metrics: list[MetricRule], question: str | None) -> MetricRule | None:
    """The metric with the longest name in the question, unless the other words ask for something made from it."""
    asked = f" {' '.join(map(stem, read_question(question).words))} "
    names = {" ".join(map(stem, name_words(name))): metric for metric in metrics for name in metric.names}
    found = [name for name in names if f" {name} " in asked]
    if not found:
        return None
    longest = max(found, key=len)
    return None if _has_qualifier(asked.replace(f" {longest} ", " ")) else names[longest]


def _core(figure: exp.Expr) -> exp.Expr:
    """The figure without the rounding or the default around it, which stay."""
    while isinstance(figure, exp.Round | exp.Cast | exp.Coalesce | exp.Paren):
        figure = figure.this
    return figure


def _as_defined(query: Query, figure: exp.Expr, metric: MetricRule, table: Table) -> Draft | None:
    select, draft = figure.parent_select, Draft(query)
    assert select
    routes = [route for route in query.routes(select) if route[-1].table is table]
    if not routes:
        return _from_its_own_table(draft, figure, metric, table)
    if len(routes) > 1 or any(is_grouped(source.select) for source in routes[0][1:]):
        return None
    definition, kept = exp.condition(metric.sql, dialect=NOTATION), None
    own_test = figure.find(exp.Filter, exp.Case, exp.If) and not definition.find(exp.Filter, exp.Case, exp.If)
    new = figure.copy() if own_test else _on(draft, routes[0], definition)  # its own test picks a part of the metric
    if metric.filter and not _is_grouped_by(query, select, table, metric.filter):
        kept = exp.condition(metric.filter, dialect=NOTATION)
    if kept and sum(map(has_aggregate, select.expressions)) == 1:
        draft.correct([routes[0][-1]], with_rows(_unqualified(kept).sql(NOTATION)))
    elif kept:
        new = _filtered(new, _on(draft, routes[0], kept))
    return draft.replace(figure, "$new", new=new)


def _from_its_own_table(draft: Draft, figure: exp.Expr, metric: MetricRule, table: Table) -> Draft | None:
    """A figure from other tables can be held against the definition only as a grand total."""
    query = draft.query
    if query.tree.find(exp.Where, exp.Group, exp.Filter, exp.Case) or len(query.aggregates) > 1:
        return None
    defined = exp.select(exp.condition(metric.sql, dialect=NOTATION)).from_(from_table(table))
    defined = defined.where(metric.filter, dialect=NOTATION)
    return draft.replace(figure, "$defined + 0 * count(*)", defined=defined.subquery())


def _is_grouped_by(query: Query, select: exp.Select, table: Table, condition: str) -> bool:
    """Revenue by status is meant to show the cancelled orders on a row of their own."""
    tested = {table.column(node.name) for node in exp.condition(condition, dialect=NOTATION).find_all(exp.Column)}
    return any(trail and trail.column in tested for trail in map(query.bare, group_keys(select)))


def _on(draft: Draft, route: Route, expression: exp.Expr) -> exp.Expr:
    """An expression over a table's columns, at the SELECT where the route starts."""
    holder = exp.Paren(this=expression.copy())
    for column in [node for node in own_nodes(holder) if isinstance(node, exp.Column)]:
        column.replace(draft.carry_column(route, column.name))
    placed: exp.Expr = holder.this
    return placed


def _unqualified(expression: exp.Expr) -> exp.Expr:
    plain = expression.copy()
    for node in own_nodes(plain):
        if isinstance(node, exp.Column):
            node.set("table", None)
    return plain


def _filtered(figure: exp.Expr, condition: exp.Expr) -> exp.Expr:
    """Each aggregate of the figure takes only the rows that meet the condition."""
    holder = exp.Paren(this=figure)
    for call in list(filter(collapses_rows, own_nodes(holder))):
        if isinstance(filtered := with_modifiers(call), exp.Filter):
            filtered.set("expression", exp.Where(this=exp.and_(filtered.expression.this, condition)))
        else:
            call.replace(exp.Filter(this=call.copy(), expression=exp.Where(this=condition.copy())))
    limited: exp.Expr = holder.this
    return limited
