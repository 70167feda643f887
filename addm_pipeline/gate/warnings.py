"""The warehouse's doubtful columns, as a section for the prompt of a model that writes SQL."""

from collections.abc import Iterable

from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.config.settings import Settings
from addm_pipeline.entropy.risks import risks_of
from addm_pipeline.store.generation import Generation

MOST_COLUMNS, EVIDENCE_WIDTH = 30, 200
ADVICE = """When you write SQL over these columns:
- Say in a comment what you assumed.
- Ask before you answer where the entropy is {asks_from:g} or more.
- Do not compute a figure that meets a critical compound risk. Offer a breakdown that avoids it."""


def prompt_section(generation: Generation, settings: Settings, names: Iterable[str] | None) -> str:
    """The worst columns come first. Empty when nothing is doubtful."""
    tables = generation.entries("column_entropy", TableProfile)
    columns = _columns_named(tables, names)
    doubtful = [name for name, column in columns.items() if column.composite_score >= MEDIUM]
    doubtful.sort(key=lambda name: -columns[name].composite_score)
    if not doubtful:
        return ""
    shown = doubtful[:MOST_COLUMNS]
    lines = [_line(name, columns[name], settings.assistant.share_values) for name in shown]
    if hidden := len(doubtful) - len(shown):
        lines.append(f"- and {counted(hidden, 'more column')} of lower entropy")
    risks = [
        f"- {one_line(name)} ({risk.risk_level}): {risk.impact}"
        for table in tables.values()
        for risk in risks_of(table, settings.compound_risks)
        if (name := f"{table.name}.{risk.column_name}") in shown
    ]
    asks_from = settings.behavior.mode(settings.behavior.default_mode).clarification_threshold
    parts = ["## ENTROPY WARNINGS", "\n".join(lines), "\n".join(["Compound risks:", *risks]) if risks else ""]
    return "\n\n".join(filter(None, [*parts, ADVICE.format(asks_from=asks_from)]))


def _columns_named(tables: dict[str, TableProfile], names: Iterable[str] | None) -> dict[str, ColumnProfile]:
    """A name is `table.column`, or a table for all of its columns."""
    by_table = {name: _columns_of(name, table) for name, table in tables.items()}
    everything = {name: column for columns in by_table.values() for name, column in columns.items()}
    if names is None:
        return everything
    groups = by_table | {name: {name: column} for name, column in everything.items()}
    folded = {name.casefold(): group for name, group in groups.items()}
    found: dict[str, ColumnProfile] = {}
    for name in [names] if isinstance(names, str) else names:
        if name.casefold() not in folded:
            raise UnknownNameError("table or column", name, groups)
        found |= folded[name.casefold()]
    return found


def _columns_of(name: str, table: TableProfile) -> dict[str, ColumnProfile]:
    return {f"{name}.{column.name}": column for column in table.columns.values()}


def _line(name: str, column: ColumnProfile, share_values: bool) -> str:
    reasons = [
        f"{dimension}: {one_line(entry.evidence, EVIDENCE_WIDTH)}" if share_values else dimension
        for dimension, entry in sorted(column.scores.items(), key=lambda pair: -pair[1].score)
        if entry.score >= MEDIUM
    ]
    return f"- {one_line(name)}: entropy {column.composite_score:.2f} ({'; '.join(reasons)})"
