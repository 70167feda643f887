"""The query scales minor units or percentages wrongly.

Before: SELECT sum(amount_cents) AS revenue_usd FROM payments
After:  SELECT sum(amount_cents / 100) AS revenue_usd FROM payments
"""

from collections.abc import Iterator
from math import isclose

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, number
from addm_pipeline.sql.trails import Trail
from addm_pipeline.sql.units import is_converted
from addm_pipeline.words.names import is_named, name_words
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "unit_scale",
    dimension="semantic.units",
    nature="error",
    finds="Yen or dinars divided by 100, cents taken for whole units, or 25 confused with 0.25.",
    offers="The result at the right scale.",
    spares="A query that scales by currency.",
)

# ISO 4217: the currencies whose minor unit is not a hundredth.
MINOR_UNITS_PER_UNIT = {
    **dict.fromkeys(("BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND"), 1),
    **dict.fromkeys(("VUV", "XAF", "XOF", "XPF"), 1),
    **dict.fromkeys(("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"), 1000),
}

Fault = tuple[str, str, dict[str, exp.Expr]]  # the problem, then the SQL that mends the column and that SQL's parts


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        if not (column.profile.minor_units or column.profile.ratio_scale):
            continue
        find = _in_minor_units if column.profile.minor_units else _in_ratio
        faults = [(use.trail, fault) for use in query.uses_of(column) if (fault := find(query, use.trail))]
        if not faults:
            continue
        draft = Draft(query)
        for trail, (_, template, parts) in faults:
            draft.replace(trail.node, template, **parts)
        first_trail, (problem, _, _) = faults[0]
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=problem,
            rewrites=[Rewrite("rescaled", "At the right scale", draft, is_repair=True)],
            assumption=f"The query's scaling of {column} is intended.",
            question=f"How should {column} be scaled?",
            fix="Scale it as the alternative does.",
            at=first_trail.node,
        )


def _in_minor_units(query: Query, trail: Trail) -> Fault | None:
    column, factor = trail.column, _constant_factor(trail)
    if is_converted(query, trail):
        return None
    if isclose(factor, 1) and _is_taken_for_major(query, trail):
        return f"{column} is in minor units such as cents, and is used as whole ones.", "$it / 100", {}
    codes = [code for code in (*column.units, column.unit or "") if code.upper() in MINOR_UNITS_PER_UNIT]
    if not codes or not isclose(factor, 0.01):
        return None
    problem = f"{column} is divided by 100, but the minor unit of {listed(codes)} is not a hundredth."
    scales = {code: f"{100 / MINOR_UNITS_PER_UNIT[code.upper()]:g}" for code in codes}
    if not column.unit_column or column.unit_column.table is not column.table:
        return None if column.units else (problem, f"$it * {scales[codes[0]]}", {})
    cases = " ".join(f"WHEN {literal(code.upper())} THEN {scale}" for code, scale in scales.items())
    return problem, f"$it * CASE upper($unit) {cases} ELSE 1 END", {"unit": trail.scan.column(column.unit_column.name)}


def _is_taken_for_major(query: Query, trail: Trail) -> bool:
    """It is added to an amount in whole units, or its result is named as one."""
    others = [other for _, operand in trail.operations(exp.Add, exp.Sub) for other in query.trails(operand)]
    if any(_is_major(other.column) and other.carries_value and isclose(_constant_factor(other), 1) for other in others):
        return True
    name = written_name(trail.steps[-1])
    is_minor = is_named(name, vocabulary("money.coins") | vocabulary("money.minor_units"))
    is_renamed = set(name_words(name)) != set(name_words(trail.column.name))
    is_plain = trail.carries_value and not trail.passes(exp.Div, exp.IntDiv)
    return is_plain and is_renamed and is_named(name, vocabulary("queries.whole_money")) and not is_minor


def _is_major(column: Column) -> bool:
    return column.profile.is_money and bool(column.unit) and not column.profile.minor_units


def _in_ratio(query: Query, trail: Trail) -> Fault | None:
    column, factor = trail.column, _constant_factor(trail)
    if column.profile.ratio_scale == "fraction":
        _, test = trail.first_use()
        bounds = [number(side) or 0 for side in test.iter_expressions()] if isinstance(test, COMPARISONS) else [0]
        is_compared_as_percent = 1 < max(bounds) <= 100 and float(column.profile.maximum or 0) <= 1
        is_divided = isclose(factor, 0.01) or _meets(trail, 100, exp.Sub, exp.Add)
        if is_compared_as_percent or (is_divided and not _meets(trail, 100, exp.Mul)):
            return f"{column} is a fraction (0.25 for 25%), and is used as a percentage.", "$it * 100", {}
        return None
    has_hundred = any(number(node) in (100, 0.01) for node in query.nodes(trail.steps[-1]))
    is_complement = _meets(trail, 1, exp.Add, exp.Sub)
    scales_money = not trail.passes(exp.Div) and any(
        other.column.profile.is_money for _, operand in trail.operations(exp.Mul) for other in query.trails(operand)
    )
    if ((is_complement or scales_money) and not has_hundred) or isclose(factor, 100):
        return f"{column} is a percentage (25 for 25%), and is used as a fraction.", "$it / 100", {}
    return None


def _meets(trail: Trail, constant: float, *operations: type[exp.Expr]) -> bool:
    return any(number(operand) == constant for _, operand in trail.operations(*operations))


def _constant_factor(trail: Trail) -> float:
    """What the constants on the way multiply the column by."""
    factor = 1.0
    for operation, operand in trail.operations(exp.Mul, exp.Div, exp.IntDiv):
        if constant := number(operand):
            if isinstance(operation, exp.Mul):
                factor *= constant
            elif operand is operation.expression:
                factor /= constant
    return factor
