"""The query has a part that the gate could not check. Not measured is not safe, so the answer says which."""

from collections.abc import Iterator, Sequence

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.text import listed
from addm_pipeline.gate.checks.scoring import UNDECLARED, finding
from addm_pipeline.gate.findings import Finding
from addm_pipeline.sql.query import Query

OBSTACLES = {exp.Pivot: "PIVOT", exp.Summarize: "SUMMARIZE", exp.Columns: "COLUMNS(...)", exp.PositionalColumn: "#n"}
RISKY = 0.55  # what went unchecked is known to have faults, or rules
MOST_FAULTS_NAMED = 3


def may_hide_columns(query: Query) -> bool:
    """Whether DuckDB's binder has to be asked what the query reads."""
    is_opaque = any(not source.table and not source.query for it in query.selects for source in query.sources(it))
    is_unusual = bool(query.tree.find(*OBSTACLES)) or not isinstance(query.tree, exp.Query)
    return is_opaque or is_unusual or query.has_unknown_columns


def check(query: Query | None, tables: Sequence[Table], columns: Sequence[Column]) -> Iterator[Finding]:
    """Holds the tables and columns that DuckDB reads against those that the analysis found."""
    obstacle = query and query.tree.find(*OBSTACLES)
    hidden = [table for table in tables if not query or table not in query.tables]
    unseen = [column for column in columns if not query or column not in query.columns]
    if not tables or (query and query.tree.find(exp.Describe)) or not (obstacle or hidden or unseen):
        return
    because = f" because of {OBSTACLES[type(obstacle)]}" if obstacle else ""
    ruled = [table.name for table in hidden if table.rules or any(it.rules for it in table.columns.values())]
    scores = [(column, score) for column in unseen for score in column.profile.scores.values()]
    faults = [f"{column}: {score.evidence}" for column, score in scores if score.score >= HIGH]
    sentences = [
        f"How the query uses {listed(table.name for table in tables)} was not checked in full{because}.",
        *([f"The rules about {listed(ruled)} were not applied."] if ruled else []),
        *faults[:MOST_FAULTS_NAMED],
    ]
    yield _gap(tables, sentences, RISKY if faults or ruled else UNDECLARED, "Name the tables and columns in plain SQL.")


def unchecked(tables: Sequence[Table], late: Sequence[str], failed: Sequence[str]) -> Finding:
    sentences = [
        *([f"Checking for {listed(late)} passed the limit of time or memory."] if late else []),
        *([f"A query of this shape could not be checked for {listed(failed)}."] if failed else []),
    ]
    fix = "Raise limits.probe_seconds in addm.yaml." if late else "Split the query into simpler ones."
    return _gap(tables, sentences, RISKY, fix)


def _gap(tables: Sequence[Table], sentences: Sequence[str], entropy: float, fix: str) -> Finding:
    return finding(
        "not_analysed",
        tables[0].target,
        " ".join(sentences),
        entropy,
        question="Go on without these checks?",
        fix=fix,
    )
