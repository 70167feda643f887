"""A window steps over rows where it means periods, and some periods have no row.

Before: SELECT month, lag(revenue) OVER (ORDER BY month) FROM monthly
After:  SELECT month, max(revenue) OVER (
            ORDER BY month RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND INTERVAL 1 MONTH PRECEDING) FROM monthly
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import is_year_column
from addm_pipeline.sql.operations import window
from addm_pipeline.sql.periods import MONTHS, Period, period_of
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, group_keys, number
from addm_pipeline.sql.top_n import sort_keys
from addm_pipeline.sql.wording import aliases, says, wording
from addm_pipeline.words.questions import read_question
from addm_pipeline.words.vocabulary import groups

KIND = Kind(
    "missing_periods",
    dimension="semantic.temporal",
    nature="error",
    finds="`lag`, `lead` or a frame of `ROWS` over days, weeks, months, quarters or years, some of which have no row. "
    "It stops the query if an alias or the question names the period. Otherwise it is disclosed.",
    offers="The window over calendar periods.",
    spares="A series with no gaps, a running total, steps between events, and a query that reads the previous date.",
    needs=("window", "order"),
)


@dataclass(frozen=True)
class Axis:
    """What a window's order counts in."""

    column: Column
    unit: str
    key: exp.Expr  # a date or a number, as RANGE needs
    is_date: bool

    def distance(self, steps: float) -> exp.Expr:
        if not self.is_date:
            return exp.Literal.number(int(steps))
        count, unit = {"week": (7, "DAY"), "quarter": (3, "MONTH")}.get(self.unit, (1, self.unit))
        return build(f"INTERVAL {int(steps) * count} {unit}")


def suspect(query: Query) -> Iterator[Suspicion]:
    windows = [node for node in query.live_nodes if isinstance(node, exp.Window) and node.arg_key != "windows"]
    sites = []
    for call in windows:
        spelled = _spelled_out(call)
        if not _steps_over_rows(call, spelled) or not (axis := _axis(query, call, spelled)):
            continue
        if any(trail.column is axis.column and not trail.passes(exp.AggFunc) for trail in query.trails(call.this.this)):
            return  # it reads the neighbouring date, so the author knows of the gaps
        sites.append((call, spelled, axis))
    if not sites:
        return
    first, _, axis = sites[0]
    said = wording(query, first)
    if says(said, "periods.with_rows"):
        return
    draft = Draft(query)
    for call, spelled, its_axis in sites:
        draft.replace(call, "$window", window=_over_periods(call, spelled, its_axis))
    yield Suspicion(
        kind=KIND,
        target=axis.column.target,
        problem=f"Some {axis.unit}s have no row, so {query.quote(first)} reaches across the gaps.",
        rewrites=[Rewrite("calendar", f"By calendar {axis.unit}s", draft, is_repair=True)],
        assumption=f"The {axis.unit}s that have no row are skipped.",
        question=f"Should the {axis.unit}s that have no row count?",
        fix="Use a RANGE frame, or join a calendar so that every period has a row.",
        at=first,
        only_disclose=not _names_unit(said, axis.unit) or not _is_aggregated(query, first),
    )


def _spelled_out(call: exp.Window) -> exp.Window:
    """The window that has the order: the call's own, or the one that it names."""
    select = call.parent_select
    named: list[exp.Window] = (select and select.args.get("windows")) or []
    return next((other for other in named if other.name == call.alias and not call.args.get("order")), call)


def _frame(call: exp.Window, spelled: exp.Window) -> exp.Expr | None:
    frame: exp.Expr | None = call.args.get("spec") or spelled.args.get("spec")
    return frame


def _steps_over_rows(call: exp.Window, spelled: exp.Window) -> bool:
    if isinstance(call.this, exp.Lag | exp.Lead):
        return not call.this.args.get("offset") or bool(number(call.this.args["offset"]))
    frame = _frame(call, spelled)
    if not frame or frame.text("kind").upper() != "ROWS":
        return False
    return any(isinstance(frame.args.get(end), exp.Literal) for end in ("start", "end"))


def _axis(query: Query, call: exp.Window, spelled: exp.Window) -> Axis | None:
    keys = sort_keys(spelled)
    periods = [period for key in keys if (period := period_of(query, key))]
    within = [period_of(query, key) for key in spelled.args.get("partition_by") or []]
    if len(keys) == 1 and not periods:
        return _stored_axis(query, call, keys[0])
    if not periods or len(periods) != len(keys) or not all(map(_is_grouped_by, periods)):
        return None
    last = periods[-1]
    if any(period and not period.has_year for period in within) and last.unit != "year":
        return None  # the same month of each year is a year apart
    if len(keys) == 2 and periods[0].parts == {"year"} and last.parts in ({"month"}, {"quarter"}):
        if any(period.format or period.is_date or isinstance(period.node, exp.Monthname) for period in periods):
            return None
        ordinal = build(f"$year * {12 // MONTHS[last.unit]} + $part", year=keys[0], part=keys[1])
        return Axis(last.column, last.unit, ordinal, is_date=False)
    if len(keys) > 1 or isinstance(last.node, exp.Monthname):
        return None
    if not last.format:
        return Axis(last.column, last.unit, keys[0], last.is_date)
    if last.format.name not in ("%Y", "%Y-%m", "%Y%m", "%Y-%m-%d", "%Y-%m-01"):
        return None
    return Axis(last.column, last.unit, build("strptime($text, $format)", text=keys[0], format=last.format), True)


def _stored_axis(query: Query, call: exp.Window, key: exp.Expr) -> Axis | None:
    """A column of dates or years may hold events, so it is taken for a series only where an alias counts in it."""
    trail = query.bare(key)
    if not trail:
        return None
    column, name = trail.column, aliases(query, call)
    if is_year_column(column) and column.is_numeric and _names_unit(name, "year"):
        return Axis(column, "year", key, is_date=False)
    if column.source.type != "DATE":
        return None
    is_monthly = all((end or "").endswith("-01") for end in (column.profile.minimum, column.profile.maximum))
    unit = "month" if is_monthly and _names_unit(name, "month") else "day"
    return Axis(column, unit, key, is_date=True) if _names_unit(name, unit) else None


def _is_grouped_by(period: Period) -> bool:
    select = period.node.parent_select
    return select is not None and any(node == period.node for key in group_keys(select) for node in key.walk())


def _is_aggregated(query: Query, call: exp.Window) -> bool:
    """Stored rows, such as a share's daily prices, may be meant to skip the days that have none."""
    return any(isinstance(node, exp.Sum | exp.Count) and node is not call.this for node in query.nodes(call.this))


def _names_unit(said: str, unit: str) -> bool:
    return read_question(said).has(*groups("periods.steps")[unit])


def _over_periods(call: exp.Window, spelled: exp.Window, axis: Axis) -> exp.Expr:
    ordered = spelled.args["order"].expressions[0].copy()
    ordered.set("this", axis.key.copy())
    function, frame = call.this, _frame(call, spelled)
    default = None
    if isinstance(function, exp.Lag | exp.Lead):
        steps, default = number(function.args.get("offset")) or 1, function.args.get("default")
        side = "PRECEDING" if isinstance(function, exp.Lag) else "FOLLOWING"
        frame = exp.WindowSpec(start=axis.distance(steps), start_side=side, end=axis.distance(steps), end_side=side)
        function = build("max($value)", value=function.this)
    else:
        assert frame
        frame = frame.copy()
        for end in ("start", "end"):
            if isinstance(steps_away := frame.args.get(end), exp.Literal):
                frame.set(end, axis.distance(number(steps_away) or 0))
    frame.set("kind", "RANGE")
    ranged = window(function.copy(), spelled.args.get("partition_by") or [], exp.Order(expressions=[ordered]))
    ranged.set("spec", frame)
    return build("coalesce($value, $default)", value=ranged, default=default) if default else ranged
