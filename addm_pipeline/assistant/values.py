"""Looks for a question's words among the cells of text columns. The index has only the values of small categories."""

import re
from itertools import pairwise

from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import counted
from addm_pipeline.words.names import plain
from addm_pipeline.words.prose import STOP_WORDS

MOST_CELLS, MOST_COLUMNS = 500_000, 100  # searched for one question
MOST_WORDS, LONGEST_PHRASE, SHORTEST_VALUE, MOST_FOUND = 40, 6, 3, 12
WORD = re.compile(r"[^\W_]+")
CELLS = "SELECT {at} AS place, {column} AS value FROM {table}"
# `min` keeps the test out of each column's scan, where compiling the pattern again would cost more than the search.
FOUND = r"""
SELECT place, value, count(*) AS rows FROM ({cells}) WHERE strlen(value) <= 120 GROUP BY place, value
HAVING list_contains($1, trim(regexp_replace(lower(strip_accents(min(value))), '[^\pL\pN]+', ' ', 'g')))"""


def values_named(index: Index, question: str, likeliest_tables: list[str]) -> list[Hit]:
    """The cells that equal a word or phrase of the question, whatever their case and accents, the longest first."""
    phrases, columns = _phrases(question), _within_budget(index, likeliest_tables)
    if not phrases or not columns:
        return []
    cells = " UNION ALL ".join(
        CELLS.format(at=at, column=identifier(column), table=source.sql_name)
        for at, (source, column) in enumerate(columns)
    )
    hits = []
    for row in index.records(FOUND.format(cells=cells), phrases):
        source, column = columns[row["place"]]
        name, value = f"{source.name}.{column}", row["value"]
        text = f"{name} is {literal(value)} in {counted(row['rows'], 'row')}"
        score = len(WORD.findall(value))
        hits.append(Hit(kind="value", name=name, table_name=source.name, label=value, text=text, score=score))
    return sorted(hits, key=lambda hit: (-hit.score, hit.name, hit.label))[:MOST_FOUND]


def with_values(hits: list[Hit], values: list[Hit]) -> list[Hit]:
    """The index's hits and those values that it lacks, by score."""
    indexed = {(hit.name, hit.label) for hit in hits if hit.kind == "value"}
    return sorted([*hits, *(hit for hit in values if (hit.name, hit.label) not in indexed)], key=lambda hit: -hit.score)


def names_a_row(question: str, values: list[Hit]) -> bool:
    """Whether values of one table spell two words in a row, as a full name does. One word may be there by chance."""
    pairs = set(pairwise(WORD.findall(plain(question).lower())))
    for first in values:
        words = WORD.findall(plain(first.label).lower())
        if len(set(words) - STOP_WORDS) > 1:
            return True
        neighbours = [plain(other.label).lower() for other in values if other.table_name == first.table_name]
        if any((plain(first.label).lower(), neighbour) in pairs for neighbour in neighbours):
            return True
    return False


def _phrases(question: str) -> list[str]:
    words, phrases = WORD.findall(plain(question).lower())[-MOST_WORDS:], set()
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1):
            if not STOP_WORDS.issuperset(words[start:end]):
                phrases.add(" ".join(words[start:end]))
    return sorted(phrase for phrase in phrases if len(phrase) >= SHORTEST_VALUE)


def _within_budget(index: Index, likeliest_tables: list[str]) -> list[tuple[SourceTable, str]]:
    """Text columns: those of the likeliest tables, and then of the smallest, which is where names are kept."""
    sources = index.generation.entries("source_tables", SourceTable).values()
    chosen, cells_left = [], MOST_CELLS
    for source in sorted(sources, key=lambda source: (source.name not in likeliest_tables, source.row_count)):
        columns = [column.name for column in source.columns if column.type == "VARCHAR" and not column.added]
        cells = source.row_count * len(columns)
        if source.file and 0 < cells <= cells_left:
            chosen += [(source, column) for column in columns]
            cells_left -= cells
    return chosen[:MOST_COLUMNS]
