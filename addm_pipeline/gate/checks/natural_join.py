"""A NATURAL JOIN also matches columns that only happen to share a name.

Before: SELECT count(*) FROM orders NATURAL JOIN customers
After:  SELECT count(*) FROM orders JOIN customers USING (customer_id)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.key_graph import are_related, describe_walk
from addm_pipeline.common.text import listed
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import Match, join_matches, joins
from addm_pipeline.sql.parsing import JOINED_BY
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.rejoining import join_along, shortest_ways
from addm_pipeline.words.names import KEY_WORDS, stems

KIND = Kind(
    "natural_join",
    dimension="structural.relations",
    nature="error",
    finds="A `NATURAL JOIN` that matches more than the key, such as a `name` or `manager_id` that both tables have, "
    "or that misses a foreign key of another name.",
    offers="The join on the key alone.",
    spares="Tables that share nothing but the key, or whose other shared columns agree.",
    needs=("join",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for join in joins(query):
        if join.meta.get(JOINED_BY) != "NATURAL":
            continue
        matches = [match for match in join_matches(query) if match.join is join]
        on_key = _on_key(matches)
        accidental = [match for match in matches if match not in on_key]
        if not accidental:
            continue
        draft, first = Draft(query), accidental[0]
        if on_key:
            key = listed(match.left.column.name for match in on_key)
            condition: exp.Expr = exp.and_(*(match.condition.copy() for match in on_key))
        else:
            ways = shortest_ways(query, [first.left.route], [first.right.route])
            if len(ways) != 1 or all(are_related(match.left.column, match.right.column) for match in matches):
                continue
            key, condition = describe_walk(ways[0].walk), join_along(draft, first.select, ways[0], join)
        draft[join].set("on", condition)
        names = listed(match.left.column.name for match in accidental)
        tables = f"{first.left.column.table.name} and {first.right.column.table.name}"
        yield Suspicion(
            kind=KIND,
            target=first.right.column.target,
            problem=f"The NATURAL JOIN of {tables} matches {names}, which is not the key between them.",
            rewrites=[Rewrite("key_only", f"Joined on {key} alone", draft, is_repair=True)],
            assumption=f"Rows of {tables} must agree on {names}.",
            question=f"Must rows of {tables} agree on {names}?",
            fix=f"Join on {key} with ON or USING.",
            at=join.this,
        )


def _on_key(matches: list[Match]) -> list[Match]:
    """Those that make up one side's key. Two columns that are both called just `id` are each their own table's."""
    named = {match.left.column.name.lower(): match for match in matches if _may_be_one_key(match)}
    for match in named.values():
        for side in (match.right, match.left):
            for key in side.column.table.keys.keys:
                if all(name.lower() in named for name in key):
                    return [named[name.lower()] for name in key]
    return []


def _may_be_one_key(match: Match) -> bool:
    left, right = match.left.column, match.right.column
    return are_related(left, right) or bool(stems(left.name) - KEY_WORDS and left.role in ("key", "time"))
