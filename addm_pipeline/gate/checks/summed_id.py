"""The query adds up identifiers, where it means to count them.

Before: SELECT sum(order_id) FROM orders
After:  SELECT count(DISTINCT order_id) FROM orders
"""

from collections.abc import Iterator

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.role import RoleRule
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.wording import aliases, says, wording
from addm_pipeline.words.names import KEY_WORDS, name_words, stems
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "summed_id",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum of a primary key, a foreign key or a column named as an id.",
    offers="The number of different ids, and the number of rows.",
    spares="A sum that is named as a checksum.",
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for total in query.aggregates:
        trail = query.bare(total.argument) if total.family == "sum" and total.argument else None
        if not trail or not _is_id(trail.column) or says(wording(query, total.call), "sums.checksums"):
            continue
        column, value = trail.column, trail.steps[-1]
        ids = Draft(query).replace(total.whole, "$ids", ids=total.like("count(DISTINCT $value)", value=value))
        rows = Draft(query).replace(total.whole, "$rows", rows=total.like("count($value)", value=value))
        named = stems(aliases(query, total.call))
        counts_rows = bool(named & stems(column.table.source.table)) and not named & stems(column.name)
        rewrites = [
            Rewrite("count_ids", "Counting the different ids", ids, is_repair=not counts_rows),
            Rewrite("count_rows", "Counting the rows", rows, is_repair=counts_rows),
        ]
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"{query.quote(total.call)} adds up {column}, which is an identifier.",
            rewrites=rewrites[::-1] if counts_rows else rewrites,
            assumption=f"{column} is an amount that adds up.",
            question="Is a count meant?",
            fix="Use count.",
            rule=RoleRule(column=str(column), role="measure"),
            at=total.call,
        )


def _is_id(column: Column) -> bool:
    """A number that happens to be unique, or is named like `room_number`, may still be an amount."""
    if column.role != "key":
        return False
    keys, last_word = column.table.keys, "".join(name_words(column.name)[-1:])
    if last_word in vocabulary("keys.id") or any([column.name] == link.from_columns for link in keys.references):
        return True
    return last_word in KEY_WORDS and [column.name] in keys.keys[:1]
