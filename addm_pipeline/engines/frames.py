"""A result as a pandas DataFrame. Left to guess, pandas turns integers beside a NULL into floats."""

import warnings
from contextlib import suppress
from decimal import Decimal
from itertools import zip_longest
from math import isnan
from typing import Any

import pandas

from addm_pipeline.engines.result import Result

NANOSECOND_TYPES = {"TIMESTAMP_NS": "datetime64[ns]", "TIMESTAMPTZ_NS": "datetime64[ns, UTC]"}
# The range of each, its plain dtype, and the dtype that also holds NULL.
INTEGER_TYPES = ((range(-(2**63), 2**63), "int64", "Int64"), (range(2**64), "uint64", "UInt64"))


def data_frame(result: Result) -> pandas.DataFrame:
    """Each column gets the usual dtype if that holds all its values, and otherwise keeps them as Python objects."""
    if result.truncated:
        kept = f"The DataFrame has only the first {len(result.rows):,} of {result.row_count:,} rows."
        warnings.warn(f"{kept} Narrow the query, or raise limits.max_rows in addm.yaml.", stacklevel=3)
    columns = {}
    for position, (_, sql_type) in enumerate(zip_longest(result.columns, result.types, fillvalue="")):
        columns[position] = _series([row[position] for row in result.rows], sql_type)
    return pandas.DataFrame(columns).set_axis(result.columns, axis="columns")  # names can repeat


def _series(values: list[Any], sql_type: str) -> "pandas.Series[Any]":
    present = [value for value in values if value is not None]
    has_null = len(present) < len(values)
    kinds = set(map(type, present))
    with suppress(ValueError, OverflowError):  # such as `infinity`, or a duration beyond the range of pandas
        if sql_type in NANOSECOND_TYPES:
            return pandas.Series(list(map(pandas.Timestamp, values)), dtype=NANOSECOND_TYPES[sql_type])
        if len(kinds) == 1:
            return pandas.Series(values, dtype=_dtype(present, has_null))
    return pandas.Series(values, dtype=object)


def _dtype(present: list[Any], has_null: bool) -> str | None:
    """None where the guess of pandas loses nothing."""
    match present[0]:
        case bool():
            return "boolean" if has_null else "bool"
        case int():
            for held, plain, nullable in INTEGER_TYPES:
                if min(present) in held and max(present) in held:
                    return nullable if has_null else plain
            return "object"
        case Decimal():
            fits_a_float = all(Decimal(repr(float(value))) == value for value in present)
            return "float64" if fits_a_float else "object"
        case float() if has_null and any(map(isnan, present)):
            return "object"  # float64 has NaN for both
    return None
