"""The keys that a column could refer to, told from names and surveys. Nothing here reads data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from addm_pipeline.relationships import clues, roles
from addm_pipeline.relationships.clues import Clue
from addm_pipeline.relationships.columns import KeyColumn, SurveyedTable
from addm_pipeline.relationships.facts import MOST_VALUES
from addm_pipeline.relationships.names import Name, abbreviates
from addm_pipeline.relationships.plausibility import could_refer, numbers_are_telling, text_may_match
from addm_pipeline.words.names import name_words, stem
from addm_pipeline.words.vocabulary import vocabulary

MOST_CANDIDATES = 4  # measured for one column by name, and as many by values
MOST_NAMESAKES = 25  # keys of one name; in more tables than this, it points at none of them
CHANCE = 0.05
CALENDARS = set(map(stem, vocabulary("keys.calendars")))


@dataclass(frozen=True)
class Candidate:
    parent: KeyColumn
    clue: Clue
    rank: int = 0  # among those with one clue, lower is likelier


class Parents:
    """Every column that a reference could point at, indexed by name and by value."""

    def __init__(self, tables: Iterable[SurveyedTable]) -> None:
        self.by_table: dict[str, list[KeyColumn]] = defaultdict(list)
        self.by_key: dict[str, list[KeyColumn]] = defaultdict(list)
        self.by_tail: dict[str, list[KeyColumn]] = defaultdict(list)
        self.by_initial: dict[str, list[KeyColumn]] = defaultdict(list)
        self.by_value: dict[str, list[KeyColumn]] = defaultdict(list)
        self.numbers: list[KeyColumn] = []
        self.numbers_with_gaps: list[KeyColumn] = []
        self.long_lists: list[KeyColumn] = []
        for table in tables:
            for header in filter(None, [table.survey.identity, *table.survey.alternates]):
                key = table.columns[header]
                # A table that happens to have one row per year or day does not define the years or days.
                is_time = key.facts.kind == "date" or (key.name.is_ordinal and not key.is_own)
                if not is_time or table.name.stem in CALENDARS:
                    self._index_names(key)
                    self._index_values(key)
        self.by_key = {name: keys for name, keys in self.by_key.items() if len(keys) <= MOST_NAMESAKES}

    def candidates(self, child: KeyColumn) -> Iterator[tuple[Clue, list[KeyColumn]]]:
        """Groups of equally likely keys, the likeliest group first."""
        if _identifies_own_rows(child) or (child.facts.is_complete and not child.facts.filled):
            return
        if child.name.words:
            yield from _ranked(child, list(self._by_subtype(child)))
            found = list(self._by_name(child))
            if not _has_other_numbering(child.name):
                found += [*self._by_ending(child), *self._by_role(child), *self._by_short_form(child)]
            yield from _ranked(child, found)
        yield from _ranked(child, [Candidate(key, clues.VALUES) for key in self._by_values(child)])

    def _index_names(self, key: KeyColumn) -> None:
        table = key.table.name
        self.by_table[table.stem].append(key)
        self.by_key[key.name.stem or "".join(name_words(key.header)[:-1])].append(key)  # `w_id` is known by its tag
        if key.is_identity:
            for tail in table.tails():
                self.by_tail[tail].append(key)
            for initial in {table.stem[:1], key.name.stem[:1]}:
                self.by_initial[initial].append(key)

    def _index_values(self, key: KeyColumn) -> None:
        if key.facts.kind == "number" and key.is_identity:
            self.numbers.append(key)
            if key.facts.has_gaps:
                self.numbers_with_gaps.append(key)
        elif key.values and (key.is_identity or key.name.is_key_like):
            if key.facts.distinct > MOST_VALUES:
                self.long_lists.append(key)
            for value in key.facts.values:
                self.by_value[value].append(key)

    def _by_subtype(self, child: KeyColumn) -> Iterator[Candidate]:
        """A `party_id` whose values are all employees' refers to the employees, unless that could be chance."""
        family = [key for key in self.by_key.get(child.name.stem, []) if key.is_identity and _holds_parties(key)]
        everyone = max((key.facts.distinct for key in family if key.is_own), default=0)
        for key in family if everyone else []:
            is_telling = min(1, key.facts.distinct / everyone) ** child.facts.distinct < CHANCE
            if is_telling and key.name == child.name and key.facts.distinct >= child.facts.distinct:
                is_namesake = child.table.name.stem.startswith(key.table.name.stem)
                yield Candidate(key, clues.NARROWEST, 0 if is_namesake else key.facts.distinct)

    def _by_name(self, child: KeyColumn) -> Iterator[Candidate]:
        """`customer_id`: a table or a key that is called just that."""
        name, table = child.name, child.table.name
        for key in self.by_table.get(name.stem, []):
            is_named = key.is_identity or (key.name == name and name.marker)
            yield Candidate(key, clues.NAMED if is_named else clues.ALTERNATE, key.name.marker != name.marker)
        for key in self.by_key.get(name.stem, []):
            if key.is_identity and key.is_own:
                doubts = 2 * (key.name.marker != name.marker) + (not _are_kin(child, key))
                yield Candidate(key, clues.NAMED, 1 + doubts)
            elif key.is_identity and key.name.marker == name.marker:
                if table.stem.startswith(key.table.name.stem) and not table.stem.startswith(name.stem):
                    yield Candidate(key, clues.SUBTYPE)
                yield Candidate(key, clues.SAME_NAME)
            elif key.name == name and key.is_business_key:
                yield Candidate(key, clues.SAME_NAME if key.is_own else clues.ALTERNATE)
        for key in self.by_tail.get(name.stem, []):
            if _are_kin(child, key):  # `purchase_order_status` is nearer to `purchase_orders` than `order_status` is
                yield Candidate(key, clues.OWN_LOOKUP, -len(table.stems & key.table.name.stems))
            else:
                yield Candidate(key, clues.PART_OF_NAME)

    def _by_ending(self, child: KeyColumn) -> Iterator[Candidate]:
        """`ship_region_id`: a role, and then the table or key. The longer the ending that fits, the better."""
        name = child.name
        for length, tail in enumerate(name.tails()):
            for key in self.by_table.get(tail, []):
                yield Candidate(key, clues.WITH_ROLE if key.is_identity else clues.ALTERNATE, 2 * length)
            for key in self.by_key.get(tail, []):
                if key.is_identity and key.name.marker == name.marker and (key.is_own or name.is_key_like):
                    yield Candidate(key, clues.WITH_ROLE, 2 * length + 1)
                elif key.is_business_key and key.name.marker == name.marker:
                    yield Candidate(key, clues.ALTERNATE, 2 * length + 1)
            for key in self.by_tail.get(tail, []):
                # `editor_user_id` may mean `auth_user`, but `payment_type_id` does not mean `order_type`.
                if name.marker and (key.table is child.table or tail in roles.KNOWN_BY_LAST_WORD):
                    yield Candidate(key, clues.PART_OF_NAME, 1 + length)

    def _by_role(self, child: KeyColumn) -> Iterator[Candidate]:
        """`manager_id`: a role alone."""
        siblings = child.table.columns.values()
        for rank, table in enumerate(roles.tables_for(child.name, (sibling.name for sibling in siblings))):
            own = [key for key in siblings if key.is_identity] if table == roles.ITSELF else []
            wider = self.by_tail.get(table, []) if table in roles.KNOWN_BY_LAST_WORD else []
            for key in own or self.by_table.get(table) or wider:
                is_key = key.is_identity or (key.name.is_key_like and key.facts.kind == "text")
                if is_key and not (key.table is child.table and child.name.stem in roles.SAME_PERSON):
                    yield Candidate(key, clues.ROLE, rank)

    def _by_short_form(self, child: KeyColumn) -> Iterator[Candidate]:
        """`dept_no`: a shortened name."""
        for rank, short in enumerate(child.name.short_forms()):
            for key in self.by_initial.get(short[:1], []):
                if key.table is not child.table and _is_short_for(short, key):
                    yield Candidate(key, clues.SHORTENED, rank)

    def _by_values(self, child: KeyColumn) -> list[KeyColumn]:
        facts = child.facts
        if facts.kind == "text" and facts.distinct >= 3:
            examples = facts.values[:: max(1, len(facts.values) // 5)]
            keys = [key for value in examples for key in self.by_value.get(value, [])[:MOST_CANDIDATES]]
            keys += [key for key in self.long_lists if text_may_match(child, key)]
            # Digits kept as text, such as 001, overlap by chance as numbers do.
            is_counted = all(value.isdigit() and int(value[:9]) <= facts.distinct for value in examples)
            return [] if is_counted else keys
        if facts.kind == "number":
            keys = self.numbers if child.name.marker == "id" and not child.is_identity else self.numbers_with_gaps
            return [key for key in keys if numbers_are_telling(child, key, len(keys))]
        return []


def _ranked(child: KeyColumn, found: list[Candidate]) -> Iterator[tuple[Clue, list[KeyColumn]]]:
    def likelihood(candidate: Candidate) -> tuple[float, int, bool]:
        is_elsewhere = candidate.parent.table.source.schema_name != child.table.source.schema_name
        return -candidate.clue.strength, candidate.rank, is_elsewhere

    def closeness(candidate: Candidate) -> tuple[bool, int]:
        key = candidate.parent
        return key.header != child.header, abs(key.facts.distinct - child.facts.distinct)

    best: dict[KeyColumn, Candidate] = {}
    for candidate in sorted(found, key=lambda candidate: (likelihood(candidate), closeness(candidate))):
        key = candidate.parent
        if len(best) < MOST_CANDIDATES and key not in best and could_refer(child, key, candidate.clue):
            best[key] = candidate
    for _, equals in groupby(best.values(), likelihood):
        group = list(equals)
        yield group[0].clue, [candidate.parent for candidate in group]


def _identifies_own_rows(column: KeyColumn) -> bool:
    """`orders.id` and `orders.order_id` refer to nothing, and nor does an `item_id` that counts `order_items`."""
    subject, table = column.name.stem, column.table.name
    counts_rows = column.facts.is_counter and subject in table.tails()
    return column.is_identity and (subject in ("", table.stem) or counts_rows)


def _has_other_numbering(name: Name) -> bool:
    """`external_user_id` and `sub_category_id` number something other than users and categories."""
    is_qualified = len(name.words) > 1 and name.words[0] in vocabulary("keys.other_numbering")
    return is_qualified or name.words[0].startswith(tuple(vocabulary("keys.subdivisions")))


def _holds_parties(key: KeyColumn) -> bool:
    table = key.table.name
    return not roles.PARTIES.isdisjoint([table.stem, *table.tails()])


def _are_kin(child: KeyColumn, key: KeyColumn) -> bool:
    """`order_statuses` belongs with `orders` and `order_history`."""
    table, lookup = child.table.name, key.table.name
    if child.table is key.table or not lookup.words:
        return False
    return stem(lookup.words[0]) in table.stems or lookup.stem.startswith(table.stem.removesuffix("y"))


def _is_short_for(short: str, key: KeyColumn) -> bool:
    """Also `hdemo` for the `demo_sk` of `household_demographics`."""
    table, own = key.table.name.stem, key.name.stem if key.is_own else ""
    # `role_id` is short for `role_type`, but `movie_id` is not for `movie_companies`.
    first, *rest = map(stem, key.table.name.words or ("",))
    is_first_word = short == first and rest != [stem("type")]
    is_cut = abbreviates(short, own) or (abbreviates(short, table) and not is_first_word)
    return is_cut or (bool(own) and short == table[:1] + own)
