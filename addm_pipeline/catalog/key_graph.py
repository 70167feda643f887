"""The foreign keys as a graph that can be walked in either direction."""

from collections.abc import Iterator
from dataclasses import dataclass

from addm_pipeline.catalog.relationships import MAX_PATHS, MAX_STEPS
from addm_pipeline.catalog.tables import Catalog, Column


@dataclass(frozen=True)
class Hop:
    """A foreign key, from either of its ends."""

    from_table: str
    from_columns: tuple[str, ...]
    to_table: str
    to_columns: tuple[str, ...]
    is_lookup: bool  # it leads to the table that is referred to


Walk = tuple[Hop, ...]


def shortest_walks(catalog: Catalog, start: str, end: str) -> list[Walk]:
    """The shortest ways to join two different tables."""
    hops = list(_hops(catalog))
    reached = {start}
    walks: dict[str, list[Walk]] = {start: [()]}
    for _ in range(MAX_STEPS):
        longer: dict[str, list[Walk]] = {}
        for hop in hops:
            if hop.from_table in walks and hop.to_table not in reached:
                longer.setdefault(hop.to_table, []).extend((*walk, hop) for walk in walks[hop.from_table][:MAX_PATHS])
        if end in longer:
            return list({_equalities(walk): walk for walk in longer[end]}.values())
        reached.update(longer)
        walks = longer
    return []


def describe_walk(walk: Walk) -> str:
    """'orders.customer_id = customers.id and customers.region_id = regions.id'."""
    return " and ".join(f"{left} = {right}" for left, right in _equalities(walk))


def referred_to(column: Column) -> set[tuple[str, str]]:
    """The table and name of a column, and of each that it refers to, at any remove."""
    reached = [(column.table.name, column.name)]
    for table, name in reached:
        keys = column.table.catalog.keys.get(table)
        for reference in keys.references if keys else []:
            for child, parent in zip(reference.from_columns, reference.to_columns, strict=True):
                if child == name and (reference.to_table, parent) not in reached:
                    reached.append((reference.to_table, parent))
    return set(reached)


def are_related(first: Column, second: Column) -> bool:
    """They hold the same key: one refers to the other, or both refer to a third."""
    return not referred_to(first).isdisjoint(referred_to(second))


def _hops(catalog: Catalog) -> Iterator[Hop]:
    for keys in catalog.keys.values():
        for reference in keys.references:
            child = (reference.from_table, tuple(reference.from_columns))
            parent = (reference.to_table, tuple(reference.to_columns))
            yield Hop(*child, *parent, is_lookup=True)
            yield Hop(*parent, *child, is_lookup=False)


def _equalities(walk: Walk) -> tuple[tuple[str, str], ...]:
    return tuple(
        (f"{hop.from_table}.{left}", f"{hop.to_table}.{right}")
        for hop in walk
        for left, right in zip(hop.from_columns, hop.to_columns, strict=True)
    )
