"""A condition has AND and OR with no brackets, so a filter applies to only one of its alternatives.

Before: SELECT count(*) FROM orders WHERE country = 'DE' OR country = 'FR' AND year(ordered_on) = 2024
After:  SELECT count(*) FROM orders WHERE (country = 'DE' OR country = 'FR') AND year(ordered_on) = 2024
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import own_nodes
from addm_pipeline.sql.trails import Source
from addm_pipeline.words.questions import Question, read_question, words_of

KIND = Kind(
    "and_or",
    dimension="computational.filters",
    nature="error",
    finds="Alternatives of one column that are joined by `OR`, beside an `AND` that binds only one of them. Also an "
    "`OR` that escapes a join's condition. Alternatives of different columns get a disclosure.",
    offers="The result with the alternatives in brackets.",
    spares="Brackets, branches that each test the same columns, a range, and a question that treats the two values "
    "apart.",
    needs=("condition",),
)

NEAR = 3  # words between two values that a question lists together


def suspect(query: Query) -> Iterator[Suspicion]:
    for node in query.live_nodes:
        if isinstance(node, exp.Or) and not isinstance(node.parent, exp.Or):
            yield from _unbracketed(query, node)


def _unbracketed(query: Query, condition: exp.Or) -> Iterator[Suspicion]:
    """In `a AND b OR c OR d AND e`, the alternatives are b, c and d, and the rest would apply to them all."""
    terms = [_chain(term, exp.And) for term in _chain(condition, exp.Or)]
    before, after = terms[0][:-1], terms[-1][1:]
    if not (before or after) or any(len(term) > 1 for term in terms[1:-1]):
        return
    alternatives = [terms[0][-1], *(term[0] for term in terms[1:])]
    subjects = [_columns(query, alternative) for alternative in alternatives]
    is_range = any(_columns(query, other) == subjects[0] for other in [*before, *after])
    if is_range or any(_columns(query, first) & _columns(query, second) for first in before for second in after):
        return
    is_one_column = all(subject == subjects[0] for subject in subjects)
    escapes_a_join = any(_is_join(query, other) for other in [*before, *after])
    if before and after and not (is_one_column or escapes_a_join):
        return
    if not escapes_a_join and _are_asked_apart(read_question(query.question), alternatives):
        return
    bracketed = exp.and_(*before, exp.paren(exp.or_(*alternatives)), *after)
    skipped, trails = [*before, *after][0], query.trails(alternatives[0])
    yield Suspicion(
        kind=KIND,
        target=trails[0].column.target if trails else query.tables[0].target,
        problem=f"AND binds before OR, so {query.quote(skipped)} does not apply to the rows where "
        f"{query.quote(alternatives[-1] if before else alternatives[0])}.",
        rewrites=[
            Rewrite(
                "bracketed",
                "With the alternatives in brackets",
                Draft(query).replace(condition, "$new", new=bracketed),
                is_repair=True,
            )
        ],
        assumption=f"{query.quote(skipped)} applies to only one side of the OR.",
        question=f"Should {query.quote(skipped)} apply to each alternative?",
        fix="Add brackets, to show which is meant.",
        at=condition,
        only_disclose=not (is_one_column or escapes_a_join),
    )


def _chain(node: exp.Expr, connector: type[exp.Connector]) -> list[exp.Expr]:
    """The operands of a run of one connector. Brackets end the run."""
    if isinstance(node, connector):
        return _chain(node.this, connector) + _chain(node.expression, connector)
    return [node]


def _columns(query: Query, condition: exp.Expr) -> set[tuple[Source | None, str]]:
    return {(query.source_of(node), node.name) for node in own_nodes(condition) if isinstance(node, exp.Column)}


def _is_join(query: Query, condition: exp.Expr) -> bool:
    return isinstance(condition, exp.EQ) and len({source for source, _ in _columns(query, condition)}) > 1


def _are_asked_apart(asked: Question, alternatives: Sequence[exp.Expr]) -> bool:
    """The two are together in "open or overdue invoices", and apart in "all overdue ones, plus large open ones"."""
    texts = [node.name for alternative in alternatives for node in alternative.find_all(exp.Literal) if node.is_string]
    found = sorted((position, len(words_of(text))) for text in texts if (position := asked.position(text)) is not None)
    for (start, length), (following, _) in pairwise(found):
        between = asked.words[start + length : following]
        if len(between) > NEAR or not set(between) <= {"or", "and", "the", "in", "from", "to", "a", "an", "is", "are"}:
            return True
    return False
