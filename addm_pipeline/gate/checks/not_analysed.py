"""The query has a part that the gate could not check. Not measured is not safe, so the answer says which."""

from collections.abc import Sequence

from sqlglot import exp

from addm_pipeline.common.text import listed
from addm_pipeline.gate.analysis.catalog import Column, Table
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.checks.scoring import UNDECLARED, finding
from addm_pipeline.gate.findings import Finding
from addm_pipeline.models.entropy import HIGH

OBSTACLES = {exp.Pivot: "PIVOT", exp.Summarize: "SUMMARIZE", exp.Columns: "COLUMNS(...)", exp.PositionalColumn: "#n"}
RISKY = 0.55  # what went unchecked is known to have faults
MOST_FAULTS_NAMED = 3


def obstacle(query: Query) -> str | None:
    """The syntax that hides what the query does with its columns."""
    node = query.tree.find(*OBSTACLES)
    return None if node is None else OBSTACLES[type(node)]


def may_hide_columns(query: Query) -> bool:
    is_opaque = any(not source.table and not source.query for it in query.selects for source in query.sources(it))
    return is_opaque or query.has_unknown_columns or not isinstance(query.tree, exp.Query)


def unseen(tables: Sequence[Table], columns: Sequence[Column], reason: str | None) -> Finding:
    faults = [
        f"{column}: {score.evidence.rstrip('.')}."
        for column in columns
        for score in column.profile.scores.values()
        if score.score >= HIGH
    ]
    names = listed(table.name for table in tables)
    because = f" because of {reason}" if reason else ""
    message = f"How the query uses {names} was not checked in full{because}."
    known = f" Known faults: {' '.join(faults[:MOST_FAULTS_NAMED])}" if faults else ""
    return _gap(tables, message + known, RISKY if faults else UNDECLARED, "Name the tables and columns in plain SQL.")


def rules_left_out(tables: Sequence[Table], reason: str) -> Finding:
    message = (
        f"The rules about {listed(table.name for table in tables)} were not applied, nor were checks made. {reason}"
    )
    return _gap(tables, message, RISKY + 0.04, "Mend the rule in rules.yaml, or name the table in plain SQL.")


def unchecked(tables: Sequence[Table], late: Sequence[str], failed: Sequence[str]) -> Finding:
    sentences = [
        *([f"Checking for {listed(late)} passed the limit of time or memory."] if late else []),
        *([f"A query of this shape could not be checked for {listed(failed)}."] if failed else []),
    ]
    fix = "Raise limits.probe_seconds in addm.yaml." if late else "Split the query into simpler ones."
    return _gap(tables, " ".join(sentences), RISKY, fix)


def _gap(tables: Sequence[Table], message: str, entropy: float, fix: str) -> Finding:
    return finding(
        "not_analysed",
        tables[0].target if tables else "query",
        message,
        entropy,
        assumption="What could not be checked is right.",
        question="Go on without these checks?",
        fix=fix,
    )
