"""The parts of a plan as SQL expressions: on one item, or on one entity's sums."""

from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.policy.evidence.voting import TIED, term_column, tie_column
from addm_pipeline.policy.language.fields import FACTOR_PLACES, POINT_PLACES
from addm_pipeline.policy.language.predicates import (
    ISO_DATE,
    SIGNS,
    EqualTo,
    HasWords,
    Not,
    OneOf,
    Predicate,
    Range,
    Recent,
)
from addm_pipeline.policy.tables import NUMBER_TYPE
from addm_pipeline.policy.verdicts.plan import Band, Bounds, Group, Ladder, Match, Plan, Ratio, ScoreBounds, Test, Trait

POINTS_TYPE, FACTOR_TYPE = f"DECIMAL(18, {POINT_PLACES})", f"DECIMAL(10, {FACTOR_PLACES})"
LETTERS = r"\pL\pN"

Column = Callable[[str], str]  # the SQL for an item's value of a term


def all_of(conditions: Sequence[str]) -> str:
    return f"({' AND '.join(conditions) or 'true'})"


def any_of(conditions: Sequence[str]) -> str:
    return f"({' OR '.join(conditions) or 'false'})"


def case(branches: Sequence[tuple[str, str]], otherwise: str) -> str:
    whens = " ".join(f"WHEN {condition} THEN {value}" for condition, value in branches)
    return f"CASE {whens} ELSE {otherwise} END" if branches else otherwise


def exact(value: Decimal | int, sql_type: str) -> str:
    """From text, since a long literal would pass through a double."""
    return f"'{Decimal(value):f}'::{sql_type}"


def dated_from(day: date) -> str:
    return f"dated >= {literal(day)}::TIMESTAMP"


def value_of(plan: Plan, name: str, column_of: Column = term_column) -> str:
    """An item's value of a term, as a number if it is one. NULL when it has none, or the vote was tied."""
    term, column = plan.terms[name], column_of(name)
    if term.column:
        return column
    return _as_number(column) if term.type == "number" else f"nullif({column}, {literal(TIED)})"


def item_matches(plan: Plan, match: Match, column_of: Column = term_column) -> str:
    """Never NULL."""
    tests = []
    for name, predicate in match.clauses:
        term, column = plan.terms[name], column_of(name)
        text = column if term.has_choices else f"lower({column})"
        test = _accepts(predicate, text, value_of(plan, name, column_of), keeps_case=term.has_choices)
        if match.accepts_ties and not term.column:
            side = _accepts(predicate, "side", _as_number("side"), keeps_case=True)
            no_side_fails = f"len([side FOR side IN {tie_column(name)} IF ({side}) IS NOT true]) = 0"
            test = case([(f"{column} = {literal(TIED)}", no_side_fails)], test)
        tests.append(test)
    return f"coalesce({all_of(tests)}, false)" if tests else "true"


def entity_matches(match: Match) -> str:
    tests = []
    for name, predicate in match.clauses:
        text = f"lower(coalesce({identifier(name)}, ''))"
        tests.append(_accepts(predicate, text, _as_number(identifier(name)), keeps_case=False))
    return f"coalesce({all_of(tests)}, false)"


def points_from(plan: Plan, ladders: Sequence[Ladder]) -> str:
    zero, earned = exact(0, POINTS_TYPE), []
    for ladder in filter(None, ladders):
        earned.append(
            case([(item_matches(plan, award.match), exact(award.points, POINTS_TYPE)) for award in ladder], zero)
        )
    return f"({' + '.join(earned) or zero})"


def band_of(plan: Plan, as_of: date) -> str:
    starts = [band.limit.before(as_of) for band in plan.bands if band.limit]
    fits = [(f"coalesce({dated_from(start)}, true)", str(index)) for index, start in enumerate(starts)]
    return case(fits, str(len(starts)))


def weight_of(plan: Plan, band: Band) -> str:
    discarded = [(holds(plan, band.discard), exact(0, FACTOR_TYPE))] if band.discard else []
    return case(discarded, exact(band.factor, FACTOR_TYPE))


def holds(plan: Plan, test: Test) -> str:
    """Over an entity's columns figure_N, trait_N, score and score_N."""
    match test:
        case Group(logic, parts):
            tests = [holds(plan, part) for part in parts]
            return {"ANY": any_of(tests), "ALL": all_of(tests), "NONE": f"(NOT {any_of(tests)})"}[logic]
        case Bounds():
            return _within(test.range, f"figure_{test.measure}")
        case Ratio():
            tests = [f"figure_{test.volume} >= {test.min_volume}", f"figure_{test.per} > 0"]
            per_type = "DECIMAL(12, 0)" if test.per == test.volume else NUMBER_TYPE
            for key, limit in test.range.limits.items():
                scaled = f"{exact(limit, NUMBER_TYPE)} * figure_{test.per}::{per_type}"
                tests.append(f"figure_{test.amount} {SIGNS[key]} {scaled}")
            return all_of(tests)
        case ScoreBounds():
            scores = [f"score_{index}" for index in test.components] or ["score"]
            return any_of([_within(test.range, score) for score in scores])
        case Trait():
            return f"trait_{plan.traits.index(test.match)}"


def _accepts(predicate: Predicate, text: str, amount: str, keeps_case: bool) -> str:
    """`text` and `amount` are the same value in both forms."""
    match predicate:
        case OneOf():
            values = predicate.values if keeps_case else predicate.lowered
            return f"{text} IN ({', '.join(map(literal, values))})" if values else "false"
        case EqualTo(numbers):
            return any_of([f"{amount} = {wanted:f}" for wanted in numbers])
        case Range():
            return _within(predicate, amount)
        case HasWords():
            return f"regexp_matches({text}, {literal(predicate.pattern(LETTERS))})"
        case Recent():
            is_date = f"regexp_matches({text}, {literal(ISO_DATE)})"
            return case([(is_date, f"{text} >= {literal(predicate.first_day.isoformat())}")], "NULL")
        case Not(inner):
            return f"NOT ({_accepts(inner, text, amount, keeps_case)})"


def _within(limits: Range, amount: str) -> str:
    return all_of([f"{amount} {SIGNS[key]} {limit:f}" for key, limit in limits.limits.items()])


def _as_number(text: str) -> str:
    return f"try_cast({text} AS {NUMBER_TYPE})"
