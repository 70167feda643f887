"""The translations that a form names with @, since a template cannot say them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from addm_pipeline.sql.translation.holes import MODIFIER
from addm_pipeline.sql.translation.values import NUMBERS, TEXT, Type, Value


@dataclass
class Call:
    """A form's holes, filled."""

    dialect: str
    values: list[Value]
    modifiers: dict[str, str] = field(default_factory=dict)  # the SQL of DISTINCT, OVER and the like
    sort_key: Value | None = None  # of WITHIN GROUP


def quotient(call: Call) -> Value:
    """Decimal division, which rounds to a scale that each engine derives in its own way."""
    dividend, divisor = call.values
    first, second = dividend.type.scale, divisor.type.scale
    scales = {"trino": max(first, second), "snowflake": max(first, min(first + 6, 12)), "bigquery": 9}
    return _divided(dividend, divisor, scales[call.dialect])


def quotient_or_null(call: Call) -> Value:
    dividend, divisor = call.values
    return quotient(replace(call, values=[dividend, Value(f"nullif({divisor.sql}, 0)", divisor.type)]))


def quotient_or_zero(call: Call) -> Value:
    dividend, divisor = call.values
    divided = quotient_or_null(call)
    return Value(f"CASE WHEN {divisor.operand} = 0 THEN {dividend.operand} * 0 ELSE {divided.sql} END", divided.type)


def mean(call: Call) -> Value:
    [value] = call.values
    arguments = f"({call.modifiers.get('distinct', '')} {value.sql}){call.modifiers.get('over', '')}"
    total, count = Value(f"sum{arguments}", value.type), Value(f"count{arguments}", Type("bigint"))
    if call.dialect == "databricks":
        return _divided(total, count, value.type.scale + 4)
    return quotient(replace(call, values=[total, count]))


def continuous_percentile(call: Call) -> Value | None:
    """DuckDB would interpolate decimals at their own scale."""
    if not call.sort_key or call.sort_key.kind not in NUMBERS:
        return None
    sql = f"quantile_cont({call.sort_key.cast('float').sql}, {call.values[0].sql})"
    return Value(sql + call.modifiers.get("over", ""), Type("float"))


def discrete_percentile(call: Call) -> Value | None:
    if not call.sort_key:
        return None
    sql = f"quantile_disc({call.sort_key.sql}, {call.values[0].sql})"
    return Value(sql + call.modifiers.get("over", ""), call.sort_key.type)


def first_match(call: Call) -> Value:
    """The first group if there is one, and else the whole match. NULL where nothing matches."""
    text, pattern = call.values
    group = min(re.compile(str(pattern.constant)).groups, 1)
    return Value(f"regexp_extract_all({text.sql}, {pattern.sql}, {group})[1]", TEXT)


def formatted(call: Call) -> Value:
    first, second, *modifiers = call.values
    template, moment = (first, second) if first.kind == "text" else (second, first)
    return Value(template.sql.replace("\0", _shifted(moment, modifiers)), TEXT, "||")


def shifted_date(call: Call) -> Value:
    return Value(f"CAST({_shifted(call.values[0], call.values[1:])} AS DATE)", Type("date"))


def shifted_time(call: Call) -> Value:
    return Value(f"date_trunc('second', {_shifted(call.values[0], call.values[1:])})", Type("timestamp"))


def _divided(dividend: Value, divisor: Value, scale: int) -> Value:
    """In whole numbers, to one digit more than the scale, so that a half is exactly a half."""

    def whole(value: Value, digits: int) -> str:
        return f"CAST(CAST({value.sql} AS DECIMAL(38, {value.type.scale})) * {10**digits} AS HUGEINT)"

    shift = max(divisor.type.scale, dividend.type.scale - scale - 1)
    digits = f"{whole(dividend, shift + scale + 1)} // {whole(divisor, shift)}"
    return Value(f"round(CAST({digits} AS DECIMAL(38, 0)) * 0.{'0' * scale}1, {scale})", Type("decimal", scale))


def _shifted(moment: Value, modifiers: Sequence[Value]) -> str:
    """Under SQLite's modifiers, by which 31 January and a month is 3 March."""
    sql = moment.cast("timestamp").sql
    for modifier in modifiers:
        parts = MODIFIER.fullmatch(str(modifier.constant).lower())
        assert parts
        start, amount, unit, weekday = parts.groups()
        if start:
            sql = f"date_trunc('{start}', {sql})"
        elif weekday:
            sql = f"({sql} + INTERVAL (({weekday} + 7 - dayofweek({sql})) % 7) DAY)"
        elif unit in ("month", "year"):
            month = f"date_trunc('month', {sql})"
            sql = f"({month} + INTERVAL ({int(amount)}) {unit} + ({sql} - {month}))"
        else:
            sql = f"({sql} + INTERVAL ({int(amount)}) {unit})"
    return sql


COMPUTED: dict[str, Callable[[Call], Value | None]] = {
    function.__name__: function
    for function in (
        *(quotient, quotient_or_null, quotient_or_zero, mean, continuous_percentile, discrete_percentile),
        *(first_match, formatted, shifted_date, shifted_time),
    )
}
