"""The query loses rows whose foreign key has no match.

Before: SELECT sum(o.total) FROM orders o JOIN customers c ON c.id = o.customer_id
After:  SELECT sum(o.total) FROM orders o LEFT JOIN customers c ON c.id = o.customer_id
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.profiles import LARGE_ROWS
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.joins import UNCOUNTED, Link, links
from addm_pipeline.sql.operations import keep_unknown
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import group_keys, relations
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.asking import wants_every, wants_unmatched

KIND = Kind(
    "orphans",
    dimension="structural.relations",
    nature="error",
    finds="A join that drops rows whose foreign key has no match. It is an error where the question asks for all of "
    "those rows, and otherwise a disclosure, as it is where a filter such as `status <> 'void'` on the other table "
    "drops them.",
    offers="The result with those rows.",
    spares="A query that keeps them with an outer join, picks values of the other table, or asks for matches with "
    "`IN` or `EXISTS`.",
    needs=("join",),
)

GROUPING_CLAUSES = {"expressions", "from_", "joins", "where", "group", "having"}


def suspect(query: Query) -> Iterator[Suspicion]:
    for link in links(query):
        orphans, child, parent = link.relationship.orphan_rows, link.child.column, link.relationship.to_table
        filters, is_dropping = _exclusions(query, link), _drops_children(query, link)
        if not orphans or not (is_dropping or filters) or not _shows_or_totals(query, link):
            continue
        draft = keep_unknown(_keeping(query, link) if is_dropping else Draft(query), filters)
        rows = "some rows" if orphans == UNCOUNTED else counted(orphans, "row")
        cause = "join" if is_dropping else "filter"
        keeping_nulls = " with IS DISTINCT FROM in the filter" if filters else ""
        is_asked = wants_unmatched(query.question) or wants_every(query.question, child.table.source.table)
        label = f"Keeping the unmatched rows of {child.table.name}"
        added = _only_unmatched(query, link) if not filters and _forms_new_groups(query, link) else None
        yield Suspicion(
            kind=KIND,
            target=child.target,
            problem=f"{child} has no match in {parent} on {rows}, which the {cause} drops.",
            rewrites=[Rewrite("keep_unmatched", label, draft, is_repair=True, adds=added)],
            assumption=f"Rows of {child.table.name} without a match in {parent} are left out.",
            question=f"Should rows of {child.table.name} without a match in {parent} count?",
            fix=f"Use a LEFT JOIN from {child.table.name}{keeping_nulls}, or load the missing rows of {parent}.",
            at=link.condition,
            only_disclose=bool(filters) or not is_asked,
            is_routine=orphans == UNCOUNTED,
        )


def _shows_or_totals(query: Query, link: Link) -> bool:
    """The answer is about the referring rows, and not only about what they lead to."""
    if any(use.clause == "output" and use.trail.scan is link.child.scan for use in query.uses):
        return True
    if query.aggregates:
        return link.child.scan in query.scans_under(query.aggregates, link.child.column.table)
    return not query.tree.args.get("distinct")


def _exclusions(query: Query, link: Link) -> list[exp.Expr]:
    """WHERE parent.status <> 'void' is meant to keep all the rest, and drops the rows that have no parent."""
    uses = (use for use in query.uses if use.clause == "where" and use.trail.scan is link.parent.scan)
    return [test for use in uses if not use.column.profile.null_count and (test := use.exclusion)]


def _drops_children(query: Query, link: Link) -> bool:
    """An inner join does. EXISTS and SEMI JOIN ask for matches only, and an outer join may keep the rows."""
    if not (link.child.starts_at(link.select) and link.parent.starts_at(link.select)):
        return False
    join = link.condition.find_ancestor(exp.Join, exp.Where)
    if not isinstance(join, exp.Join):
        return True
    if join.kind in ("SEMI", "ANTI") or join.side == "FULL":
        return False
    if not join.side:
        return True
    if (join.side == "LEFT") == (_position(link, link.child) < _position(link, link.parent)):
        return False
    # A list of parents is meant to have no other rows, but a grand total of their children is meant to be whole.
    totals = [total for total in query.aggregates if not group_keys(total.select) and not total.window]
    return any(trail.scan is link.child.scan for total in totals for trail in total.values)


def _position(link: Link, side: Trail) -> int:
    return next(index for index, node in enumerate(relations(link.select)) if node is side.route[0].node)


def _keeping(query: Query, link: Link) -> Draft:
    """A blank parent for each unmatched key serves any shape of join, and still leaves out rows that have no key."""
    draft = Draft(query)
    if link.child.column.profile.null_count or not _make_left_join(draft, link):
        pairs = list(zip(link.relationship.from_columns, link.relationship.to_columns, strict=True))
        keys = ", ".join(f"{identifier(child)} AS {identifier(parent)}" for child, parent in pairs)
        known = ", ".join(identifier(parent) for _, parent in pairs)
        child, parent = link.child.column, link.parent.column
        used = f"SELECT {keys} FROM {child.table.source.sql_name} WHERE {child.sql} IS NOT NULL"
        _add_parents(draft, link, f"{used} EXCEPT SELECT {known} FROM {parent.table.source.sql_name}")
    # The blank parents refer to nothing, so the joins that go on from them must let them through.
    onward, reached = links(query), [link.parent.scan]
    for scan in reached:
        for further in onward:
            if further.child.scan is not scan or further.parent.scan in reached:
                continue
            reached.append(further.parent.scan)
            if _drops_children(query, further) and not _make_left_join(draft, further):
                _add_parents(draft, further, f"SELECT NULL AS {further.parent.column.sql}")
                sides = {"left": further.condition.this, "right": further.condition.expression}
                draft.replace(further.condition, "$left IS NOT DISTINCT FROM $right", **sides)
    return draft


def _forms_new_groups(query: Query, link: Link) -> bool:
    """In a large table's totals by a column of the parent, unmatched rows leave the other groups as they are."""
    select, is_large = link.select, link.child.column.table.source.row_count >= LARGE_ROWS
    clauses = {name for name, clause in select.args.items() if clause}
    if not is_large or query.selects != [select] or not clauses <= GROUPING_CLAUSES or "window" in query.features:
        return False
    has_outer_join = any(join.side for join in select.args.get("joins") or [])
    goes_on = any(further.child.scan is link.parent.scan for further in links(query))
    if has_outer_join or goes_on or len(link.relationship.from_columns) > 1:
        return False
    keys = filter(None, map(query.bare, group_keys(select)))
    labels = [key.column for key in keys if key.scan is link.parent.scan and key.column is not link.parent.column]
    return any(not label.profile.null_count and not label.rules for label in labels)


def _only_unmatched(query: Query, link: Link) -> Draft:
    child, parent = link.child.column, link.parent.column
    known = f"SELECT {parent.sql} FROM {parent.table.source.sql_name} WHERE {parent.sql} IS NOT NULL"
    return _keeping(query, link).correct([link.child.scan], f"SELECT * FROM $rows WHERE {child.sql} NOT IN ({known})")


def _make_left_join(draft: Draft, link: Link) -> bool:
    join = link.parent.scan.node.parent
    if not isinstance(join, exp.Join) or join.side or join.args.get("on") is not link.condition:
        return False
    draft[join].set("kind", None)
    draft[join].set("side", "LEFT")
    return True


def _add_parents(draft: Draft, link: Link, keys: str) -> None:
    draft.correct([link.parent.scan], f"SELECT * FROM $rows UNION ALL BY NAME ({keys})")
