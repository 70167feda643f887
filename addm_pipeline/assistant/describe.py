"""A table or a column with its entropy, in Markdown."""

from addm_pipeline.assistant.items import join_text, metric_text
from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import CheckedRule, of_kind
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.entropy import MEDIUM, level_of
from addm_pipeline.common.text import counted, listed, markdown_table, markdown_text, one_line
from addm_pipeline.entropy.records import ColumnReport, TableReport
from addm_pipeline.entropy.reports import table_reports
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.rules.kinds.grain import GrainRule
from addm_pipeline.rules.kinds.metric import MetricRule
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.generation import Generation
from addm_pipeline.words.names import name_words, singular

MOST_COLUMNS, MOST_WARNINGS, MOST_JOINS, MOST_VALUES, WIDTH = 60, 15, 15, 6, 300
MOST_LISTED = 40
TRUST = {
    "low": "Nothing doubtful was found in it.",
    "medium": "It can be used, with assumptions that each answer states.",
    "high": "Use it with care: some queries over it give wrong numbers.",
    "critical": "Do not rely on it as it stands.",
}


def describe_table(generation: Generation, name: str, *, share_values: bool) -> str:
    """TABLE or TABLE.COLUMN, within a bounded length. Evidence and fixes quote cells, so they need `share_values`."""
    (table,), is_column = table_reports(generation, name)
    parts = [_headline(table, is_column), *(map(markdown_text, table.notes) if share_values else _faults(table))]
    if (source := _source(generation, table.table_name)).server:
        parts.append(
            f"It is queried in place: write {source.dialect} SQL, and name it {markdown_text(source.sql_name)}."
        )
    if not is_column:
        parts.append(_what_a_row_is(generation, table.table_name))
    if table.columns:
        parts.append(_columns(generation, table, share_values))
    parts += [
        bullets("Warnings", warnings_of(table.columns, share_values), MOST_WARNINGS),
        bullets("Compound risks", [f"{r.column_name} ({r.risk_level}): {r.impact}" for r in table.compound_risks]),
        "" if is_column else bullets("Joins", _joins(generation, table.table_name), MOST_JOINS),
        "" if is_column else bullets("Metrics", _metrics(generation, table.table_name, share_values)),
    ]
    return "\n\n".join(filter(None, parts))


def bullets(title: str, lines: list[str], most: int = MOST_WARNINGS) -> str:
    shown = [f"- {markdown_text(line, 2 * WIDTH)}" for line in lines[:most]]
    rest = [f"- and {len(lines) - most:,} more"] if len(lines) > most else []
    return "\n".join([f"**{markdown_text(title)}**\n", *shown, *rest]) if lines else ""


def warnings_of(columns: list[ColumnReport], share_values: bool, fixes: bool = True) -> list[str]:
    """The worst first."""
    scores = [(column.column_name, score) for column in columns for score in column.scores if score.score >= MEDIUM]
    lines = []
    for name, score in sorted(scores, key=lambda pair: -pair[1].score):
        reason = f": {one_line(score.evidence, WIDTH)}" + (f" Fix: {score.fix}" if fixes and score.fix else "")
        lines.append(f"{name}, {score.dimension} {score.score:.2f}{reason if share_values else ''}")
    return lines


def _joins(generation: Generation, table: str) -> list[str]:
    references = [key for keys in generation.entries("relationships", TableKeys).values() for key in keys.references]
    return [join_text(key) for key in references if table in (key.from_table, key.to_table)]


def _rules_about(generation: Generation, table: str) -> list[Rule]:
    rules = [parse_rule(checked.rule) for checked in generation.entries("declared_rules", CheckedRule).values()]
    return [rule for rule in rules if rule.is_about_table(table)]


def _metrics(generation: Generation, table: str, share_values: bool) -> list[str]:
    return [metric_text(metric, share_values) for metric in of_kind(_rules_about(generation, table), MetricRule)]


def _what_a_row_is(generation: Generation, table: str) -> str:
    """With no grain declared, a table that has a key of its own is taken to hold what it is named after."""
    source = _source(generation, table)
    entry = generation.manifest("relationships").entries.get(table)
    keys = TableKeys.model_validate(entry) if entry else TableKeys(name=table, source_version="")
    sentences = [one_line(source.comment, WIDTH)] if source.comment else []
    if declared := of_kind(_rules_about(generation, table), GrainRule):
        sentences.append(f"One row is one {declared[-1].grain}.")
    elif len(keys.primary_key) > 1:
        sentences.append(f"One row is one combination of {listed(keys.primary_key)}.")
    elif keys.primary_key and (words := name_words(source.table)):
        sentences.append(f"One row is one {' '.join([*words[:-1], singular(words[-1])])}.")
    sentences.append(f"Its key is {listed(keys.primary_key)}." if keys.primary_key else "It has no known key.")
    return markdown_text(" ".join(sentences))


def _source(generation: Generation, table: str) -> SourceTable:
    return SourceTable.model_validate(generation.manifest("source_tables").entries[table])


def _headline(table: TableReport, is_column: bool) -> str:
    name = f"{table.table_name}.{table.columns[0].column_name}" if is_column else table.table_name
    title = f"**{markdown_text(name)}** ({counted(table.row_count, 'row')})"
    score = table.columns[0].composite_score if is_column else table.score
    if score is None or not table.row_count:
        return f"{title} has no measure of its entropy."
    return f"{title} has entropy {score:.2f}, which is {level_of(score)}. {TRUST[level_of(score)]}"


def _faults(table: TableReport) -> list[str]:
    """A loader's message may quote the line that it failed on."""
    return ["Its source or its profile is out of date."] if table.notes else []


def _columns(generation: Generation, table: TableReport, share_values: bool) -> str:
    profile = TableProfile.model_validate(generation.manifest("column_entropy").entries[table.table_name])
    header = ["Column", "Type", "Role", "Nulls", "Entropy", *(["Values"] if share_values else [])]
    comments = {column.name: column.comment for column in _source(generation, table.table_name).columns}
    rows, commented = [], []
    for column in table.columns[:MOST_COLUMNS]:
        if comment := comments.get(column.column_name):
            commented.append(f"{column.column_name}: {one_line(comment, WIDTH)}")
        values = list(profile.columns[column.column_name].values) if column.data_type == "VARCHAR" else []
        spread = f"{column.minimum} to {column.maximum}" if column.minimum and column.data_type != "VARCHAR" else ""
        examples = ", ".join(values[:MOST_VALUES]) + (", …" if len(values) > MOST_VALUES else "") or spread
        facts = [column.column_name, column.data_type, column.role, column.null_count, f"{column.composite_score:.2f}"]
        rows.append([*facts, examples][: len(header)])
    hidden = len(table.columns) - len(rows)
    more = f"and {counted(hidden, 'more column')}" if hidden else ""
    return "\n\n".join(
        filter(None, [markdown_table(header, rows, 60), more, bullets("Comments", commented, MOST_COLUMNS)])
    )
