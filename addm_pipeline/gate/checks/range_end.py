"""The query ends a range of timestamps at midnight, and so drops the last day.

Before: SELECT count(*) FROM events WHERE created_at BETWEEN '2024-01-01' AND '2024-01-31'
After:  SELECT count(*) FROM events WHERE created_at >= '2024-01-01' AND created_at < '2024-02-01'
"""

import re
from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, other_operand
from addm_pipeline.sql.trails import Use

KIND = Kind(
    "range_end",
    dimension="value.ranges",
    nature="error",
    finds="A timestamp that is compared with a bare date by `<=`, `BETWEEN` or `=`.",
    offers="The result with the whole of the last day.",
    spares="A query that uses `<`, casts to a date, or runs from one first of the month to another.",
    needs=("time", "condition"),
)

MIDNIGHT = re.compile(r"\d{4}-\d\d?-(\d\d?)([ T]00:00(:00(\.0+)?)?)?")
NEXT_DAY = "$value < CAST($end AS DATE) + INTERVAL 1 DAY"


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        if not column.profile.has_time_of_day:
            continue
        ranges = [found for use in query.uses_of(column) if (found := _range(query, use))]
        if not ranges:
            continue
        draft = Draft(query)
        for test, parts in ranges:
            draft.replace(test, f"$value >= $start AND {NEXT_DAY}" if "start" in parts else NEXT_DAY, **parts)
        test, parts = ranges[0]
        dates = [constant.name[:10] for constant in parts["end"].find_all(exp.Literal) if constant.is_string]
        day = dates[0] if dates else "the last day"
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"{column} has times of day, so {query.quote(test)} ends at the very start of {day}.",
            rewrites=[Rewrite("whole_day", "With the whole of that day", draft, is_repair=True)],
            assumption=f"The range of {column} ends as {day} begins.",
            question=f"Should the whole of {day} count?",
            fix="Compare with < the following day.",
            at=test,
        )


def _range(query: Query, use: Use) -> tuple[exp.Expr, dict[str, exp.Expr]] | None:
    """A test that includes its upper bound, which is a midnight, with its value, end and any start."""
    value, test = use.trail.first_use(exp.AtTimeZone, exp.Coalesce)
    if isinstance(test, exp.Between) and value is test.this:
        parts = {"start": test.args["low"], "end": test.args["high"]}
        if all(_is_first_of_month(bound) for bound in parts.values()) and parts["start"] != parts["end"]:
            return None  # from one first of the month to another is meant to stop there
    elif (isinstance(test, exp.LTE) and value is test.this) or (isinstance(test, exp.GTE) and value is test.expression):
        parts = {"end": other_operand(test, value)}
    elif isinstance(test, exp.EQ):
        parts = dict.fromkeys(("start", "end"), other_operand(test, value))
    else:
        return None
    return (test, {"value": value, **parts}) if _is_midnight(query, parts["end"]) else None


def _is_first_of_month(bound: exp.Expr) -> bool:
    constant = bound.this if isinstance(bound, exp.Cast) else bound
    date = MIDNIGHT.fullmatch(constant.name)
    return date is not None and int(date[1]) == 1


def _is_midnight(query: Query, bound: exp.Expr) -> bool:
    if isinstance(bound, exp.Cast):
        return bound.to.is_type("date") or _is_midnight(query, bound.this)
    if isinstance(bound, exp.Subquery):
        return any(_is_midnight(query, select.expressions[0].unalias()) for select in branches(bound))
    if isinstance(bound, exp.Paren | exp.Min | exp.Max) or (
        isinstance(bound, exp.Sub) and _is_whole_days(bound.expression)
    ):
        return _is_midnight(query, bound.this)
    if isinstance(bound, exp.Column):
        if trail := query.bare(bound):
            return trail.column.source.type == "DATE"
        source = query.source_of(bound)
        definitions = source.definitions(bound.name) if source else []
        return any(_is_midnight(query, definition) for definition in definitions)
    return isinstance(bound, exp.LastDay | exp.DateFromParts | exp.CurrentDate | exp.Date) or (
        bound.is_string and bool(MIDNIGHT.fullmatch(bound.name))
    )


def _is_whole_days(length: exp.Expr) -> bool:
    return length.is_int or (isinstance(length, exp.Interval) and length.text("unit").upper().startswith("DAY"))
