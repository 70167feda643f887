"""Running other readings of a query, within the time allowed."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from addm_pipeline.common.errors import LimitError
from addm_pipeline.engines.duckdb import QueryError, Sandbox
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.comparison import compare
from addm_pipeline.gate.findings import Alternative
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Ranking

ROWS_KEPT = 1000  # of each alternative
VOLATILE: dict[type[exp.Expr], str | None] = {
    exp.Rand: "0.5::DOUBLE",
    exp.Uuid: "NULL::UUID",
    exp.CurrentTimestamp: "current_date::TIMESTAMPTZ",
    exp.TableSample: None,
}


@dataclass
class Probes:
    """What a check is given: the analysed query, its result, and the means to try it another way."""

    query: Query
    question: str | None
    result: Result
    render: Callable[[exp.Expr, Sequence[str]], str]  # to SQL with the rules written in, and these column names
    sandbox: Sandbox
    seconds_left: float
    material_change: float
    _results: dict[str, Result] = field(default_factory=dict)

    def draft(self) -> Draft:
        return Draft(self.query)

    def alternative(self, label: str, draft: Draft, rule: Rule | None = None) -> Alternative:
        steady = self._steady_result(draft.tree) if self.query.tree.find(*VOLATILE) else None
        sql = self.render(draft.tree, self.result.columns)
        result = self.run(sql)
        before, after = (self._steady_result(self.query.tree), steady) if steady else (self.result, result)
        change = compare(before, after, self.query.figures)
        return Alternative(
            label=label,
            sql=sql,
            columns=result.columns,
            rows=result.rows[:ROWS_KEPT],
            relative_change=change.size if len(result.columns) == len(self.result.columns) else None,
            effect=change.phrase,
            rule=rule,
        )

    def moves(self, draft: Draft) -> bool:
        return self.alternative("", draft).relative_change != 0

    def measure(self, draft: Draft, select: exp.Select, *aggregates: exp.Expr) -> list[Any] | None:
        """Aggregates over all the rows that a SELECT reads. None when it cannot run apart from its outer query."""
        try:
            return self.run(self.render(draft.standalone(select, *aggregates), ())).rows[0]
        except QueryError:
            return None

    def run(self, sql: str) -> Result:
        if sql not in self._results:
            if self.seconds_left <= 0:
                raise LimitError("The time for probes is used up.")
            started = time.monotonic()
            try:
                self._results[sql] = self.sandbox.run(sql, seconds=self.seconds_left)
            finally:
                self.seconds_left -= time.monotonic() - started
        return self._results[sql]

    def _steady_result(self, tree: exp.Expr) -> Result:
        """With chance and the clock held still, since two runs of such a query differ anyway."""
        steady = tree.copy()
        for node in list(steady.find_all(*VOLATILE)):
            constant = VOLATILE[type(node)]
            node.replace(build(constant) if constant else None)
        return self.run(self.render(steady, self.result.columns))


def blank_where_mixed(draft: Draft, aggregate: Aggregate, tag: exp.Expr, also: exp.Expr | None = None) -> None:
    """Make an aggregate NULL wherever it combines rows whose tags differ (and `also` holds).

    If the answer then moves, it rests on such a mixture. This holds through any filter, grouping or window.
    """
    if aggregate.argument and aggregate.family != "count":
        adds = "$value IS NOT NULL" + (
            " AND TRY_CAST($value AS DOUBLE) IS DISTINCT FROM 0" * (aggregate.family == "sum")
        )
        tag = build(f"CASE WHEN {adds} THEN $tag END", value=aggregate.argument, tag=tag)
    mixed = build("$low <> $high", low=aggregate.like("min($tag)", tag=tag), high=aggregate.like("max($tag)", tag=tag))
    draft.replace(aggregate.whole, "CASE WHEN $mixed THEN NULL ELSE $it END", mixed=exp.and_(mixed, also))


def drop_where_mixed(draft: Draft, ranking: Ranking, tag: exp.Expr) -> None:
    """Drop the rows that are ranked against rows with another tag."""
    draft.group_by(ranking.select, tag)
    low, high = (window(build(f"{end}($tag)", tag=tag), ranking.peers) for end in ("min", "max"))
    draft.select(ranking.select).qualify(exp.NullSafeEQ(this=low, expression=high), copy=False)


def window(call: exp.Expr, partition: Iterable[exp.Expr], order: exp.Expr | None = None) -> exp.Window:
    return exp.Window(this=call, partition_by=[key.copy() for key in partition], order=order, over="OVER")
