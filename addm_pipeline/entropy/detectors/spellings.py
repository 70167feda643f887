"""Several spellings of one category."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from addm_pipeline.entropy.names import first_of_each, plain
from addm_pipeline.entropy.observations import Observation, convention_score, error_score
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule, some
from addm_pipeline.words.vocabulary import word_set

SYNONYMS = """unitedstates us usa unitedstatesofamerica; unitedkingdom uk gb greatbritain; netherlands thenetherlands;
    unitedarabemirates uae; germany deutschland; czechia czechrepublic; cancelled canceled; grey gray;
    newyork newyorkcity nyc"""
# These mean the same only in a column that holds nothing else.
CLOSED_SETS = ("yes y true t 1; no n false f 0", "male m man; female f woman")
# Spaces, dots and hyphens do not tell values apart, except between digits and at the end: 1.5 and 15, A- and A.
SEPARATORS = re.compile(r"(?<=[^\W\d])[\s._'’/,-]+(?=\w)|(?<=\d)[\s_-]+(?=[^\W\d])|\.$|\s+")
PEOPLE = word_set("first last given middle surname forename firstname lastname")
SHORTEST_TYPO = 5
MANY_VALUES = 100
MOST_COMPARED = 300


def spellings(scan: Scan) -> Iterator[Observation]:
    for column in scan.of_kind("text"):
        if _repeats_values(column) and (groups := _groups(column)):
            column.profile.spellings = groups
            strays = [value for group in groups for value in group[1:]]
            rows = round(column.share_of(strays) * column.filled)
            examples = some(" / ".join(map(quoted, group[:4])) for group in groups)
            evidence = f"{portion(rows, scan.rows)} spell a value in another way: {examples}."
            fix = (
                f"Add the rule {rule(column=scan.target(column), spellings={one[0]: one[1:] for one in groups[:10]})}."
            )
            score = error_score(rows / scan.rows)
            if len(column.counts) > MANY_VALUES:  # such as names, where a stray spelling touches little else
                score = convention_score(rows / scan.rows)
            yield column.observed("value.categories", "category_variants", score, evidence, fix)


def _repeats_values(column: Column) -> bool:
    """Titles and free text differ in case by nature. A column of few rows may be a category once it is folded."""
    if column.role == "text" and len(column.counts) <= MOST_COMPARED:
        return len(set(map(_folded, column.counts))) <= 0.6 * column.filled
    return column.role == "category" or (column.role == "key" and column.profile.distinct_count <= column.filled / 2)


def _folded(value: str) -> str:
    return SEPARATORS.sub("", plain(value).casefold().replace("&", "and").strip())


def _groups(column: Column) -> list[list[str]]:
    counts = column.counts
    fold = str.strip if column.role == "key" else _folded  # identifiers may differ by case alone
    keys = {value: fold(value) for value in counts if value not in column.profile.null_tokens}
    closed = (meanings for meanings in map(first_of_each, CLOSED_SETS) if set(keys.values()) <= set(meanings))
    meanings = next(closed, None) or first_of_each(SYNONYMS)
    keys = {value: meanings.get(key, key) for value, key in keys.items()}
    if column.role == "category" and not column.is_named(PEOPLE):
        rows_by_key = Counter[str]()
        for value, key in keys.items():
            rows_by_key[key] += counts[value]
        typos = _typos(rows_by_key)
        keys = {value: typos.get(key, key) for value, key in keys.items()}
    groups = defaultdict(list)
    for value in sorted(keys, key=lambda value: (-counts[value], value)):
        groups[keys[value]].append(value)
    return [group for group in groups.values() if len(group) > 1]


def _typos(rows: Counter[str]) -> dict[str, str]:
    """Rare values that are one slip of the finger from a common one."""
    if len(rows) > MOST_COMPARED:
        return {}
    slips: dict[str, str] = {}
    swaps: dict[str, str] = {}
    for common, most in rows.most_common():
        for rare in (rare for rare, few in rows.items() if few * 4 <= most and abs(len(rare) - len(common)) <= 1):
            old, new, is_inside = _difference(common, rare)
            if len(common) < SHORTEST_TYPO or common in slips or common in swaps:
                continue
            if not common.isalpha() or "ii" in common + rare:  # codes and Roman numerals differ by a letter on purpose
                continue
            if (len(old) == 2 and old == new[::-1]) or (len(old + new) == 1 and is_inside):
                slips.setdefault(rare, common)
            elif len(old) == len(new) == 1 and rows[rare] * 8 <= most and is_inside:
                swaps.setdefault(rare, common)
    # Iceland is one letter from Ireland, so a changed letter counts only where it happens again and again.
    return slips | swaps if len(swaps) >= 3 else slips


def _difference(first: str, second: str) -> tuple[str, str, bool]:
    """The part of each that the other lacks, and whether it lies inside the word."""
    start = _shared_length(first, second)
    end = _shared_length(first[start:][::-1], second[start:][::-1])
    return first[start : len(first) - end], second[start : len(second) - end], start > 0 and end > 0


def _shared_length(first: str, second: str) -> int:
    unequal = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(unequal, min(len(first), len(second)))
