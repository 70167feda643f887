"""Quoting, so that users' names and values stay text in SQL."""

from datetime import date, datetime
from decimal import Decimal
from math import isfinite


def identifier(*parts: str) -> str:
    """A quoted name; several parts make a qualified one."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(value: object) -> str:
    match value:
        case None:
            return "NULL"
        case bool():
            return "TRUE" if value else "FALSE"
        case float() if not isfinite(value):
            return f"'{value}'::DOUBLE"
        case int() | float() | Decimal():
            return str(value)
        case datetime():
            return f"{'TIMESTAMPTZ' if value.tzinfo else 'TIMESTAMP'} '{value.isoformat(' ')}'"
        case date():
            return f"DATE '{value}'"
        case list() | tuple():
            return f"[{', '.join(map(literal, value))}]"
    quoted = "'" + str(value).replace("'", "''") + "'"
    return "(" + quoted.replace("\0", "' || chr(0) || '") + ")" if "\0" in quoted else quoted
