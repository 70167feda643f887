"""Passes for engines that do not convert between types as freely as DuckDB."""

import re
from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.types import kind_of
from addm_pipeline.sql.portable.target import Target
from addm_pipeline.sql.syntax import build, put

TEXT_FUNCTIONS = (exp.Upper, exp.Lower, exp.Trim, exp.Length, exp.Like, exp.ILike, exp.RegexpLike, exp.RegexpReplace)
COMPARISONS = (exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ, exp.Nullif)
TRINO_FLOATS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


def type_text_constants(tree: exp.Expr, target: Target) -> None:
    """Before: sold_on >= '2024-01-01'
    After:  sold_on >= CAST('2024-01-01' AS DATE)
    """
    for value, constant in list(_compared_text(tree)):
        typed = target.typed(value)
        if typed.needs_cast:
            put(value, build("CAST($value AS TEXT)", value=value))
        elif cast_to := _type_of_constant(typed.type, constant.name):
            constant.replace(build(f"CAST($text AS {cast_to})", text=constant))
    for cast in tree.find_all(exp.Cast):
        if cast.this.is_string and cast.to.is_type("double", "float"):
            cast.this.set("this", TRINO_FLOATS.get(cast.this.name, cast.this.name))
        elif cast.this.is_string and cast.to.is_type("timestamp", "timestampntz", "timestamptz"):
            cast.to.set("expressions", cast.to.expressions or _precision_of(cast.this.name))


def add_days_as_intervals(tree: exp.Expr, target: Target) -> None:
    """Before: sold_on + 1
    After:  sold_on + INTERVAL '1' DAY
    """
    for step in tree.find_all(exp.Add, exp.Sub):
        if step.expression.is_int and target.typed(step.this).type == "DATE":
            step.set("expression", build(f"INTERVAL {step.expression.sql()} DAY"))


def cast_to_text(tree: exp.Expr, target: Target) -> None:
    """An enum or a UUID is text to us, and not to its engine.

    Before: upper(currency)
    After:  upper(CAST(currency AS TEXT))
    """
    for call in list(tree.find_all(*TEXT_FUNCTIONS)):
        if target.typed(call.this).needs_cast:
            call.set("this", build("CAST($value AS TEXT)", value=call.this))


def _compared_text(tree: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Each text constant, with the value that it is compared with."""
    for constant in tree.find_all(exp.Literal):
        test = constant.parent
        if isinstance(test, exp.If) and constant.arg_key == "this" and test.parent and test.parent.this:
            test = test.parent  # CASE day WHEN '2024-01-01'
        elif not isinstance(test, (*COMPARISONS, exp.In, exp.Between)):
            continue
        value = test.expression if test.this is constant else test.this
        if constant.is_string and value:
            yield value, constant


def _type_of_constant(compared_type: str, text: str) -> str | None:
    if compared_type.startswith("TIMESTAMP"):
        return "TIMESTAMP" if re.fullmatch(r"\d+-\d+-\d+([ T][\d:.]+)?", text) else "TIMESTAMPTZ"
    if compared_type == "DATE":
        return "DATE" if len(text) <= len("2024-01-01") else "TIMESTAMP"
    if kind_of(compared_type) == "number":
        return "BIGINT" if text.lstrip("-").isdecimal() and "INT" in compared_type else "DOUBLE"
    return compared_type if compared_type in ("BOOLEAN", "TIME") else None


def _precision_of(moment: str) -> list[exp.Expr]:
    """Trino's own default rounds to milliseconds. That is left alone where it loses nothing."""
    fraction = moment.partition(".")[2]
    has_microseconds = fraction[:4].isdecimal() and len(fraction) > 3
    return [exp.DataTypeParam(this=exp.Literal.number(6))] if has_microseconds else []
