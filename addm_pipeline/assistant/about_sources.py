"""Questions about where the tables come from. Each function gives Markdown, or None if it is not one."""

import re
from datetime import UTC, datetime

from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.describe import MOST_LISTED, bullets
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.text import counted

# Each needs a word of the warehouse: "Where do customers come from?" and "Which parcels failed to load?" are for SQL.
ORIGIN = re.compile(
    r"^where (does|do|did|is) .*(\w\.\w+|\btable|\bcolumn)( \S+)? (comes? |loaded )?from\b"
    r"|\blineage of .*(\w\.\w|\btable|\bcolumn)|^(what|which) file (is|does|holds)\b"
)
LOADING = re.compile(
    r"\b(files?|tables?|sources?|data|warehouse) ((is|are|was|were|did|have|has) )?"
    r"(fresh|stale|(up|out) (to|of) date|(fail(ed)? to|not) load(ed)?)\W*$"
)


def origins(asked: Asked) -> str | None:
    if not ORIGIN.search(asked.query):
        return None
    owners = {hit.table_name for hit in asked.hits if hit.name in asked.subjects}
    lines = [line for source in _sources(asked) if source.name in owners for line in _origin(source, asked.subjects)]
    return f"{bullets('Sources', lines)}\n\n`addm lineage NAME` shows what is made from it." if lines else None


def loading(asked: Asked) -> str | None:
    return last_refresh(asked) if LOADING.search(asked.query) else None


def last_refresh(asked: Asked) -> str:
    published = datetime.fromtimestamp(asked.index.generation.catalog.stat().st_mtime, UTC)
    sources = _sources(asked)
    faulty = [f"{source.name} ({source.status}): {source.message}" for source in sources if source.status != "loaded"]
    return (
        f"The last refresh that changed anything was at {published:%Y-%m-%d %H:%M} UTC. "
        f"{len(sources) - len(faulty):,} of {counted(len(sources), 'table')} loaded. "
        f"Later changes to the files come in with `addm refresh`.\n\n{bullets('Not loaded', faulty, MOST_LISTED)}"
    ).strip()


def _sources(asked: Asked) -> list[SourceTable]:
    return list(asked.index.generation.entries("source_tables", SourceTable).values())


def _origin(source: SourceTable, subjects: list[str]) -> list[str]:
    """The file, and what loading did to the columns that were asked about."""
    lines = [f"{source.name} is read from {source.path} ({source.status}, {counted(source.row_count, 'row')})."]
    for column in source.columns:
        if (name := f"{source.name}.{column.name}") in subjects:
            lines += [f"{name}: {sentence}" for sentence in (*column.conversions, *column.assumptions)]
    return lines
