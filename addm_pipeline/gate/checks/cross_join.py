"""The query pairs every row of one table with every row of another, though a foreign key joins them.

Before: SELECT c.name, sum(o.total) FROM customers c, orders o GROUP BY 1
After:  SELECT c.name, sum(o.total) FROM customers c, orders o WHERE c.id = o.customer_id GROUP BY 1
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.key_graph import describe_walk
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import joined_by, sources_in, tables_under
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.rejoining import Way, join_along, shortest_ways
from addm_pipeline.sql.syntax import row_conditions
from addm_pipeline.sql.trails import Route, Source
from addm_pipeline.words.asking import says

KIND = Kind(
    "cross_join",
    dimension="structural.relations",
    nature="error",
    finds="Tables that foreign keys join, listed with no condition between them, or with an `ON` that names only one "
    "side. A written `CROSS JOIN` or `ON true` of a table with the one that it refers to is a disclosure.",
    offers="The join along the known foreign keys.",
    spares="A subquery of totals, a grid that a later join or subquery fills, a table paired with itself, and a "
    "question about combinations.",
    needs=("join",),
)

MOST_WAYS = 3


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        islands = _islands(query, select)
        if len(islands) < 2 or says(query.question, "joins.combinations"):
            continue
        for position, island in enumerate(islands[1:], 1):
            before = [source for earlier in islands[:position] for source in earlier]
            ways = shortest_ways(query, _tables(query, before), _tables(query, island))
            is_written = _is_written_as_cross_join(island[0])
            if ways and not (is_written and len(ways[0].walk) > 1):
                yield _suspicion(query, select, ways[:MOST_WAYS], is_written)


def _islands(query: Query, select: exp.Select) -> list[list[Source]]:
    """The groups of sources that conditions tie together, in the order of the FROM clause."""
    sources = query.sources(select)
    if len(sources) < 2:
        return []
    ties = [sources_in(query, condition) for condition in row_conditions(select)]
    ties += [{source} | sources_in(query, source.node) for source in sources]  # a lateral subquery
    for output in select.expressions:
        ties += [sources_in(query, test) for test in output.find_all(exp.Predicate, exp.Subquery)]
    if any(join.method == "POSITIONAL" for join in select.args.get("joins") or []):
        return []
    islands = [{source} for source in sources]
    for tie in ties:
        tied = [island for island in islands if island & tie]
        islands = [island for island in islands if not island & tie] + [set().union(*tied)]
    ordered = [[source for source in sources if source in island] for island in islands if island]
    return sorted(ordered, key=lambda island: sources.index(island[0]))


def _tables(query: Query, sources: list[Source]) -> list[Route]:
    routes = [route for source in sources for route in tables_under(query, source)]
    return [route for route in routes if route[-1].table and route[-1].table.source.row_count > 1]


def _is_written_as_cross_join(source: Source) -> bool:
    join = joined_by(source)
    if not join:
        return False
    condition = join.args.get("on")
    return join.kind == "CROSS" or bool(condition and not condition.find(exp.Column))


def _suspicion(query: Query, select: exp.Select, ways: list[Way], is_written: bool) -> Suspicion:
    rewrites = []
    for way in ways:
        draft, join = Draft(query), joined_by(way.end[0])
        sources = query.sources(select)
        if join and join.args.get("on") and sources.index(way.start[0]) < sources.index(way.end[0]):
            draft.replace(join.args["on"], "$keys AND $it", keys=join_along(draft, select, way, join))
        else:
            draft.select(select).where(join_along(draft, select, way, None), copy=False)
        keys = describe_walk(way.walk)
        rewrites.append(Rewrite(f"on:{keys}", f"Joined on {keys}", draft, is_repair=len(ways) == 1))
    walk, table = ways[0].walk, ways[0].end[-1].table
    assert table
    first, second = walk[0].from_table, walk[-1].to_table
    return Suspicion(
        kind=KIND,
        target=table.target,
        problem=f"No condition joins {first} to {second}, so each row of one is paired with every row of the other.",
        rewrites=rewrites,
        assumption=f"Every row of {first} goes with every row of {second}.",
        question=f"Should {first} and {second} be joined on their keys?",
        fix=f"Join on {describe_walk(walk)}.",
        at=ways[0].end[0].node,
        only_disclose=is_written,
    )
