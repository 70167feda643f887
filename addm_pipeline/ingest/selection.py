"""What a source's tables are called, and which tables and columns are wanted."""

import re
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from addm_pipeline.common.sql import identifier
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.values.plain_text import plain_form

# meta is ours, and DuckDB would take the others for its own catalogs.
RESERVED_SCHEMAS = {"meta", "information_schema", "pg_catalog", "system", "temp", "warehouse", "memory"}


class TableName(NamedTuple):
    schema: str
    table: str

    def __str__(self) -> str:
        parts = self[1:] if self.schema == "main" else self
        return ".".join(identifier(part) if "." in part else part for part in parts)


def slug(text: str) -> str:
    """Lower case, with each run of anything but letters and digits made one underscore."""
    composed = unicodedata.normalize("NFC", text).lower()
    kept = (sign if sign.isalnum() or unicodedata.category(sign).startswith("M") else "_" for sign in composed)
    return re.sub("_+", "_", "".join(kept)) or "_"


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Blank names become column_3, and repeats amount_2. DuckDB ignores case, so case makes no difference."""
    given = [plain_form(name).replace("\0", "").strip() for name in names]
    used, wanted = {name.casefold() for name in taken}, {name.casefold() for name in given}
    unique, last_number = [], dict[str, int]()
    for place, name in enumerate(given, 1):
        base = candidate = name or f"column_{place}"
        while candidate.casefold() in used or (candidate != name and candidate.casefold() in wanted):
            last_number[base] = last_number.get(base, 1) + 1
            candidate = f"{base}_{last_number[base]}"
        used.add(candidate.casefold())
        unique.append(candidate)
    return unique


class Selection:
    """Applies `include` and `exclude`, and notes the patterns that matched, so that a typing slip can be reported."""

    def __init__(self, settings: SourceSettings, is_database: bool) -> None:
        self.settings, self._is_database = settings, is_database
        self.matched: set[str] = set()

    def name_of(self, schema: str, table: str) -> TableName:
        """The name in the warehouse."""
        schema = self.settings.schema_name or schema
        return TableName("main" if schema.casefold() == "main" else schema, table)

    def has_table(self, schema: str, table: str, sheet: str | None = None) -> bool:
        names = [*self._names(schema, table), *([sheet] if sheet else [])]
        is_included = self._matches(self.settings.include, names) or not self.settings.include
        return not self.excludes_table(schema, table, sheet) and is_included

    def excludes_table(self, schema: str, table: str, sheet: str | None = None) -> bool:
        return self._matches(self.settings.exclude, [*self._names(schema, table), *([sheet] if sheet else [])])

    def has_column(self, schema: str, table: str, column: str, sheet: str | None = None) -> bool:
        """A pattern is table.column. In a file, as against a database, it may also be the column alone."""
        tables = [*self._names(schema, table), *([sheet] if sheet else [])]
        hits = {
            pattern
            for pattern in self.settings.exclude
            if (not self._is_database and _fits(column, pattern))
            or any(
                _fits(column, pattern[dot.end() :]) and any(_fits(name, pattern[: dot.start()]) for name in tables)
                for dot in re.finditer(r"\.", pattern)
            )
        }
        self.matched |= hits
        return not hits

    def _names(self, schema: str, table: str) -> list[str]:
        return [table, f"{schema}.{table}", str(self.name_of(schema, table))]

    def _matches(self, patterns: list[str], names: list[str]) -> bool:
        hits = {pattern for pattern in patterns if any(_fits(name, pattern) for name in names)}
        self.matched |= hits
        return bool(hits)


def _fits(name: str, pattern: str) -> bool:
    name, pattern = plain_form(name).strip().casefold(), plain_form(pattern).casefold()
    return name == pattern.strip('"') or fnmatchcase(name, pattern)
