"""EXCEPT is followed by UNION with no brackets, so the last part is added to the result and not taken from it.

Before: SELECT id FROM ports EXCEPT SELECT origin FROM trips UNION SELECT destination FROM trips
After:  SELECT id FROM ports EXCEPT SELECT origin FROM trips EXCEPT SELECT destination FROM trips
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Table
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query

KIND = Kind(
    "except_then_union",
    dimension="computational.filters",
    nature="error",
    finds="`a EXCEPT b UNION c` with no brackets, where `b` and `c` read the same tables and `a` does not.",
    offers="The result without the rows of both `b` and `c`.",
    spares="Brackets, and a last part that reads other tables than the second.",
    needs=("set operation",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for union in query.tree.find_all(exp.Union):
        difference = union.this
        if not isinstance(difference, exp.Except):
            continue
        kept, removed, added = (
            _tables(query, part) for part in (difference.this, difference.expression, union.expression)
        )
        if not added or added != removed or added == kept:
            continue
        draft = Draft(query)
        both_removed = exp.Except(**(draft[union].args | {"distinct": True}))
        if union is query.tree:
            draft.tree = both_removed
        else:
            draft[union].replace(both_removed)
        yield Suspicion(
            kind=KIND,
            target=added[0].target,
            problem="EXCEPT and UNION apply from left to right, so the rows after UNION are added back.",
            rewrites=[Rewrite("both_removed", "Taking both away", draft, is_repair=True)],
            assumption="The rows after UNION are meant to be in the result.",
            question="Should the rows after UNION be taken away too?",
            fix="Put brackets around the parts that belong together.",
            at=union.expression,
        )


def _tables(query: Query, part: exp.Expr) -> list[Table]:
    read = [query.table_of(node) for node in part.find_all(exp.Table)]
    return [table for table in query.tables if table in read]
