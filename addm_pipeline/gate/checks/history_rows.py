"""The query reads every version in a history table, where one for each thing is meant.

Before: SELECT sum(seats) FROM contract_history
After:  SELECT sum(seats) FROM contract_history WHERE valid_to IS NULL
"""

from collections.abc import Iterator
from dataclasses import dataclass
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
from addm_pipeline.sql.matches import Match, is_unique, join_matches
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Source, Trail
from addm_pipeline.words.asking import says
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "history_rows",
    dimension="semantic.temporal",
    nature="error",
    finds="A table with validity dates, a current flag or version numbers, read without any of them: its amounts "
    "added up, its rows counted as the things themselves or called current, or joined to dated rows on the id alone.",
    offers="The current versions only, or the version that held at each joined row's date.",
    spares='A query that uses the dates, flag or version, or joins on a version\'s own key; a question about "ever" or '
    "about changes; `min`, `max` and a plain listing.",
)


@dataclass(kw_only=True)
class UndatedJoin(Suspicion):
    history: History
    match: Match
    versions: Trail
    dated: Trail
    dates: list[Column]

    def confirm(self, probes: Probes) -> Finding | None:
        ends_before = self._ends_at_next_start(probes)
        as_of = [self._as_of(probes.query, date, ends_before) for date in self.dates]
        return self.if_moved(probes, map(probes.alternative, [*as_of, *self.rewrites]))

    def _ends_at_next_start(self, probes: Probes) -> bool:
        """Otherwise a version's end is its last day."""
        entity, start, end = self.history.entity, self.history.start, self.history.end
        assert start and end
        table = entity.table.source.sql_name
        follows = f"a.{entity.sql} = b.{entity.sql} AND a.{end.sql} = b.{start.sql} AND a.{start.sql} < b.{start.sql}"
        return bool(probes.rows(build(f"SELECT 1 FROM {table} AS a JOIN {table} AS b ON {follows} LIMIT 1")))

    def _as_of(self, query: Query, date: Column, ends_before: bool) -> Rewrite:
        assert self.history.start and self.history.end
        draft = Draft(query)
        at = draft.carry_column(self.dated.route, date.name)
        if self.history.end.source.type == "DATE" and date.source.type != "DATE":
            at = build("CAST($at AS DATE)", at=at)
        start, end = (draft.carry_column(self.versions.route, c.name) for c in (self.history.start, self.history.end))
        template = f"$it AND $at >= $start AND ($end IS NULL OR $at {'<' if ends_before else '<='} $end)"
        draft.replace(self.match.condition, template, at=at, start=start, end=end)
        return Rewrite(f"as_of:{date}", f"With the version that held at {date}", draft, is_repair=date is self.dates[0])


def suspect(query: Query) -> Iterator[Suspicion]:
    for scan in query.scans:
        history = history_of(scan.table) if scan.table else None
        if not history or _chooses_versions(query, scan, history):
            continue
        aliases = " ".join(_aliases(query))
        wants_present = says(query.question, "joins.present") or says(aliases, "joins.present")
        if not wants_present and (says(query.question, "joins.past") or says(aliases, "joins.past")):
            continue
        joined = None if wants_present else _dated_join(query, scan, history)
        if joined:
            yield joined
        elif wants_present or _adds_up_versions(query, scan, history):
            yield Suspicion(**_fields(history, scan), rewrites=[_current(query, scan, history, is_repair=True)])


def _aliases(query: Query) -> Iterator[str]:
    for alias in query.tree.find_all(exp.Alias):
        if not (isinstance(alias.this, exp.Column) and alias.this.name == alias.alias):
            yield written_name(alias.this)
    for cte in query.tree.find_all(exp.CTE):
        if says(cte.alias, "joins.present"):
            yield cte.alias


def _chooses_versions(query: Query, scan: Source, history: History) -> bool:
    for use in query.uses:
        if use.trail.scan is scan and (use.column in history.markers or (is_unique(use.column) and use.is_test)):
            return True
    return any(is_unique(trail.column) for ranking in query.rankings for trail in ranking.trails if trail.scan is scan)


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
    for match in join_matches(query):
        for versions, dated in match.sides:
            if versions.scan is not scan or versions.column is not history.entity or history_of(dated.column.table):
                continue
            dates = [] if is_unique(dated.column) else _dates(query, dated)
            if not dates:
                continue
            current = _current(query, scan, history, is_repair=not history.end)
            fields = _fields(history, scan)
            fields["problem"] += f" The join gives a row of {dated.column.table.name} every one of them."
            if not history.end:
                return Suspicion(**fields, rewrites=[current])
            join: dict[str, Any] = {"match": match, "versions": versions, "dated": dated, "dates": dates}
            return UndatedJoin(**fields, rewrites=[current], history=history, **join)
    return None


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
