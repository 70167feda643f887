"""The query joins on a column that is NULL on both sides, and NULL never equals NULL.

Before: SELECT * FROM budget b LEFT JOIN actuals a ON a.account = b.account AND a.project = b.project
After:  SELECT * FROM budget b LEFT JOIN actuals a ON a.account = b.account AND a.project IS NOT DISTINCT FROM b.project
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import keys
from addm_pipeline.sql.matches import Match, is_unique, join_matches
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail

KIND = Kind(
    "null_keys",
    dimension="structural.relations",
    nature="error",
    finds="A join back to a grouped or `DISTINCT` subquery, or on several columns, where a matched column has NULLs on "
    "both sides. It is an error where NULL is a group on both sides, or an outer join was to keep it; otherwise a "
    "disclosure.",
    offers="The join with `IS NOT DISTINCT FROM`.",
    spares="A foreign key to a table's own key, and rows paired by a shared value, such as people of one city.",
    needs=("join",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    matches = join_matches(query)
    nullable = [
        match for match in matches if match.left.column.profile.null_count and match.right.column.profile.null_count
    ]
    for match in nullable:
        grouped = [side for side in (match.left, match.right) if _is_grouped(side)]
        beside = [other for other in matches if other is not match and other.sources == match.sources]
        is_composite = bool(beside)
        is_outer = bool(match.join and match.join.side)
        is_self_join = match.left.column.table is match.right.column.table
        if match.left.route[0].select is not match.right.route[0].select:
            continue
        if not grouped and (is_self_join or not _are_parts_of_a_key(beside)):
            continue
        together = [other for other in nullable if other.sources == match.sources]
        is_error = len(grouped) == 2 or (is_outer and (is_composite or is_self_join)) or bool(grouped and is_composite)
        yield _suspicion(query, together, is_error)


def _are_parts_of_a_key(matches: list[Match]) -> bool:
    """Ids or dates, none of which is a key by itself."""
    columns = [side.column for match in matches for side in (match.left, match.right)]
    return any(column.role in ("key", "time") for column in columns) and not any(map(is_unique, columns))


def _is_grouped(side: Trail) -> bool:
    return any(source.query and keys(source) for source in side.route)


def _suspicion(query: Query, matches: list[Match], is_error: bool) -> Suspicion:
    draft, first = Draft(query), matches[0]
    for match in matches:
        condition: exp.Expr = match.condition
        draft.replace(condition, "$left IS NOT DISTINCT FROM $right", left=condition.this, right=condition.expression)
    column = first.left.column
    return Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"{query.quote(first.condition)} never holds where both sides are NULL, so those rows find no match.",
        rewrites=[Rewrite("nulls_match", "With NULL matching NULL", draft, is_repair=True)],
        assumption=f"Rows without a {column.name} match nothing.",
        question=f"Should rows without a {column.name} match each other?",
        fix="Join with IS NOT DISTINCT FROM.",
        at=first.condition,
        only_disclose=not is_error,
    )
