"""Which of several chains of foreign keys leads from one table to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.catalog.nodes import table_node
from addm_pipeline.catalog.relationships import MAX_STEPS, JoinPath, join_paths
from addm_pipeline.common.text import listed
from addm_pipeline.rules.evidence import Contradicted, Evidence
from addm_pipeline.rules.rule import Edit, QueryRule
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.joins import Link, links
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import conjuncts, fold, relations

Chain = tuple[Link, ...]


class JoinPathRule(QueryRule):
    """Chooses one of several join paths between two tables.

    For "sales by region":  orders JOIN stores JOIN regions  ->  orders JOIN customers JOIN regions
    """

    kind = "join_path"
    example = "{join_path: [orders.customer_id, customers.region_id]}"
    dimension = "structural.relations"
    settles = ("join_path",)

    join_path: list[str]  # the foreign key of each step, as table.column

    def sentence(self) -> str:
        return f"Joins follow {', then '.join(self.join_path)}."

    @property
    def subject(self) -> str:
        return listed(self.join_path)

    def targets(self, data: Evidence) -> list[str]:
        return [table_node(data.reference(label).from_table) for label in self.join_path[:1]]

    def test(self, data: Evidence) -> None:
        for before, after in pairwise(map(data.reference, self.join_path)):
            if before.to_table != after.from_table:
                raise Contradicted(f"{before.label} leads to {before.to_table}, not to {after.from_table}.")

    def targets_in(self, query: Query) -> list[str]:
        """The first of its foreign keys that the query joins on."""
        joined = {str(use.column).lower(): use.column for use in query.uses if use.trail.passes(exp.EQ)}
        return [joined[label.lower()].target for label in self.join_path if label.lower() in joined][:1]

    @classmethod
    def rewrite(cls, query: Query) -> Edit | None:
        """SQL that stands for a question follows the declared path. SQL that a person wrote keeps its own."""
        if not query.question or not query.catalog.rule(cls):
            return None
        for fork in forks(query):
            rule, path = fork.declared(query) or (None, fork.path)
            if rule and path != fork.path and (draft := along(query, fork.chain, path)):
                return Edit(draft, [rule])
        return None


@dataclass(frozen=True)
class Fork:
    """A path that the query takes between two tables, and those that it could have taken."""

    chain: Chain
    rivals: list[JoinPath]

    @property
    def path(self) -> JoinPath:
        return tuple(link.relationship for link in self.chain)

    def declared(self, query: Query) -> tuple[JoinPathRule, JoinPath] | None:
        """The rule that settles this fork, and its path."""
        known = {tuple(label.lower() for label in labels(path)): path for path in [self.path, *self.rivals]}
        for rule in reversed(query.catalog.rules_of(JoinPathRule)):
            if path := known.get(tuple(label.lower() for label in rule.join_path)):
                return rule, path
        return None


def labels(path: JoinPath) -> list[str]:
    return [step.label for step in path]


def forks(query: Query) -> list[Fork]:
    chains = list(_chains(links(query)))
    taken = [tuple(link.relationship for link in chain) for chain in chains]
    found = []
    for chain, path in zip(chains, taken, strict=True):
        paths = join_paths(query.catalog.keys, path[0].from_table).get(path[-1].to_table, [])
        # Two paths that start or end alike part at a shorter fork.
        rivals = [
            other
            for other in paths
            if other not in taken and other[0] != path[0] and other[-1] != path[-1]
            if other[-1].to_columns == path[-1].to_columns and len(path[-1].to_columns) == 1
        ]
        if rivals and path in paths:
            found.append(Fork(chain, rivals))
    return found


def along(query: Query, chain: Chain, rival: JoinPath) -> Draft | None:
    """The query with the rival's joins in place of the chain's. None where outer joins fix the order of its tables."""
    last = chain[-1]
    route = next((route for route in query.routes(last.select) if route[-1] is chain[0].child.scan), None)
    if route is None:
        return None
    draft, order = Draft(query), relations(last.select)
    select, holder = draft.select(last.select), last.condition.find_ancestor(exp.Join, exp.Where)
    joins = list(select.args.get("joins") or [])
    start = next(position for position, node in enumerate(order) if node is route[0].node)
    is_in_order = isinstance(holder, exp.Join) and start <= (holder.index or 0)
    if not is_in_order and any(join.side for join in joins):
        return None

    keys = [draft.carry_column(route, name) for name in rival[0].from_columns]
    added = []
    for step, following in pairwise(rival):
        table = query.catalog.named(step.to_table)
        assert table
        alias = f"via_{table.source.table.lower()}"
        matches = (exp.column(fold(name), alias).eq(key) for name, key in zip(step.to_columns, keys, strict=True))
        source = exp.table_(table.source.table, table.source.schema_name, alias=alias)
        added.append(exp.Join(this=source, on=exp.and_(*matches), side=holder and holder.args.get("side")))
        keys = [exp.column(fold(name), alias) for name in following.from_columns]
    arrival = keys[0].eq(last.parent.steps[-1])

    insert_at = len(joins)
    if is_in_order and holder:
        insert_at = holder.index or 0
    for join in joins:
        if not join.args.get("on") and not join.kind and not join.method:
            join.set("kind", "CROSS")  # a comma would hide the tables before it from the joins after it
    select.set("joins", [*joins[:insert_at], *added, *joins[insert_at:]])
    draft.replace(last.condition, "$match", match=arrival if is_in_order else exp.true())
    if not is_in_order:
        select.where(arrival, copy=False)
    _drop_unused_stops(draft, chain)
    return draft


def _chains(found: list[Link]) -> Iterator[Chain]:
    chains: list[Chain] = [(link,) for link in found]
    for _ in range(MAX_STEPS):
        yield from chains
        chains = [(*chain, link) for chain in chains for link in found if link.child.scan is chain[-1].parent.scan]


def _drop_unused_stops(draft: Draft, chain: Chain) -> None:
    """A table that only led to the next one would still drop the rows that have no match in it."""
    for link in reversed(chain[:-1]):
        stop, condition = draft[link.parent.scan.node], draft[link.condition]
        select, join = stop.parent_select, stop.parent
        if not (select and isinstance(join, exp.Join)):
            return
        named = [node for node in select.find_all(exp.Column) if node.table == stop.alias_or_name]
        others = [test for test in conjuncts(join.args.get("on")) if test is not condition and test != exp.true()]
        if others or any(node.parent is not condition for node in named):
            return
        condition.replace(exp.true())
        join.pop()
