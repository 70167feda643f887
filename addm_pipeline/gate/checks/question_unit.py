"""The question speaks in one unit, and the SQL takes a column in another as it stands.

Before: SELECT title FROM tracks WHERE duration_seconds > 5  -- "Which tracks last more than 5 minutes?"
After:  SELECT title FROM tracks WHERE duration_seconds > 300
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.measures import ratio_of_units
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import bounds
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import number
from addm_pipeline.words.questions import Question, read_question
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
    for bound in bounds(query):
        value, column = number(bound.constant), _unconverted(query, bound.operand)
        said = [found for found in asked.numbers if found.value == value]
        if not value or not column or len(said) != 1:
            continue
        unit = said[0].after.partition(" ")[0]
        if factor := _factor(asked, unit, column):
            converted = f"{value * factor:.12g}"
            draft = Draft(query).replace(bound.constant, converted)
            problem = f"The question has {value:g} {unit}, and {query.quote(bound.test)} is in another unit."
            yield _suspicion(
                column, problem, Rewrite("converted", f"With {converted}", draft, is_repair=True), bound.test
            )


def _figures(query: Query, asked: Question) -> Iterator[Suspicion]:
    if not isinstance(query.tree, exp.Select):
        return
    units = [unit for before, unit in zip(asked.words, asked.words[1:], strict=False) if before in ("in", "many")]
    for output in (output.unalias() for output in query.tree.expressions):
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
