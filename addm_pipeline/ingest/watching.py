"""Which tables in place have changed since the last refresh."""

import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field

from addm_pipeline.catalog.sources import SERVER, SourceTable
from addm_pipeline.config.settings import Settings
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.engines.server import Server
from addm_pipeline.engines.servers import open_server
from addm_pipeline.ingest.errors import SourceError
from addm_pipeline.ingest.in_place import origin_of, version_on, without_excluded_columns
from addm_pipeline.ingest.selection import Selection
from addm_pipeline.store.outputs import Outputs


@dataclass
class Changes:
    names: list[str] = field(default_factory=list)
    go_on_after: str = ""  # the last table looked at, if the time ran out before the end


def changed_tables(published: Outputs, settings: Settings, seconds: float, after: str = "") -> Changes:
    """New, dropped and altered tables, and those with another version. Only tables named after `after` are looked at.

    A table whose engine gives no version is left to the schedule, as is one that failed for a reason of its own.
    """
    known = published.entries("source_tables", SourceTable)
    limits = settings.limits.model_copy(update={"query_seconds": seconds})
    deadline, changes = time.monotonic() + seconds, Changes()
    with ExitStack() as opened:
        now: dict[str, tuple[Server, SourceSettings, SourceTable]] = {}
        paths = set()
        for entry in settings.sources:
            if entry.in_place and entry.watch_seconds:
                server = opened.enter_context(closing(open_server(str(entry.url_variable), limits)))
                now |= {table.name: (server, entry, table) for table in _wanted_tables(server, entry)}
                paths.add(f"{SERVER}{entry.url_variable}")
        changes.names += [
            name for name, last in known.items() if last.server and last.path in paths and name not in now
        ]
        for name, (server, entry, table) in sorted(now.items()):
            last = known.get(name)
            if not last or last.status == "stale" or (last.server and _layout(last) != _layout(table)):
                changes.names.append(name)
            elif last.server and last.server.version and name > after and not changes.go_on_after:
                if version_on(server, table, entry) != last.server.version:
                    changes.names.append(name)
                if time.monotonic() > deadline:
                    changes.go_on_after = name
    return changes


def _layout(table: SourceTable) -> list[tuple[str, str | None]]:
    return [(column.name, column.own_type) for column in table.columns]


def _wanted_tables(server: Server, entry: SourceSettings) -> list[SourceTable]:
    selection, tables = Selection(entry, is_database=True), []
    for table in server.tables(entry.include):
        if selection.has_table(*origin_of(table)):
            with suppress(SourceError):
                tables.append(without_excluded_columns(table, selection))
    return tables
