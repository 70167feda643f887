"""Runs a query under the project's rules, and puts it through every check."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.common.text import one_line
from addm_pipeline.config.rules import Rule
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.analysis.catalog import Catalog, Column, Table
from addm_pipeline.gate.analysis.parsing import parse
from addm_pipeline.gate.analysis.probes import Probes
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.analysis.shorthand import as_grouping
from addm_pipeline.gate.checks import CHECKS, not_analysed, stale
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.result import Result
from addm_pipeline.gate.rewriting.ruled import RuledQuery
from addm_pipeline.gate.sandbox import QueryError, Sandbox
from addm_pipeline.gate.sandbox.readonly import MAX_SQL_CHARACTERS
from addm_pipeline.models.entropy import Dimension
from addm_pipeline.store.generation import Generation

log = logging.getLogger(__name__)
logging.getLogger("sqlglot").addHandler(logging.NullHandler())  # what it cannot read is reported as a finding

# Faults of one table that make each other worse when one query has both.
COMPOUNDING: tuple[set[Dimension], ...] = (
    {"structural.relations", "computational.filters"},
    {"semantic.temporal", "value.ranges"},
)


@dataclass(frozen=True)
class Inspection:
    sql: str  # the SQL that ran, with the rules written in
    result: Result
    findings: list[Finding]
    tables: list[str]
    columns: list[tuple[str, str]]  # table and column
    applied_rules: list[Rule]  # those written into the SQL, and those that settle how its columns are read


@dataclass
class Subject:
    """What a query reads. Where the analysis falls short, DuckDB's binder tells."""

    query: Query | None
    tables: list[Table]
    columns: list[Column]
    gaps: list[Finding]


class Inspector:
    """One for each generation and set of rules. It keeps nothing about a query, so threads can share it."""

    def __init__(self, generation: Generation, rules: Sequence[Rule], settings: Settings) -> None:
        self._catalog, self._settings = Catalog(generation, rules), settings

    def inspect(self, sql: str, sandbox: Sandbox, question: str | None = None) -> Inspection:
        """Raises only what DuckDB or a limit raises for the query itself. A failure of ours becomes a finding."""
        subject = self._read(sql, sandbox)
        ran, result, ruled = self._run(sql, question, subject, sandbox)
        findings = [*stale.check(subject.tables), *subject.gaps]
        if ruled:
            limit, material = self._settings.limits.probe_seconds, self._settings.behavior.material_change
            probes = Probes(ruled.query, question, result, ruled.render, sandbox, limit, material)
            findings += self._check(probes)
        tables = [*subject.tables, *(ruled.query.tables if ruled else ())]
        columns = [*subject.columns, *(ruled.query.columns if ruled else ())]
        rules = [*(ruled.written if ruled else ()), *_settling_rules(subject.columns)]
        if subject.query and (grouping := as_grouping(subject.query.tree)):
            findings = self._of_grouping(grouping, sandbox, question, rules, findings)
        return Inspection(
            sql=ran,
            result=result,
            findings=_compounded(_without_repeats(findings)),
            tables=sorted({table.name for table in tables}),
            columns=sorted({(column.table.name, column.name) for column in columns}),
            applied_rules=list({rule.id: rule for rule in rules}.values()),
        )

    def _of_grouping(
        self, sql: str, sandbox: Sandbox, question: str | None, rules: list[Rule], otherwise: list[Finding]
    ) -> list[Finding]:
        """A PIVOT has the findings of its GROUP BY, unless that takes a rule which the PIVOT could not."""
        with suppress(AddmError):
            grouping = self.inspect(sql, sandbox, question)
            if all(rule in rules for rule in grouping.applied_rules):
                return grouping.findings
        return otherwise

    def _read(self, sql: str, sandbox: Sandbox) -> Subject:
        query, reason = None, None
        try:
            query = Query(parse(sql[: MAX_SQL_CHARACTERS + 1], self._catalog), self._catalog)
            reason = not_analysed.obstacle(query)
        except Exception:
            log.debug("Could not analyse %s", sql, exc_info=True)
            reason = "its syntax"
        if query and not reason and not not_analysed.may_hide_columns(query):
            return Subject(query, query.tables, query.columns, [])
        bound = [(self._catalog.find(schema, table), name) for schema, table, name in sorted(sandbox.columns_read(sql))]
        tables = list(dict.fromkeys(table for table, _ in bound if table))
        columns = [column for table, name in bound if table and (column := table.column(name))]
        unseen = [column for column in columns if not query or column not in query.columns]
        is_partial = bool(reason or unseen or (query and set(tables) - set(query.tables)))
        gaps = [not_analysed.unseen(tables, unseen, reason)] if tables and is_partial else []
        return Subject(query, tables, columns, gaps)

    def _run(
        self, sql: str, question: str | None, subject: Subject, sandbox: Sandbox
    ) -> tuple[str, Result, RuledQuery | None]:
        try:
            ruled = subject.query and RuledQuery(subject.query, question, subject.columns, sandbox)
            if ruled and ruled.written:
                names = _column_names(sql, sandbox)
                ran = ruled.render(ruled.query.tree.copy(), names)
                result = sandbox.run(ran)
                return ran, Result(names, result.types, result.rows, result.row_count), ruled
        except LimitError:
            raise
        except Exception as error:
            log.debug("Could not write the rules into %s", sql, exc_info=True)
            result = sandbox.run(sql)  # if the fault is the query's own, this raises it in the user's terms
            subject.gaps.append(not_analysed.rules_left_out(subject.tables, _reason(error)))
            return sql, result, None
        if hidden := [
            table for table in subject.tables if _has_rules(table) and not (ruled and table in ruled.query.tables)
        ]:
            subject.gaps.append(not_analysed.rules_left_out(hidden, "The gate cannot see where the query reads it."))
        return sql, sandbox.run(sql), ruled

    def _check(self, probes: Probes) -> Iterator[Finding]:
        late, failed = [], []
        for module in CHECKS if probes.query.tables else ():
            kind = module.__name__.rpartition(".")[2]
            try:
                yield from module.check(probes)
            except LimitError:
                late.append(kind)
            except Exception:
                log.debug("The check %s failed", kind, exc_info=True)
                failed.append(kind)
        if late or failed:
            yield not_analysed.unchecked(probes.query.tables, late, failed)


def _column_names(sql: str, sandbox: Sandbox) -> list[str]:
    try:
        return [row[0] for row in sandbox.run(f"DESCRIBE {sql}", max_rows=MAX_SQL_CHARACTERS).rows]
    except QueryError:
        return sandbox.run(sql, max_rows=0).columns


def _reason(error: Exception) -> str:
    return one_line(str(error).partition("\n")[0], 200) if isinstance(error, AddmError) else "One is not valid SQL."


def _has_rules(table: Table) -> bool:
    return bool(table.rules) or any(column.rules for column in table.columns.values())


def _settling_rules(columns: list[Column]) -> list[Rule]:
    """Those that the answer rests on though they change no SQL."""
    return [
        rule for column in columns for kind in ("unit", "role", "nulls", "date_order") if (rule := column.rule(kind))
    ]


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    """The worst of each kind on each target, as that is what a waiver or a choice names."""
    worst: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        known = worst.setdefault((finding.kind, finding.target), finding)
        if finding.entropy > known.entropy:
            worst[finding.kind, finding.target] = finding
    return list(worst.values())


def _compounded(findings: list[Finding]) -> list[Finding]:
    """The lesser of two compounding findings carries the risk, since the greater is often asked about anyway."""
    for lesser, greater in combinations(sorted(findings, key=lambda finding: finding.entropy), 2):
        scores = {finding.dimension: finding.entropy for finding in (lesser, greater) if finding.dimension}
        if set(scores) in COMPOUNDING and _table_of(lesser) == _table_of(greater):
            lesser.combines |= scores
    return findings


def _table_of(finding: Finding) -> str:
    kind, _, name = finding.target.partition(":")
    return name.rpartition(".")[0] if kind == "column" else name
