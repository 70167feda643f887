"""Runs a query under the project's rules, and puts it through every check."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from addm_pipeline.catalog.tables import Catalog, Column, Table
from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.common.text import one_line
from addm_pipeline.config.settings import Settings
from addm_pipeline.engines.duckdb import QueryError, Sandbox
from addm_pipeline.engines.duckdb.readonly import MAX_SQL_CHARACTERS
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.checks import CHECKS, not_analysed, stale
from addm_pipeline.gate.checks.merging import merged
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.rule import QueryRule, Rule
from addm_pipeline.rules.ruled import RuledQuery, informing_rules
from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.shorthand import as_grouping
from addm_pipeline.store.generation import Generation

log = logging.getLogger(__name__)
logging.getLogger("sqlglot").addHandler(logging.NullHandler())  # what it cannot read is reported as a finding


@dataclass(frozen=True)
class Inspection:
    sql: str  # the SQL that ran, with the rules written in
    result: Result
    findings: list[Finding]
    tables: list[str]
    columns: list[tuple[str, str]]  # table and column
    applied_rules: list[Rule]


@dataclass(frozen=True)
class Subject:
    """What a query reads. Where the analysis falls short, DuckDB's binder tells, and `gaps` says so."""

    query: Query | None
    tables: list[Table]
    columns: list[Column]
    gaps: list[Finding]


class UnfitRuleError(Exception):
    """The query runs as written, and not with the rules in it."""


class Inspector:
    """One for each generation and set of rules. It keeps nothing about a query, so threads can share it."""

    def __init__(
        self, generation: Generation, rules: Sequence[Rule], settings: Settings, unfit: Mapping[str, str] | None = None
    ) -> None:
        self._generation, self._rules, self._settings = generation, rules, settings
        self._catalog = Catalog(generation, rules, unfit or {})

    def inspect(self, sql: str, sandbox: Sandbox, question: str | None = None) -> Inspection:
        """Raises only what DuckDB or a limit raises for the query itself. A failure of ours becomes a finding."""
        subject = self._read(sql, sandbox)
        try:
            ruled, ran, names = self._write_rules(sql, question, subject, sandbox)
            result = _run(ran, sql, sandbox)
        except UnfitRuleError as error:
            unfit = self._unfit_rules(sql, question, sandbox) or {rule.id: str(error) for rule in self._catalog.rules}
            return Inspector(self._generation, self._rules, self._settings, self._catalog.unfit | unfit).inspect(
                sql, sandbox, question
            )
        result = replace(result, columns=names or result.columns)
        findings = self._of_pivot(subject, sandbox, question)
        if findings is None:
            findings = [*stale.check(subject.tables), *subject.gaps]
            findings += self._check(ruled, question, result, sandbox) if ruled else ()
        read: list[Subject | Query] = [subject, ruled.query] if ruled else [subject]
        settling = informing_rules(subject.columns)
        return Inspection(
            sql=ran,
            result=result,
            findings=merged(findings),
            tables=sorted({table.name for one in read for table in one.tables}),
            columns=sorted({(column.table.name, column.name) for one in read for column in one.columns}),
            applied_rules=list({rule.id: rule for rule in [*(ruled.written if ruled else ()), *settling]}.values()),
        )

    def _read(self, sql: str, sandbox: Sandbox) -> Subject:
        try:
            query = Query(parse(sql[: MAX_SQL_CHARACTERS + 1], self._catalog), self._catalog)
            if not not_analysed.may_hide_columns(query):
                return Subject(query, query.tables, query.columns, [])
        except Exception:
            log.debug("Could not analyse %s", sql, exc_info=True)
            query = None
        bound = [(self._catalog.find(schema, table), name) for schema, table, name in sorted(sandbox.columns_read(sql))]
        tables = list(dict.fromkeys(table for table, _ in bound if table))
        columns = [column for table, name in bound if table and (column := table.column(name))]
        return Subject(query, tables, columns, list(not_analysed.check(query, tables, columns)))

    def _write_rules(
        self, sql: str, question: str | None, subject: Subject, sandbox: Sandbox
    ) -> tuple[RuledQuery | None, str, list[str]]:
        """The ruled query, its SQL, and the names that its columns had. SQL that no rule changes runs as written."""
        if not subject.query:
            return None, sql, []
        try:
            ruled = RuledQuery(subject.query, question, subject.columns, sandbox)
            names = _column_names(sql, sandbox) if ruled.written else []
            return ruled, ruled.write(sql, names) if ruled.written else sql, names
        except LimitError:
            raise
        except Exception as error:
            log.debug("Could not write the rules into %s", sql, exc_info=True)
            _column_names(sql, sandbox)  # if the fault is the query's own, this raises it
            raise UnfitRuleError(_reason(error)) from error

    def _unfit_rules(self, sql: str, question: str | None, sandbox: Sandbox) -> dict[str, str]:
        """Why each rule that fails alone does, by id, so that the others still apply and the checks still run."""
        unfit = {}
        for rule in self._catalog.rules_of(Rule):
            alone = Inspector(self._generation, [rule], self._settings)
            try:
                ruled, ran, _ = alone._write_rules(sql, question, alone._read(sql, sandbox), sandbox)
                if ruled and ruled.written:
                    _run(ran, sql, sandbox)
            except UnfitRuleError as error:
                unfit[rule.id] = str(error)
        return unfit

    def _of_pivot(self, subject: Subject, sandbox: Sandbox, question: str | None) -> list[Finding] | None:
        """A PIVOT has the findings of its GROUP BY, under the rules that a PIVOT can take."""
        if subject.query and (grouping := as_grouping(subject.query.tree, self._catalog)):
            rules = [rule for rule in self._rules if not isinstance(rule, QueryRule)]
            with suppress(AddmError):
                return Inspector(self._generation, rules, self._settings).inspect(grouping, sandbox, question).findings
        return None

    def _check(self, ruled: RuledQuery, question: str | None, result: Result, sandbox: Sandbox) -> Iterator[Finding]:
        seconds, material = self._settings.limits.probe_seconds, self._settings.behavior.material_change
        probes = Probes(ruled.query, question, result, ruled.render, sandbox, seconds, material)
        late, failed = [], []
        for module in CHECKS if ruled.query.tables else ():
            kind = module.__name__.rpartition(".")[2]
            try:
                yield from module.check(probes)
            except LimitError:
                late.append(kind)
            except Exception:
                log.debug("The check for %s failed", kind, exc_info=True)
                failed.append(kind)
        if late or failed:
            yield not_analysed.unchecked(ruled.query.tables, late, failed)


def _run(ruled_sql: str, sql: str, sandbox: Sandbox) -> Result:
    try:
        return sandbox.run(ruled_sql)
    except QueryError as error:
        if ruled_sql == sql:
            raise
        sandbox.run(sql)  # if the fault is the query's own, this raises it in the user's terms
        raise UnfitRuleError(_reason(error)) from error


def _column_names(sql: str, sandbox: Sandbox) -> list[str]:
    try:
        return [row[0] for row in sandbox.run(f"DESCRIBE {sql}", max_rows=MAX_SQL_CHARACTERS).rows]
    except QueryError:
        return sandbox.run(sql, max_rows=0).columns


def _reason(error: Exception) -> str:
    is_told = isinstance(error, AddmError)
    return one_line(str(error).partition("\n")[0], 200) if is_told else "It could not be written into this query."
