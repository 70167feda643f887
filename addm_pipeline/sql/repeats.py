"""Rewriting a query so that the rows which a join repeats count once."""

from collections.abc import Sequence

from sqlglot import exp

from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain, keys
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, build, row_conditions
from addm_pipeline.sql.trails import Route, Source

ROW_ID = "_row"


def once_each(query: Query, grain: Grain, aggregates: Sequence[Aggregate], owners: Sequence[Route]) -> Draft:
    """The aggregates with each row of `owners` taken once: by EXISTS where that will do, as it is easy to read."""
    draft, others = Draft(query), grain.undetermined(owners)
    if _can_be_tested_for(query, aggregates, others):
        move_into_exists(draft, aggregates[0].select, [part[0] for part in others])
    else:
        row = row_id(draft, owners)
        for aggregate in aggregates:
            draft.replace(aggregate.whole, "$once", once=aggregate.once_each(row, aggregate))
    return draft


def row_id(draft: Draft, parts: Sequence[Route]) -> exp.Expr:
    """A value that tells the rows of these parts apart."""
    ids = [column for part in parts for column in _key_of(draft, part)] or [exp.true()]
    return ids[0] if len(ids) == 1 else exp.Tuple(expressions=ids)


def _key_of(draft: Draft, part: Route) -> list[exp.Expr]:
    known = keys(part[-1])
    ids = [draft.carry_column(part, name) for name in known[0]] if known else [_row_number(draft, part)]
    for depth, source in enumerate(part[:-1], 1):
        if len(branches(source.query)) > 1:  # the rows of the other branches have no such id, and each counts
            ids.append(build("CASE WHEN $id IS NULL THEN $row END", id=ids[0], row=_row_number(draft, part[:depth])))
    return ids


def _row_number(draft: Draft, route: Route) -> exp.Expr:
    draft.correct([route[-1]], f"SELECT *, row_number() OVER () AS {ROW_ID} FROM $rows")
    return draft.carry_column(route, ROW_ID)


def _can_be_tested_for(query: Query, aggregates: Sequence[Aggregate], others: Sequence[Route]) -> bool:
    """The repeating tables only choose rows, in plain inner joins, and nothing else needs the repeats."""
    select, repeating = aggregates[0].select, [part[0] for part in others]
    joins = select.args.get("joins") or []
    if any(len(part) > 1 for part in others) or not all(source.table for source in query.sources(select)):
        return False
    if not joins or any(join.side or join.method or join.kind not in ("", "INNER", "CROSS") for join in joins):
        return False
    calls = [call for call in select.find_all(exp.AggFunc, exp.Anonymous, exp.Window) if call.parent_select is select]
    unharmed = [aggregate for aggregate in query.aggregates if not aggregate.counts_repeats]
    wanted = {id(aggregate.call) for aggregate in [*unharmed, *aggregates]}
    if any(aggregate.is_distinct for aggregate in aggregates) or any(id(call) not in wanted for call in calls):
        return False
    tested = {id(node) for condition in row_conditions(select) for node in _references(query, condition, repeating)}
    return bool(tested) and all(id(node) in tested for node in _references(query, select, repeating))


def _references(query: Query, expression: exp.Expr, sources: Sequence[Source]) -> list[exp.Column]:
    return [node for node in expression.find_all(exp.Column) if query.source_of(node) in sources]


def move_into_exists(draft: Draft, select: exp.Select, repeating: Sequence[Source]) -> None:
    """Move these tables, and the conditions on them, into an EXISTS."""
    query, twin = draft.query, draft.select(select)
    moved = [test for test in row_conditions(select) if _references(query, test, repeating)]
    stay = [test for test in row_conditions(select) if not _references(query, test, repeating)]
    kept = [source for source in query.sources(select) if source not in repeating]
    matches = exp.select("1")
    read_from(matches, repeating, moved)
    read_from(twin, kept, stay)
    twin.where(exp.Exists(this=matches), copy=False)


def read_from(select: exp.Select, sources: Sequence[Source], conditions: Sequence[exp.Expr]) -> None:
    """Give a SELECT these tables and conditions, and no others."""
    first, *rest = (source.node.copy() for source in sources)
    select.set("from_", exp.From(this=first))
    select.set("joins", [exp.Join(this=table) for table in rest])
    select.set("where", None)
    select.where(*(condition.copy() for condition in conditions), copy=False)


def only_choosing(query: Query, select: exp.Select) -> list[Source]:
    """The tables that can repeat a SELECT's rows and that only its conditions name, so that EXISTS can take them."""
    sources, joins = query.sources(select), select.args.get("joins") or []
    if not joins or not all(source.table for source in sources):
        return []
    if any(join.side not in ("", "LEFT") or join.method or join.kind in ("SEMI", "ANTI") for join in joins):
        return []
    tested = {id(node) for condition in row_conditions(select) for node in _references(query, condition, sources)}
    used = {query.source_of(node) for node in _references(query, select, sources) if id(node) not in tested}
    shown = [(source,) for source in sources if source in used] or [(sources[0],)]
    choosing = [part[0] for part in Grain(query, select).undetermined(shown)]
    stay = [source for source in sources if source not in choosing]
    return [] if any(source.node.parent and source.node.parent.args.get("side") for source in stay) else choosing
