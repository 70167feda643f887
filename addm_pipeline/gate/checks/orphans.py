"""The query loses rows whose key has no match."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.joins import UNCOUNTED, Link, links
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import group_keys, relations
from addm_pipeline.sql.trails import Trail


def check(probes: Probes) -> Iterator[Finding]:
    for link in links(probes.query):
        relationship, child = link.relationship, link.child.column
        filters, is_dropping = _exclusions(probes.query, link), _drops_children(probes.query, link)
        if not relationship.orphan_rows or not (is_dropping or filters):
            continue
        draft = (_keeping(probes, link) if is_dropping else probes.draft()).replace_all(filters, "($it) IS NOT FALSE")
        rows = "some rows" if relationship.orphan_rows == UNCOUNTED else counted(relationship.orphan_rows, "row")
        parent, keeping_nulls = relationship.to_table, " with IS DISTINCT FROM in the filter" * bool(filters)
        yield from if_moved(
            probes,
            "orphans",
            child.target,
            f"{child} has no match in {parent} on {rows}, which the {'join' if is_dropping else 'filter'} drops.",
            [probes.alternative(f"Keeping the unmatched rows of {child.table.name}", draft)],
            assumption=f"Rows of {child.table.name} without a match in {parent} are left out.",
            question=f"Should rows of {child.table.name} without a match in {parent} count?",
            fix=f"Use a LEFT JOIN from {child.table.name}{keeping_nulls}, or load the missing rows of {parent}.",
            only_disclose=bool(filters),
        )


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
    totals = (it for it in query.aggregates if not group_keys(it.select) and not it.window)
    return any(trail.scan is link.child.scan for total in totals for trail in total.values)


def _position(link: Link, side: Trail) -> int:
    return next(index for index, node in enumerate(relations(link.select)) if node is side.route[0].node)


def _keeping(probes: Probes, link: Link) -> Draft:
    """A blank parent for each unmatched key serves any shape of join, and still leaves out rows that have no key."""
    draft = probes.draft()
    if link.child.column.profile.null_count or not _make_left_join(draft, link):
        pairs = list(zip(link.relationship.from_columns, link.relationship.to_columns, strict=True))
        keys = ", ".join(f"{identifier(child)} AS {identifier(parent)}" for child, parent in pairs)
        known = ", ".join(identifier(parent) for _, parent in pairs)
        child, parent = link.child.column, link.parent.column
        used = f"SELECT {keys} FROM {child.table.source.sql_name} WHERE {child.sql} IS NOT NULL"
        _add_parents(draft, link, f"{used} EXCEPT SELECT {known} FROM {parent.table.source.sql_name}")
    # The blank parents refer to nothing, so the joins that go on from them must let them through.
    onward, reached = links(probes.query), [link.parent.scan]
    for scan in reached:
        for further in (it for it in onward if it.child.scan is scan and it.parent.scan not in reached):
            reached.append(further.parent.scan)
            if _drops_children(probes.query, further) and not _make_left_join(draft, further):
                _add_parents(draft, further, f"SELECT NULL AS {further.parent.column.sql}")
                sides = {"left": further.condition.this, "right": further.condition.expression}
                draft.replace(further.condition, "$left IS NOT DISTINCT FROM $right", **sides)
    return draft


def _make_left_join(draft: Draft, link: Link) -> bool:
    join = link.parent.scan.node.parent
    if not isinstance(join, exp.Join) or join.side or join.args.get("on") is not link.condition:
        return False
    draft[join].set("kind", None)
    draft[join].set("side", "LEFT")
    return True


def _add_parents(draft: Draft, link: Link, keys: str) -> None:
    draft.correct([link.parent.scan], f"SELECT * FROM $rows UNION ALL BY NAME ({keys})")
