"""The time zone in which instants are cut into days, months and hours."""

import re
from dataclasses import dataclass
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import field_validator
from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import literal
from addm_pipeline.rules.rule import Edit, QueryRule, first_time_column
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, function_name

CALENDAR_FUNCTIONS = {
    *("date", "year", "quarter", "month", "week", "day", "hour", "extract", "date_part", "datepart", "last_day"),
    *("day_of_week", "day_of_week_iso", "day_of_month", "day_of_year", "week_of_year", "dayname", "monthname"),
    *("weekday", "isoyear", "yearweek", "date_trunc", "timestamp_trunc", "date_bin", "time_to_str"),
}
ZONELESS_TYPES = ("date", "time", "timestamp", "timestampntz", "datetime", "text", "varchar")
ZONELESS_TEXT = re.compile(r"\d{4}-\d\d?-\d\d?([ T][\d:.]+)?")


class TimeZoneRule(QueryRule):
    """Cuts instants into days and hours in this zone, where the query names none.

    year(paid_at)  ->  year(CAST(paid_at AT TIME ZONE 'Europe/Paris' AS TIMESTAMP))
    """

    kind = "time_zone"
    example = "{time_zone: Europe/Paris}"
    dimension = "semantic.temporal"
    settles = lowers = ("time_zone",)

    time_zone: str

    @field_validator("time_zone")
    @classmethod
    def _zone_exists(cls, name: str) -> str:
        try:
            return name and ZoneInfo(name).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"Unknown time zone '{name}'. Use a name such as UTC or Europe/Paris.") from None

    def sentence(self) -> str:
        return f"Days and hours are those of {self.time_zone}."

    def targets_in(self, query: Query) -> list[str]:
        return first_time_column(query)

    @classmethod
    def rewrite(cls, query: Query) -> Edit | None:
        rule = query.catalog.rule(cls)
        if rule and rule.time_zone and cuts(query):
            return Edit(in_zone(query, rule.time_zone), [rule])
        return None


@dataclass(frozen=True)
class Cut:
    column: Column
    instant: exp.Expr  # the operand that is cut


def cuts(query: Query) -> list[Cut]:
    """Where the query cuts an instant without naming a zone."""
    found = []
    for use in query.uses:
        if use.column.is_instant:
            instant, step = use.trail.first_use(exp.Min, exp.Max, exp.Coalesce, exp.Nullif)
            if step and _depends_on_zone(step, instant):
                found.append(Cut(use.column, instant))
    return found


def in_zone(query: Query, zone: str) -> Draft:
    local_time = f"CAST($it AT TIME ZONE {literal(zone)} AS TIMESTAMP)"  # without the cast, engines differ
    return Draft(query).replace_all((cut.instant for cut in cuts(query)), local_time)


def _depends_on_zone(step: exp.Expr, instant: exp.Expr) -> bool:
    if isinstance(step, exp.Cast):
        return step.to.is_type(*ZONELESS_TYPES)
    if isinstance(step, COMPARISONS):
        return all(_is_zoneless(bound) for bound in step.iter_expressions() if bound is not instant)
    is_epoch = any(part.name.lower().startswith("epoch") for part in step.iter_expressions())
    return function_name(step) in CALENDAR_FUNCTIONS and not is_epoch


def _is_zoneless(bound: exp.Expr) -> bool:
    if isinstance(bound, exp.Add | exp.Sub | exp.Paren):
        return _is_zoneless(bound.this)
    if isinstance(bound, exp.Cast):
        return bound.to.is_type(*ZONELESS_TYPES)
    return bound.is_string and bool(ZONELESS_TEXT.fullmatch(bound.name))
