"""The question names a value that the SQL does not filter by.

Before: SELECT sum(total) FROM invoices  -- "What was our revenue from Germany?"
After:  SELECT sum(total) FROM invoices WHERE country = 'Germany'
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlglot import exp

from addm_pipeline.common.text import one_line
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.lookups import Place, is_nothing, parents, spellings_in, text_columns
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import text_tests
from addm_pipeline.sql.query import Query
from addm_pipeline.words.names import stem, stems
from addm_pipeline.words.nearest import letters, nearest
from addm_pipeline.words.questions import Question, read_question, words_of
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "question_value",
    dimension="computational.filters",
    nature="error",
    finds="A value of the data that the question names and the SQL lacks, or has another value in place of. It may "
    "be in a table that the query reads, or in one that such a table refers to.",
    offers="The result for that value.",
    spares="A word that also names a table or a column, a value that the SQL has in another form, and a column that "
    "the result is grouped by when several of its values are named.",
    needs=("question",),
)

SHORTEST = 3
MOST_PLACES = 3


@dataclass(frozen=True)
class Mention:
    place: Place
    value: str  # as the column has it
    position: int  # in the question


@dataclass(kw_only=True)
class NamedValue(Suspicion):
    mentions: list[Mention]  # of one phrase

    def confirm(self, probes: Probes) -> Finding | None:
        """If any one filter changes nothing, the query keeps to the value by other means."""
        query, mentions = probes.query, self.mentions[:MOST_PLACES]
        if not mentions:
            return None
        rewrites = [replace(_rewrite(query, mention), is_repair=len(mentions) == 1) for mention in mentions]
        alternatives = [probes.alternative(rewrite) for rewrite in rewrites]
        if not all(alternative.relative_change for alternative in alternatives):
            return None
        value, self.target = one_line(mentions[0].value, 40), mentions[0].place.column.target
        self.problem = f"The question names '{value}', a value of {mentions[0].place.column}, and the SQL does not."
        self.assumption = f"The answer is not limited to '{value}'."
        return self.if_moved(probes, [other for other in alternatives if not is_nothing(probes, other.rows)])


@dataclass(kw_only=True)
class ProperName(NamedValue):
    """It is none of the values that the profile keeps, so the data is searched."""

    name: str

    def confirm(self, probes: Probes) -> Finding | None:
        position = read_question(probes.query.question).position(self.name) or 0
        for places in _places(probes.query):
            for table in dict.fromkeys(place.column.table for place in places):
                spellings = spellings_in(probes, table, self.name)
                held = [place for place in places if place.column in spellings]
                self.mentions += [Mention(place, spellings[place.column], position) for place in held]
            if self.mentions:
                break
        self.mentions = [mention for mention in self.mentions if _is_unmet(probes.query, mention)]
        return super().confirm(probes)


def suspect(query: Query) -> Iterator[Suspicion]:
    asked, mentions = read_question(query.question), _profiled_mentions(query)
    fields: dict[str, Any] = {
        "question": "Should the answer be limited to it?",
        "fix": "Add the filter.",
        "target": query.tables[0].target,
    }
    for position in sorted({mention.position for mention in mentions}):
        here = [mention for mention in mentions if mention.position == position]
        if all(_is_unmet(query, mention) for mention in here):
            problem = f"The question names '{one_line(here[0].value, 40)}', and the SQL does not."
            yield NamedValue(kind=KIND, problem=problem, mentions=here, is_routine=True, **fields)
    for name in asked.proper_names:
        is_profiled = any(mention.position == asked.position(name) for mention in mentions)
        if not is_profiled and _is_unexplained(query, name):
            problem = f"The question names {name}, and the SQL does not."
            yield ProperName(kind=KIND, problem=problem, mentions=[], name=name, is_routine=True, **fields)


def _places(query: Query) -> tuple[list[Place], list[Place]]:
    """The text columns of the tables that the query reads once, and those of the tables that they refer to."""
    own: list[Place] = []
    referred: list[Place] = []
    for scan, table in query.lone_scans:
        own += [Place(scan, column) for column in text_columns(table)]
        for reference, parent in parents(table):
            if parent not in query.tables:
                referred += [Place(scan, column, reference) for column in text_columns(parent)]
    return own, referred


def _profiled_mentions(query: Query) -> list[Mention]:
    """A value of a table that the query does not read counts only when the question has it as a proper name."""
    asked, (own, referred) = read_question(query.question), _places(query)
    first_words = set(asked.words)
    found: list[Mention] = []
    for place in [*own, *referred]:
        for value in place.column.profile.values:
            if len(value) < SHORTEST or value.split(" ")[0].casefold() not in first_words:
                continue
            position, is_proper = asked.position(value), letters(value) in map(letters, asked.proper_names)
            is_taken = place.reference and any(
                not other.place.reference and other.position == position for other in found
            )
            if position is None or is_taken or (place.reference and not is_proper):
                continue
            if _is_unexplained(query, value) and not _is_part_of_a_longer_name(asked, value):
                found.append(Mention(place, value, position))
    return found


def _is_part_of_a_longer_name(asked: Question, value: str) -> bool:
    return any(letters(value) in letters(name) and letters(value) != letters(name) for name in asked.proper_names)


def _is_unexplained(query: Query, phrase: str) -> bool:
    """It is no common word, no name of the schema, and no constant of the SQL in any form."""
    own = frozenset(map(stem, words_of(phrase)))
    if not any(map(str.isalpha, phrase)) or set(words_of(phrase)) <= vocabulary("questions.common"):
        return False
    names = [name for table in query.tables for name in (table.source.table, *table.columns)]
    if own <= frozenset().union(*map(stems, names)):
        return False
    constants = [node.name for node in query.tree.find_all(exp.Literal) if node.is_string and letters(node.name)]
    for constant in constants:
        overlaps = letters(constant) in letters(phrase) and len(letters(constant)) >= SHORTEST
        if overlaps or letters(phrase) in letters(constant) or nearest(phrase, [constant]):
            return False
    return True


def _is_unmet(query: Query, mention: Mention) -> bool:
    """The SQL does nothing with the column but show it, or it tests for one other value, which the question lacks."""
    column, asked = mention.place.column, read_question(query.question)
    asked_stems = set(map(stem, asked.words))
    others = [value for value in column.profile.values if value != mention.value and len(value) >= SHORTEST]
    if any(stems(value) <= asked_stems for value in others):
        return False
    if asked.has("such as", "e g", "for example", "include", "including", "includes", "compared", "versus", "vs"):
        return False
    uses = query.uses_of(column)
    if not any(use.is_test for use in uses):
        return not asked.has_any("shares")  # of which the other rows are the base
    rival = _rival(query, mention)
    return rival is not None and not asked.negates(mention.position) and _is_unasked(asked, rival.name)


def _is_unasked(asked: Question, text: str) -> bool:
    phrases = [*asked.proper_names, *asked.words]
    return asked.position(text) is None and not any(nearest(phrase, [text]) for phrase in phrases)


def _rival(query: Query, mention: Mention) -> exp.Expr | None:
    tests = [tested for tested in text_tests(query) if tested.column is mention.place.column]
    if len(tests) == 1 and isinstance(tests[0].test, exp.EQ) and tests[0].trail.is_bare and not tests[0].is_negated:
        return tests[0].constants[0]
    return None


def _rewrite(query: Query, mention: Mention) -> Rewrite:
    draft, place = Draft(query), mention.place
    is_excluded = read_question(query.question).negates(mention.position)
    if rival := _rival(query, mention):
        draft[rival].replace(exp.Literal.string(mention.value))
    else:
        condition = place.holds([mention.value])
        draft.select(place.scan.select).where(exp.not_(condition) if is_excluded else condition, copy=False)
    label = f"Where {place.column} is {'not ' if is_excluded else ''}'{one_line(mention.value, 40)}'"
    return Rewrite(f"filtered:{place.column}", label, draft)
