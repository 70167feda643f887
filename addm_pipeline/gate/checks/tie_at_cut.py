"""A top-N cuts through rows that tie, so the engine picks among them.

Before: SELECT name FROM staff ORDER BY hired_on DESC LIMIT 1
After:  SELECT name FROM staff QUALIFY rank() OVER (ORDER BY hired_on DESC) <= 1
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.definitions import definition
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.operations import window
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, group_keys, is_grouped, number
from addm_pipeline.sql.top_n import key_counted_once, limit_of, sort_keys

KIND = Kind(
    "tie_at_cut",
    dimension="computational.filters",
    nature="convention",
    finds="`ORDER BY` with `LIMIT`, or a filter on `row_number()`, where a row that is left out ties with one that is "
    "kept.",
    offers="The result with the tied rows.",
    spares="An order that ends in a key, and tied rows that look the same in the result.",
    needs=("order",),
)


class Tie(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        with_ties = probes.alternative(self.rewrites[0])
        if set(map(repr, with_ties.rows)) == set(map(repr, probes.result.rows)):
            return None
        return self.if_moved(probes, [with_ties])


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        if draft := _limit_with_ties(query, select):
            yield _tie(query, select, draft, f"LIMIT {limit_of(select)}")
    numberings = [found for node in query.live_nodes if (found := _numbering_cut_by(query, node))]
    if numberings:
        draft = Draft(query).replace_all((numbering.this for numbering in numberings), "rank()")
        yield _tie(query, numberings[0], draft, "The filter on row_number()")


def _tie(query: Query, owner: exp.Expr, draft: Draft, cut: str) -> Suspicion:
    keys = listed(map(query.quote, sort_keys(owner)))
    trails = query.trails(sort_keys(owner)[0])
    return Tie(
        kind=KIND,
        target=trails[0].column.target if trails else query.tables[0].target,
        problem=f"{cut} cuts through rows that tie on {keys}.",
        rewrites=[Rewrite("with_ties", "With the tied rows", draft)],
        assumption=f"Any of the rows that tie on {keys} will do.",
        question="Should all the tied rows be shown?",
        fix="Filter on rank() to keep the ties, or add a column to the order to break them.",
        at=owner.args["order"],
    )


def _limit_with_ties(query: Query, select: exp.Select) -> Draft | None:
    count, keys = limit_of(select), sort_keys(select)
    if not count or not keys or select.args.get("qualify") or (select.args.get("distinct") and count > 1):
        return None
    if any(key.find(exp.Window, exp.Rand) or not key.find(exp.Column, exp.Count) for key in keys):
        return None
    if all(output.unalias() in keys for output in select.expressions) or not _can_tie(query, select, keys):
        return None
    if key_counted_once(query, select):
        return None  # `flat_ranking` says more
    draft = Draft(query)
    if isinstance(select.parent, exp.Subquery) and not _takes_many_rows(draft, select.parent):
        return None
    order = select.args["order"].copy()
    for ordered, key in zip(order.expressions, keys, strict=True):
        ordered.set("this", key.copy())
    twin = draft.select(select)
    twin.set("limit", None)
    twin.qualify(window(build("rank()"), [], order) <= count, copy=False)
    return draft


def _takes_many_rows(draft: Draft, subquery: exp.Subquery) -> bool:
    """Whether the subquery's place allows several rows, once an = has been turned into IN."""
    place = subquery.parent
    if isinstance(place, exp.EQ) and subquery is place.expression:
        sides = [draft.query.bare(side) for side in (place.this, subquery.this.expressions[0].unalias())]
        if len({side.column.is_numeric for side in sides if side}) > 1:
            return False  # = casts between text and numbers, and IN does not
        draft[place].replace(exp.In(this=draft[place.this], query=draft[subquery]))
        return True
    return isinstance(place, exp.From | exp.Join | exp.In | exp.SetOperation)


def _numbering_cut_by(query: Query, test: exp.Expr) -> exp.Window | None:
    if not isinstance(test, exp.EQ | exp.LTE | exp.LT) or number(test.expression) is None:
        return None
    if isinstance(test, exp.EQ) and number(test.expression) != 1:
        return None
    numbering = definition(query, test.this).node
    if not isinstance(numbering, exp.Window) or not isinstance(numbering.this, exp.RowNumber):
        return None
    keys, select = sort_keys(numbering), numbering.parent_select
    if not keys or not select or any(key.find(exp.Rand) for key in keys):
        return None
    return numbering if _can_tie(query, select, [*keys, *(numbering.args.get("partition_by") or [])]) else None


def _can_tie(query: Query, select: exp.Select, keys: list[exp.Expr]) -> bool:
    if is_grouped(select):
        return any(key not in keys for key in group_keys(select))
    return bool(Grain(query, select).undetermined([], keys))
