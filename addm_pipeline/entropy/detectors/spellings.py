"""Several spellings of one category."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.observations import Observation, convention_score, error_score
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule, some
from addm_pipeline.words.countries import country_of
from addm_pipeline.words.names import plain
from addm_pipeline.words.vocabulary import synonyms, vocabulary

# Spaces, dots and hyphens do not tell values apart, except between digits and at the end: 1.5 and 15, A- and A.
SEPARATORS = re.compile(r"(?<=[^\W\d])[\s._'’/,-]+(?=\w)|(?<=\d)[\s_-]+(?=[^\W\d])|\.$|\s+")
SHORTEST_TYPO = 5
MANY_VALUES = 100
MOST_COMPARED = 300


def find_spellings(scan: Scan) -> dict[str, list[list[str]]]:
    """For each column, the groups of values that spell one thing, the commonest spelling first."""
    found = {column.name: _groups(column) for column in scan.of_kind("text") if _repeats_values(column)}
    return {name: groups for name, groups in found.items() if groups}


def observe_spellings(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column, groups in scan.having(facts.spellings):
        strays = {usual: others for usual, *others in groups}
        rows = round(column.share_of(chain(*strays.values())) * column.filled)
        examples = some(" / ".join(map(quoted, group[:4])) for group in groups)
        evidence = f"{portion(rows, scan.rows)} spell a value in another way: {examples}."
        fix = f"Add the rule {rule(column=scan.target(column), spellings=strays)}."
        # Among many values, such as names, a stray spelling touches little else.
        score = convention_score if len(column.counts) > MANY_VALUES else error_score
        yield column.observed("value.categories", "category_variants", score(rows / scan.rows), evidence, fix)


def _repeats_values(column: ColumnScan) -> bool:
    """Titles and free text differ in case by nature. A column of few rows may be a category once it is folded."""
    if column.purpose == "text" and len(column.counts) <= MOST_COMPARED:
        return len(set(map(_folded, column.counts))) <= 0.6 * column.filled
    return column.purpose == "category" or (column.purpose == "key" and column.distinct <= column.filled / 2)


def _folded(value: str) -> str:
    return SEPARATORS.sub("", plain(value).casefold().replace("&", "and").strip())


def _groups(column: ColumnScan) -> list[list[str]]:
    counts = column.counts
    fold = str.strip if column.purpose == "key" else _folded  # identifiers may differ by case alone
    keys = {value: fold(value) for value in counts if value not in column.null_tokens}
    meanings = _meanings(set(keys.values()))
    keys = {value: meanings.get(key, key) for value, key in keys.items()}
    if column.purpose == "category" and not column.is_named(vocabulary("categories.people")):
        rows_by_key = Counter[str]()
        for value, key in keys.items():
            rows_by_key[key] += counts[value]
        typos = _typos(rows_by_key)
        keys = {value: typos.get(key, key) for value, key in keys.items()}
    groups = defaultdict(list)
    for value in sorted(keys, key=lambda value: (-counts[value], value)):
        groups[keys[value]].append(value)
    return [group for group in groups.values() if len(group) > 1]


def _meanings(keys: set[str]) -> dict[str, str]:
    """Other words for the same thing. What `m` or `de` means depends on what else the column holds."""
    for closed_set in ("categories.yes_or_no", "categories.sexes"):
        if keys <= synonyms(closed_set).keys():
            return synonyms(closed_set)
    if len(keys) <= MOST_COMPARED and any(len(key) > 3 for key in keys):
        countries = {key: code for key in keys if (code := country_of(key))}
        if len(countries) >= 0.9 * len(keys):
            return countries
    return synonyms("categories.synonyms")


def _typos(rows: Counter[str]) -> dict[str, str]:
    """Rare values that are one slip of the finger from a common one."""
    if len(rows) > MOST_COMPARED:
        return {}
    slips: dict[str, str] = {}  # a letter added, dropped or out of order
    changes: dict[str, str] = {}  # one letter for another
    for common, most in rows.most_common():
        if len(common) < SHORTEST_TYPO or not common.isalpha() or common in slips or common in changes:
            continue
        for rare, few in rows.items():
            # Roman numerals differ by a letter on purpose.
            if few * 4 > most or abs(len(rare) - len(common)) > 1 or "ii" in common + rare:
                continue
            old, new, is_inside = _difference(common, rare)
            if (len(old) == 2 and old == new[::-1]) or (len(old + new) == 1 and is_inside):
                slips.setdefault(rare, common)
            elif len(old) == len(new) == 1 and few * 8 <= most and is_inside:
                changes.setdefault(rare, common)
    # Iceland is one letter from Ireland, so a changed letter counts only where it happens again and again.
    return slips | changes if len(changes) >= 3 else slips


def _difference(first: str, second: str) -> tuple[str, str, bool]:
    """The part of each that the other lacks, and whether it lies inside the word."""
    start = _shared_length(first, second)
    end = _shared_length(first[start:][::-1], second[start:][::-1])
    return first[start : len(first) - end], second[start : len(second) - end], start > 0 and end > 0


def _shared_length(first: str, second: str) -> int:
    length = 0
    while length < min(len(first), len(second)) and first[length] == second[length]:
        length += 1
    return length
