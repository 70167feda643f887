"""Parses SQL with each call left as it was written.

sqlglot maps the functions of all engines onto its own, and so loses what tells them apart, such as a date format.
"""

from functools import cache

import sqlglot
from sqlglot import exp
from sqlglot.parser import Parser

# Calls with keywords among their arguments, which need their own parsers.
HAVE_KEYWORDS = (
    *("CAST", "TRY_CAST", "SAFE_CAST", "CONVERT", "EXTRACT", "POSITION", "SUBSTRING", "TRIM", "OVERLAY", "ARRAY"),
    *("GROUP_CONCAT", "STRING_AGG", "LISTAGG", "JSON_OBJECT", "JSON_QUERY", "JSON_VALUE", "JSON_TABLE", "MATCH"),
    "DECODE",  # whose parser tells a CASE from a character set
)


def read(sql: str, dialect: str) -> list[exp.Expr]:
    reader = sqlglot.Dialect.get_or_raise(dialect)
    statements = _parser(dialect)(dialect=reader).parse(reader.tokenize(sql), sql)
    return [found for found in statements if found and not isinstance(found, exp.Semicolon)]


def has_own_parser(name: str, dialect: str) -> bool:
    parser = _parser(dialect)
    return name.upper() in parser.FUNCTION_PARSERS or name.upper() in parser.NO_PAREN_FUNCTION_PARSERS


def as_sqlglot_reads(call: exp.Anonymous, dialect: str) -> exp.Expr:
    reader = sqlglot.Dialect.get_or_raise(dialect)
    if not (builder := reader.parser_class.FUNCTIONS.get(call.name.upper())):
        return call
    try:
        built: exp.Expr = builder(call.expressions)
    except TypeError:  # as sqlglot's parser does
        built = builder(call.expressions, dialect=reader)
    return built


@cache
def _parser(dialect: str) -> type[Parser]:
    usual = sqlglot.Dialect.get_or_raise(dialect).parser_class
    parsers = {name: parser for name, parser in usual.FUNCTION_PARSERS.items() if name in HAVE_KEYWORDS}
    return type("LiteralParser", (usual,), {"FUNCTIONS": {}, "FUNCTION_PARSERS": parsers})
