"""The rows of the search index. `text` never has a cell value in it; `detail` may."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from addm_pipeline.assistant.terms import terms_of
from addm_pipeline.catalog.nodes import node_kind, node_name
from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.relationships import Relationship
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.common.entropy import MEDIUM, level_of
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.rules.file import parse_rule, rule_text
from addm_pipeline.rules.kinds.metric import MetricRule
from addm_pipeline.store.manifest import MetaTable

Kind = Literal["table", "column", "value", "relationship", "rule", "metric", "policy", "verdict", "assumption"]

TEXT_WIDTH, VALUE_WIDTH, COLUMNS_NAMED = 400, 80, 25
INDEX = MetaTable(
    "search_index",
    "One row per thing that a question can retrieve.",
    kind=("VARCHAR", "table, column, value, relationship, rule, metric, policy, verdict or assumption."),
    name=("VARCHAR", "What it is called. A verdict row stands for all the verdicts of the entity with this id."),
    table_name=("VARCHAR", "The table that it belongs to, if any."),
    label=("VARCHAR", "The words by which a question would name it."),
    text=("VARCHAR", "A description with no cell value in it; NULL if it cannot be described without one."),
    detail=("VARCHAR", "A fuller description, which may have cell values."),
    label_terms=("VARCHAR[]", "The search terms of its label."),
    other_terms=("VARCHAR[]", "Search terms that count for less, such as those of a comment."),
)


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: str
    table_name: str | None
    label: str
    text: str | None
    detail: str | None = None
    keywords: str = ""  # no cell values

    def row(self) -> dict[str, object]:
        return vars(self) | {
            "text": self.text and one_line(self.text, TEXT_WIDTH),
            "detail": one_line(self.detail or self.text, TEXT_WIDTH),
            "label_terms": terms_of(self.label),
            "other_terms": terms_of(self.keywords),
        }


def table_items(source: SourceTable, profile: TableProfile | None, references: list[Relationship]) -> Iterator[Item]:
    names = [column.name for column in source.columns]
    shown = ", ".join(names[:COLUMNS_NAMED]) + (", …" if len(names) > COLUMNS_NAMED else "")
    state = "" if source.status == "loaded" else f", {source.status}"
    text = f"{source.name} ({counted(source.row_count, 'row')}{state}): {shown}. {source.comment or ''}"
    yield Item("table", source.name, source.name, source.name, text.strip(), keywords=source.comment or "")
    for column in source.columns:
        yield from _column_items(source.name, column, profile.columns.get(column.name) if profile else None)
    for reference in references:
        text = join_text(reference)
        yield Item(
            "relationship",
            reference.label,
            source.name,
            "",
            text,
            keywords=f"join {reference.label} {reference.to_table}",
        )


def _column_items(table: str, column: SourceColumn, profile: ColumnProfile | None) -> Iterator[Item]:
    name = f"{table}.{column.name}"
    text = detail = f"{name} {column.type}" + (f" ({column.comment})" if column.comment else "")
    if profile and profile.composite_score >= MEDIUM:
        dimension, worst = max(profile.scores.items(), key=lambda pair: pair[1].score)
        text += f", entropy {worst.score:.2f} ({level_of(worst.score)}) in {dimension}"
        detail = f"{text}: {worst.evidence}"
    yield Item("column", name, table, column.name, text, detail, f"{table} {column.comment or ''}")
    if profile and column.type == "VARCHAR":
        for value, rows in profile.values.items():
            if len(value) <= VALUE_WIDTH:
                yield Item("value", name, table, value, None, f"{name} is '{value}' in {counted(rows, 'row')}")


def join_text(reference: Relationship) -> str:
    pairs = zip(reference.from_columns, reference.to_columns, strict=True)
    condition = " AND ".join(f"{reference.from_table}.{own} = {reference.to_table}.{other}" for own, other in pairs)
    orphans = f"; no match for {counted(reference.orphan_rows, 'row')}" if reference.orphan_rows else ""
    return f"{condition} ({reference.cardinality.replace('_', ' ')}{orphans})"


def rule_item(rule_id: str, checked: CheckedRule, tables: list[str]) -> Item:
    rule = parse_rule(checked.rule)
    subject = rule.subject
    table = max(
        (name for name in tables if f"{subject}.".lower().startswith(f"{name}.".lower())), key=len, default=None
    )
    state = "" if checked.status == "holds" else f" ({checked.status})"
    if isinstance(rule, MetricRule):
        text, names = metric_text(rule, share_values=False) + state, " ".join(rule.names)
        return Item("metric", rule.metric, table, names, text, rule.sentence() + state, f"metric definition {subject}")
    text = f"A {rule.kind} rule on {subject}{state}"
    return Item("rule", rule_id, table, "", text, rule_text(rule) + state, f"rule {rule.kind} {subject}")


def metric_text(metric: MetricRule, share_values: bool) -> str:
    """A definition can quote cells, as in `status <> 'cancelled'`."""
    if share_values:
        return metric.sentence()
    return (
        f"The metric {metric.metric} is defined over {metric.table}. Name a figure so, and the gate holds it to that."
    )


def policy_item(resolved: ResolvedPolicy) -> Item:
    overview, verdicts = resolved.policy.overview, ", ".join(resolved.policy.decision.verdicts)
    text = f"{resolved.id}: {overview.title}. Verdicts: {verdicts}. {overview.purpose}"
    values = [value.id for term in resolved.terms.values() for value in term.values]
    names = " ".join([*resolved.policy.aliases, *resolved.terms, *values])
    keywords = f"policy {resolved.topic} {overview.title} {verdicts} {names}"
    return Item("policy", resolved.id, None, resolved.id, text, keywords=keywords)


def assumption_item(kind: str, target: str, assumption: str, times: int, latest_id: str) -> Item:
    subject = node_name(target)
    table = subject.rpartition(".")[0] if node_kind(target) == "column" else subject
    text = f"Assumed {counted(times, 'time')} about {subject} ({kind})"
    return Item(
        "assumption", latest_id, table, "", text, f"{text}: {assumption}", f"assumed assumption {kind} {subject}"
    )
