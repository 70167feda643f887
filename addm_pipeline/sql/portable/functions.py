"""Passes about operators and functions."""

from collections.abc import Sequence

from sqlglot import exp

from addm_pipeline.catalog.types import kind_of
from addm_pipeline.sql.portable.target import Target
from addm_pipeline.sql.syntax import build, function_name, put

NUMBER_TEXT = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$"
DATE_TEXT = r"^\s*\d{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\d|3[01])([ T].*)?$"

# By dialect and DuckDB's name. `$first` and `$second` are the arguments, and `$all` is a row of them.
EVERY_DIALECT = {"fsum": "sum($first)"}
REPLACEMENTS = {
    "postgres": {
        **{part: f"extract({part} FROM $first)" for part in ("quarter", "week", "hour", "minute", "isoyear")},
        "count_if": "count(CASE WHEN $first THEN 1 END)",
        "isfinite": "(lower(CAST($first AS TEXT)) NOT IN ('nan', 'infinity', '-infinity'))",
        "contains": "(strpos($first, $second) > 0)",
        "hash": "abs(hashtextextended(CAST($all AS TEXT), 0) >> 1)",
    },
    "trino": {
        "isfinite": "is_finite($first)",
        "hash": "bitwise_right_shift(from_big_endian_64(xxhash64(to_utf8(json_format(CAST([$texts] AS JSON))))), 1)",
    },
}


def guard_division(tree: exp.Expr, target: Target) -> None:
    """Our own division keeps its fraction, and does not fail on zero. The user's is marked as the dialect's own.

    Before: total / items
    After:  CAST(total AS DOUBLE) / nullif(items, 0)
    """
    fraction = "DECIMAL" if target.dialect == "postgres" else "DOUBLE"  # PostgreSQL rounds no double, Trino any decimal
    for division in tree.find_all(exp.Div):
        if not division.args.get("typed") and target.dialect in ("postgres", "trino"):
            division.set("this", exp.Cast(this=division.this.unnest(), to=exp.DataType(this=exp.DType[fraction])))
            division.set("typed", True)
            division.set("safe", not division.expression.is_number)


def truth_by_coalesce(tree: exp.Expr, target: Target) -> None:
    """sqlglot drops IS TRUE for Trino, which then gives NULL for NULL.

    Before: is_void IS TRUE
    After:  coalesce(is_void, FALSE)
    """
    for test in reversed(list(tree.find_all(exp.Is))):
        if isinstance(test.expression, exp.Boolean):
            template = "coalesce($value, FALSE)" if test.expression.this else "coalesce(NOT $value, FALSE)"
            put(test, build(f"NOT {template}" if test.args.get("negate") else template, value=test.this))


def guard_try_cast(tree: exp.Expr, target: Target) -> None:
    """Before: TRY_CAST(dose AS DOUBLE)
    After:  CASE WHEN CAST(dose AS TEXT) ~ '^[-+]?...$' THEN CAST(CAST(dose AS TEXT) AS DOUBLE PRECISION) END
    """
    for cast in reversed(list(tree.find_all(exp.TryCast))):
        text = build("CAST($value AS TEXT)", value=cast.this)
        is_to_number = cast.to.is_type(*exp.DataType.NUMERIC_TYPES)
        value: exp.Expr
        if is_to_number and not _is_number(cast.this, target):
            pattern, value = NUMBER_TEXT, exp.Cast(this=text.copy(), to=exp.DataType(this=exp.DType.DECIMAL))
        elif cast.to.is_type(*exp.DataType.TEMPORAL_TYPES):
            pattern, value = DATE_TEXT, text.copy()
        else:
            cast.replace(exp.Cast(this=cast.this, to=cast.to))
            continue
        fits = exp.RegexpLike(this=text, expression=exp.Literal.string(pattern))
        cast.replace(build("CASE WHEN $fits THEN $value END", fits=fits, value=exp.Cast(this=value, to=cast.to)))


def replace_every_match(tree: exp.Expr, target: Target) -> None:
    """Trino's regexp_replace has no flag 'g', and always acts as if it were given."""
    for call in tree.find_all(exp.RegexpReplace):
        if call.text("modifiers") == "g":
            call.set("modifiers", None)


def ignore_case_in_pattern(tree: exp.Expr, target: Target) -> None:
    """Before: regexp_matches(label, 'total', 'i')
    After:  regexp_matches(label, '(?i)total')
    """
    for call in tree.find_all(exp.RegexpLike):
        if call.text("flag") == "i" and call.expression.is_string:
            call.set("flag", None)
            call.set("expression", exp.Literal.string(f"(?i){call.expression.name}"))


def replace_missing_functions(tree: exp.Expr, target: Target) -> None:
    """Before: quarter(sold_on)
    After:  EXTRACT(QUARTER FROM sold_on)
    """
    replacements = EVERY_DIALECT | REPLACEMENTS.get(target.dialect, {})
    for call in reversed(list(tree.find_all(exp.Func))):
        name = function_name(call)
        arguments = list(call.iter_expressions())
        if name in replacements and arguments:
            put(call, _filled(replacements[name], arguments))


def round_as_decimal(tree: exp.Expr, target: Target) -> None:
    """PostgreSQL rounds only a decimal to some places, and a rewrite may have made the value a double."""
    for call in tree.find_all(exp.Round):
        is_decimal = isinstance(call.this, exp.Cast) and call.this.to.is_type("decimal")
        if call.args.get("decimals") and not is_decimal:
            call.set("this", exp.Cast(this=call.this, to=exp.DataType(this=exp.DType.DECIMAL)))


def _is_number(value: exp.Expr, target: Target) -> bool:
    """Testing each row's text costs several times the query."""
    columns = list(value.find_all(exp.Column))
    if isinstance(value.unnest(), exp.Mul | exp.Div | exp.Add | exp.Sub) and columns:
        return all(_is_number(column, target) for column in columns)
    return kind_of(target.typed(value).type) == "number"


def _filled(template: str, arguments: Sequence[exp.Expr]) -> exp.Expr:
    row = exp.Tuple(expressions=[argument.copy() for argument in arguments])
    call = build(template, first=arguments[0], second=arguments[-1], all=row)
    for hole in list(call.find_all(exp.Placeholder)):
        if hole.name == "texts" and hole.parent:
            hole.parent.set("expressions", [build("CAST($value AS TEXT)", value=value) for value in arguments])
    return call
