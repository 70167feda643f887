"""The keys that a column could refer to, told from names, types and ranges. Nothing here reads data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import log10

from addm_pipeline.models.sources import SourceTable
from addm_pipeline.relationships import roles
from addm_pipeline.relationships.names import Name, abbreviates, column_names, is_named_after, root, table_name
from addm_pipeline.relationships.survey import MOST_VALUES, ColumnFacts, Survey

MOST_CANDIDATES = 4
CALENDARS = {root(word) for word in ("date", "calendar", "day", "time")}
SMALL_TABLE = 12


@dataclass(frozen=True)
class Clue:
    """A reason to suspect a reference. The weaker it is, the more the values must agree."""

    strength: float
    least_match: float
    text: str


SUBTYPE = Clue(0.99, 1.0, "it has the key's name, and its table is named after that table")
NAMED = Clue(0.98, 0.25, "it is named after the table or its key")
OWN_LOOKUP = Clue(0.92, 0.6, "the table is named after it and its own table")
SAME_NAME = Clue(0.9, 0.6, "it has the key's name")
WITH_ROLE = Clue(0.85, 0.6, "its name ends with that of the table or its key")
PART_OF_NAME = Clue(0.78, 0.85, "its name is part of the table's")
ROLE = Clue(0.75, 0.85, "it is named for a part that the table's rows play")
SHORTENED = Clue(0.72, 0.85, "its name is close to the table's")
ALTERNATE = Clue(0.7, 0.9, "its name fits a unique column of the table")
VALUES = Clue(0.6, 0.95, "its values are unlikely to match by chance")


@dataclass(frozen=True, eq=False)
class Table:
    source: SourceTable
    survey: Survey

    @cached_property
    def name(self) -> Name:
        return table_name(self.source.table)

    @cached_property
    def columns(self) -> dict[str, "Column"]:
        names = column_names(self.source.table, [column.name for column in self.source.columns if not column.added])
        return {header: Column(self, header, names[header], facts) for header, facts in self.survey.columns.items()}


@dataclass(frozen=True, eq=False)
class Column:
    table: Table
    header: str
    name: Name
    facts: ColumnFacts

    @cached_property
    def is_identity(self) -> bool:
        return self.header == self.table.survey.identity

    @cached_property
    def is_own(self) -> bool:
        return is_named_after(self.name, self.table.name)

    @cached_property
    def values(self) -> frozenset[str]:
        return frozenset(self.facts.values)


@dataclass(frozen=True)
class Candidate:
    parent: Column
    clue: Clue
    rank: int = 0  # among those with one clue, lower is likelier


class Parents:
    """Every column that a reference could point at, indexed so that a lookup does not grow with the warehouse."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.by_table: dict[str, list[Column]] = defaultdict(list)
        self.by_key: dict[str, list[Column]] = defaultdict(list)
        self.by_tail: dict[str, list[Column]] = defaultdict(list)
        self.by_initial: dict[str, list[Column]] = defaultdict(list)
        self.by_value: dict[str, list[Column]] = defaultdict(list)
        self.numbers: list[Column] = []
        self.long_lists: list[Column] = []
        for table in tables:
            for header in filter(None, [table.survey.identity, *table.survey.alternates]):
                self._add(table.columns[header])

    def _add(self, key: Column) -> None:
        table = key.table.name
        if key.facts.kind == "date" and table.stem not in CALENDARS:
            return
        self.by_table[table.stem].append(key)
        if key.name.words:
            self.by_key[key.name.stem].append(key)
        if key.is_identity:
            for tail in table.tails():
                self.by_tail[tail].append(key)
            for initial in {table.stem[:1], key.name.stem[:1]}:
                self.by_initial[initial].append(key)
        if key.facts.kind == "number" and key.is_identity:
            self.numbers.append(key)
        elif key.facts.kind == "text" and (key.is_identity or key.name.is_key_like):
            if key.facts.distinct > MOST_VALUES:
                self.long_lists.append(key)
            for value in key.facts.values:
                self.by_value[value].append(key)

    def candidates(self, child: Column) -> list[Candidate]:
        """The likeliest few, best first."""
        if _is_own_identity(child) or (child.facts.is_complete and not child.facts.filled):
            return []
        found = [*self._by_name(child), *self._by_role(child), *self._by_spelling(child), *self._by_values(child)]
        fitting = [one for one in found if _could_refer(child, one.parent, one.clue)]
        fitting.sort(key=lambda one: (-one.clue.strength, one.rank, _distance(child, one.parent)))
        best: dict[Column, Candidate] = {}
        for one in fitting:
            best.setdefault(one.parent, one)
        return list(best.values())[:MOST_CANDIDATES]

    def _by_name(self, child: Column) -> Iterator[Candidate]:
        name, own_table = child.name, child.table.name.stem
        for key in self.by_table.get(name.stem, []):
            yield Candidate(key, NAMED if key.is_identity else ALTERNATE, key.name.marker != name.marker)
        for key in self.by_key.get(name.stem, []):
            if not key.is_identity:
                if key.name == name and (name.is_key_like or key.is_own):
                    yield Candidate(key, NAMED if key.is_own and name.marker else ALTERNATE)
            elif key.is_own:
                yield Candidate(key, NAMED, 1 + (key.name.marker != name.marker))
            elif key.name.marker == name.marker:
                is_subtype = own_table.startswith(key.table.name.stem) and not own_table.startswith(name.stem)
                if is_subtype:
                    yield Candidate(key, SUBTYPE)
                yield Candidate(key, SAME_NAME)
        for key in self.by_tail.get(name.stem, []):
            yield Candidate(key, OWN_LOOKUP if _are_kin(child.table.name, key.table.name) else PART_OF_NAME)
        for rank, tail in enumerate(name.tails()):
            for key in self.by_table.get(tail, []):
                if key.is_identity or (key.name.is_key_like and key.name.marker == name.marker):
                    yield Candidate(key, WITH_ROLE if key.is_identity else ALTERNATE, 2 * rank)
            for key in self.by_key.get(tail, []):
                if key.is_identity and key.name.marker == name.marker and (key.is_own or name.is_key_like):
                    yield Candidate(key, WITH_ROLE, 2 * rank + 1)
            if name.marker and len(name.words) > 1:
                yield from (
                    Candidate(key, PART_OF_NAME, 1 + rank)
                    for key in self.by_tail.get(tail, [])
                    if _is_loose_tail(child, key)
                )

    def _by_role(self, child: Column) -> Iterator[Candidate]:
        for rank, stem in enumerate(roles.tables_for(child.name)):
            if stem == roles.ITSELF:
                keys = [key for key in child.table.columns.values() if key.is_identity]
            else:
                keys = [*self.by_table.get(stem, []), *self.by_tail.get(stem, [])]
            for key in keys:
                if key.is_identity or (key.name.is_key_like and key.facts.kind == "text"):
                    yield Candidate(key, ROLE, 2 * rank + (stem not in (roles.ITSELF, key.table.name.stem)))

    def _by_spelling(self, child: Column) -> Iterator[Candidate]:
        name = child.name
        shorts = [name.stem, *name.tails()[-1:]] if len(name.words) > 1 and name.marker else [name.stem]
        for rank, short in enumerate(shorts):
            for key in self.by_initial.get(short[:1], []):
                longs = [key.table.name.stem, *([key.name.stem] if key.is_own else [])]
                is_cut = any(abbreviates(short, long) for long in longs)
                if key.table is not child.table and is_cut and (name.marker or len(short) <= 4):
                    yield Candidate(key, SHORTENED, rank)

    def _by_values(self, child: Column) -> Iterator[Candidate]:
        facts = child.facts
        if facts.kind == "text" and facts.distinct >= 3:
            examples = facts.values[:: max(1, len(facts.values) // 5)]
            keys = [key for value in examples for key in self.by_value.get(value, [])[:MOST_CANDIDATES]]
            keys += [
                key for key in self.long_lists if _lies_within(facts, key.facts) and _starts_alike(facts, key.facts)
            ]
        elif facts.kind == "number" and child.name.marker == "id":
            keys = [key for key in self.numbers if _is_telling(facts, key.facts, len(self.numbers))]
        else:
            return
        yield from (Candidate(key, VALUES) for key in keys if not child.is_identity or facts.kind == "text")


def _is_own_identity(column: Column) -> bool:
    """A key named after its own table refers to nothing, unless the name also fits a wider table."""
    if not column.name.words:
        return True
    is_exact = column.name.stem == column.table.name.stem
    return column.is_identity and column.is_own and (is_exact or column.facts.is_counter)


def _are_kin(table: Name, lookup: Name) -> bool:
    """`order_statuses` is a lookup of `orders`."""
    return lookup.stem != table.stem and lookup.stem.startswith(table.stem.removesuffix("i"))


def _is_loose_tail(child: Column, key: Column) -> bool:
    """`created_by_user_id` may mean `auth_user`, but `payment_type_id` does not mean `order_type`."""
    return key.table is child.table or key.table.name.words[-1:] in [("user",), ("users",)]


def _could_refer(child: Column, parent: Column, clue: Clue) -> bool:
    if parent is child or not _types_agree(child, parent, clue) or _is_polymorphic(child, clue):
        return False
    if parent.table is child.table and (child.is_identity or child.is_own or not parent.is_identity or clue is VALUES):
        return False
    if child.is_identity and not _is_wider(parent, child):
        return False
    if child.facts.kind == parent.facts.kind == "number":
        return _numbers_agree(child, parent, clue)
    if child.facts.kind == parent.facts.kind == "text" and clue.least_match > 0.8 and child.values:
        return parent.facts.distinct > MOST_VALUES or not parent.values.isdisjoint(child.values)
    return True


def _types_agree(child: Column, parent: Column, clue: Clue) -> bool:
    if child.facts.kind == parent.facts.kind:
        return True
    text = child.facts if child.facts.kind == "text" else parent.facts
    has_digits = any(value.isdigit() for value in text.values)
    return "date" not in (child.facts.kind, parent.facts.kind) and has_digits and clue.strength >= WITH_ROLE.strength


def _is_polymorphic(child: Column, clue: Clue) -> bool:
    """`owner_id` beside `owner_type` points into a different table from row to row."""
    if clue.strength >= WITH_ROLE.strength or not child.name.marker:
        return False
    return any(other.name == Name((*child.name.words, "type")) for other in child.table.columns.values())


def _is_wider(parent: Column, child: Column) -> bool:
    """Which of two tables with one key is the parent: the one that the key is named after, else the larger."""
    if parent.is_own and not child.is_own:
        return True
    if not parent.is_own and parent.facts.is_counter and child.facts.is_counter:
        return False

    def standing(key: Column) -> tuple[bool, int, int, str]:
        source = key.table.source
        return key.name.stem in ("", key.table.name.stem), key.facts.distinct, len(source.columns), source.name

    return standing(parent) > standing(child)


def _numbers_agree(child: Column, parent: Column, clue: Clue) -> bool:
    low, high, parent_low, parent_high = child.facts.low, child.facts.high, parent.facts.low, parent.facts.high
    if low is None or high is None or parent_low is None or parent_high is None:
        return False
    if high < parent_low or low > parent_high:
        return False
    name = child.name
    if not name.marker and name.words[-1].endswith("s") and name.words[-1] == "".join(parent.table.name.words[-1:]):
        return name.words == parent.name.words or name.words[-1].endswith(("ss", "us"))  # `orders` counts orders
    is_marked_alike = name.marker == "id" or (name.marker is not None and name.marker == parent.name.marker)
    if is_marked_alike or name == parent.name or clue in (ROLE, OWN_LOOKUP):
        return True
    # `track_number` and `sort_order` stay near 1, where a reference would spread over the parent's keys.
    is_spread = high - parent_low >= 0.5 * (parent_high - parent_low)
    is_plain_name = clue is NAMED and not name.marker and name.stem != "order"
    return is_plain_name or (is_spread and high <= parent_high and name.words[-1] != "order")


def _lies_within(child: ColumnFacts, parent: ColumnFacts) -> bool:
    if child.low is None or child.high is None or parent.low is None or parent.high is None:
        return False
    return parent.low <= child.low and child.high <= parent.high and child.distinct <= parent.distinct


def _starts_alike(child: ColumnFacts, parent: ColumnFacts) -> bool:
    """Only a long list's lowest values are known: a value that sorts among them must be one of them."""
    among = [value for value in child.values if value <= parent.values[-1]]
    return not among or among[len(among) // 2] in parent.values


def _is_telling(child: ColumnFacts, parent: ColumnFacts, rivals: int) -> bool:
    """Whether it would be a great coincidence for these numbers to be among those keys."""
    if not _lies_within(child, parent) or child.distinct < 5 or not (parent.high and child.high and parent.high > 0):
        return False
    slots = (parent.high - (parent.low or 0)) // parent.step + 1
    gaps = child.distinct * log10(slots / parent.distinct) if slots > 1.5 * parent.distinct else 0
    offset = log10(parent.high / parent.step / slots) if parent.high > slots * parent.step else 0
    # Counters of a round length are common in made-up and sampled data, so two of them often end together.
    ends_together = log10(slots / ((parent.high - child.high) // parent.step + 1)) if slots % 10 else 0
    return gaps + offset + (ends_together if child.distinct >= 30 and not child.is_unique else 0) >= 1.5 + log10(rivals)


def _distance(child: Column, parent: Column) -> tuple[bool, int, str]:
    """Orders equal candidates: one in the same schema, then one of about as many keys."""
    source = parent.table.source
    is_elsewhere = source.schema_name != child.table.source.schema_name
    return is_elsewhere, abs(parent.facts.distinct - child.facts.distinct), source.name
