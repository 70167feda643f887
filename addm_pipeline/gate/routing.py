"""Which engine a query is for: the one that has its tables."""

import re
import threading
from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import first_few
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import Engine
from addm_pipeline.store.generation import Generation

COPIES = None  # in place of a server's variable
MOST_NAMED = 3
Name = tuple[str, ...]


class Servers:
    """The servers that one generation's tables are in place on. Each is opened when a query first needs it."""

    def __init__(self, generation: Generation, limits: Limits) -> None:
        self._generation, self._limits = generation, limits
        self._opened: dict[str, Engine] = {}
        self._lock = threading.Lock()

    def variable_for(self, sql: str) -> str | None:
        """The variable of the server that has the query's tables, or None for the warehouse's own.

        A name that two engines know goes to the one that has all the query's tables, and the warehouse comes first.
        """
        if not self._in_place:
            return COPIES
        found: dict[str | None, set[Name]] = {}
        nearly: list[str | None] = []
        for variable, spellings in self._spellings.items():
            named = _tables_named(sql, self._in_place[variable][0].dialect if variable else "duckdb")
            found[variable] = named & spellings
            if named and named <= spellings:
                return variable
            if any(_is_near(name, spelling) for name in named for spelling in spellings):
                nearly.append(variable)
        best = max(found, key=lambda variable: len(found[variable]))
        for other in found:
            if elsewhere := found[other] - found[best]:
                raise QueryError(
                    f"A query runs on one engine, but {_placed(found[best], best)} and {_placed(elsewhere, other)}. "
                    "Query them apart, copy the smaller source by removing its in_place, or reach both through Trino."
                )
        if found[best]:
            return best
        if nearly:  # it can offer the name that was meant
            return nearly[0]
        return COPIES if self._has_copies or len(self._in_place) > 1 else next(iter(self._in_place))

    def engine(self, variable: str) -> Engine:
        from addm_pipeline.engines.servers import open_server

        with self._lock:
            if variable not in self._opened:
                self._opened[variable] = open_server(variable, self._limits, self._in_place[variable])
            return self._opened[variable]

    def close(self) -> None:
        with self._lock:
            for engine in self._opened.values():
                engine.close()

    @cached_property
    def _in_place(self) -> dict[str, list[SourceTable]]:
        tables = defaultdict(list)
        for entry in self._generation.manifest("source_tables").entries.values():
            if server := entry.get("server"):
                tables[server["variable"]].append(SourceTable.model_validate(entry))
        return dict(tables)

    @cached_property
    def _has_copies(self) -> bool:
        return any(entry["file"] for entry in self._generation.manifest("source_tables").entries.values())

    @cached_property
    def _spellings(self) -> dict[str | None, set[Name]]:
        own: set[Name] = set()
        for table in self._generation.tables:
            own.add((table.schema_name, table.name))
            if table.schema_name == "main":
                own.add((table.name,))
        spellings: dict[str | None, set[Name]] = {COPIES: own}
        for variable, tables in self._in_place.items():
            spellings[variable] = {name for table in tables for name in table.spellings}
        return {variable: {tuple(map(str.lower, name)) for name in names} for variable, names in spellings.items()}


def _tables_named(sql: str, dialect: str) -> set[Name]:
    """Of SQL that cannot be parsed, whatever follows FROM, JOIN, INTO or UPDATE, so that its own engine refuses it."""
    import sqlglot
    from sqlglot import exp

    from addm_pipeline.engines.admission import read_statement
    from addm_pipeline.sql.syntax import NOTATION, cte_named_by

    with suppress(AddmError, sqlglot.errors.SqlglotError, RecursionError):
        tree = sqlglot.parse_one(sql, read=dialect) if dialect == NOTATION else read_statement(sql, dialect).tree
        tables = [table for table in tree.find_all(exp.Table) if table.name and not cte_named_by(table)]
        return {tuple(part.name.lower() for part in table.parts) for table in tables}
    names = re.findall(r'\b(?:from|join|into|update)\s+([\w."]+)', sql.lower())
    return {tuple(name.replace('"', "").split(".")) for name in names}


def _is_near(name: Name, spelling: Name) -> bool:
    """The same table in another schema, or another table in the same one."""
    return name[-1] == spelling[-1] or (len(name) > 1 and name[:-1] == spelling[:-1])


def _placed(names: set[Name], variable: str | None) -> str:
    tables = first_few(sorted(".".join(name) for name in names), MOST_NAMED)
    place = f"on the server in {variable}" if variable else "in the warehouse"
    return f"{tables} {'is' if len(names) == 1 else 'are'} {place}"
