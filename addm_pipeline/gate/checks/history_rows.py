"""The query reads every version in a history table, where one for each thing is meant.

Before: SELECT sum(seats) FROM contract_history
After:  SELECT sum(seats) FROM contract_history WHERE valid_to IS NULL
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlglot import exp

from addm_pipeline.catalog.history import FAR_FUTURE, History, has_far_end, history_of
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import literal
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import counted_noun, identified_by
from addm_pipeline.sql.matches import Match, is_unique, join_matches, join_of
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, other_operand
from addm_pipeline.sql.trails import Source, Trail, Use
from addm_pipeline.words.asking import says
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "history_rows",
    dimension="semantic.temporal",
    nature="error",
    finds="A table with validity dates, a current flag or version numbers, read without any of them: its amounts "
    "added up, its rows counted as the things themselves or called current, or joined to dated rows on the id alone. "
    "Also a test of the start without the end. Listing the things beside all their versions is a disclosure.",
    offers="The current versions only, or the version that held at each joined row's date.",
    spares='A query that uses the dates, flag or version, or joins on a version\'s own key; a question about "ever" or '
    "about changes; `min`, `max` and a plain listing.",
)


@dataclass(kw_only=True)
class AsOf(Suspicion):
    """How a date is tested against a version's end depends on the data, so these rewrites are built last."""

    history: History
    readings: list[Callable[[str], Rewrite]]  # each takes the operator

    def confirm(self, probes: Probes) -> Finding | None:
        operator = "<" if self._ends_at_next_start(probes) else "<="
        rewrites = [reading(operator) for reading in self.readings]
        return self.if_moved(probes, map(probes.alternative, [*rewrites, *self.rewrites]))

    def _ends_at_next_start(self, probes: Probes) -> bool:
        """Otherwise a version's end is its last day."""
        entity, start, end = self.history.entity, self.history.start, self.history.end
        assert start and end
        table = entity.table.source.sql_name
        follows = f"a.{entity.sql} = b.{entity.sql} AND a.{end.sql} = b.{start.sql} AND a.{start.sql} < b.{start.sql}"
        return bool(probes.rows(build(f"SELECT 1 FROM {table} AS a JOIN {table} AS b ON {follows} LIMIT 1")))


def suspect(query: Query) -> Iterator[Suspicion]:
    for scan in query.scans:
        history = history_of(scan.table) if scan.table else None
        if history and (suspicion := _all_versions(query, scan, history)):
            yield suspicion


def _all_versions(query: Query, scan: Source, history: History) -> Suspicion | None:
    aliases = " ".join(_aliases(query))
    wants_past = says(query.question, "joins.past") or says(aliases, "joins.past")
    wants_present = says(query.question, "joins.present") or says(aliases, "joins.present")
    if wants_past and (not wants_present or says(query.question, "joins.ever")):
        return None
    choices = _choices(query, scan, history)
    if wants_present and all(use.is_display for use in choices):
        return Suspicion(**_fields(history, scan), rewrites=[_current(query, scan, history, is_repair=True)])
    if choices:
        return _start_only(query, scan, history, choices)
    if joined := _dated_join(query, scan, history):
        return joined
    is_error = _adds_up_versions(query, scan, history)
    if not is_error and not _lists_things(query, scan, history):
        return None
    current = _current(query, scan, history, is_repair=True)
    return Suspicion(**_fields(history, scan), rewrites=[current], only_disclose=not is_error)


def _aliases(query: Query) -> Iterator[str]:
    for alias in query.tree.find_all(exp.Alias):
        if not (isinstance(alias.this, exp.Column) and alias.this.name == alias.alias):
            yield written_name(alias.this)
    for cte in query.tree.find_all(exp.CTE):
        if says(cte.alias, "joins.present"):
            yield cte.alias


def _choices(query: Query, scan: Source, history: History) -> list[Use]:
    """The uses of what tells one version from another."""
    own = [use for use in query.uses if use.trail.scan is scan]
    return [use for use in own if use.column in history.markers or (is_unique(use.column) and not use.is_display)]


def _lists_things(query: Query, scan: Source, history: History) -> bool:
    """It shows the things' own table beside their versions, with nothing to say which version a row is."""
    shown = {use.trail.scan for use in query.uses if use.is_display}
    sides = [(own, other) for match in join_matches(query) for own, other in match.sides if own.scan is scan]
    things = {other.scan for own, other in sides if own.column is history.entity and is_unique(other.column)}
    return not query.aggregates and scan in shown and not shown.isdisjoint(things)


def _start_only(query: Query, scan: Source, history: History, choices: list[Use]) -> Suspicion | None:
    """`valid_from <= day` alone keeps every version that had begun by then."""
    tests = [use for use in choices if not use.is_display]
    if len(tests) != 1 or tests[0].column is not history.start or not history.end:
        return None
    [use] = tests
    start, test = use.trail.first_use()
    if not isinstance(test, exp.LT | exp.LTE | exp.GT | exp.GTE) or (start is test.this) != isinstance(
        test, exp.LT | exp.LTE
    ):
        return None
    at, join = other_operand(test, start), join_of(test)
    if (join and join.method) or any(ranking.picks_rows for ranking in query.rankings):
        return None
    if not (at.find(exp.Column) or _adds_up_versions(query, scan, history)) or says(query.question, "joins.beginnings"):
        return None

    def reading(operator: str) -> Rewrite:
        assert history.end
        draft = Draft(query)
        end = draft.carry_column(use.trail.route, history.end.name)
        draft.replace(test, f"$it AND ($end IS NULL OR $at {operator} $end)", at=at, end=end)
        return Rewrite("not_ended", "Without the versions that had ended", draft, is_repair=True)

    problem = f"{query.quote(test)} also keeps the versions in {history.entity.table.name} that had ended by then."
    fields = _fields(history, scan)
    fields.update(problem=problem, at=test)
    return AsOf(**fields, history=history, readings=[reading])


def _adds_up_versions(query: Query, scan: Source, history: History) -> bool:
    """It sums an amount of theirs or of a table joined to them, or counts them as the things themselves."""
    for aggregate in query.aggregates:
        if not aggregate.counts_repeats or scan not in query.scans_under([aggregate], history.entity.table):
            continue
        if aggregate.family == "count":
            if counted_noun(query, aggregate) in identified_by(history.entity):
                return True
        elif aggregate.family == "sum" and any(trail.scan is scan for trail in aggregate.values):
            return not any(says(trail.column.name, "joins.differences") for trail in aggregate.values)
        elif history.end and any(trail.scan is scan for trail in aggregate.values):
            return True
    return False


def _dated_join(query: Query, scan: Source, history: History) -> Suspicion | None:
    """Dated rows meet the versions on the id alone, directly or through the things' own table."""
    sides = [(match, own, other) for match in join_matches(query) for own, other in match.sides]
    sides = [(match, own, other) for match, own, other in sides if own.route[0].select is other.route[0].select]
    for match, versions, joined in sides:
        if versions.scan is not scan or versions.column is not history.entity:
            continue
        further = [other for _, own, other in sides if own.scan is joined.scan and own.column is joined.column]
        for dated in (joined, *further):
            dates = _dates(query, dated)
            if dates and not is_unique(dated.column) and not history_of(dated.column.table):
                current = _current(query, scan, history, is_repair=not history.end)
                fields = _fields(history, scan)
                fields["problem"] += f" The join gives a row of {dated.column.table.name} every one of them."
                if not history.end:
                    return Suspicion(**fields, rewrites=[current])
                readings = [partial(_as_of, query, history, match, versions, dated, date) for date in dates]
                return AsOf(**fields, rewrites=[current], history=history, readings=list(readings))
    return None


def _as_of(
    query: Query, history: History, match: Match, versions: Trail, dated: Trail, date: Column, operator: str
) -> Rewrite:
    assert history.start and history.end
    draft = Draft(query)
    at = draft.carry_column(dated.route, date.name)
    if history.end.source.type == "DATE" and date.source.type != "DATE":
        at = build("CAST($at AS DATE)", at=at)
    start, end = (draft.carry_column(versions.route, bound.name) for bound in (history.start, history.end))
    holds = build(f"$at >= $start AND ($end IS NULL OR $at {operator} $end)", at=at, start=start, end=end)
    sources = query.sources(match.select)
    if match.join and sources.index(dated.route[0]) > (match.join.index or 0) + 1:  # the date is joined later
        draft.select(match.select).where(holds, copy=False)
    else:
        draft.replace(match.condition, "$it AND $holds", holds=holds)
    is_likeliest = date is _dates(query, dated)[0]
    return Rewrite(f"as_of:{date}", f"With the version that held at {date}", draft, is_repair=is_likeliest)


def _dates(query: Query, dated: Trail) -> list[Column]:
    """Up to two dates of the joined rows, those that the query uses first."""
    dates = [column for column in dated.column.table.columns.values() if column.is_time]
    return sorted(dates, key=lambda date: (bool(date.profile.null_count), date not in query.columns))[:2]


def _current(query: Query, scan: Source, history: History, is_repair: bool) -> Rewrite:
    draft = Draft(query).correct([scan], f"SELECT * FROM $rows WHERE {_is_current(history)}")
    return Rewrite("current", "With the current versions only", draft, is_repair=is_repair)


def _is_current(history: History) -> str:
    """A condition on the table's rows."""
    if flag := history.flag:
        if flag.source.type == "BOOLEAN":
            return flag.sql
        return f"lower(CAST({flag.sql} AS VARCHAR)) IN ({', '.join(map(literal, sorted(vocabulary('joins.yes'))))})"
    if end := history.end:
        far = f" OR {end.sql} >= DATE '{FAR_FUTURE}-01-01'" if has_far_end(end) else ""
        return f"{end.sql} IS NULL{far}"
    assert history.order
    entity, order = history.entity.sql, history.order.sql
    table = history.entity.table
    return f"({entity}, {order}) IN (SELECT {entity}, max({order}) FROM {table.source.sql_name} GROUP BY {entity})"


def _fields(history: History, scan: Source) -> dict[str, Any]:
    table, entity = history.entity.table, history.entity.name
    return {
        "kind": KIND,
        "target": table.target,
        "problem": f"{table.name} has a row for each version of one {entity}, and the query takes them all.",
        "assumption": f"Every version in {table.name} counts, the earlier ones too.",
        "question": f"Which versions in {table.name} are meant?",
        "fix": f"Keep one version for each {entity}, by {history.end or history.flag or history.order}.",
        "at": scan.node,
    }
