"""The question speaks in one unit, and the SQL takes a column in another as it stands.

Before: SELECT title FROM tracks WHERE duration_seconds > 5  -- "Which tracks last more than 5 minutes?"
After:  SELECT title FROM tracks WHERE duration_seconds > 300
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import listed
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.measures import ratio_of_units
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import Bound, bounds
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import number
from addm_pipeline.words.questions import Number, Question, read_question
from addm_pipeline.words.unit_labels import unit_in, unit_of
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "question_unit",
    dimension="semantic.units",
    nature="error",
    finds='A threshold or a figure that the question has in one unit ("5 minutes", "in dollars"), taken unconverted '
    "from a column in another (`duration_seconds`, `price_cents`). A fraction where the question asks for a "
    "percentage is disclosed.",
    offers="The result in the question's unit.",
    spares="A query that converts either side, and a question that names the column's unit too.",
    needs=("question",),
)

CENTS = 100


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    yield from _thresholds(query, asked)
    yield from _figures(query, asked)
    yield from _fraction(query, asked)


def _thresholds(query: Query, asked: Question) -> Iterator[Suspicion]:
    """All the thresholds on a column are converted together, or a range would be half mended."""
    by_column: dict[Column, list[tuple[Bound, str]]] = defaultdict(list)
    for bound in bounds(query):
        value, column = number(bound.constant), _unconverted(query, bound.operand)
        said = [found for found in asked.numbers if found.value == value]
        if value and column and len(said) == 1 and (factor := _factor(asked, _unit_said(asked, said[0]), column)):
            by_column[column].append((bound, f"{value * factor:.12g}"))
    for column, thresholds in by_column.items():
        draft, test = Draft(query), thresholds[0][0].test
        for bound, converted in thresholds:
            draft.replace(bound.constant, converted)
        rewrite = Rewrite("converted", f"With {listed(text for _, text in thresholds)}", draft, is_repair=True)
        yield _suspicion(column, f"{query.quote(test)} takes the question's number in another unit.", rewrite, test)


def _unit_said(asked: Question, found: Number) -> str:
    """The word after a number, or after its range as in "5 to 10 minutes". A currency's sign stands before it."""
    if re.search(rf"[$€£]{found.value:g}\b", asked.text):
        return "dollars"  # each of them has a hundred cents
    return re.sub(r"^(and|to) \S+ ", "", found.after).partition(" ")[0]


def _figures(query: Query, asked: Question) -> Iterator[Suspicion]:
    if not isinstance(query.tree, exp.Select):
        return
    units = [unit for before, unit in pairwise(asked.words) if before in ("in", "many")]
    for shown in (output.unalias() for output in query.tree.expressions):
        output = shown.this if isinstance(shown, exp.Round) else shown
        column = _unconverted(query, output)
        factors = {unit: factor for unit in units if column and (factor := _factor(asked, unit, column))}
        is_shown_converted = sum(use.clause == "output" for use in query.uses_of(column)) > 1
        if column and len(factors) == 1 and not is_shown_converted:
            [(unit, factor)] = factors.items()
            template = f"$it / {factor:.12g}" if factor >= 1 else f"$it * {1 / factor:.12g}"
            rewrite = Rewrite("converted", f"In {unit}", Draft(query).replace(output, template), is_repair=True)
            problem = f"The question asks for {unit}, and {query.quote(output)} is in another unit."
            yield _suspicion(column, problem, rewrite, output)


def _fraction(query: Query, asked: Question) -> Iterator[Suspicion]:
    """0.12 is a fair way to give 12%, but it is easily misread."""
    if not asked.has("percent", "percentage") or not isinstance(query.tree, exp.Select) or len(query.figures) != 1:
        return
    output = query.tree.expressions[min(query.figures)].unalias()
    nodes = query.nodes(output)
    is_scaled = any(
        number(node) not in (None, 0, 1) for node in nodes if isinstance(node, exp.Literal) and _is_operand(node)
    )
    is_share = any(isinstance(node, exp.Div) and node.expression.find(exp.Count) for node in nodes)
    counts_only = all(not aggregate.values for aggregate in query.aggregates)
    if is_share and counts_only and not is_scaled and not output.find(exp.Round):
        rewrite = Rewrite("percent", "As a percentage", Draft(query).replace(output, "100 * $it"))
        yield Suspicion(
            kind=KIND,
            target=query.tables[0].target,
            problem=f"The question asks for a percentage, and {query.quote(output)} is a fraction.",
            rewrites=[rewrite],
            assumption="The figure is a fraction, in which 0.25 stands for 25%.",
            question="Should the figure be a percentage?",
            fix="Multiply it by 100.",
            at=output,
            only_disclose=True,
        )


def _is_operand(constant: exp.Expr) -> bool:
    """As opposed to a constant in a condition."""
    return not isinstance(constant.find_ancestor(exp.Predicate, exp.Select), exp.Predicate)


def _unconverted(query: Query, expression: exp.Expr) -> Column | None:
    """The one column that an expression gives in its own unit."""
    trails = [trail for trail in query.trails(expression) if trail.carries_value]
    keeps_unit = (exp.Column, exp.Paren, exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median, exp.Cast, exp.Coalesce)
    if len(trails) == 1 and trails[0].column.is_numeric and all(isinstance(s, keeps_unit) for s in trails[0].steps):
        return trails[0].column
    return None


def _factor(asked: Question, word: str, column: Column) -> float | None:
    """How many of the column's units make the one that a word names. None unless they differ."""
    if column.profile.minor_units:
        is_whole = word in vocabulary("queries.whole_money") and not asked.has(*vocabulary("money.coins"))
        return CENTS if is_whole and not column.units else None
    own = column.unit or unit_in(column.name)
    if not own or len(word) < 2 or word in vocabulary("units.unclear_endings"):
        return None
    if any(len(other) > 2 and unit_of(other) == unit_of(own) for other in asked.words):
        return None
    factor = ratio_of_units(word, own)
    return None if factor == 1 else factor


def _suspicion(column: Column, problem: str, rewrite: Rewrite, at: exp.Expr) -> Suspicion:
    return Suspicion(
        kind=KIND,
        target=column.target,
        problem=problem,
        rewrites=[rewrite],
        assumption=f"{column} is meant in its own unit.",
        question="Which unit is meant, the question's or the column's?",
        fix="Convert the unit in the SQL.",
        at=at,
    )
