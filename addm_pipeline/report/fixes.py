"""What to fix first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import get_args

from addm_pipeline.catalog.nodes import column_node, node_name, table_node
from addm_pipeline.common.entropy import MEDIUM, Dimension, Level, level_of
from addm_pipeline.report.heatmap import Cell, TableRow
from addm_pipeline.store.generation import Generation

LEVELS: tuple[Level, ...] = get_args(Level)
SOURCE_FIXES = {
    "failed": "The table is missing from the warehouse. Mend the source and run `addm refresh`.",
    "stale": "Answers use its last good version. Mend the source and run `addm refresh`.",
    "unprofiled": "Run `addm refresh`.",
}
RISKS = "SELECT table_name, column_name, unnest(dimensions) AS dimension, risk_level FROM meta.compound_risks"
ANSWERS = "SELECT target, dimension, count(DISTINCT execution_id) AS answers FROM meta.findings GROUP BY ALL"
# A contradicted rule that raised a score is listed with that score.
BROKEN_RULES = """
FROM meta.rules WHERE status <> 'holds' AND NOT EXISTS (FROM meta.column_entropy WHERE contains(evidence, message))
ORDER BY status, target, rule_id"""


@dataclass(frozen=True)
class Fix:
    level: Level
    label: str
    subject: str
    evidence: str
    advice: str
    columns: list[str] = field(default_factory=list)  # of the table that `subject` names
    dimension: Dimension | None = None
    score: float = 1.0
    answers: int = 0  # logged answers that met it

    @property
    def urgency(self) -> tuple[int, bool, int, float]:
        return LEVELS.index(self.level), self.dimension is None, self.answers, self.score


def ranked_fixes(generation: Generation, tables: Mapping[str, TableRow]) -> list[Fix]:
    """By level; then broken files before scores; then by the answers affected; then by score."""
    fixes = [
        *_broken_sources(tables),
        *_errors(generation, tables),
        *_broken_rules(generation),
        *_raised_scores(generation, tables),
    ]
    return sorted(fixes, key=lambda fix: fix.urgency, reverse=True)


def _broken_sources(tables: Mapping[str, TableRow]) -> Iterator[Fix]:
    for name, table in tables.items():
        if table.fault:
            evidence = table.source.message or "It has no profile of its current data."
            yield Fix("critical", table.fault, name, evidence, SOURCE_FIXES[table.fault])


def _errors(generation: Generation, tables: Mapping[str, TableRow]) -> Iterator[Fix]:
    """What else made the last refresh fail, such as a policy or rules.yaml that cannot be read."""
    told = [table.source.message for table in tables.values() if table.fault and table.source.message]
    for asset in generation.assets:
        for problem in generation.manifest(asset).problems:
            if problem.is_error and not any(message in problem.message for message in told):
                yield Fix("high", "error", asset, problem.message, "Mend it and run `addm refresh`.")


def _broken_rules(generation: Generation) -> Iterator[Fix]:
    for rule in generation.records(BROKEN_RULES):
        target = f" on {node_name(rule['target'])}" if rule["target"] else ""
        evidence = f"The {rule['kind']} rule{target} does not hold. {rule['message']}"
        yield Fix("high", rule["status"], "rules.yaml", evidence, "Correct the rule or the data.")


def _raised_scores(generation: Generation, tables: Mapping[str, TableRow]) -> Iterator[Fix]:
    """One fix for the columns of a table that share a finding. A compound risk lifts it to the risk's level."""
    risks: dict[tuple[str, str, str], list[Level]] = defaultdict(list)
    for risk in generation.records(RISKS):
        risks[risk["table_name"], risk["column_name"], risk["dimension"]].append(risk["risk_level"])
    answers = {(row["target"], row["dimension"]): row["answers"] for row in generation.records(ANSWERS)}
    for name, table in tables.items():
        for cell, columns in _shared_findings(table).items():
            levels = [level_of(cell.score), *(one for column in columns for one in risks[name, column, cell.dimension])]
            targets = [table_node(name), *(column_node(name, column) for column in columns)]
            level = max(levels, key=LEVELS.index)
            met = max(answers.get((target, cell.dimension), 0) for target in targets)
            label = level if level == levels[0] else f"{level} risk"
            yield Fix(level, label, name, cell.evidence, cell.fix, columns, cell.dimension, cell.score, met)


def _shared_findings(table: TableRow) -> dict[Cell, list[str]]:
    columns = defaultdict(list)
    for column in table.columns.values():
        for cell in column.cells:
            if cell.score >= MEDIUM:
                columns[cell].append(column.name)
    return columns
