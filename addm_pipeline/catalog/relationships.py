"""Each table's keys and references: the entries of `relationships`, by table name."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import Literal

from pydantic import BaseModel

MAX_STEPS = 4
MAX_PATHS = 8  # between one pair of tables
MAX_LISTED_PATHS = 10  # of the rival paths that start at one table

Basis = Literal["declared", "inferred"]


class Relationship(BaseModel):
    from_table: str  # the referring side
    from_columns: list[str]
    to_table: str
    to_columns: list[str]
    cardinality: Literal["many_to_one", "one_to_one"]
    orphan_rows: int  # rows whose key is set and has no match
    orphan_rate: float
    confidence: float
    basis: Basis
    orphan_examples: list[str] = []
    parent_duplicates: int = 0  # surplus rows of `to_table` that repeat a key; a join on it then repeats rows
    evidence: str = ""
    is_exact: bool = True  # false for a declared key of a table in place whose rows could not be counted

    @property
    def label(self) -> str:
        """'orders.customer_id', or 'lines.(part_id, supplier_id)'."""
        columns = ", ".join(self.from_columns)
        return f"{self.from_table}.{columns if len(self.from_columns) == 1 else f'({columns})'}"


class TableKeys(BaseModel):
    name: str
    source_version: str
    keys: list[list[str]] = []  # column sets verified unique on every row, the likeliest primary key first
    references: list[Relationship] = []  # those that start at this table
    is_complete: bool = True  # false where a pass on a table in place was cut short, so that some may be missing

    @property
    def primary_key(self) -> list[str]:
        """The columns that say what one row is; none if no key was found."""
        return self.keys[0] if self.keys else []

    @property
    def foreign_key_columns(self) -> set[str]:
        return {column for link in self.references for column in link.from_columns}


JoinPath = tuple[Relationship, ...]


def join_paths(tables: Mapping[str, TableKeys], start: str) -> dict[str, list[JoinPath]]:
    """The many-to-one chains from a table, by the table that they end at, shortest first.

    No chain visits a table twice. Of chains that must reach the same row, only the shortest is given.
    """
    found: dict[str, dict[object, JoinPath]] = defaultdict(dict)
    frontier: list[JoinPath] = [()]
    for _ in range(MAX_STEPS):
        longer = [(*path, step) for path in frontier for step in _next_steps(tables, start, path)]
        frontier = []
        for path in longer:
            known = found[path[-1].to_table]
            if len(known) < MAX_PATHS and known.setdefault(_route(path), path) is path:
                frontier.append(path)
    return {end: list(paths.values()) for end, paths in found.items()}


def nearest_rivals(tables: Mapping[str, TableKeys], start: str) -> dict[str, list[JoinPath]]:
    """The choices that a person has to make at this table: those that it reaches by separate ways, the nearest first.

    Paths that share a table on the way only repeat the choice of how to get to that table, or how to go on from it.
    """
    choices = {end: _separate(paths) for end, paths in join_paths(tables, start).items()}
    rivals = [(end, paths) for end, paths in choices.items() if len(paths) > 1]
    rivals.sort(key=lambda rival: len(rival[1][0]) + len(rival[1][1]))
    listed, room = {}, MAX_LISTED_PATHS
    for position, (end, paths) in enumerate(rivals):
        if room < 2:
            break
        still_to_come = len(rivals) - position - 1
        listed[end] = paths[: max(2, room - 2 * still_to_come)]
        room -= len(listed[end])
    return listed


def _separate(paths: list[JoinPath]) -> list[JoinPath]:
    """The paths that have a rival with which they share no table but the first and the last."""
    on_the_way = [{step.to_table for step in path[:-1]} for path in paths]
    separate = set()
    for first, second in combinations(range(len(paths)), 2):
        if on_the_way[first].isdisjoint(on_the_way[second]):
            separate |= {first, second}
    return [paths[position] for position in sorted(separate)]


def describe_path(path: JoinPath) -> str:
    """'orders.customer_id → customers.region_id → regions'."""
    return " → ".join([*(step.label for step in path), path[-1].to_table])


def _next_steps(tables: Mapping[str, TableKeys], start: str, path: JoinPath) -> list[Relationship]:
    visited = [start, *(step.to_table for step in path)]
    table = tables.get(visited[-1])
    return [step for step in table.references if step.to_table not in visited] if table else []


def _route(path: JoinPath) -> object:
    """The lookups that a chain makes. Leaving a table by the very columns that it was entered by is no lookup."""
    lookups: list[tuple[tuple[str, ...], str]] = []
    entered_by: dict[str, str] = {}
    for step in path:
        columns = step.from_columns
        if set(columns) <= set(entered_by):
            columns = [entered_by[column] for column in columns]
            lookups.pop()
        lookups.append((tuple(columns), step.to_table))
        entered_by = dict(zip(step.to_columns, columns, strict=True))
    return tuple(lookups)
