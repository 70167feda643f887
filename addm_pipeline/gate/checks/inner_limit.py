"""A `LIMIT` inside the query cuts off rows before they are aggregated, filtered or ranked.

Before: SELECT count(*) FROM (SELECT * FROM orders LIMIT 1000)
After:  SELECT count(*) FROM (SELECT * FROM orders)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import counted
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, is_grouped
from addm_pipeline.sql.top_n import limit_of, sort_keys
from addm_pipeline.sql.wording import says
from addm_pipeline.words.names import name_words
from addm_pipeline.words.questions import read_question

KIND = Kind(
    "inner_limit",
    dimension="computational.filters",
    nature="error",
    finds="A subquery with `LIMIT` and no `ORDER BY` that leaves rows out of a total or a ranking. An ordered one is "
    "disclosed if it keeps 100 rows or more and nothing speaks of a top-N, or if a filter follows it.",
    offers="The result over all the rows, or with the limit applied last.",
    spares="A limit that is not reached, a deliberate top-N, and a sample that is named as one.",
    needs=("limit",),
)

ROW_CAP = 100  # from here on, a limit is more likely left over from a preview than meant as a top-N


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        count, routes = limit_of(select), query.routes(select)
        if not count or not routes or not (table := routes[0][-1].table) or not (reader := _reader(query, select)):
            continue
        names = _names_around(query, select)
        if says(f"{query.question or ''} {names}", "ordering.samples") or any(select.find_all(exp.Rand)):
            continue
        is_ordered = any(inner.args.get("order") for inner in select.find_all(exp.Select))
        is_ordered = is_ordered or any(sort_keys(source.select) for route in routes for source in route)
        is_asked_for = any(number.value == count for number in read_question(query.question).numbers)
        is_listing = reader is query.tree and not is_grouped(reader) and not reader.args.get("limit")
        if is_ordered:
            is_top_n = count < ROW_CAP or is_asked_for or str(count) in names or says(names, "ordering.tops")
            rewrites = [] if is_top_n else [_without_limit(query, select)]
            if is_listing and is_asked_for and reader.args.get("where") and len(query.sources(reader)) == 1:
                rewrites = _filtered_first(query, select, reader)
        elif is_listing and sort_keys(reader) and (is_asked_for or count < ROW_CAP):
            rewrites = [_limited_last(query, select, reader), _without_limit(query, select)]
        elif query.aggregates or sort_keys(query.tree) or reader.args.get("where"):
            rewrites = [_without_limit(query, select)]
        else:
            rewrites = []  # it only shows some rows
        if rewrites:
            yield Suspicion(
                kind=KIND,
                target=table.target,
                problem=f"LIMIT {count} in a subquery cuts off rows of {table.name} before the outer query.",
                rewrites=rewrites,
                assumption=f"The subquery is meant to give {counted(count, 'row')} at most.",
                question="Should all the rows count?",
                fix="Remove the inner LIMIT, or move it to the end of the query.",
                at=select.args["limit"],
                only_disclose=is_ordered or (is_asked_for and not is_listing),
            )


def _reader(query: Query, select: exp.Select) -> exp.Select | None:
    """The SELECT that takes this one's rows as a table or as the list of an IN."""
    if select.parent and isinstance(select.parent.parent, exp.In):
        return select.parent_select if limit_of(select) != 1 else None
    for reader in query.selects:
        for source in query.sources(reader):
            if not isinstance(source.node, exp.Lateral) and any(branch is select for branch in branches(source.query)):
                is_lookup = limit_of(select) == 1 and len(query.sources(reader)) > 1 and not sort_keys(reader)
                return None if is_lookup else reader
    return None


def _names_around(query: Query, select: exp.Select) -> str:
    holder = select.find_ancestor(exp.CTE, exp.Subquery)
    outputs = [output.alias for branch in branches(query.tree) for output in branch.expressions]
    return " ".join(name_words(" ".join([holder.alias if holder else "", *outputs])))


def _without_limit(query: Query, select: exp.Select) -> Rewrite:
    draft = Draft(query)
    draft[select].set("limit", None)
    return Rewrite("all_rows", "Over all the rows", draft, is_repair=True)


def _limited_last(query: Query, select: exp.Select, reader: exp.Select) -> Rewrite:
    draft = Draft(query)
    draft[reader].set("limit", draft[select].args["limit"].pop())
    return Rewrite("limit_last", "With the limit applied last", draft, is_repair=True)


def _filtered_first(query: Query, select: exp.Select, reader: exp.Select) -> list[Rewrite]:
    """The outer query takes over the order too, if the subquery gives its keys."""
    names = {output.unalias(): output.alias for output in select.expressions}
    keys = sort_keys(select)
    if not keys or any(key not in names for key in keys):
        return []
    rewrite, order = _limited_last(query, select, reader), select.args["order"].copy()
    for ordered, key in zip(order.expressions, keys, strict=True):
        ordered.set("this", query.sources(reader)[0].column(names[key]))
    rewrite.draft[reader].set("order", order)
    return [rewrite]
