"""Deciding which candidates are references, by measuring them on the data."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import takewhile
from math import prod

from addm_pipeline.catalog.relationships import Basis, Relationship
from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceTable
from addm_pipeline.common.text import counted
from addm_pipeline.relationships.candidates import MOST_CANDIDATES, Parents
from addm_pipeline.relationships.clues import COMPOSITE, VALUES, Clue
from addm_pipeline.relationships.columns import KeyColumn, SurveyedTable
from addm_pipeline.relationships.facts import ColumnFacts
from addm_pipeline.relationships.names import Name
from addm_pipeline.relationships.overlap import FEWEST_MATCHED_VALUES, Overlap

Measure = Callable[[SourceTable, DeclaredForeignKey], Overlap]


class Discovery:
    def __init__(self, tables: Sequence[SurveyedTable], measure: Measure) -> None:
        self.measure = measure
        self.identities = {table.source.name: [table.survey.identity] for table in tables}
        self.parents = Parents(tables)
        self.composites: dict[Name, list[list[KeyColumn]]] = defaultdict(list)
        for table in tables:
            for key in table.survey.keys:
                if len(key) > 1 and set(key) <= set(table.columns):
                    columns = [table.columns[header] for header in key]
                    self.composites[columns[0].name].append(columns)

    def references(
        self, table: SurveyedTable, declared: Sequence[tuple[DeclaredForeignKey, str]], denied: Set[str]
    ) -> list[Relationship]:
        source = table.source
        found = []
        for link, origin in declared:
            if denied.isdisjoint(link.columns):
                overlap = self.measure(source, link)
                found.append(_relationship(source, link, overlap, "declared", 1.0, f"Declared in {origin}"))
        taken = set(denied).union(*(reference.from_columns for reference in found))
        for column in table.columns.values():
            if column.header not in taken and (reference := self._single(column)):
                found.append(reference)
        singles = [reference for reference in found if not self._is_copied(reference, found)]
        composites = self._composite(table, denied)
        return singles + [reference for reference in composites if not taken.issuperset(reference.from_columns)]

    def _single(self, child: KeyColumn) -> Relationship | None:
        """Of the candidates with the strongest clue that the values bear out, the one that fits most closely."""
        for clue, keys in self.parents.candidates(child):
            if best := self._best([child], [[key] for key in keys], clue):
                return best
        return None

    def _is_copied(self, link: Relationship, links: Sequence[Relationship]) -> bool:
        """`customer_email` beside `customer_id` is a copy of the customer's, and no second way to reach them."""
        identity = self.identities[link.to_table]
        has_twin = any((other.to_table, other.to_columns) == (link.to_table, identity) for other in links)
        return link.basis == "inferred" and link.to_columns != identity and has_twin

    def _composite(self, table: SurveyedTable, denied: Set[str]) -> Iterator[Relationship]:
        by_name = {column.name: column for column in table.columns.values() if column.header not in denied}
        options: dict[frozenset[Name], list[list[KeyColumn]]] = defaultdict(list)
        for key in (key for name in by_name for key in self.composites.get(name, [])):
            if all(part.name in by_name for part in key) and _may_own([by_name[part.name] for part in key], key):
                whole = _as_designed(key, by_name.keys())
                options[frozenset(part.name for part in whole)].append(whole)
        for keys in options.values():
            order = [part.name for part in keys[0]]
            aligned = [sorted(key, key=lambda part: order.index(part.name)) for key in keys[:MOST_CANDIDATES]]
            if best := self._best([by_name[name] for name in order], aligned, COMPOSITE):
                yield best

    def _best(self, child: list[KeyColumn], keys: list[list[KeyColumn]], clue: Clue) -> Relationship | None:
        source, headers = child[0].table.source, [column.header for column in child]
        passed = []
        for key in keys:
            targets = [column.header for column in key]
            link = DeclaredForeignKey(columns=headers, to_table=key[0].table.source.name, to_columns=targets)
            overlap = self.measure(source, link)
            if _bears_out(overlap, clue, key[0].facts):
                passed.append((link, overlap))
        if not passed:
            return None
        link, overlap = max(passed, key=lambda pair: _closeness(pair[1]))
        confidence = clue.strength * (1 + overlap.match) / 2 * (1 if len(passed) == 1 else 0.9)
        return _relationship(source, link, overlap, "inferred", confidence, f"Inferred because {clue.text}")


def _bears_out(overlap: Overlap, clue: Clue, key: ColumnFacts) -> bool:
    least = clue.least_match
    if key.kind == "number" and not clue.is_strong and key.distinct < key.slots:
        # Any numbers in the key's range miss about as often as it has gaps. A reference misses far less.
        least = max(least, (1 + key.distinct / key.slots) / 2)
    return overlap.match >= least and (clue is not VALUES or overlap.matched_values >= FEWEST_MATCHED_VALUES)


def _closeness(overlap: Overlap) -> tuple[float, int, float]:
    """Of two parents that match about as well, the smaller has more of its keys referred to."""
    return round(overlap.match, 2), -overlap.parent_values, overlap.match


def _as_designed(key: list[KeyColumn], shared: Set[Name]) -> list[KeyColumn]:
    """A course and a year may happen to be unique, where both tables go by course, section, semester and year."""
    columns = list(key[0].table.columns.values())
    last = max(map(columns.index, key))

    def is_part(column: KeyColumn) -> bool:
        is_ordinal = column.name.is_ordinal and column.facts.kind != "date"
        is_inside = column.name.is_key_like and columns.index(column) < last
        return column.name in shared and (column in key or is_ordinal or is_inside)

    leading = list(takewhile(is_part, columns))
    return leading if set(key) < set(leading) else key


def _may_own(child: list[KeyColumn], key: list[KeyColumn]) -> bool:
    """Whether a composite key could be the parent of these columns."""
    own, parent = child[0].table, key[0].table
    if own is parent or not any(part.name.is_key_like for part in key):
        return False
    # A table with every combination of its parts contains any other table's, related or not.
    combinations = prod(part.facts.distinct for part in key)
    is_grid = all(part.facts.is_complete for part in key) and parent.source.row_count >= 0.9 * combinations
    shares_key = {column.header for column in child} in map(set, own.survey.keys)
    is_larger = (parent.source.row_count, own.source.name) > (own.source.row_count, parent.source.name)
    return not is_grid and (is_larger or not shares_key)


def _relationship(
    source: SourceTable, link: DeclaredForeignKey, overlap: Overlap, basis: Basis, confidence: float, reason: str
) -> Relationship:
    matches = f"{overlap.rows - overlap.orphan_rows:,} of {counted(overlap.rows, 'row')} with a value find a match"
    if overlap.known_by != "counting":
        matches = "the server enforces it" if overlap.known_by == "constraint" else "its rows could not be counted"
    return Relationship(
        from_table=source.name,
        from_columns=link.columns,
        to_table=link.to_table,
        to_columns=link.to_columns,
        cardinality="one_to_one" if 0 < overlap.rows == overlap.values else "many_to_one",
        orphan_rows=overlap.orphan_rows,
        orphan_rate=overlap.orphan_rows / max(1, overlap.rows),
        orphan_examples=overlap.orphan_examples,
        parent_duplicates=overlap.parent_rows - overlap.parent_values,
        confidence=round(confidence, 2),
        basis=basis,
        evidence=f"{reason}; {matches}.",
        is_exact=overlap.known_by != "nothing",
    )
