"""What the last refresh warned of, and what it left out: lines, cells and votes."""

from dataclasses import dataclass
from typing import Any

from addm_pipeline.store.generation import Generation
from addm_pipeline.store.manifest import Problem

MOST_OF_A_KIND, MOST_ROWS = 100, 500

# What an asset's warnings are about, in the order of the refresh. Any other asset goes last, under its own name.
TOPICS = {
    "source_tables": "Loading",
    "relationships": "Relationships",
    "declared_rules": "Rules",
    "column_entropy": "Profiles",
    "compound_risks": "Compound risks",
    "term_libraries": "Policies",
    "resolved_policies": "Policies",
    "rendered_prompts": "Policies",
    "judgments": "Judgments",
    "verdicts": "Verdicts",
    "watched_queries": "Watched queries",
}
NOT_WARNED_OF = ("readiness",)  # `addm refresh` does not print these, and they have a section of their own


@dataclass(frozen=True)
class Sample:
    rows: list[dict[str, Any]]
    total: int


def warnings_of(generation: Generation) -> list[tuple[str, Problem]]:
    """Each with its topic."""
    warnings = []
    for asset in dict.fromkeys([*TOPICS, *generation.assets]):
        topic = TOPICS.get(asset, asset.replace("_", " ").capitalize())
        if asset not in NOT_WARNED_OF:
            warnings += [(topic, problem) for problem in generation.manifest(asset).problems if not problem.is_error]
    return warnings


def rejected_lines(generation: Generation) -> Sample:
    """Lines of data come before titles and footers."""
    return _sample(generation, "meta.rejected_lines", kind="NOT is_data, table_name", order="path, line")


def unparsed_cells(generation: Generation) -> Sample:
    return _sample(generation, "meta.unparsed_cells", kind="table_name, column_name", order="row_number")


def set_aside_votes(generation: Generation) -> Sample:
    return _sample(generation, "meta.quarantined_votes", kind="topic, reason", order="item_id, term, judge")


def _sample(generation: Generation, table: str, kind: str, order: str) -> Sample:
    """The first rows of each kind, taken in turns, so that one bad file cannot crowd out the others."""
    sql = f"""
        FROM (
            SELECT *, row_number() OVER (PARTITION BY {kind} ORDER BY {order}) AS turn, count(*) OVER () AS total
            FROM {table} QUALIFY turn <= {MOST_OF_A_KIND} ORDER BY turn, {kind} LIMIT {MOST_ROWS}
        ) ORDER BY {kind}, turn"""
    rows = generation.records(sql)
    return Sample(rows, rows[0]["total"] if rows else 0)
