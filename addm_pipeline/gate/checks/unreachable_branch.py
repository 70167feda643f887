"""The bands of a CASE are in an order in which an earlier one takes all the rows of a later one.

Before: SELECT CASE WHEN total > 100 THEN 'medium' WHEN total > 500 THEN 'large' ELSE 'small' END FROM orders
After:  SELECT CASE WHEN total > 500 THEN 'large' WHEN total > 100 THEN 'medium' ELSE 'small' END FROM orders
"""

from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import number

KIND = Kind(
    "unreachable_branch",
    dimension="value.ranges",
    nature="error",
    finds="A `CASE` whose `WHEN`s hold one value against rising lower bounds, or falling upper bounds.",
    offers="The result with the narrowest band first.",
    spares="Bands that have both bounds, and a branch that no row would reach anyway.",
    needs=("condition",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for case in query.live_nodes:
        if not isinstance(case, exp.Case) or case.this or not (widths := _widths(case)):
            continue
        hidden = [later for (_, first), (later, second) in pairwise(widths.items()) if second < first]
        if not hidden:
            continue
        branches, draft = case.args["ifs"], Draft(query)
        others = [place for place in range(len(branches)) if place not in widths]
        draft[case].set("ifs", [draft[branches[place]] for place in [*others, *sorted(widths, key=widths.__getitem__)]])
        test = branches[hidden[0]].this
        trails = query.trails(test)
        yield Suspicion(
            kind=KIND,
            target=trails[0].column.target if trails else query.tables[0].target,
            problem=f"No row reaches WHEN {query.quote(test)}, as an earlier WHEN takes them all.",
            rewrites=[Rewrite("narrowest_first", "With the narrowest band first", draft, is_repair=True)],
            assumption="The first WHEN that matches decides.",
            question="Should the narrower band come first?",
            fix="Reorder the WHENs.",
            at=test,
        )


def _widths(case: exp.Case) -> dict[int, float]:
    """By place, a number that is lower for a band that takes fewer rows. Empty unless all are bands of one value."""
    widths: dict[int, float] = {}
    scales = set()
    for place, branch in enumerate(case.args["ifs"]):
        test = branch.this
        if isinstance(test, exp.Is):  # a test for NULL overlaps no band
            continue
        is_lower_bound = isinstance(test, exp.GT | exp.GTE)
        if not isinstance(test, exp.GT | exp.GTE | exp.LT | exp.LTE) or (bound := number(test.expression)) is None:
            return {}
        scales.add((test.this, is_lower_bound))
        widths[place] = -bound if is_lower_bound else bound
    return widths if len(scales) == 1 else {}
