"""Edits that several checks build their probes from."""

from collections.abc import Iterable

from sqlglot import exp

from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Ranking


def blank_where_mixed(draft: Draft, aggregate: Aggregate, tag: exp.Expr, also: exp.Expr | None = None) -> None:
    """Make an aggregate NULL wherever it combines rows whose tags differ (and `also` holds).

    If the answer then moves, it rests on such a mixture. This holds through any filter, grouping or window.

    Before: avg(amount)
    After:  CASE WHEN min(currency) <> max(currency) THEN NULL ELSE avg(amount) END
    """
    if aggregate.argument and aggregate.family != "count":
        takes_part = "$value IS NOT NULL"
        if aggregate.family == "sum":
            takes_part += " AND TRY_CAST($value AS DOUBLE) IS DISTINCT FROM 0"
        tag = build(f"CASE WHEN {takes_part} THEN $tag END", value=aggregate.argument, tag=tag)
    mixed = build("$low <> $high", low=aggregate.like("min($tag)", tag=tag), high=aggregate.like("max($tag)", tag=tag))
    draft.replace(aggregate.whole, "CASE WHEN $mixed THEN NULL ELSE $it END", mixed=exp.and_(mixed, also))


def drop_where_mixed(draft: Draft, ranking: Ranking, tag: exp.Expr) -> None:
    """Drop the rows that are ranked against rows with another tag."""
    draft.group_by(ranking.select, tag)
    low = window(build("min($tag)", tag=tag), ranking.peers)
    high = window(build("max($tag)", tag=tag), ranking.peers)
    draft.select(ranking.select).qualify(exp.NullSafeEQ(this=low, expression=high), copy=False)


def keep_unknown(draft: Draft, tests: Iterable[exp.Expr]) -> Draft:
    """Let through the rows for which these tests are NULL.

    Before: status <> 'void'
    After:  coalesce(status <> 'void', TRUE)
    """
    return draft.replace_all(tests, "coalesce($it, TRUE)")


def window(call: exp.Expr, partition: Iterable[exp.Expr], order: exp.Expr | None = None) -> exp.Window:
    return exp.Window(this=call, partition_by=[key.copy() for key in partition], order=order, over="OVER")
