"""A count of a condition counts every row, since 0 and FALSE are not NULL.

Before: SELECT count(CASE WHEN status = 'late' THEN 1 ELSE 0 END) FROM orders
After:  SELECT count(CASE WHEN status = 'late' THEN 1 END) FROM orders
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import number

KIND = Kind(
    "count_of_zeros",
    dimension="computational.aggregations",
    nature="error",
    finds="`count` of a `CASE` or an `if` that gives 0 for the other rows, and `count` of a bare comparison.",
    offers="The count of the rows that meet the condition.",
    spares="A `sum` of such a flag, and a `CASE` with no `ELSE`.",
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    draft, counts = None, []
    for count in query.aggregates:
        if count.function != "count" or not count.argument:
            continue
        counted = count.argument.unnest() if isinstance(count.argument, exp.Paren) else count.argument
        otherwise = counted.args.get("default") or counted.args.get("false")
        if isinstance(counted, exp.Case | exp.If) and otherwise and number(otherwise) == 0:
            draft = (draft or Draft(query)).replace(otherwise, "NULL")
            counts.append(count)
        elif isinstance(counted, exp.Predicate | exp.Connector | exp.Not) and not count.is_distinct:
            draft = (draft or Draft(query)).replace(counted, "CASE WHEN $it THEN 1 END")
            counts.append(count)
    if draft:
        first = counts[0]
        yield Suspicion(
            kind=KIND,
            target=first.trails[0].column.target if first.trails else query.tables[0].target,
            problem=f"{query.quote(first.call)} also counts the rows that fail its condition.",
            rewrites=[Rewrite("matching", "Counting only those that meet it", draft, is_repair=True)],
            assumption="Every row counts, whatever the condition says.",
            question="Should only the rows that meet the condition count?",
            fix="Use sum in place of count, or give NULL for the other rows.",
            at=first.call,
        )
