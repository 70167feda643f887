"""A count over an outer join gives 1 where there is no match.

Before: SELECT c.name, count(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY 1
After:  SELECT c.name, count(o.customer_id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY 1
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import counted_noun, row_nouns
from addm_pipeline.sql.matches import joins, sources_in, tables_under
from addm_pipeline.sql.outer_joins import counts_rows, is_lookup, matches_of, outer_join_of, tested_for_null
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Route, Trail

KIND = Kind(
    "outer_join_count",
    dimension="structural.relations",
    nature="error",
    finds="`count(*)`, `sum(1)` or a count of the kept side's key over an outer join to a table's details, which "
    "counts a row without a match as one.",
    offers="The count of the matches.",
    spares="An outer join that looks a value up, a count that is named after the kept table, and one that tests for "
    "the missing match with `IS NULL`.",
    needs=("join", "aggregate"),
)

Details = tuple[Route, Trail, Trail]  # the way to an optional table, its column in the join, and the kept side's


def suspect(query: Query) -> Iterator[Suspicion]:
    if not any(join.side for join in joins(query)):
        return
    wrong = [(count, details) for count in query.aggregates if (details := _miscounted(query, count))]
    if not wrong:
        return
    draft = Draft(query)
    for count, (route, key, _) in wrong:
        draft.replace(count.call, "count($key)", key=draft.carry_column(route, key.column.name))
    count, (_, key, kept) = wrong[0]
    table, other = kept.column.table.name, key.column.table.name
    yield Suspicion(
        kind=KIND,
        target=key.column.table.target,
        problem=f"{query.quote(count.call)} counts 1 for a row of {table} that has no match in {other}.",
        rewrites=[Rewrite("count_matches", f"Counting the rows of {other}", draft, is_repair=True)],
        assumption=f"A row of {table} without a match counts as one.",
        question=f"Should a row of {table} without a match in {other} count as zero?",
        fix=f"Count a column of {other}, such as count({key.column.name}).",
        at=count.call,
    )


def _miscounted(query: Query, count: Aggregate) -> Details | None:
    if count.function not in ("count", "sum") or count.is_distinct or isinstance(count.call.parent, exp.Filter):
        return None
    optional = list(_optional_details(query, count))
    if not optional or any(_is_tested_for_null(query, route) for route, _, _ in optional):
        return None
    noun = counted_noun(query, count)
    named = [details for details in optional if noun in row_nouns(details[1].column.table)]
    kept = optional[0][2]
    if not counts_rows(count):
        counted = query.bare(count.argument) if count.argument and count.function == "count" else None
        return named[-1] if named and counted and counted.scan is kept.scan else None
    if named:
        return named[-1]
    is_for_each = any(trail.scan is kept.scan for key in count.partition for trail in query.trails(key))
    is_of_rows = noun in ("row", "record") or noun in row_nouns(kept.column.table)
    return optional[-1] if is_for_each and not is_of_rows else None


def _optional_details(query: Query, count: Aggregate) -> Iterator[Details]:
    for source in query.sources(count.select):
        for route in tables_under(query, source):
            for step in route:
                join = outer_join_of(query, step)
                sides = [(own, other) for match, own, other in matches_of(query, step) if join and match.join is join]
                if sides and sides[0][0].scan is route[-1] and not is_lookup(*sides[0]):
                    yield route, *sides[0]


def _is_tested_for_null(query: Query, route: Route) -> bool:
    """In a WHERE or a GROUP BY, which sets the unmatched rows apart so that they can be counted."""
    for select in {source.select for source in route}:
        for clause in filter(None, map(select.args.get, ("where", "group"))):
            tested = filter(None, map(tested_for_null, clause.find_all(exp.Is)))
            if any(sources_in(query, value).intersection(route) for value in tested):
                return True
    return False
