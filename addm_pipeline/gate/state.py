"""The generation, settings and rules that a query runs against, kept in step with the project's files."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from addm_pipeline.common.yamlfile import MAX_BYTES
from addm_pipeline.config.settings import SETTINGS_FILES, Settings, load_settings
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.engines.errors import QueryError, check_length
from addm_pipeline.engines.protocol import Engine
from addm_pipeline.gate.faults import rules_and_faults
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.records import Request
from addm_pipeline.gate.routing import Servers
from addm_pipeline.rules.file import RULES_FILE
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.manifest import StoredTable
from addm_pipeline.store.publish import current_generation

if TYPE_CHECKING:
    from addm_pipeline.gate.inspection import Inspection, Inspector

Withholding = Callable[[Generation, Settings], Sequence[StoredTable]]


@dataclass
class State:
    generation: Generation
    settings: Settings
    rules: list[Rule]
    rule_faults: list[Finding]
    sandbox: Sandbox
    servers: Servers
    _inspectors: dict[str | None, "Inspector"] = field(default_factory=dict)  # by server

    def inspect(self, request: Request) -> "Inspection":
        from addm_pipeline.gate.dialects import inspect_in_dialect  # late, as the inspector is

        check_length(request.sql)
        server = self.servers.variable_for(request.sql)
        engine: Engine = self.servers.engine(server) if server else self.sandbox
        if server and request.dialect not in (None, engine.dialect, self.settings.behavior.dialect):
            raise QueryError(f"These tables are in place, where SQL is not translated. Write it for {engine.dialect}.")
        inspector = self._inspector_with(request.rules, server) if request.rules else self._inspector(server)
        with engine.session() as session:
            return inspect_in_dialect(request, inspector, session)

    def meta_tables_of(self, sql: str, dialect: str | None = None) -> dict[str, StoredTable]:
        """The tables in `meta` that a query reads, by lineage node."""
        from addm_pipeline.engines.translating import session_for

        if not re.search(r"\bmeta\b", sql, re.IGNORECASE) or self.servers.variable_for(sql):
            return {}
        read = session_for(dialect, self.sandbox, self._inspector(None).catalog).columns_read(sql)
        names = {(schema, table) for schema, table, _ in read if schema == "meta"}
        tables = self.generation.tables if names else ()
        return {f"table:meta.{table.name}": table for table in tables if (table.schema_name, table.name) in names}

    def _inspector(self, server: str | None) -> "Inspector":
        return self._inspectors.get(server) or self._inspectors.setdefault(server, self._inspector_with([], server))

    def _inspector_with(self, chosen: Sequence[Rule], server: str | None) -> "Inspector":
        from addm_pipeline.gate.inspection import Inspector  # late, so that sqlglot loads while the worker starts

        return Inspector(self.generation, [*self.rules, *chosen], self.settings, server=server)


class LiveState:
    """Compares the content of a few small files on each call, since a file's time can miss a quick edit."""

    def __init__(self, layout: Layout, withholding: Withholding) -> None:
        self._layout, self._withholding = layout, withholding
        self._lock = threading.Lock()
        self._seen: list[bytes | None] = []
        self._state: State | None = None

    def current(self) -> State:
        root = self._layout.root
        with self._lock:
            contents = [_content(root / name) for name in (self._layout.pointer, *SETTINGS_FILES, RULES_FILE)]
            if self._state is None or contents != self._seen:
                self._state = self._load(is_same_generation=contents[:1] == self._seen[:1])
                self._seen = contents
            return self._state

    def close(self) -> None:
        with self._lock:
            if self._state:
                self._state.sandbox.close()
                self._state.servers.close()
            self._state = None

    def _load(self, is_same_generation: bool) -> State:
        """The workers are kept where nothing that they depend on has changed."""
        last, settings = self._state, load_settings(self._layout.root)
        generation = last.generation if last and is_same_generation else current_generation(self._layout)
        terms = (generation, settings.limits, self._withholding(generation, settings))
        sandbox = last.sandbox if last and last.sandbox.terms == terms else Sandbox(*terms)
        if last and last.sandbox is not sandbox:
            last.sandbox.close()
        if last:
            last.servers.close()
        return State(generation, settings, *rules_and_faults(generation), sandbox, Servers(generation, settings.limits))


def _content(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError:
        return None
