"""What to fix first."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import get_args

from addm_pipeline.catalog.nodes import column_node, node_name, table_node
from addm_pipeline.common.entropy import MEDIUM, Dimension, Level, level_of
from addm_pipeline.report.heatmap import Cell, TableRow
from addm_pipeline.rules.file import declared_in, parse_rule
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
# The column that a rule names, in any of YAML's three notations.
RULED_COLUMN = re.compile(r"""(?<=\{column: )("(\\.|[^"\\])*"|'(''|[^'])*'|[^,]*)""")


@dataclass(frozen=True)
class Fix:
    level: Level
    label: str
    subject: str
    evidence: str
    advice: str
    cells: dict[str, Cell] = field(default_factory=dict)  # by column of the table `subject`, the worst first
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
        place = declared_in(parse_rule(generation.manifest("declared_rules").entries[rule["rule_id"]]["rule"]))
        yield Fix("high", rule["status"], place, evidence, "Correct the rule or the data.")


def _raised_scores(generation: Generation, tables: Mapping[str, TableRow]) -> Iterator[Fix]:
    """One fix for the columns of a table that share a remedy. A compound risk lifts it to the risk's level."""
    risks: dict[tuple[str, str, str], list[Level]] = defaultdict(list)
    for risk in generation.records(RISKS):
        risks[risk["table_name"], risk["column_name"], risk["dimension"]].append(risk["risk_level"])
    answers = {(row["target"], row["dimension"]): row["answers"] for row in generation.records(ANSWERS)}
    for name, table in tables.items():
        for cells in _by_remedy(table):
            worst = next(iter(cells.values()))
            own_level = level_of(worst.score)
            risk_levels = [level for column in cells for level in risks[name, column, worst.dimension]]
            level = max([own_level, *risk_levels], key=LEVELS.index)
            targets = [table_node(name), *(column_node(name, column) for column in cells)]
            met = max(answers.get((target, worst.dimension), 0) for target in targets)
            label = level if level == own_level else f"{level} risk"
            yield Fix(level, label, name, worst.evidence, worst.fix, cells, worst.dimension, worst.score, met)


def _by_remedy(table: TableRow) -> list[dict[str, Cell]]:
    raised = [(column.name, cell) for column in table.columns.values() for cell in column.cells if cell.score >= MEDIUM]
    groups: dict[tuple[Dimension, str], dict[str, Cell]] = defaultdict(dict)
    for column, cell in sorted(raised, key=lambda pair: -pair[1].score):
        groups[cell.dimension, _remedy(cell)][column] = cell
    return list(groups.values())


def _remedy(cell: Cell) -> str:
    """The advice up to the end of its first rule, without the column: `Add the rule {column: , missing: [-200]`."""
    return RULED_COLUMN.sub("", cell.fix).partition("}")[0] or cell.evidence
