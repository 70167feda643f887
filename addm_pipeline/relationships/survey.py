"""One table on its own: which columns could be keys, what they hold, and which are unique."""

from collections.abc import Sequence
from itertools import combinations, takewhile

from pydantic import BaseModel

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.sql import identifier
from addm_pipeline.relationships.facts import ColumnFacts, count_facts, is_key, ranges, summarize
from addm_pipeline.relationships.names import Name, column_names, is_named_after, table_name
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.vocabulary import vocabulary

# A repeat among the first rows already rules a key out, so most columns are never read in full.
HEAD_ROWS = 10_000
MOST_PARTS = 7
MOST_FULL_CHECKS = 3
# The share of a column's values that must differ for it to be a key with a few duplicates.
NEARLY_UNIQUE, NEARLY_UNIQUE_IF_NAMED = 0.9, 0.6
USUAL_REPEATS = 0.05  # of the rows; fewer repeats of an id are more likely mistakes
LONGEST_CODE = 6


class Survey(BaseModel):
    columns: dict[str, ColumnFacts] = {}
    identity: str | None = None  # the one column that identifies a row, perhaps with a few duplicates
    alternates: list[str] = []  # other columns that a reference could point at
    keys: list[list[str]] = []
    is_declared: bool = False  # the first key is, by the database or a rule
    filled: list[str] = []  # in what may be a link table, those of `columns` that have a value on every row
    is_complete: bool = True  # false where a pass on a table in place was cut short


class Surveyor:
    def __init__(self, connection: Connection, source: SourceTable, relation: str) -> None:
        self.connection, self.source, self.relation = connection, source, relation
        self.table, self.names = table_name(source), column_names(source)
        self.types = {column.name: column.type for column in source.columns if not column.added}
        self.first = next(iter(self.names), "")
        self.is_small = source.row_count <= HEAD_ROWS
        self.head_rows = min(HEAD_ROWS, source.row_count)
        self.head = f"(FROM {relation} LIMIT {HEAD_ROWS})"

    def survey(self, declared: Sequence[Sequence[str]]) -> Survey:
        if not self.source.row_count:
            return Survey()
        declared = [key for key in declared if self._is_unique(key)]
        stated = [key[0] for key in declared if len(key) == 1]
        wanted = {name: self.types[name] for name in self.names if name in stated or not self.names[name].is_measure}
        facts = count_facts(self.connection, self.head, wanted, self.is_small)
        if not self.is_small:
            facts |= self._completed(facts, stated)
        targets = [name for name in facts if name in stated or self._could_identify(name, facts[name])]
        targets.sort(key=lambda name: self._doubts(name, facts[name], stated))
        identities = [name for name in targets if self._is_identity(name, facts[name]) or name in stated]
        identity = identities[0] if identities else None
        unique = [name for name in targets if facts[name].distinct == self.source.row_count]
        may_be_link = identity in unique and self.names[identity].stem not in ("", self.table.stem)
        return Survey(
            columns=facts,
            identity=identity,
            alternates=[name for name in targets if name != identity],
            keys=self._keys(facts, declared, identity, unique),
            is_declared=bool(declared),
            filled=self._filled(facts) if may_be_link else [],
        )

    def _keys(
        self, facts: dict[str, ColumnFacts], declared: Sequence[Sequence[str]], identity: str | None, unique: list[str]
    ) -> list[list[str]]:
        keys = [list(key) for key in declared]
        if identity in unique:
            keys.append([identity])
        elif not keys and identity and self._is_own(identity):
            keys += self._key_of_lines(identity, facts)
        elif not keys:
            keys += self._composite_key(facts, unique)
        keys += [[name] for name in unique if self._stands_alone(name, facts[name])]
        return [key for index, key in enumerate(keys) if key not in keys[:index]]

    def _is_own(self, column: str) -> bool:
        return is_named_after(self.names[column], self.table)

    def _doubts(self, column: str, facts: ColumnFacts, stated: list[str]) -> tuple[bool, ...]:
        """What speaks against a column as the identity, the weightiest first."""
        return not self._is_own(column), column not in stated, not facts.is_unique, self.names[column].is_label

    def _could_identify(self, column: str, facts: ColumnFacts) -> bool:
        name = self.names[column]
        is_label = name.is_label or facts.high <= LONGEST_CODE
        is_plausible = name.is_key_like or column == self.first or (facts.kind == "text" and is_label)
        # After `course_id`, a `prereq_id` that repeats is the other half of a pair, even in `prereqs`.
        is_paired = column != self.first and len(self.names) == 2 and self.names[self.first].marker
        is_named = name.marker and name.stem in ("", self.table.stem) and not is_paired
        share = NEARLY_UNIQUE_IF_NAMED if is_named else NEARLY_UNIQUE
        return (is_plausible or self._is_own(column)) and facts.distinct >= share * facts.filled > 0

    def _is_identity(self, column: str, facts: ColumnFacts) -> bool:
        name = self.names[column]
        if facts.filled < NEARLY_UNIQUE * self.source.row_count:
            return False
        if column == self.first or (self._is_own(column) and name.marker):
            return True
        is_natural = name.is_key_like and (facts.kind == "text" or not name.marker)
        return is_natural and not self.names[self.first].marker

    def _stands_alone(self, column: str, facts: ColumnFacts) -> bool:
        """A number that is not named after the table is more often a reference that happens not to repeat."""
        return self.names[column].is_key_like and (facts.kind == "text" or self._is_own(column))

    def _completed(self, head: dict[str, ColumnFacts], stated: list[str]) -> dict[str, ColumnFacts]:
        """A large table's facts: exact counts for what may be a key, and the range of the other numbers."""
        facts: dict[str, ColumnFacts] = {}
        for name in head:
            if name in stated or self._could_identify(name, head[name]):
                facts |= count_facts(self.connection, self.relation, {name: self.types[name]}, True)
        numbers = [name for name in head if head[name].kind == "number" and name not in facts]
        ends = zip(numbers, ranges(self.connection, self.relation, numbers), strict=True)
        return facts | {name: head[name].model_copy(update=found) for name, found in ends}

    def _filled(self, facts: dict[str, ColumnFacts]) -> list[str]:
        names = [name for name in facts if facts[name].filled >= self.head_rows]
        if self.is_small:
            return names
        counts = self._select(", ".join(f"count({identifier(name)})" for name in names))
        return [name for name, count in zip(names, counts, strict=True) if count == self.source.row_count]

    def _composite_key(self, facts: dict[str, ColumnFacts], unique: list[str]) -> list[list[str]]:
        """The likeliest set of columns that is unique, if there is one."""
        return self._first_unique(self._column_sets({name: facts[name] for name in facts if name not in unique}))

    def _key_of_lines(self, identity: str, facts: dict[str, ColumnFacts]) -> list[list[str]]:
        """The key of a table whose own id repeats by design, as `order_id` does where each row is a line of an order.

        An id that was reused by mistake is also unique together with most other columns, so the second part must show
        that it is meant to tell the rows of one id apart.
        """
        others = [name for name in facts if name != identity and facts[name].filled >= self.head_rows]
        parts = [name for name in others if self._tells_apart(name, identity, facts)][:MOST_PARTS]
        return self._first_unique([(identity, part) for part in parts])

    def _tells_apart(self, part: str, identity: str, facts: dict[str, ColumnFacts]) -> bool:
        name, ids = self.names[part], facts[identity].distinct
        if facts[part].kind == "date":
            return not vocabulary("keys.version_dates").isdisjoint(name.words)
        if facts[part].kind == "number" and name.ends_with(vocabulary("keys.lines") | vocabulary("keys.versions")):
            [first_lines] = self._select(f"count_if({identifier(part)} = {facts[part].low})")
            return first_lines >= NEARLY_UNIQUE * ids  # the count starts again for each id
        if ids > (1 - USUAL_REPEATS) * self.source.row_count:
            return False
        if name.ends_with(vocabulary("keys.products") | vocabulary("keys.goods")):
            return True
        return bool(name.marker) and self._has_shared_attribute(identity, part, facts)

    def _has_shared_attribute(self, identity: str, part: str, facts: dict[str, ColumnFacts]) -> bool:
        """Whether the rows of each id agree on something else, such as its name or date, and so are of one thing."""
        others = [name for name in facts if name not in (identity, part) and facts[name].distinct > 1]
        ids, *pairs = self._distinct_in_head([(identity,), *((identity, other) for other in others)])
        return ids in pairs

    def _first_unique(self, sets: Sequence[Sequence[str]]) -> list[list[str]]:
        counts = self._distinct_in_head(sets)  # hashes that all differ prove that the rows do
        passed = [list(columns) for columns, count in zip(sets, counts, strict=True) if count == self.head_rows]
        if self.is_small:
            return passed[:1]
        return next(([columns] for columns in passed[:MOST_FULL_CHECKS] if self._is_unique(columns)), [])

    def _distinct_in_head(self, sets: Sequence[Sequence[str]]) -> list[object]:
        hashes = [f"hash({', '.join(map(identifier, columns))})" for columns in sets]
        return [summary["distinct"] for summary in summarize(self.connection, self.head, hashes)]

    def _select(self, aggregates: str) -> tuple[int, ...]:
        return self.connection.execute(f"SELECT {aggregates} FROM {self.relation}").fetchall()[0]

    def _column_sets(self, facts: dict[str, ColumnFacts]) -> list[tuple[str, ...]]:
        """Sets of columns that a designer might have made a key, the likeliest first."""
        # A table of figures starts with what they are about: a store, a department, a month.
        labels = takewhile(lambda name: name in facts and not _is_figure(self.names[name], facts[name]), self.names)
        leading = {*list(self.names)[:3], *labels}
        filled = [name for name in facts if facts[name].filled >= self.head_rows]
        parts = [name for name in filled if _is_key_part(self.names[name], facts[name], name in leading)][:MOST_PARTS]
        sets = [*combinations(parts, 2), *combinations(parts, 3), *combinations(parts[:5], 4)]

        def unlikeliness(columns: tuple[str, ...]) -> tuple[bool, int, int]:
            *owner, last = columns
            numbers_lines = owner == [self.first] and self.names[last].is_ordinal and facts[last].kind == "number"
            return not numbers_lines, parts.index(last) + len(columns), len(columns)

        return sorted(sets, key=unlikeliness)

    def _is_unique(self, columns: Sequence[str]) -> bool:
        return is_key(self.connection, self.relation, columns, self.source.row_count)


def _is_figure(name: Name, facts: ColumnFacts) -> bool:
    return facts.kind == "number" and not name.is_key_like and not name.is_ordinal


def _is_key_part(name: Name, facts: ColumnFacts, is_leading: bool) -> bool:
    if name.is_key_like or name.is_ordinal or facts.kind == "date":
        return True
    counts_from_one = facts.kind == "number" and facts.low == 1 and facts.high == facts.distinct
    return is_leading and (facts.kind == "text" or (counts_from_one and not name.is_plural))
