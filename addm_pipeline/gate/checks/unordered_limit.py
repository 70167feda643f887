"""The query stands for a top-N, and has a `LIMIT` with no `ORDER BY`.

Before: SELECT customer, sum(total) FROM orders GROUP BY customer LIMIT 5
After:  SELECT customer, sum(total) FROM orders GROUP BY customer ORDER BY sum(total) DESC LIMIT 5
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.profiles import NUMERIC_ROLES
from addm_pipeline.common.text import counted
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, group_keys
from addm_pipeline.sql.top_n import limit_of
from addm_pipeline.sql.wording import says
from addm_pipeline.words.names import name_words, stems
from addm_pipeline.words.questions import read_question

KIND = Kind(
    "unordered_limit",
    dimension="computational.filters",
    nature="error",
    finds="A final `LIMIT` with no `ORDER BY`, where the question or an alias asks for the highest or the lowest. "
    "Groups that are cut so with no such wording are only disclosed.",
    offers="The top rows by the figure that the query shows.",
    spares="A preview of some rows, a limit that is not reached, and rows that a subquery has ordered or picked.",
    needs=("limit",),
)


@dataclass(kw_only=True)
class ArbitraryRows(Suspicion):
    count: int

    def confirm(self, probes: Probes) -> Finding | None:
        return super().confirm(probes) if probes.result.row_count == self.count else None

    def is_disclosure(self, query: Query) -> bool:
        """It looks like a preview, and the wording says that it is none."""
        return self.only_disclose


def suspect(query: Query) -> Iterator[Suspicion]:
    select = query.tree
    if not isinstance(select, exp.Select) or not (count := limit_of(select)) or "order" in query.features:
        return
    if any(use.clause in ("where", "having", "joins") and use.trail.passes(exp.Min, exp.Max) for use in query.uses):
        return
    if query.aggregates and len(query.selects) == 1 and not group_keys(select):
        return
    said = query.question or " ".join(word for output in select.expressions for word in name_words(output.alias))
    if not query.question and not says(said, "ordering.high"):
        said = ""  # `max_price` names an aggregate, and no ranking
    rankings = _rankings(query, select, said)
    is_asked_for = bool(rankings)
    if not rankings and group_keys(select) and query.figures and not says(said, "ordering.samples"):
        rankings = [(select.expressions[max(query.figures)].unalias(), True)]
    if not rankings:
        return
    rewrites = []
    for position, (key, is_descending) in enumerate(rankings):
        draft = Draft(query)
        ordered = exp.Ordered(this=key.copy(), desc=is_descending, nulls_first=False)
        draft[select].set("order", exp.Order(expressions=[ordered]))
        label = f"With the {'highest' if is_descending else 'lowest'} {query.quote(key)}"
        rewrites.append(Rewrite(f"ordered_{position}", label, draft, is_repair=len(rankings) == 1))
    yield ArbitraryRows(
        kind=KIND,
        target=query.tables[0].target,
        problem=f"LIMIT {count} has no ORDER BY, so it keeps whichever {counted(count, 'row')} the engine gives first.",
        count=count,
        rewrites=rewrites,
        assumption="Any rows will do.",
        question="Which rows are meant?",
        fix="Add an ORDER BY.",
        at=select.args["limit"],
        only_disclose=not is_asked_for,
    )


def _rankings(query: Query, select: exp.Select, said: str) -> list[tuple[exp.Expr, bool]]:
    """The keys that the wording may ask to rank by, each with whether the highest comes first."""
    question, found, named = read_question(said), [], []
    keys = [output.unalias() for output in select.expressions]
    for position, key in enumerate([*keys, *_named_and_not_shown(query, select, said)]):
        trail = query.bare(key)
        if trail and trail.column.is_time:
            ends = question.ends("date")
        elif position in query.figures or (trail and trail.column.role in NUMERIC_ROLES):
            ends = question.ends("amount")
            if len(ends) != 1 and says(said, "ordering.high"):
                ends = {"high"}
        else:
            continue
        if len(ends) == 1:
            found.append((key, "high" in ends))
            if any(stems(trail.column.name) & stems(said) for trail in query.trails(key)):
                named.append(found[-1])
    return named or found


def _named_and_not_shown(query: Query, select: exp.Select, said: str) -> Iterator[exp.Expr]:
    """The columns at hand of whose names the wording has most words."""
    if group_keys(select) or select.args.get("distinct"):
        return
    shown = [output.unalias() for output in select.expressions]
    for source in query.sources(select):
        names = [output.alias_or_name for branch in branches(source.query)[:1] for output in branch.expressions]
        for name in [column.name for column in source.table.columns.values()] if source.table else names:
            key = source.column(name)
            key.parent = select  # so that it can be traced
            words = stems(trail.column.name) if (trail := query.bare(key)) else frozenset()
            if 2 * len(words & stems(said)) > len(words) and key not in shown:
                yield key
