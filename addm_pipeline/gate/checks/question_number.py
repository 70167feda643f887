"""The question has a threshold or a number of rows, and the SQL has another.

Before: SELECT name FROM products WHERE price > 50  -- "Which products cost at least 500?"
After:  SELECT name FROM products WHERE price >= 500
"""

import re
from collections.abc import Iterator
from math import isclose

from sqlglot import exp

from addm_pipeline.common.text import counted
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import Bound, bounds
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import (
    number,
)
from addm_pipeline.words.names import stem
from addm_pipeline.words.questions import Number, Question, read_question
from addm_pipeline.words.vocabulary import groups, vocabulary

KIND = Kind(
    "question_number",
    dimension="value.ranges",
    nature="error",
    finds='A threshold that differs from the question\'s: another number, the opposite sign, or `>` for "at least". '
    'Also "top 5" with another `LIMIT`, or with none.',
    offers="The result with the question's number and sign.",
    spares='The same threshold in another unit (minutes as seconds, 5% as 0.05), `> 2` for "at least 3", and a '
    "question with a negation.",
    needs=("question",),
)

# How many of one unit make another: percent, thousands, the clock, the calendar, bytes, and imperial measures.
UNIT_FACTORS = (100, 1000, 10**6, 60, 3600, 60_000, 3_600_000, 24, 1440, 86_400, 7, 12, 30, 365, 1024, 1024**2, 1024**3)
OPERATORS = {">": exp.GT, ">=": exp.GTE, "<": exp.LT, "<=": exp.LTE}
TIME_UNITS = ("second", "minute", "hour", "day", "week", "month", "quarter", "year")


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    if asked.numbers:
        yield from _thresholds(query, asked)
        yield from _limits(query, asked)


def _thresholds(query: Query, asked: Question) -> Iterator[Suspicion]:
    wanted = [found for found in asked.numbers if found.comparison]
    if not wanted or _is_negated(query, asked):
        return
    written = [bound for bound in bounds(query) if _is_threshold(bound)]
    constants = [value for node in query.tree.find_all(exp.Literal) if (value := number(node))]
    unasked = [bound for bound in written if not any(_is_same(found.value, _value(bound)) for found in asked.numbers)]
    unwritten = [found for found in wanted if not any(_is_same(found.value, constant) for constant in constants)]
    if len(unasked) == len(unwritten) == 1 and _value(unasked[0]):
        yield _other_threshold(query, unasked[0], unwritten[0])
    for found in wanted:
        same = [bound for bound in written if _value(bound) == found.value]
        is_alone = len(same) == 1 and sum(other.value == found.value for other in asked.numbers) == 1
        if is_alone and same[0].sign != found.comparison and not same[0].operand.find(exp.Sub, exp.Neg):
            yield _other_threshold(query, same[0], found)


def _is_negated(query: Query, asked: Question) -> bool:
    """Then the SQL may well test for the opposite, and leave those rows out."""
    own = [found.before for found in asked.numbers if re.search(r"\b(no|not) (more|less|fewer) than$", found.before)]
    negations = [word for word in asked.words if word in vocabulary("questions.negations")]
    return len(negations) > len(own) or bool(query.tree.find(exp.Except)) or asked.has("all", "every", "only", "always")


def _is_threshold(bound: Bound) -> bool:
    """A filter with one sign. The bands of a CASE have both sides of each threshold."""
    holder = bound.test.find_ancestor(exp.Where, exp.Having, exp.Case, exp.If, exp.Not, exp.Select)
    is_filter = isinstance(holder, exp.Where | exp.Having) and not holder.find_ancestor(exp.Not)
    return is_filter and type(bound.test) in OPERATORS.values() and bound.constant.is_number


def _value(bound: Bound) -> float:
    return number(bound.constant) or 0.0


def _is_same(asked: float, written: float) -> bool:
    """The same threshold, perhaps by the neighbouring whole number or in another unit."""
    if abs(asked - written) <= 1 and (asked == written or (asked.is_integer() and written.is_integer())):
        return True
    smaller, larger = sorted((asked, written))
    is_growth = isclose(1 + asked / 100, written) or isclose(1 - asked / 100, written)
    return is_growth or any(isclose(smaller * factor, larger) for factor in UNIT_FACTORS)


def _other_threshold(query: Query, bound: Bound, wanted: Number) -> Suspicion:
    text = f"{wanted.value:f}".rstrip("0").removesuffix(".")
    test = OPERATORS[str(wanted.comparison)](this=bound.operand.copy(), expression=exp.Literal.number(text))
    trails = query.trails(bound.operand)
    is_in_time = stem(wanted.after.partition(" ")[0]) in TIME_UNITS
    return Suspicion(
        kind=KIND,
        target=trails[0].column.target if trails else query.tables[0].target,
        problem=f"The question asks for {wanted.comparison} {text}, and the SQL has {query.quote(bound.test)}.",
        rewrites=[
            Rewrite(
                "as_asked",
                f"With {wanted.comparison} {text}",
                Draft(query).replace(bound.test, "$test", test=test),
                is_repair=True,
            )
        ],
        assumption=f"{query.quote(bound.test)} is the threshold that is meant.",
        question="Which threshold is meant, the question's or the SQL's?",
        fix="Change the threshold in the SQL.",
        at=bound.test,
        only_disclose=is_in_time and _value(bound) != wanted.value,  # an age may have become a year of birth
    )


def _limits(query: Query, asked: Question) -> Iterator[Suspicion]:
    counts = [int(found.value) for found in asked.numbers if _counts_rows(found)]
    tree, is_of_each_group = query.tree, asked.has("each", "every", "per")
    if len(counts) != 1 or not tree.args.get("order") or is_of_each_group or "%" in asked.text:
        return
    count, limit = counts[0], tree.args.get("limit")
    is_cut_elsewhere = tree.find(exp.Window, exp.Offset) or any(
        other is not limit for other in tree.find_all(exp.Limit)
    )
    if is_cut_elsewhere or (limit and number(limit.expression) in (count, None)):
        return
    shown = [use.column for use in query.uses if use.is_display]
    if limit and any(shown.count(column) == count for column in shown):
        return  # "which two products sell together" is one row, with a column for each
    written = query.quote(limit).strip() if limit else "no LIMIT"
    draft = Draft(query)
    draft.tree.set("limit", exp.Limit(expression=exp.Literal.number(count)))
    yield Suspicion(
        kind=KIND,
        target=query.tables[0].target,
        problem=f"The question asks for {counted(count, 'row')}, and the SQL has {written}.",
        rewrites=[Rewrite("limited", f"With LIMIT {count}", draft, is_repair=True)],
        assumption="The SQL gives as many rows as are meant.",
        question="How many rows are meant?",
        fix=f"End the query with LIMIT {count}.",
        at=limit,
    )


def _counts_rows(found: Number) -> bool:
    """The 5 of "top 5", "the five cheapest" or "which five products", and not of "the last 5 days" or "top 5%"."""
    after = found.after.split()
    if found.comparison or found.is_year or found.value < 2 or not found.value.is_integer():
        return False
    if after and (stem(after[0]) in TIME_UNITS or after[0] in ("percent", "pct")):
        return False
    ends = [phrase for phrases in groups("questions.ends").values() for phrase in phrases]
    is_before_an_end = any(f"{found.after} ".startswith(f"{phrase} ") for phrase in ends)
    return found.before.rpartition(" ")[2] in ("top", "bottom", "which") or is_before_an_end
