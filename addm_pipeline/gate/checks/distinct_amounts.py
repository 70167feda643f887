"""The query sums or averages only the different values, so two rows with the same amount count as one.

Before: SELECT sum(DISTINCT total) FROM orders
After:  SELECT sum(total) FROM orders
"""

from collections.abc import Iterator

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.wording import says, wording

KIND = Kind(
    "distinct_amounts",
    dimension="computational.aggregations",
    nature="error",
    finds="`sum(DISTINCT ...)` or `avg(DISTINCT ...)` of a measure whose rows no join repeats. Where one does, the "
    "finding is `fan_out`.",
    offers="The result over every row.",
    spares='An alias or a question that says "distinct" or "different", and a table that has copies of rows.',
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for aggregate in query.aggregates:
        if not aggregate.is_distinct or aggregate.family not in ("sum", "average") or not aggregate.argument:
            continue
        trail = query.bare(aggregate.argument)
        if not trail or trail.column.role == "key" or trail.column.table.profile.duplicate_rows:
            continue
        grain = Grain(query, aggregate.select)
        is_repeated = grain.undetermined(grain.owners(aggregate.argument), aggregate.partition)
        if is_repeated or says(wording(query, aggregate.call), "queries.distinct"):
            continue
        every_row = aggregate.like(f"{aggregate.function}($value)", value=aggregate.argument)
        draft = Draft(query).replace(aggregate.whole, "$every_row", every_row=every_row)
        yield Suspicion(
            kind=KIND,
            target=trail.column.target,
            problem=f"{query.quote(aggregate.call)} drops each row whose value another row has too.",
            rewrites=[Rewrite("every_row", "With every row", draft, is_repair=True)],
            assumption=f"Each different value of {trail.column} counts once.",
            question="Should every row count?",
            fix="Leave DISTINCT out.",
            at=aggregate.call,
        )
