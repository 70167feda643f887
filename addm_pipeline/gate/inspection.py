"""Runs a query under the project's rules, and puts it through every check."""

import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlglot.errors import SqlglotError

from addm_pipeline.catalog.tables import Catalog, Column, Table
from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.common.text import one_line
from addm_pipeline.config.settings import Settings
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import Session
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.checking import Checkup, run_checks
from addm_pipeline.gate.checks import not_analysed, stale
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.merging import merged
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.rule import QueryRule, Rule
from addm_pipeline.rules.ruled import RuledQuery, informing_rules
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.shorthand import as_grouping
from addm_pipeline.sql.table_names import without_databases
from addm_pipeline.store.generation import Generation

log = logging.getLogger(__name__)
logging.getLogger("sqlglot").addHandler(logging.NullHandler())  # what it cannot read is reported as a finding

PROBE_TIMES = 20  # with no limit set, the probes may take this many times as long as the query, if that is longer


@dataclass(frozen=True)
class Inspection:
    sql: str  # the SQL that ran, with the rules written in
    result: Result
    findings: list[Finding]
    checked: list[str]  # the kinds of check that applied and finished
    tables: list[str]
    columns: list[tuple[str, str]]  # table and column
    applied_rules: list[Rule]
    figures: set[int]  # the positions of the result's computed columns
    rows_read: int  # in all of its tables


@dataclass(frozen=True)
class Subject:
    """What a query reads. Where the analysis falls short, the engine tells, and `gap` says so."""

    query: Query | None
    tables: list[Table]
    columns: list[Column]
    gap: Finding | None = None


class UnfitRuleError(Exception):
    """The query runs as written, and not with the rules in it."""


class Inspector:
    """One for each generation and set of rules. It keeps nothing about a query, so threads can share it."""

    def __init__(
        self,
        generation: Generation,
        rules: Sequence[Rule],
        settings: Settings,
        unfit: Mapping[str, str] | None = None,
        server: str | None = None,
    ) -> None:
        """`server` is the variable with the URL of the server whose tables are queried. By default, the copies."""
        self._generation, self._rules, self._settings = generation, rules, settings
        self._catalog = Catalog(generation, rules, unfit or {}, server)

    @property
    def catalog(self) -> Catalog:
        return self._catalog

    def inspect(self, sql: str, session: Session, question: str | None = None) -> Inspection:
        """Raises only what the engine or a limit raises for the query itself. A failure of ours becomes a finding."""
        sql = without_databases(sql, self._catalog, session.dialect)
        subject = self._read(sql, question, session)
        try:
            ruled, ran, names = self._write_rules(sql, subject, session)
            started = time.monotonic()
            result = _run(ran, sql, session)
        except UnfitRuleError as error:
            unfit = self._unfit_rules(sql, question, session) or {rule.id: str(error) for rule in self._catalog.rules}
            without = self._under(self._rules, self._catalog.unfit | unfit)
            return without.inspect(sql, session, question)
        budget = self._probe_seconds(query_seconds=time.monotonic() - started)
        result = replace(result, columns=names or result.columns)
        checkup = self._check_pivot(subject, session) or self._check(subject, ruled, result, session, budget)

        tables, columns, applied = list(subject.tables), list(subject.columns), []
        if ruled:
            tables += ruled.query.tables
            columns += ruled.query.columns
            applied += ruled.written
        applied += informing_rules(subject.columns)
        return Inspection(
            sql=ran,
            result=result,
            findings=merged(checkup.findings),
            checked=checkup.checked,
            tables=sorted({table.name for table in tables}),
            columns=sorted({(column.table.name, column.name) for column in columns}),
            applied_rules=list({rule.id: rule for rule in applied}.values()),
            figures=ruled.query.figures if ruled else set(),
            rows_read=sum(table.source.row_count for table in set(tables)),
        )

    def _under(self, rules: Sequence[Rule], unfit: Mapping[str, str] | None = None) -> "Inspector":
        return Inspector(self._generation, rules, self._settings, unfit, self._catalog.server)

    def _read(self, sql: str, question: str | None, session: Session) -> Subject:
        query, is_our_fault = None, False
        try:
            query = Query.of(sql, self._catalog, session.dialect, question)
            if not not_analysed.may_hide_columns(query):
                return Subject(query, query.tables, query.columns)
        except (SqlglotError, RecursionError):
            log.debug("Could not analyse %s", sql, exc_info=True)
        except Exception:
            session.describe(sql)  # SQL that is itself at fault raises here
            log.exception("A fault in ADDM stopped the analysis of a query")
            query, is_our_fault = None, True

        tables, columns = [], []
        for schema, table_name, column_name in sorted(session.columns_read(sql)):
            if table := self._catalog.find(schema, table_name):
                tables.append(table)
                columns.append(table.column(column_name))
        tables, known = list(dict.fromkeys(tables)), [column for column in columns if column]
        if is_our_fault and tables:
            return Subject(None, tables, known, not_analysed.unfinished(tables[0], {"every kind of fault": "fault"}))
        return Subject(query, tables, known, not_analysed.untraced(query, tables, known))

    def _write_rules(self, sql: str, subject: Subject, session: Session) -> tuple[RuledQuery | None, str, list[str]]:
        """The ruled query, its SQL, and the names that its columns had. SQL that no rule changes runs as written."""
        if not subject.query:
            return None, sql, []
        try:
            ruled = RuledQuery(subject.query, subject.columns, session)
            if not ruled.written:
                return ruled, sql, []
            names = [field.name for field in session.describe(sql)]
            return ruled, ruled.write(sql, names), names
        except LimitError:
            raise
        except Exception as error:
            log.debug("Could not write the rules into %s", sql, exc_info=True)
            session.describe(sql)  # if the fault is the query's own, this raises it
            raise UnfitRuleError(_reason(error)) from error

    def _unfit_rules(self, sql: str, question: str | None, session: Session) -> dict[str, str]:
        """Why each rule that fails alone does, by id, so that the others still apply and the checks still run."""
        unfit = {}
        for rule in self._catalog.rules_of(Rule):
            alone = self._under([rule])
            try:
                ruled, ran, _ = alone._write_rules(sql, alone._read(sql, question, session), session)
                if ruled and ruled.written:
                    _run(ran, sql, session)
            except UnfitRuleError as error:
                unfit[rule.id] = str(error)
        return unfit

    def _probe_seconds(self, query_seconds: float) -> float:
        limits = self._settings.limits
        if "probe_seconds" in limits.model_fields_set:
            return limits.probe_seconds
        return max(limits.probe_seconds, PROBE_TIMES * query_seconds)

    def _check_pivot(self, subject: Subject, session: Session) -> Checkup | None:
        """A PIVOT has the findings of its GROUP BY, under the rules that a PIVOT can take."""
        if subject.query and (grouping := as_grouping(subject.query.tree, self._catalog)):
            rules = [rule for rule in self._rules if not isinstance(rule, QueryRule)]
            with suppress(AddmError):
                inspector = self._under(rules)
                grouped = inspector.inspect(grouping, session, subject.query.question)
                return Checkup(grouped.findings, grouped.checked)
        return None

    def _check(
        self, subject: Subject, ruled: RuledQuery | None, result: Result, session: Session, seconds: float
    ) -> Checkup:
        checkup = Checkup()
        if ruled:
            material_change = self._settings.behavior.material_change
            statements = self._settings.limits.probe_statements
            probes = Probes(ruled.query, result, ruled.render, session, seconds, material_change, statements)
            checkup = run_checks(probes)
        if subject.gap:
            checkup.checked = []  # each check saw only a part of the query
        of_tables = [*map(stale.of_table, subject.tables), subject.gap]
        checkup.findings = [*filter(None, of_tables), *checkup.findings]
        return checkup


def _run(ruled_sql: str, sql: str, session: Session) -> Result:
    try:
        return session.run(ruled_sql)
    except QueryError as error:
        if ruled_sql == sql:
            raise
        session.run(sql)  # if the fault is the query's own, this raises it in the user's terms
        raise UnfitRuleError(_reason(error)) from error


def _reason(error: Exception) -> str:
    if isinstance(error, AddmError):
        return one_line(str(error).partition("\n")[0], 200)
    return "It could not be written into this query."
