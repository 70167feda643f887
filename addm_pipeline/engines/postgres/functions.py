"""Which functions a query may call. READ ONLY alone lets one change settings, take locks and end other sessions."""

import re
from collections.abc import Callable
from typing import Any

from addm_pipeline.common.sql import literal
from addm_pipeline.engines.errors import QueryError

# A volatile function may do anything. These only draw lots or read the clock.
HARMLESS = {
    *("random", "random_normal", "clock_timestamp", "timeofday", "gen_random_uuid", "uuidv4", "uuidv7"),
    *("array_sample", "array_shuffle", "bernoulli", "system"),
    *("pg_typeof", "pg_size_pretty", "pg_column_size", "pg_input_is_valid"),
}
# Not volatile, but they run SQL that is given as text, read other tables, or tell of the server and its sessions.
HARMFUL = re.compile(r"pg_.*|txid_.*|lo_.*|dblink.*|crosstab\d*|connectby|xpath_table|.*_to_xml.*|current_setting")

BEFORE_ARGUMENTS = re.compile(r"\s*(\(|/\*|--)")
COMMENT_AFTER_DOT = re.compile(r"\.\s*(/\*|--)")
FUNCTIONS = """SELECT proname, bool_or(provolatile = 'v'),
        proname = ANY ({after_dot}::name[]) AND NOT EXISTS (SELECT FROM pg_attribute WHERE attname = proname)
    FROM pg_proc WHERE proname = ANY ({names}::name[]) GROUP BY proname"""


def check_functions(sql: str, fetch: Callable[[str], list[list[Any]]]) -> None:
    """It looks at the bare text, strings and comments too, so that it cannot read a quote otherwise than the server."""
    called, after_dot = possible_calls(sql)
    if not called and not after_dot:
        return
    lookup = FUNCTIONS.format(names=_array(called | after_dot), after_dot=_array(after_dot))
    for name, is_volatile, is_called_as_field in fetch(lookup):
        is_unsafe = (is_volatile or HARMFUL.fullmatch(name)) and name not in HARMLESS
        if is_unsafe and (name in called or is_called_as_field):
            advice = "A function of your own is allowed once it is declared STABLE or IMMUTABLE."
            raise QueryError(f"{name}() is not allowed, since it could do more than read your tables. {advice}")


def possible_calls(sql: str) -> tuple[set[str], set[str]]:
    """The names that stand before a bracket, and those after a dot: PostgreSQL takes `x.f` for `f(x)`."""
    called, after_dot = set(), set()
    any_may_follow_dot = bool(COMMENT_AFTER_DOT.search(sql))
    dots = {found.end() for found in re.finditer(r"\.\s*", sql)}
    for pattern in (r'(?=("((?:[^"]|""){1,130})"))', r"(([^\W\d][\w$]*))"):  # any quote may be an opening one
        for found in re.finditer(pattern, sql):
            is_quoted = found[1] != found[2]
            name = found[2].replace('""', '"') if is_quoted else found[2].encode().lower().decode()
            if BEFORE_ARGUMENTS.match(sql, found.end(1)):
                called.add(name)
            elif any_may_follow_dot or found.start(1) in dots:
                after_dot.add(name)
    return called, after_dot


def _array(names: set[str]) -> str:
    return f"ARRAY{literal(sorted(names))}"
