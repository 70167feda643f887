"""Puts one query through the gate's checks, and says where in its file each finding is. The journal is not touched."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.errors import AddmError, StoreError
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.decision import Decider
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.gate.inspection import Inspection
from addm_pipeline.gate.records import Request
from addm_pipeline.gate.ruling import standing_findings
from addm_pipeline.gate.state import State
from addm_pipeline.lint.origins import Origin, SqlFile
from addm_pipeline.lint.patches import diff_of, patched_versions
from addm_pipeline.lint.records import LintFinding, Severity
from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.rendering import render
from addm_pipeline.sql.table_names import without_databases

log = logging.getLogger(__name__)

ROWS_SHOWN = 20  # of each alternative
ENGINE_LINE = re.compile(r"\s*\nLINE (\d+):.*", re.DOTALL)


@dataclass(frozen=True)
class Linter:
    state: State
    mode: str
    given_dialect: str | None = None
    server: str | None = None  # for a query over tables in place

    @property
    def dialect(self) -> str:
        return self.given_dialect or self.state.settings.behavior.dialect or self.state.sandbox.dialect

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.state.generation, self.state.rules, {}, self.server)

    def inspect(self, sql: str) -> Inspection:
        return self.state.inspect(self._request(sql))

    def run(self, sql: str) -> Result:
        """With no rules and no probes, as the user's own engine would."""
        return self._bare_state.inspect(self._request(sql)).result

    def quoted(self, name: str) -> str:
        return exp.to_identifier(name, quoted=True).sql(self.dialect)

    def column_name(self, name: str) -> str:
        """For a name from a dbt test, which folds its case as the engine does."""
        return self.quoted(
            sqlglot.Dialect.get_or_raise(self.dialect).normalize_identifier(exp.to_identifier(name)).name
        )

    def name_of(self, table: SourceTable) -> str:
        return ".".join(map(self.quoted, filter(None, [table.database, table.schema_name, table.table])))

    def lint(self, origin: Origin) -> list[LintFinding]:
        """A query that does not run gives a finding too. Only a damaged warehouse raises."""
        try:
            inspection = self.inspect(origin.sql)
            standing = standing_findings(self._request(origin.sql), inspection.findings, self.state)
            linter = self
            if server := self.state.servers.variable_for(origin.sql):
                linter = replace(self, server=server, given_dialect=self.state.servers.engine(server).dialect)
            return [linter._placed(finding, inspection, origin) for finding in standing]
        except StoreError:
            raise
        except AddmError as error:
            return [_failure(str(error), origin)]
        except Exception:
            return [our_fault(origin.file, origin.file.line_at(origin.span.start))]

    @cached_property
    def _bare_state(self) -> State:
        settings = self.state.settings
        limits = settings.limits.model_copy(update={"probe_seconds": 0})
        return replace(self.state, settings=settings.model_copy(update={"limits": limits}), rules=[], _inspectors={})

    def _request(self, sql: str) -> Request:
        return Request(sql=sql, mode=self.mode, dialect=self.given_dialect or self.state.settings.behavior.dialect)

    def _placed(self, finding: Finding, inspection: Inspection, origin: Origin) -> LintFinding:
        decider = Decider(self.state.settings, self.state.settings.behavior.mode(self.mode))
        severity: Severity = "error" if decider.action_on(finding) in ("clarify", "refuse") else "warning"
        placed = origin.file.finding(
            finding.kind, finding.message, origin.line(finding.line), severity, target=finding.target, fix=finding.fix
        )
        for alternative in finding.alternatives:
            placed.alternatives.append(alternative.model_copy(update={"rows": alternative.rows[:ROWS_SHOWN]}))
        if finding.alternatives:
            placed.as_written, placed.repaired = (finding.repair or finding.alternatives[0]).numbers
        if finding.repair:
            placed.repair_sql = finding.repair.sql
            placed.diff = self._diff(finding.repair, inspection, origin)
        return placed

    def _diff(self, repair: Alternative, inspection: Inspection, origin: Origin) -> str | None:
        """Of the file, if the edit can be placed there. Else of the SQL that runs, at worst in a layout of ours."""
        try:
            before = self._plain(inspection.sql, inspection.result.columns)
            after = self._plain(repair.sql, repair.columns)
            is_ruled = before != self._plain(origin.sql, inspection.result.columns)
            for patched in patched_versions(origin.sql, before, [repair.sql, after], self.dialect):
                if self._amounts_to(patched, after, repair.columns, is_ruled):
                    if text := origin.file_for(patched):
                        return diff_of(origin.file.text, text, f"a/{origin.file.name}", f"b/{origin.file.name}")
                    return diff_of(origin.sql, patched, "as it runs", "repaired")
            layouts = [sqlglot.transpile(sql, self.dialect, self.dialect, pretty=True)[0] for sql in (before, after)]
        except (SqlglotError, RecursionError):
            return None
        return diff_of(layouts[0], layouts[1], "as it runs", "repaired")

    def _amounts_to(self, sql: str, plain: str, names: list[str], is_ruled: bool) -> bool:
        """Whether an edit is the repair, which has the project's rules written in."""
        with suppress(AddmError, SqlglotError):
            return self._plain(self.inspect(sql).sql if is_ruled else sql, names) == plain
        return False

    def _plain(self, sql: str, names: list[str]) -> str:
        """One spelling for all the ways to write a query."""
        tree = parse(without_databases(sql, self.catalog, self.dialect), self.catalog, self.dialect)
        return render(tree, self.dialect, names, self.catalog)


def our_fault(file: SqlFile, line: int = 1) -> LintFinding:
    """Logs the exception in hand, so that the other files are still linted."""
    log.exception("A fault in ADDM stopped the linting of %s", file.name)
    message = "A fault in ADDM, not in this file, stopped its checks."
    return file.finding("not_analysed", message, line, fix="Please report it, with the log.")


def _failure(message: str, origin: Origin) -> LintFinding:
    """At the line that the engine names, or else at the first use of the name that it quotes."""
    line = None
    if excerpt := ENGINE_LINE.search(message):
        message, line = message[: excerpt.start()], int(excerpt[1])
    elif (quoted := re.search(r"""['"](.+?)['"]""", message)) and (
        use := re.search(rf"(?<!\w){re.escape(quoted[1])}(?!\w)", origin.sql, re.IGNORECASE)
    ):
        line = origin.sql.count("\n", 0, use.start()) + 1
    return origin.file.finding("invalid_query", " ".join(message.split()), origin.line(line))
