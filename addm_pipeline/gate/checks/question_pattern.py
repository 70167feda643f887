"""The question asks for text anywhere in a value, or at one end, and the pattern looks elsewhere.

Before: SELECT title FROM books WHERE title LIKE 'War%'  -- "Which titles contain War?"
After:  SELECT title FROM books WHERE title LIKE '%War%'
"""

import re
from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import TextTest, text_tests
from addm_pipeline.sql.query import Query
from addm_pipeline.words.names import name_words
from addm_pipeline.words.questions import Question, read_question

KIND = Kind(
    "question_pattern",
    dimension="computational.filters",
    nature="error",
    finds='A `LIKE` whose `%` signs do not fit the question\'s "contains", "starts with" or "ends with".',
    offers="The result with the pattern that was asked for.",
    spares="A question that says several of those, and a query with several patterns.",
    needs=("question", "condition"),
)

PATTERNS = {"anywhere": "%{}%", "at the start": "{}%", "at the end": "%{}"}
PLAIN_PATTERN = re.compile(r"%?([^%_]+)%?")


def suspect(query: Query) -> Iterator[Suspicion]:
    tests = [tested for tested in text_tests(query) if tested.is_pattern]
    written = PLAIN_PATTERN.fullmatch(tests[0].constants[0].name) if len(tests) == 1 else None
    asked = read_question(query.question)
    if not written or asked.position(written[1]) is None or not (place := _place_asked(asked, tests[0])):
        return
    [tested], wanted = tests, PATTERNS[place].format(written[1])
    if wanted != written[0]:
        draft = Draft(query).replace(tested.constants[0], "$wanted", wanted=exp.Literal.string(wanted))
        yield Suspicion(
            kind=KIND,
            target=tested.column.target,
            problem=f"The question asks for that text {place}, and the SQL has {query.quote(tested.test)}.",
            rewrites=[Rewrite("as_asked", f"With the text {place}", draft, is_repair=True)],
            assumption=f"{query.quote(tested.test)} is the pattern that is meant.",
            question="Where in the value should the text stand?",
            fix="Move the % signs in the pattern.",
            at=tested.test,
        )


def _place_asked(asked: Question, tested: TextTest) -> str | None:
    places, noun = asked.places, name_words(tested.column.name)[-1:]
    if not places and noun and asked.has(*(f"in {owner} {noun[0]}" for owner in ("the", "its", "their"))):
        return "anywhere"
    return places.pop() if len(places) == 1 else None
