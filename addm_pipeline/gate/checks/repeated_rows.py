"""A join repeats the rows of a listing, and the table that repeats them adds nothing to tell them apart.

Before: SELECT c.id, c.name FROM customers c JOIN orders o ON o.customer_id = c.id
After:  SELECT c.id, c.name FROM customers c WHERE EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import listed
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import row_nouns
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.matches import is_unique
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.repeats import move_into_exists, only_choosing
from addm_pipeline.sql.syntax import is_grouped
from addm_pipeline.sql.trails import Route, Trail
from addm_pipeline.words.asking import says
from addm_pipeline.words.names import stems

KIND = Kind(
    "repeated_rows",
    dimension="structural.relations",
    nature="error",
    finds="A query with no aggregate whose join gives a row once for each match, and shows nothing of the matches but "
    "whether there is one. It is an error where the question asks for those rows or for distinct ones, or there is "
    "no question and it shows the row's key; otherwise a disclosure.",
    offers="Each row once.",
    spares="A query that shows a column of the matches or is ordered by one, `DISTINCT`, and a window.",
    needs=("join",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    select = query.tree
    if (
        not isinstance(select, exp.Select)
        or is_grouped(select)
        or select.args.get("distinct")
        or select.find(exp.Window)
    ):
        return
    shown = [
        trail for output in select.expressions for trail in query.trails(output.unalias()) if trail.starts_at(select)
    ]
    values = [trail for trail in shown if not isinstance(trail.first_use()[1], exp.Is)]
    if not values or query.has_unknown_columns:
        return
    grain = Grain(query, select)
    owners = [part for part in grain.parts if any(trail.route[: len(part)] == part for trail in values)]
    others = grain.undetermined(owners)
    if not owners or not others or not all(part[-1].table for part in others) or _orders_by(query, others):
        return
    subjects = [part for part in owners if set(owners).isdisjoint(grain.undetermined([part]))]
    is_pairing = not subjects  # a row stands for several tables' rows, none of which decides the others
    subjects = subjects or owners
    if not (table := subjects[0][-1].table) or not grain.are_matched(subjects[0], others[0]):
        return

    draft, choosing = Draft(query), only_choosing(query, select)
    shows_key = any(trail.is_bare and is_unique(trail.column) and trail.route == subjects[0] for trail in values)
    is_asked_distinct = says(query.question, "joins.distinct")
    if choosing and not is_asked_distinct and not any(join.side for join in select.args["joins"]):
        move_into_exists(draft, select, choosing)
    elif shows_key or is_asked_distinct or _shows_name(values, subjects[0]):
        draft.select(select).set("distinct", exp.Distinct())
    else:
        return
    joined = listed(dict.fromkeys(part[-1].table.name for part in others if part[-1].table))
    is_asked = not query.question or not row_nouns(table).isdisjoint(stems(query.question))
    yield Suspicion(
        kind=KIND,
        target=table.target,
        problem=f"The join to {joined} gives a row of {table.name} once for each match.",
        rewrites=[Rewrite("once_each", f"With each row of {table.name} once", draft, is_repair=True)],
        assumption=f"A row of {table.name} is listed once for each match in {joined}.",
        question=f"Should each row of {table.name} be listed once?",
        fix=f"Test for {joined} with EXISTS, or use SELECT DISTINCT.",
        at=others[0][-1].node,
        only_disclose=not (is_asked_distinct or (is_asked and not is_pairing and (shows_key or bool(query.question)))),
    )


def _orders_by(query: Query, parts: list[Route]) -> bool:
    """Rows that are ranked by their matches stand for those matches."""
    scans = {part[-1] for part in parts}
    return any(trail.scan in scans for ranking in query.rankings for trail in ranking.trails)


def _shows_name(values: list[Trail], subject: Route) -> bool:
    columns = [trail.column for trail in values if trail.is_bare and trail.route == subject]
    return any(column.profile.distinct_count >= column.table.profile.row_count for column in columns)
