"""Ruling a reference out, or suspecting one, from types and ranges alone."""

from bisect import bisect
from math import log10

from addm_pipeline.relationships import clues
from addm_pipeline.relationships.clues import Clue
from addm_pipeline.relationships.columns import KeyColumn
from addm_pipeline.relationships.facts import MOST_VALUES, ColumnFacts
from addm_pipeline.relationships.names import Name

# How unlikely a match of values alone must be, in powers of ten, against one possible parent.
LEAST_SURPRISE, LEAST_SURPRISE_IF_UNMARKED = 1.5, 6
SMALL_NUMBER = 100_000


def could_refer(child: KeyColumn, parent: KeyColumn, clue: Clue) -> bool:
    if parent is child or not _types_agree(child.facts, parent.facts, clue) or _is_polymorphic(child, clue):
        return False
    if parent.table is child.table and (_names_own_row(child) or not parent.is_identity):
        return False
    is_twin = parent.table is not child.table and parent.table.layout == child.table.layout
    if is_twin and child.name.stem != parent.table.name.stem:
        return False
    if child.is_identity and not _is_wider(parent, child, clue):
        return False
    if child.facts.kind == parent.facts.kind == "number":
        return _numbers_agree(child, parent, clue)
    if child.values and parent.values and not clue.is_strong:
        return parent.facts.distinct > MOST_VALUES or not parent.values.isdisjoint(child.values)
    return True


def text_may_match(child: KeyColumn, parent: KeyColumn) -> bool:
    """Only a long list's lowest values are known: a value that sorts among them should be one of them."""
    if not _lies_within(child.facts, parent.facts):
        return False
    among = bisect(child.facts.values, parent.facts.values[-1])
    return child.facts.values[among // 2] in parent.values if among else child.facts.distinct <= MOST_VALUES


def numbers_are_telling(child: KeyColumn, parent: KeyColumn, rivals: int) -> bool:
    """Whether it would be a great coincidence for these numbers to be among those keys."""
    values, keys = child.facts, parent.facts
    if not _lies_within(values, keys) or values.distinct < 3 or keys.high <= 0:
        return False
    if keys.low < SMALL_NUMBER and _spread(values, keys) < 0.3:  # scattered keys often begin with a dense run
        return False
    slots = keys.slots
    surprise = values.distinct * log10(slots / keys.distinct) if keys.has_gaps else 0.0
    if child.name.marker != "id" or child.is_identity or child.table is parent.table:
        return surprise >= LEAST_SURPRISE_IF_UNMARKED + log10(rivals)
    # Round starts and lengths are chosen again and again, so sharing one says nothing.
    if keys.low % 100 > 1 and values.distinct >= 5:
        surprise += max(0, log10(keys.high / keys.step / slots))
    if slots % 10 and values.distinct >= 30 and not values.is_unique:
        surprise += log10(slots / ((keys.high - values.high) // keys.step + 1))
    return surprise >= LEAST_SURPRISE + log10(rivals)


def _types_agree(child: ColumnFacts, parent: ColumnFacts, clue: Clue) -> bool:
    if child.kind == parent.kind:
        return True
    has_digits = any(value.isdigit() for value in (*child.values, *parent.values))
    return "date" not in (child.kind, parent.kind) and has_digits and clue.is_strong


def _is_polymorphic(child: KeyColumn, clue: Clue) -> bool:
    """`owner_id` beside `owner_type` points into a different table from row to row."""
    if clue.is_strong or not child.name.marker:
        return False
    return any(other.name == Name((*child.name.words, "type")) for other in child.table.columns.values())


def _names_own_row(column: KeyColumn) -> bool:
    """The `river` that a river flows into is named after its table too, but it is text that repeats."""
    repeats_text = column.facts.kind == "text" and column.facts.distinct < column.facts.filled
    return column.is_identity or (column.is_own and not (repeats_text and not column.name.marker))


def _is_wider(parent: KeyColumn, child: KeyColumn, clue: Clue) -> bool:
    """Which of two tables with one key is the parent: the one that the key is named after, else the larger."""
    if parent.is_own != child.is_own:
        return parent.is_own
    are_counters = child.facts.is_counter and parent.facts.is_counter and clue is not clues.NARROWEST
    if child.name.stem != parent.table.name.stem and (are_counters or (child.is_own and child.name != parent.name)):
        return False

    def standing(key: KeyColumn) -> tuple[bool, int, int, str]:
        source = key.table.source
        return key.name.stem in ("", key.table.name.stem), key.facts.distinct, len(source.columns), source.name

    return standing(parent) > standing(child)


def _numbers_agree(child: KeyColumn, parent: KeyColumn, clue: Clue) -> bool:
    values, keys, name = child.facts, parent.facts, child.name
    if values.high < keys.low or values.low > keys.high:
        return False
    if name.marker == "id" or name == parent.name or (name.is_key_like and name.marker == parent.name.marker):
        return True
    is_flag = (values.low, values.high) == (0, 1)
    if is_flag or name.is_plural or name.words[-1:] == ("order",):  # `comments` counts them; `sort_order` sorts
        return False
    if clue is clues.ROLE or name.verb or (clue in (clues.NAMED, clues.OWN_LOOKUP) and not name.marker):
        return values.high <= 2 * keys.high
    # `track_number` stays near 1, where a reference would spread over the parent's keys.
    return values.high <= keys.high and values.high - keys.low >= (keys.high - keys.low) / 2


def _lies_within(child: ColumnFacts, parent: ColumnFacts) -> bool:
    return parent.low <= child.low and child.high <= parent.high and child.distinct <= parent.distinct


def _spread(child: ColumnFacts, parent: ColumnFacts) -> float:
    return (child.high - child.low) / max(1, parent.high - parent.low)
