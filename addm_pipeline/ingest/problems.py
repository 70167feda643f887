"""What a refresh tells the user about their sources."""

from collections.abc import Iterator

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.text import counted, first_few
from addm_pipeline.config.settings import SETTINGS_FILE
from addm_pipeline.ingest.discovery import Discovery, Source
from addm_pipeline.ingest.records import Loaded
from addm_pipeline.store.manifest import Problem

MOST_NAMED = 5
Cause = tuple[str, str | None]  # a path and a message


def problems_of(tables: list[SourceTable], results: list[tuple[Source, Loaded]], found: Discovery) -> list[Problem]:
    warnings = [*(warning for table in tables for warning in _warnings(table)), *_unmatched(results)]
    warnings += [f"{SETTINGS_FILE}: {pattern} matches no file. Check its spelling." for pattern in found.unmatched]
    problems = [*_failures(tables, results), *(Problem(message=text, is_error=False) for text in warnings)]
    if found.unknown:
        message = (
            f"Skipped {first_few(found.unknown, MOST_NAMED)}: no known format. "
            f"To read such a file, set format in {SETTINGS_FILE}."
        )
        details = found.unknown if len(found.unknown) > MOST_NAMED else []
        problems.append(Problem(message=message, is_error=False, details=details))
    return problems


def _failures(tables: list[SourceTable], results: list[tuple[Source, Loaded]]) -> Iterator[Problem]:
    """One for each cause, however many tables it stops."""
    whole: dict[Cause, bool] = {
        (source.path, loaded.error): loaded.may_pass for source, loaded in results if loaded.error
    }
    causes: dict[Cause, list[SourceTable]] = {cause: [] for cause in whole}
    for table in tables:
        if table.status != "loaded":
            causes.setdefault((table.path, table.message), []).append(table)
    several = {source.path for source, loaded in results if len(loaded.tables) > 1 or source.is_database}
    for (path, message), stopped in causes.items():
        names = (
            f" ({first_few([table.name for table in stopped], MOST_NAMED)})"
            if path in several and (path, message) not in whole
            else ""
        )
        stale = [table.name for table in stopped if table.status == "stale"]
        kept = f" The last good version of {first_few(stale, MOST_NAMED)} stays, marked stale." if stale else ""
        yield Problem(message=f"{path}{names}: {message}{kept}", may_pass=whole.get((path, message), False))


def _warnings(table: SourceTable) -> Iterator[str]:
    if table.rejected_rows:
        lines = counted(table.rejected_rows, "line")
        yield f"{table.path}: {lines} not loaded into {table.name}. See meta.rejected_lines."
    yield from (f"{table.path}: {sentence}" for sentence in table.assumptions)
    columns: dict[str, list[str]] = {}
    for column in table.columns:
        for sentence in column.assumptions:
            columns.setdefault(sentence, []).append(column.name)
    yield from (f"{table.path} ({first_few(names, MOST_NAMED)}): {sentence}" for sentence, names in columns.items())


def _unmatched(results: list[tuple[Source, Loaded]]) -> Iterator[str]:
    """Names in the settings that stand for nothing. A mistyped exclusion would otherwise leave its column in."""
    written: dict[tuple[str, str], str] = {}
    matched = set()
    for source, loaded in results:
        settings = source.settings
        own = [(key, name) for key in ("include", "exclude", "columns") for name in getattr(settings, key)]
        written = dict.fromkeys(own, settings.path or source.path) | written
        has_failed = loaded.error or any(table.status == "failed" for table in loaded.tables)
        matched |= {(key, name) for key, name in own if has_failed or name in loaded.matched}
    for (key, name), path in written.items():
        if (key, name) not in matched:
            yield f"{SETTINGS_FILE}: '{name}' under {key} matches nothing in {path}. Check its spelling."
