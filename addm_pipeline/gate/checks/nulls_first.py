"""A top-N sorts NULLs first, so rows with no value take the top places.

Before: SELECT name FROM films ORDER BY rating DESC NULLS FIRST LIMIT 3
After:  SELECT name FROM films ORDER BY rating DESC NULLS LAST LIMIT 3
"""

from collections.abc import Iterator

from sqlglot import Dialect, exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import unaliased
from addm_pipeline.sql.trails import Ranking
from addm_pipeline.sql.wording import says
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "nulls_first",
    dimension="value.nulls",
    nature="error",
    finds="A top-N or a rank whose first places go to NULLs, as `DESC` gives them in PostgreSQL. `NULLS FIRST` in an "
    "ascending order, where the dialect would put them last, was written on purpose and is only disclosed.",
    offers="The result with NULLs last.",
    spares="A question about missing values, and an end date whose NULL means that the row is current.",
    needs=("order",),
)

RANKS = (exp.RowNumber, exp.Rank, exp.DenseRank, exp.FirstValue)


def suspect(query: Query) -> Iterator[Suspicion]:
    for ranking in query.rankings:
        ordered = ranking.key.parent
        if not ordered or not ordered.args.get("nulls_first") or not ranking.picks_rows or not ranking.values:
            continue
        if isinstance(ranking.owner, exp.Window) and not isinstance(ranking.owner.this, RANKS):
            continue
        column = ranking.values[0].column
        is_open_end = column.is_time and is_named(column.name, vocabulary("periods.open_ends"))
        if is_open_end or not _can_be_null(ranking) or says(query.question, "ordering.missing"):
            continue
        draft, key = Draft(query), query.quote(unaliased(ranking.key))
        draft[ordered].set("nulls_first", False)
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"Rows where {key} is NULL sort first, and take the top places.",
            rewrites=[Rewrite("nulls_last", "With NULLs last", draft, is_repair=True)],
            assumption=f"Rows with no {key} come first.",
            question=f"Should rows with no {key} come last?",
            fix="Add NULLS LAST to the order.",
            at=ordered,
            only_disclose=not ordered.args.get("desc") and not _sorts_nulls_first(query.dialect),
        )


def _sorts_nulls_first(dialect: str) -> bool:
    return Dialect.get_or_raise(dialect).NULL_ORDERING == "nulls_are_small"


def _can_be_null(ranking: Ranking) -> bool:
    for trail in ranking.values:
        if trail.passes(exp.Coalesce):
            continue
        has_outer_join = any(join.side for source in trail.route for join in source.select.args.get("joins") or [])
        if trail.column.profile.null_count or has_outer_join or trail.passes(exp.Nullif, exp.Case, exp.Lag, exp.Filter):
            return True
    return False
