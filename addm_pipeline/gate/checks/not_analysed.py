"""A part of the query could not be checked. Not measured is not safe, so the answer says which part.

Before: SUMMARIZE invoices
After:  SELECT currency, avg(amount) FROM invoices GROUP BY currency
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from sqlglot import exp

from addm_pipeline.catalog.rules import RULED_SCHEMAS
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.text import first_few, listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind
from addm_pipeline.sql.query import Query

KIND = Kind(
    "not_analysed",
    dimension=None,
    nature="convention",
    finds="SQL that the gate cannot trace, with the known faults of the columns that it reads. Also a check that ran "
    "out of time, that the engine could not run, or that met a fault in ADDM. An error that such a check suspected "
    "is still asked about, or refused.",
)

Obstacle = Literal["limit", "engine", "fault"]

# What to say of the checks that met each obstacle, and what to do about it.
OBSTACLES: dict[Obstacle, tuple[str, str]] = {
    "fault": ("A fault in ADDM, not in your query, stopped the check for {}.", "Please report it, with the log."),
    "limit": (
        "Checking for {} passed the limit of time or memory.",
        "Raise limits.probe_seconds in addm.yaml, or limits.probe_statements if the query is quick.",
    ),
    "engine": ("The engine could not run the probes that check this query for {}.", "Check those points yourself."),
}
UNTRACED = {exp.Pivot: "PIVOT", exp.Summarize: "SUMMARIZE", exp.Columns: "COLUMNS(...)", exp.PositionalColumn: "#n"}
RISKY = 0.55  # what went unchecked is known to have faults, or rules
MOST_FAULTS_NAMED, MOST_KINDS_NAMED = 3, 8


def may_hide_columns(query: Query) -> bool:
    """Whether the engine has to be asked what the query reads."""
    sources = [source for select in query.selects for source in query.sources(select)]
    is_opaque = any(not source.table and not source.query for source in sources)
    is_unusual = bool(query.tree.find(*UNTRACED)) or not isinstance(query.tree, exp.Query)
    return is_opaque or is_unusual or query.has_unknown_columns


def untraced(query: Query | None, tables: Sequence[Table], columns: Sequence[Column]) -> Finding | None:
    """Holds the tables and columns that the engine reads against those that the analysis found."""
    if not tables or (query and query.tree.find(exp.Describe)):
        return None
    construct = query.tree.find(*UNTRACED) if query else None
    hidden = [table for table in tables if not query or table not in query.tables]
    unseen = [column for column in columns if not query or column not in query.columns]
    if not (construct or hidden or unseen):
        return None

    if query and any(node.db.lower() in RULED_SCHEMAS for node in query.tree.find_all(exp.Table)) and hidden:
        names = listed(table.name for table in hidden)
        sentence = f"A ruled view has the rules of the last refresh, and gets no checks. Query {names} itself."
        return _gap(tables[0], [sentence], UNDECLARED, "Leave the schema out of the name.")
    because = f" because of {UNTRACED[type(construct)]}" if construct else ""
    sentences = [f"How the query uses {listed(table.name for table in tables)} was not checked in full{because}."]
    if ruled := [table.name for table in hidden if _has_rules(table)]:
        sentences.append(f"The rules about {listed(ruled)} were not applied.")
    faults = _known_faults(unseen)
    sentences += faults[:MOST_FAULTS_NAMED]
    entropy = RISKY if faults or ruled else UNDECLARED
    return _gap(tables[0], sentences, entropy, "Name the tables and columns in plain SQL.")


def unfinished(table: Table, obstacles: Mapping[str, Obstacle]) -> Finding:
    """`obstacles` has what stopped each kind of check."""
    sentences, fixes = [], []
    for obstacle, (sentence, fix) in OBSTACLES.items():
        if kinds := [kind for kind, met in obstacles.items() if met == obstacle]:
            sentences.append(sentence.format(first_few(kinds, MOST_KINDS_NAMED)))
            fixes.append(fix)
    return _gap(table, sentences, RISKY, " ".join(fixes))


def _has_rules(table: Table) -> bool:
    return bool(table.rules) or any(column.rules for column in table.columns.values())


def _known_faults(columns: Sequence[Column]) -> list[str]:
    faults = []
    for column in columns:
        faults += [f"{column}: {score.evidence}" for score in column.profile.scores.values() if score.score >= HIGH]
    return faults


def _gap(table: Table, sentences: Sequence[str], entropy: float, fix: str) -> Finding:
    return KIND.finding(table.target, " ".join(sentences), entropy, question="Go on without these checks?", fix=fix)
