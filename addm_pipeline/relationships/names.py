"""What the names of tables and columns say, whatever the naming style."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import PurePath

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.words.names import name_words, stem
from addm_pipeline.words.vocabulary import vocabulary

# The words that mark a column as a key, by the kind of key.
MARKERS = {
    **dict.fromkeys(vocabulary("keys.id") | vocabulary("keys.rare_id"), "id"),
    **dict.fromkeys(vocabulary("keys.code") | vocabulary("keys.rare_code"), "code"),
    **dict.fromkeys(vocabulary("keys.number"), "number"),
}
NATURAL_KEYS = vocabulary("keys.natural") | vocabulary("keys.products")
ORDINALS = vocabulary("keys.lines") | vocabulary("keys.versions") | vocabulary("keys.periods")
TABLE_AFFIXES = vocabulary("keys.table_affixes")


@dataclass(frozen=True)
class Name:
    """A name without its decoration: `l_orderkey`, `OrderID` and `id_orders` all have the stem `order`."""

    words: tuple[str, ...]
    marker: str | None = None
    is_run_together: bool = field(default=False, compare=False)  # so it may have words that the splitter missed

    @cached_property
    def stem(self) -> str:
        return stem("".join(self.words))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.words))

    @property
    def is_key_like(self) -> bool:
        if self.marker:
            return self.marker == "id" or not self.ends_with(vocabulary("keys.contact_details"))
        return self.ends_with(NATURAL_KEYS)

    @property
    def is_label(self) -> bool:
        return "".join(self.words).endswith("name")

    @property
    def is_plural(self) -> bool:
        return re.search(r"(?<![sui])s$", "".join(self.words)) is not None

    @property
    def is_measure(self) -> bool:
        return not self.marker and not vocabulary("keys.measures").isdisjoint(self.words)

    @property
    def is_ordinal(self) -> bool:
        return self.ends_with(ORDINALS)

    @property
    def verb(self) -> str | None:
        """`ship`, in `ship_via` and `shipped_by`."""
        found = re.fullmatch(r"(.{3,}?)(?:(?<=p)ped|ed)?(?:via|by|with)", "".join(self.words))
        return found[1] if found else None

    def ends_with(self, words: Set[str]) -> bool:
        """Whether its last word is one of these. The last two may be listed as one: `username`."""
        return not words.isdisjoint([*self.words[-1:], "".join(self.words[-2:])])

    def tails(self) -> list[str]:
        """The stems left as leading words are dropped, longest first. Run-together names are cut at any letter."""
        whole = "".join(self.words)
        starts = list(accumulate(map(len, self.words[:-1])))
        if len(self.words) == 1 or self.is_run_together:
            starts = sorted({*starts, *range(3, len(whole) - 3)})
        return [stem(whole[start:]) for start in starts]

    def short_forms(self) -> list[str]:
        """The parts that could be short for a table's name: `dept_no`, `bill_addr_sk`, `ship_via`."""
        if self.verb:
            return [self.verb]
        if self.marker:
            return [self.stem, *(stem(word) for word in self.words[1:][-1:])]
        return [self.stem] if len(self.stem) <= 4 else []


def table_name(source: SourceTable) -> Name:
    """What a table's rows are: `dim_customer` and `tblCustomers.csv` hold customers."""
    file = PurePath(source.path).name.partition(".")[0]  # which keeps the capitals that part its words
    written = file if "".join(name_words(file)) == "".join(name_words(source.table)) else source.table
    parts = list(name_words(written))
    while len(parts) > 1 and parts[0] in TABLE_AFFIXES:
        parts.pop(0)
    while len(parts) > 1 and parts[-1] in TABLE_AFFIXES:
        parts.pop()
    return Name(tuple(parts), is_run_together=_is_run_together(written))


def column_names(source: SourceTable) -> dict[str, Name]:
    split = {column.name: list(name_words(column.name)) for column in source.columns if not column.added}
    prefix = _shared_prefix(source.table, list(split.values()))
    names = {}
    for header, parts in split.items():
        if len(parts) > 1 and parts[0] == prefix:
            parts = parts[1:]
        names[header] = replace(_marked(parts), is_run_together=_is_run_together(header))
    return names


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` is `long` cut off (cust) or with letters left out (dept, mgr)."""
    if len(short) < 3 or len(short) >= len(long) or short[0] != long[0]:
        return False
    letters = iter(long)
    has_few_vowels = len(re.findall("[aeiou]", short[1:])) <= 1 and len(short) <= 4
    return long.startswith(short) or (has_few_vowels and all(letter in letters for letter in short))


def is_named_after(column: Name, table: Name) -> bool:
    """Whether a column's name says that it identifies the table's own rows."""
    if not column.words:
        return bool(column.marker)
    initials = "".join(word[0] for word in table.words)
    last = "".join(table.words[-1:])
    if column.stem in (table.stem, initials, *table.tails()):
        return True
    return bool(column.marker) and abbreviates(column.stem, stem(last))


def _is_run_together(written: str) -> bool:
    return written.isalpha() and (written.islower() or written.isupper())


def _shared_prefix(table: str, columns: list[list[str]]) -> str | None:
    """The tag that nearly every column of a table starts with, as in `ps_partkey`."""
    firsts = Counter(parts[0] for parts in columns if len(parts) > 1)
    for first, count in firsts.most_common(1):
        is_tag = len(first) <= 3 and first not in MARKERS and first[0] in table.lower()
        if is_tag and count >= max(2, 0.8 * len(columns)):
            return first
    return None


def _marked(parts: list[str]) -> Name:
    if len(parts) > 1 and parts[-1].isdigit() and any(part in MARKERS for part in parts):
        parts = parts[:-1]  # player_id_2
    if not parts:
        return Name(())
    if parts[-1] in MARKERS:
        rest = [part for part in parts[:-1] if not part.isdigit() and part not in ("fk", "pk")]
        return Name(tuple(rest), MARKERS[parts[-1]])
    if parts[0] in vocabulary("keys.leading"):
        return Name(tuple(parts[1:]), MARKERS[parts[0]])
    if "id" in parts:  # team_id_winner is the winner's team_id
        at = parts.index("id")
        return Name((*parts[at + 1 :], *parts[:at]), "id")
    initial, rest_of_word = parts[-1][0], parts[-1][1:]
    if rest_of_word in MARKERS.keys() & vocabulary("splitting.endings"):  # `cid` may be a coupon's id; values will tell
        return Name((*parts[:-1], initial), MARKERS[rest_of_word])
    return Name(tuple(parts))
