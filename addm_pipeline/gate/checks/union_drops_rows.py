"""The query stacks rows with `UNION`, which drops those that happen to look alike.

Before: SELECT sum(total) FROM (SELECT total FROM web_orders UNION SELECT total FROM shop_orders)
After:  SELECT sum(total) FROM (SELECT total FROM web_orders UNION ALL SELECT total FROM shop_orders)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain, keys
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, group_keys, is_grouped
from addm_pipeline.sql.wording import aliases, says

KIND = Kind(
    "union_drops_rows",
    dimension="computational.aggregations",
    nature="error",
    finds="A `UNION` that drops different rows with equal values before they are summed, averaged or counted. A plain "
    "list of amounts that loses rows so is only disclosed.",
    offers="The result with every row kept.",
    spares='Branches that carry their rows\' keys, a count of a set of values, and wording such as "distinct".',
    needs=("set operation",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for union in query.tree.find_all(exp.Union):
        if isinstance(union.parent, exp.SetOperation) or not _distinct_steps(union) or _is_recursive(union):
            continue
        selects = branches(union)
        trails = [trail for output in selects[0].expressions for trail in query.trails(output.unalias())]
        if not trails or all(_carries_its_key(query, select) for select in selects):
            continue
        readers = [aggregate for aggregate in query.aggregates if _depends_on_repeats(query, aggregate, selects)]
        is_list_of_amounts = union is query.tree and _has_amounts(query, selects[0])
        if not readers and not is_list_of_amounts:
            continue
        if says(aliases(query, readers[0].call) if readers else query.question, "sums.distinct"):
            continue
        yield Suspicion(
            kind=KIND,
            target=trails[0].column.table.target,
            problem="UNION keeps one of each set of equal rows, even where they are different records.",
            rewrites=[Rewrite("every_row", "With every row kept", _with_every_row(query, union), is_repair=True)],
            assumption="Rows with equal values count once.",
            question="Should rows with equal values each count?",
            fix="Use UNION ALL, or select each row's key too.",
            at=selects[-1],
            only_disclose=not readers or says(query.question, "sums.distinct"),
        )


def _distinct_steps(node: exp.Expr) -> list[exp.Expr]:
    node = node.unnest()
    if not isinstance(node, exp.Union):
        return []
    below = _distinct_steps(node.this) + _distinct_steps(node.expression)
    return [node, *below] if node.args.get("distinct") else below


def _is_recursive(union: exp.Union) -> bool:
    cte = union.parent
    return isinstance(cte, exp.CTE) and any(table.name == cte.alias for table in union.find_all(exp.Table))


def _carries_its_key(query: Query, select: exp.Select) -> bool:
    """Then equal rows are the same record, which the author means to take once."""
    outputs = [output.unalias() for output in select.expressions]
    if is_grouped(select):
        return False
    grain = Grain(query, select)
    ids = [trail.steps[-1] for trail in map(query.bare, outputs) if trail and trail.column.role != "measure"]
    free = grain.undetermined([], ids)
    return not any(owner in free for output in outputs for owner in grain.owners(output))


def _depends_on_repeats(query: Query, aggregate: Aggregate, selects: list[exp.Select]) -> bool:
    routes = query.routes(aggregate.select)
    sources = [source for route in routes for source in route if any(s is selects[0] for s in branches(source.query))]
    if not aggregate.counts_repeats or not sources:
        return False
    if aggregate.family != "count":
        return any(sources[0] in trail.route for trail in aggregate.values)
    outputs = [output.unalias() for output in selects[0].expressions]
    if len(query.sources(aggregate.select)) == 1 and len(group_keys(aggregate.select)) >= len(outputs):
        return True  # every count is 1
    if any(trail.column.role == "key" for output in outputs for trail in query.trails(output)):
        return _has_amounts(query, selects[0])
    # A constant that tells the branches apart shows that they are stacked, and not merged as sets.
    return _has_amounts(query, selects[0]) or any(isinstance(output, exp.Literal) for output in outputs)


def _has_amounts(query: Query, select: exp.Select) -> bool:
    trails = [trail for output in select.expressions for trail in query.trails(output.unalias())]
    return not is_grouped(select) and any(trail.column.role == "measure" and trail.carries_value for trail in trails)


def _with_every_row(query: Query, union: exp.Union) -> Draft:
    """Branches that filter one table may overlap, so they get its key. Others get UNION ALL."""
    draft, selects = Draft(query), branches(union)
    if union is query.tree or not _filter_one_table(query, selects):
        for step in _distinct_steps(union):
            draft[step].set("distinct", False)
        return draft
    for select in selects:
        source = query.sources(select)[0]
        for position, name in enumerate(keys(source)[0], 1):
            draft.select(select).append("expressions", exp.alias_(source.column(name), f"row_key_{position}"))
    return draft


def _filter_one_table(query: Query, selects: list[exp.Select]) -> bool:
    shapes = set()
    for select in selects:
        sources, trails = query.sources(select), [query.bare(output.unalias()) for output in select.expressions]
        if len(sources) != 1 or not sources[0].table or not keys(sources[0]) or is_grouped(select) or not all(trails):
            return False
        shapes.add(tuple(trail.column for trail in trails if trail))
    return len(shapes) == 1
