"""What each engine does with types unasked: how it reads columns and constants, and when it converts a value."""

import re
from collections.abc import Sequence
from dataclasses import replace

from addm_pipeline.sql.translation.values import BOOL, DOUBTED, INTEGERS, MOMENTS, NUMBERS, Type, Value, widest

ISO_DATE = r"\d{4}-\d\d-\d\d"
ISO_TIMESTAMP = ISO_DATE + r"([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?"
ANY_CASE = "COLLATE NOCASE.NOACCENT"  # MySQL's default collation

HAS_NO_BOOLEANS = ("mysql", "sqlite")
HAS_NO_DECIMAL_CONSTANTS = ("bigquery", "sqlite")
HAS_ONE_INTEGER = ("snowflake", "bigquery", "mysql", "sqlite")
# The kinds that an engine reads as text, and that it then spells as DuckDB does.
READ_AS_TEXT = {
    "postgres": (*INTEGERS, *MOMENTS),
    "snowflake": (*INTEGERS, "date"),
    "databricks": (*INTEGERS, "date"),
    "mysql": (*INTEGERS, "date", "timestamp"),
    "sqlite": (*INTEGERS, *MOMENTS),
}


def column_type(duckdb_type: str, dialect: str) -> Type:
    stored = Type.of(duckdb_type)
    if dialect == "sqlite" and stored.kind == "decimal":  # such a column keeps 2.00 as the integer 2
        return Type("float", is_ragged=True)
    return stored


def number_constant(digits: str, dialect: str) -> Value:
    if digits.isdecimal():
        return Value(digits, Type("int" if int(digits) < 2**31 else "bigint"), constant=int(digits))
    if "e" in digits.lower():
        return Value(digits, Type("ratio" if dialect == "postgres" else "float"))
    if dialect in HAS_NO_DECIMAL_CONSTANTS:
        return Value(f"{digits}e0", Type("float"))
    return Value(digits, Type("decimal", len(digits.partition(".")[2])))


def converted(value: Value, kinds: Sequence[str], dialect: str) -> Value | None:
    """The value as one of these kinds, if the engine converts it by itself."""
    if value.kind in kinds:
        return value
    if dialect in HAS_NO_BOOLEANS and value.kind == "bool" and "int" in kinds:
        return value.cast("int")
    if dialect in HAS_NO_BOOLEANS and value.kind in NUMBERS and "bool" in kinds:
        return Value(f"{value.operand} <> 0", BOOL, "<>")
    if "text" in kinds and value.kind in READ_AS_TEXT.get(dialect, ()):
        return value.cast("text")
    if value.kind == "text" and (moments := [kind for kind in MOMENTS if kind in kinds]):
        return _sqlite_moment(value) if dialect == "sqlite" else _iso_constant(value, moments)
    return None


def unified(values: Sequence[Value], dialect: str) -> tuple[list[Value], Type] | None:
    """Values that are compared, or of which one is chosen, in one type. None if the engines may not agree on it."""
    if any(value.type == DOUBTED for value in values):  # which has been said
        return list(values), DOUBTED
    common = _common_type([value for value in values if value.kind != "null"], dialect)
    if common is None:
        return None
    kinds = next((family for family in (NUMBERS, MOMENTS) if common.kind in family), (common.kind,))
    result = []
    for value in values:
        if value.kind == "null":
            fitted: Value | None = value
        elif value.kind == "text" and common.kind in MOMENTS:
            fitted = _iso_constant(value, [common.kind])
        elif value.kind == "text" and common.kind in NUMBERS:
            fitted = _numeric_constant(value, dialect)
        elif value.kind == "text" and dialect == "mysql" and value.constant is not None:
            fitted = replace(value, sql=f"{value.sql} {ANY_CASE}", operator="COLLATE")
        else:
            fitted = converted(value, kinds, dialect)
        if fitted is None:
            return None
        result.append(fitted)
    return result, common


def _common_type(values: Sequence[Value], dialect: str) -> Type | None:
    types = [value.type for value in values if not isinstance(value.constant, str)] or [value.type for value in values]
    kinds = {value.kind for value in values}
    if not kinds:
        return Type("null")
    if dialect == "sqlite" and len(kinds) > 1 and kinds <= {"text", *MOMENTS}:
        return Type("text")
    if dialect in HAS_NO_BOOLEANS and len(kinds) > 1:
        types = [Type("int") if found == BOOL else found for found in types]
    kinds = {found.kind for found in types}
    if kinds <= set(NUMBERS):
        return _common_number(types, dialect)
    if kinds <= set(MOMENTS):
        return Type(max(kinds, key=MOMENTS.index))
    return types[0] if len(kinds) == 1 and kinds <= {"text", "bool", "time", "span"} else None


def _common_number(types: Sequence[Type], dialect: str) -> Type:
    common = widest(types)
    if dialect == "sqlite" and common.kind == "float":
        return replace(common, is_ragged=any(found != Type("float") for found in types))
    if dialect == "postgres" and len({found.scale for found in types}) > 1:
        return replace(common, is_ragged=True)
    return common


def _iso_constant(value: Value, kinds: Sequence[str]) -> Value | None:
    for kind in kinds:
        pattern = ISO_DATE if kind == "date" else ISO_TIMESTAMP
        if kind == "instant":
            pattern += r"(Z|[+-]\d\d(:\d\d)?)?"
        if re.fullmatch(pattern, str(value.constant)):
            return value.cast(kind)
    return None


def _numeric_constant(value: Value, dialect: str) -> Value | None:
    """SQLite converts '7' beside a column, and not beside an expression."""
    is_whole = re.fullmatch(r"[0-9]+", str(value.constant))
    return number_constant(str(value.constant), dialect) if is_whole and dialect != "sqlite" else None


def _sqlite_moment(value: Value) -> Value:
    if str(value.constant).lower() == "now":
        return Value("CAST(now() AS TIMESTAMP)", Type("timestamp"))
    iso = rf"regexp_extract({value.sql}, '^{ISO_TIMESTAMP}(Z|[+-]\d\d:\d\d)?$')"
    return Value(f"CAST(TRY_CAST({iso} AS TIMESTAMPTZ) AS TIMESTAMP)", Type("timestamp"))
