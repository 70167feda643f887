"""What the names of tables and columns say, whatever the naming style."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePath

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.text import words
from addm_pipeline.words.names import is_whole_word
from addm_pipeline.words.vocabulary import vocabulary, word_set

# The words that mark a column as a key, by the kind of key.
MARKERS = {
    **dict.fromkeys(vocabulary("keys.id") | {"oid"}, "id"),
    **dict.fromkeys(vocabulary("keys.code") | word_set("cod abbr abbrev abbreviation"), "code"),
    **dict.fromkeys(vocabulary("keys.number"), "number"),
}
LEADING_MARKERS = word_set("id fk pk cod codigo cd")  # id_cliente; but num_orders counts orders
GLUED_MARKER = re.compile(r"(.+?)(uuid|guid|id|key|code|number|num|nummer|nr|no)")
NATURAL_KEYS = word_set("sku isbn ean upc gtin asin iata icao iso vin ssn iban isin cusip ticker slug username email")
CONTACT_DETAILS = word_set("postal post zip phone telephone mobile fax street house")
MEASURES = word_set("""
    amount amt price cost total subtotal sum count cnt qty quantity units salary revenue balance weight height length
    width size duration age score rating rate percent pct discount tax fee avg min max per bytes seconds milliseconds
    minutes hours days points is has
""")
ORDINALS = word_set("""
    line linenumber lineno seq sequence position pos index idx ordinal rank step version revision round stint lap
    year yr quarter month week day date hour period season semester
""")
TABLE_AFFIXES = word_set("""
    dim dimension fact fct tbl tb tab table vw stg staging raw src ref lkp lookup lu master mst header data dataset list
    export name code codes t d f
""")
IRREGULAR = {"people": "person", "children": "child", "men": "man", "women": "woman", "indices": "index"}


@dataclass(frozen=True)
class Name:
    """A name without its decoration: `l_orderkey`, `OrderID` and `id_orders` all have the stem `order`."""

    words: tuple[str, ...]
    marker: str | None = None

    @cached_property
    def stem(self) -> str:
        return root("".join(self.words))

    @cached_property
    def roots(self) -> frozenset[str]:
        return frozenset(map(root, self.words))

    @property
    def is_key_like(self) -> bool:
        if self.marker:
            return self.marker == "id" or CONTACT_DETAILS.isdisjoint(self.words[-1:])
        return not NATURAL_KEYS.isdisjoint(self.words[-1:])

    @property
    def is_label(self) -> bool:
        return "".join(self.words).endswith("name")

    @property
    def is_plural(self) -> bool:
        return re.search(r"(?<![sui])s$", "".join(self.words)) is not None

    @property
    def is_measure(self) -> bool:
        return not self.marker and not MEASURES.isdisjoint(self.words)

    @property
    def is_ordinal(self) -> bool:
        return not ORDINALS.isdisjoint(self.words[-1:])

    @property
    def verb(self) -> str | None:
        """`ship`, in `ship_via` and `shipped_by`."""
        found = re.fullmatch(r"(.{3,}?)(?:(?<=p)ped|ed)?(?:via|by|with)", "".join(self.words))
        return found[1] if found else None

    def tails(self) -> list[str]:
        """The stems left as leading words are dropped, longest first. One long word may be several run together."""
        if len(self.words) == 1:
            return [root(self.words[0][start:]) for start in range(3, len(self.words[0]) - 3)]
        return [root("".join(self.words[start:])) for start in range(1, len(self.words))]

    def short_forms(self) -> list[str]:
        """The parts that could be short for a table's name: `dept_no`, `bill_addr_sk`, `ship_via`."""
        if self.verb:
            return [self.verb]
        if self.marker:
            return [self.stem, *(root(word) for word in self.words[1:][-1:])]
        return [self.stem] if len(self.stem) <= 4 else []


@lru_cache(maxsize=10_000)
def root(word: str) -> str:
    """A form that a word's singular and plural share. It need not be a word."""
    word = IRREGULAR.get(word, word)
    shorter = re.sub(r"(?<=..[^s])s$", "", word)
    shorter = re.sub(r"(?<=...)e$", "", shorter)
    return re.sub(r"(?<=..u)s$", "", re.sub(r"(?<=..)y$", "i", shorter))


def table_name(source: SourceTable) -> Name:
    """What a table's rows are: `dim_customer` and `tblCustomers.csv` hold customers."""
    file = words(PurePath(source.path).name.partition(".")[0])  # which keeps the capitals that part its words
    parts = file if "".join(file) == "".join(words(source.table)) else words(source.table)
    while len(parts) > 1 and parts[0] in TABLE_AFFIXES:
        parts.pop(0)
    while len(parts) > 1 and parts[-1] in TABLE_AFFIXES:
        parts.pop()
    return Name(tuple(parts))


def column_names(source: SourceTable) -> dict[str, Name]:
    split = {column.name: words(column.name) for column in source.columns if not column.added}
    prefix = _shared_prefix(source.table, list(split.values()))
    return {
        column: _marked(parts[1:] if parts[1:] and parts[0] == prefix else parts) for column, parts in split.items()
    }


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
    return column.stem in (table.stem, initials, *table.tails()) or (
        bool(column.marker) and abbreviates(column.stem, root(last))
    )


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
    if parts[0] in LEADING_MARKERS:
        return Name(tuple(parts[1:]), MARKERS[parts[0]])
    if "id" in parts:  # team_id_winner is the winner's team_id
        at = parts.index("id")
        return Name((*parts[at + 1 :], *parts[:at]), "id")
    if not is_whole_word(parts[-1]) and (glued := GLUED_MARKER.fullmatch(parts[-1])):
        return Name((*parts[:-1], glued[1]), MARKERS[glued[2]])
    return Name(tuple(parts))
