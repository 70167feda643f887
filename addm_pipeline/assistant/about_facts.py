"""Plain facts of a table or column, from the last refresh. Each function gives Markdown, or None if it is not asked."""

import re
from collections import deque

from addm_pipeline.assistant.about_sources import last_refresh
from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.describe import MOST_LISTED, bullets, warnings_of
from addm_pipeline.assistant.items import join_text
from addm_pipeline.assistant.terms import terms_of
from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted, listed, markdown_table, markdown_text
from addm_pipeline.entropy.reports import column_report
from addm_pipeline.words.prose import topic_words
from addm_pipeline.words.vocabulary import groups

MOST_COLUMNS = 4
AS_LOADED = "That is as loaded, before any rule in rules.yaml."
VALUE_COUNTS = """
SELECT value, count(*) AS rows, count(*) OVER () AS total FROM (SELECT {}::VARCHAR AS value FROM {})
WHERE value IS NOT NULL GROUP BY value ORDER BY rows DESC, value LIMIT $1"""

Column = tuple[SourceTable, ColumnProfile]


def row_counts(asked: Asked) -> str | None:
    if asked.words_beyond("rows", "table") != set() or re.search(r"how many tables|column|field| is an? ", asked.query):
        return None
    # "How many members have bookings?" names two tables, and counts neither.
    if len(asked.named("table")) != 1 and not re.search(r"\b(rows?|records?|tables?|warehouse|data\w*)\b", asked.query):
        return None
    lines = []
    for source in sorted(asked.sources, key=lambda source: -source.row_count):
        if source.status == "failed":
            lines.append(f"{source.name} failed to load.")
            continue
        lines.append(" ".join([f"{source.name} has {counted(source.row_count, 'row')}.", *_doubts(asked, source)]))
    return f"{bullets('Rows', lines, MOST_LISTED)}\n\n{AS_LOADED}" if lines else None


def _doubts(asked: Asked, source: SourceTable) -> list[str]:
    """What keeps a count of rows from being a count of things."""
    doubts, profile = [], _profile(asked, source)
    if source.status == "stale":
        doubts.append("Its source failed at the last refresh, so these are older rows.")
    if source.rejected_rows:
        doubts.append(f"Loading rejected {counted(source.rejected_rows, 'more line')}.")
    if profile and profile.duplicate_rows:
        doubts.append(f"It has {counted(profile.duplicate_rows, 'duplicate')}.")
    if profile and profile.total_rows:
        doubts.append(f"It has {counted(profile.total_rows.count, 'total row')}.")
    return doubts


def primary_keys(asked: Asked) -> str | None:
    if asked.words_beyond("key", "table") != set():
        return None
    found, lines = asked.index.generation.entries("relationships", TableKeys), []
    for source in asked.sources:
        keys = found[source.name].keys if source.name in found else []
        if source.primary_key:
            holds = "" if source.primary_key in keys else ", but it is not unique on every row"
            lines.append(f"{source.name}: {listed(source.primary_key)}. The source declares it{holds}.")
        elif keys:
            lines.append(f"{source.name}: {listed(keys[0])}. None is declared, and this is unique on every row.")
        else:
            profile = _profile(asked, source)
            repeats = profile.duplicate_keys if profile else {}
            nearly = [f"{name} repeats in {counted(rows, 'row')}." for name, rows in repeats.items()]
            lines.append(" ".join([f"{source.name}: no key was found.", *nearly]))
    return bullets("Primary key", lines, MOST_LISTED)


def ranges(asked: Asked) -> str | None:
    if (beyond := asked.words_beyond("range", "table", "column")) is None:
        return None
    of_time = set(topic_words(" ".join(groups("facts.range")["of_time"])))
    columns = _columns_meant(asked, "range", beyond)
    if not columns and not beyond and not of_time.isdisjoint(topic_words(asked.query)):
        columns = [pair for pair in _columns(asked) if kind_of(pair[1].data_type) == "date"][:MOST_LISTED]
    if not columns or any(column.minimum is None for _, column in columns):
        return None
    lines = []
    for source, column in columns:
        nulls = f", and is NULL in {counted(column.null_count, 'row')}" if column.null_count else ""
        lines.append(f"{source.name}.{column.name} runs from {column.minimum} to {column.maximum}{nulls}.")
    return _with_warnings(bullets("Range", lines, MOST_LISTED), columns)


def values(asked: Asked) -> str | None:
    beyond = asked.words_beyond("values", "table", "column")
    if beyond is None and (beyond := asked.words_beyond("range", "table", "column")) is not None:
        beyond = beyond if "range" in asked.query else None  # the range of a text column is its values
    if beyond is None or "most" in asked.query.replace("most common", "").replace("most frequent", ""):
        return None
    columns = _columns_meant(asked, "values", beyond)
    if not beyond and not asked.named("column") and len(asked.named("table")) == 1:  # "What genres are there?"
        columns = [pair for pair in _columns(asked) if pair[1].name.lower() in ("name", "title")][:1]
    if not re.search(r"value|distinct|different|unique|possible", asked.query):  # "What is the total?" asks for a sum
        columns = [pair for pair in columns if pair[1].minimum is None]
    return _with_warnings("\n\n".join(_values_of(asked, *pair) for pair in columns), columns) if columns else None


def _values_of(asked: Asked, source: SourceTable, column: ColumnProfile) -> str:
    rows = asked.index.records(VALUE_COUNTS.format(identifier(column.name), source.sql_name), MOST_LISTED)
    total = rows[0]["total"] if rows else 0
    heading = f"**{markdown_text(f'{source.name}.{column.name}')}** has {counted(total, 'distinct value')}"
    if column.minimum is not None:
        heading += markdown_text(f", from {column.minimum} to {column.maximum}")
    if column.null_count:
        heading += f", and is NULL in {counted(column.null_count, 'row')}"
    if not rows:
        return f"{heading}."
    cut = f" These are the {len(rows)} most common." if total > len(rows) else ""
    return f"{heading}.{cut}\n\n" + markdown_table(("Value", "Rows"), [(row["value"], row["rows"]) for row in rows])


def refresh_time(asked: Asked) -> str | None:
    if asked.words_beyond("refresh", "table") != set():
        return None
    is_about_loading = "schema" in asked.cues or "refresh" in asked.query or not asked.named("table")
    if not is_about_loading and (asked.has_model or not asked.query.startswith(("when", "how", "is", "are"))):
        return None  # "the latest invoices" asks for rows
    return last_refresh(asked)


def route(asked: Asked) -> str | None:
    """The shortest way between two tables, along foreign keys in either direction."""
    tables = asked.named("table")
    if len(tables) != 2 or asked.words_beyond("path", "table") != set() or "aggregate" in asked.cues:
        return None
    keys = asked.index.generation.entries("relationships", TableKeys)
    references = [reference for own in keys.values() for reference in own.references]
    if not (steps := _shortest_route(references, *tables)):
        return "No relationship was found between those tables."
    lines: list[str] = []
    at = tables[0]
    for step in steps:
        goes_down = step.to_table == at
        repeats = f". This repeats each row of {at}" if goes_down and step.cardinality == "many_to_one" else ""
        at = step.from_table if goes_down else step.to_table
        lines.append(f"{'then ' if lines else ''}{join_text(step)}{repeats}")
    rivals = [join_text(other) for other in references if other not in steps and _is_beside(other, steps)]
    return f"{bullets(f'From {tables[0]} to {tables[1]}', lines)}\n\n{bullets('Other keys on the way', rivals)}".strip()


def _shortest_route(references: list[Relationship], start: str, end: str) -> list[Relationship] | None:
    routes: dict[str, list[Relationship]] = {start: []}
    waiting = deque([start])
    while waiting and end not in routes:
        table = waiting.popleft()
        for reference in references:
            for near, far in ((reference.from_table, reference.to_table), (reference.to_table, reference.from_table)):
                if near == table and far not in routes:
                    routes[far] = [*routes[table], reference]
                    waiting.append(far)
    return routes.get(end)


def _is_beside(reference: Relationship, steps: list[Relationship]) -> bool:
    return any({step.from_table, step.to_table} == {reference.from_table, reference.to_table} for step in steps)


def _profile(asked: Asked, source: SourceTable) -> TableProfile | None:
    """None where it is missing, or was made from other rows."""
    entry = asked.index.generation.manifest("column_entropy").entries.get(source.name)
    profile = TableProfile.model_validate(entry) if entry else None
    return profile if profile and profile.source_version == source.version else None


def _columns(asked: Asked) -> list[Column]:
    profiles = [(source, _profile(asked, source)) for source in asked.sources]
    return [(source, column) for source, profile in profiles if profile for column in profile.columns.values()]


def _columns_meant(asked: Asked, fact: str, beyond: set[str]) -> list[Column]:
    """The one column that is named; or those whose names have all the other words, as `unit_price` has "price"."""
    named = [mention for mention in asked.mentions_beside(fact) if mention.kind == "column"]
    if len(named) > 1 or not (named or beyond):
        return []
    wanted = set(beyond)
    for mention in named:
        if not beyond and set(terms_of(mention.name)) <= set(terms_of(mention.typed)):
            return [pair for pair in _columns(asked) if f"{pair[0].name}.{pair[1].name}" == mention.name]
        wanted.update(topic_words(mention.typed))
    fitting = [pair for pair in _columns(asked) if wanted <= set(terms_of(pair[1].name))]
    exact = [pair for pair in fitting if wanted == set(terms_of(pair[1].name))]
    return (exact or fitting)[:MOST_COLUMNS]


def _with_warnings(text: str, columns: list[Column]) -> str:
    warnings = []
    for source, column in columns:
        warnings += [f"{source.name}.{line}" for line in warnings_of([column_report(column)], True, fixes=False)]
    return "\n\n".join(filter(None, [text, AS_LOADED, bullets("Warnings", warnings)]))
