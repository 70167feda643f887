"""Puts one query through the gate's checks, and says where in its file each finding is. The journal is not touched."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import sqlglot
from sqlglot.errors import SqlglotError

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.errors import AddmError, StoreError
from addm_pipeline.gate.decision import Decider
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.gate.inspection import Inspection
from addm_pipeline.gate.records import Request
from addm_pipeline.gate.ruling import standing_findings
from addm_pipeline.gate.state import State
from addm_pipeline.lint.origins import Origin
from addm_pipeline.lint.patches import Edit, diff_of, edited, edits_of
from addm_pipeline.lint.records import LintFinding
from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.rendering import render

log = logging.getLogger(__name__)

ROWS_SHOWN = 20  # of each alternative
ENGINE_LINE = re.compile(r"\s*\nLINE (\d+):.*", re.DOTALL)


@dataclass(frozen=True)
class Linter:
    state: State
    mode: str
    dialect: str = "duckdb"

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.state.generation, self.state.rules, {})

    def inspect(self, sql: str) -> Inspection:
        return self.state.inspect(self._request(sql))

    def lint(self, origin: Origin) -> list[LintFinding]:
        """A query that does not run gives a finding too. Only a damaged warehouse raises."""
        try:
            inspection = self.inspect(origin.sql)
            standing = standing_findings(self._request(origin.sql), inspection.findings, self.state)
            return [self._placed(finding, inspection, origin) for finding in standing]
        except StoreError:
            raise
        except AddmError as error:
            return [_failure(str(error), origin)]
        except Exception:
            log.exception("A fault in ADDM stopped the linting of %s", origin.file.name)
            return [_failure("A fault in ADDM, not in this query, stopped its checks. Please report it.", origin)]

    def _request(self, sql: str) -> Request:
        return Request(sql=sql, mode=self.mode)

    def _placed(self, finding: Finding, inspection: Inspection, origin: Origin) -> LintFinding:
        decider = Decider(self.state.settings, self.state.settings.behavior.mode(self.mode))
        severity = "error" if decider.action_on(finding) in ("clarify", "refuse") else "warning"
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
        """Against the file where the edits can be placed there, and else between the two queries in one layout."""
        try:
            before = self._plain(inspection.sql, inspection.result.columns)
            after = self._plain(repair.sql, repair.columns)
            edits = edits_of(origin.sql, before, after, self.dialect)
            layouts = [sqlglot.transpile(sql, self.dialect, self.dialect, pretty=True)[0] for sql in (before, after)]
        except (SqlglotError, RecursionError):
            return None
        if edits and self._amounts_to(edited(origin.sql, edits), after, repair.columns):
            in_file = [Edit(place, edit.text) for edit in edits if (place := origin.place(edit.span))]
            if len(in_file) == len(edits):
                file = origin.file
                return diff_of(file.text, edited(file.text, in_file), f"a/{file.name}", f"b/{file.name}")
        return diff_of(layouts[0], layouts[1], "as it runs", "repaired")

    def _amounts_to(self, sql: str, plain: str, names: list[str]) -> bool:
        with suppress(AddmError, SqlglotError):
            return self._plain(self.inspect(sql).sql, names) == plain
        return False

    def _plain(self, sql: str, names: list[str]) -> str:
        """One spelling for all the ways to write a query."""
        return render(parse(sql, self.catalog, self.dialect), self.dialect, names)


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
