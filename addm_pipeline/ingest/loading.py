"""Loading one source into objects."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

import duckdb

from addm_pipeline.catalog.sources import LoadGuess, SourceTable
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import literal
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.discovery import Source, format_of
from addm_pipeline.ingest.errors import SourceError, UnavailableError, explained
from addm_pipeline.ingest.formats import delimited, duckdb_file, json_records, parquet, sqlite_file, trino, workbook
from addm_pipeline.ingest.parts import Found, Part, Workspace, new_file
from addm_pipeline.ingest.records import Loaded, failed_table
from addm_pipeline.ingest.scans import read_set_aside
from addm_pipeline.ingest.selection import RESERVED_SCHEMAS, Selection, TableName, slug
from addm_pipeline.ingest.union import Union, union_all
from addm_pipeline.ingest.writing import TableWriter, Written
from addm_pipeline.store.duck import Connection
from addm_pipeline.store.objects import Objects

READERS = {
    "csv": delimited.tables_in,
    "json": json_records.tables_in,
    "excel": workbook.tables_in,
    "parquet": parquet.tables_in,
    "sqlite": sqlite_file.tables_in,
    "duckdb": duckdb_file.tables_in,
}
# What a file starts with outranks its extension: .db may be either database, and .xls is often text.
SIGNATURES = {
    "sqlite": rb"SQLite format 3",
    "duckdb": rb".{8}DUCK",
    "parquet": rb"PAR1\x15",
    "excel": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
}
UNSPEAKABLE = re.compile(r"[\ud800-\udfff\\]")  # in a path given to DuckDB
HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"

FoundIn = list[tuple[str, Found]]  # a table, in each file that has a part of it


def load(source: Source, objects: Objects, connection: Connection) -> Loaded:
    """Raises UnavailableError where a later try may succeed. Any other fault of the source is in the result."""
    selection = Selection(source.settings, source.is_database)
    if not source.is_database and selection.excludes_table("main", source.stem):
        return Loaded(matched=sorted(selection.matched))
    try:
        with objects.scratch() as scratch, ExitStack() as opened:
            loader = Loader(source, selection, objects, connection, scratch)
            tables = [loader.table(name, found) for name, found in loader.find_tables(opened).items()]
    except UnavailableError:
        raise
    except SourceError as error:
        return Loaded(error=str(error))
    return Loaded(tables=tables, matched=sorted(selection.matched))


class Loader:
    def __init__(
        self, source: Source, selection: Selection, objects: Objects, connection: Connection, scratch: Path
    ) -> None:
        self._source, self._settings, self._selection = source, source.settings, selection
        self._objects, self._connection, self._scratch = objects, connection, scratch

    def find_tables(self, opened: ExitStack) -> dict[TableName, FoundIn]:
        """The wanted tables, by their name in the source."""
        source = self._source
        files: Mapping[str, Path | None] = {**source.files} or {source.path: None}  # a server has no file
        found = {path: self._open(opened, path, file) for path, file in files.items()}
        has_several = any(len(tables) > 1 for tables in found.values())
        tables: dict[TableName, FoundIn] = {}
        for path, in_file in found.items():
            for entry in in_file:
                table = entry.table or source.stem
                if has_several and entry.sheet and not entry.table:
                    table = f"{source.stem}_{slug(entry.sheet)}"
                is_excluded = any(self._selection.excludes_table(entry.schema, table, name) for name in entry.aliases)
                if self._selection.has_table(entry.schema, table, entry.sheet) and not is_excluded:
                    tables.setdefault(TableName(entry.schema, table), []).append((path, entry))
        return tables

    def table(self, own_name: TableName, found: FoundIn) -> SourceTable:
        name = self._selection.name_of(*own_name)
        try:
            _check_name(name, found)
            with explained(self._source.files, self._scratch):
                return self._load(name, own_name, found)
        except SourceError as error:
            if isinstance(error, UnavailableError) and self._source.files:
                raise
            return failed_table(name, self._source.path, str(error))

    def _open(self, opened: ExitStack, path: str, file: Path | None) -> list[Found]:
        with self._naming(path):
            return opened.enter_context(self._open_file(file) if file else self._open_server())

    def _open_file(self, file: Path) -> AbstractContextManager[list[Found]]:
        reader = READERS[self._settings.format or _format_by_content(file, self._settings)]
        if UNSPEAKABLE.search(file.as_posix()):
            (link := new_file(self._scratch)).symlink_to(file)
            file = link
        return reader(file, Workspace(self._settings, self._scratch, self._connection))

    def _open_server(self) -> AbstractContextManager[list[Found]]:
        variable = str(self._settings.url_variable)
        if self._settings.url_env and os.environ.get(variable, "").startswith("trino://"):
            return trino.tables_in(variable, self._selection, self._scratch)
        try:
            from addm_pipeline.ingest.formats import postgres
        except ImportError:
            raise UnavailableError("Reading PostgreSQL needs the `postgres` extra of addm-pipeline.") from None
        return postgres.tables_in(variable, self._selection, self._scratch)

    @contextmanager
    def _naming(self, path: str) -> Iterator[None]:
        """Say which part a fault is in."""
        try:
            with explained(self._source.files, self._scratch):
                yield
        except SourceError as error:
            raise type(error)(f"{path}: {error}" if self._source.has_parts else str(error)) from None

    def _read(self, path: str, read: Callable[[], Part]) -> Part:
        with self._naming(path):
            part = replace(read(), path=path)
        pairs = zip_longest(path.split("/")[:-1], self._source.path.split("/"))
        return _with_folder_columns(part, [folder for folder, named in pairs if folder and folder != named])

    def _load(self, name: TableName, own_name: TableName, found: FoundIn) -> SourceTable:
        parts = [self._read(path, entry.read) for path, entry in found]
        is_wanted = partial(self._selection.has_column, *own_name, sheet=found[0][1].sheet)
        try:
            written = self._write(name, parts, is_wanted)
        except duckdb.InvalidInputException:
            if not any(part.carefully for part in parts):
                raise
            parts = [self._read(part.path, part.carefully) if part.carefully else part for part in parts]
            written = self._write(name, parts, is_wanted)
        return self._described(name, found[0][1], parts, written)

    def _write(self, name: TableName, parts: list[Part], is_wanted: Callable[[str], bool]) -> Written:
        union = Union(parts, self._source.has_parts, is_wanted)
        own = {column.name.casefold() for column in union.fields}
        self._selection.matched |= {key for key in self._settings.columns if key.casefold() in own}
        return TableWriter(self._connection, self._scratch, str(name), union, self._settings).write()

    def _described(self, name: TableName, found: Found, parts: list[Part], written: Written) -> SourceTable:
        first, file = parts[0], self._objects.add(written.file)
        for column in written.columns:
            column.comment = column.comment or first.column_comments.get(column.name)
        return SourceTable(
            name=str(name),
            schema_name=name.schema,
            table=name.table,
            path=self._source.path,
            parts=[part.path for part in parts] if self._source.has_parts else [],
            source_schema=found.schema,
            sheet=found.sheet,
            aliases=found.aliases,
            status="loaded",
            file=file,
            version=digest(file, written.columns),
            row_count=written.row_count,
            rejected_rows=sum(part.rejected_rows for part in parts),
            columns=written.columns,
            comment=found.comment,
            primary_key=first.primary_key,
            foreign_keys=[
                key.model_copy(update={"to_table": str(self._selection.name_of(schema, key.to_table))})
                for schema, key in first.foreign_keys
            ],
            conversions=list(dict.fromkeys(sentence for part in parts for sentence in part.conversions)),
            guesses=_guesses(parts),
            unparsed_file=written.unparsed_file and self._objects.add(written.unparsed_file),
            rejected_file=self._keep_set_aside(name, parts),
        )

    def _keep_set_aside(self, name: TableName, parts: list[Part]) -> str | None:
        # A line that could not be split may hold an excluded column's value anywhere.
        text = "NULL::VARCHAR" if self._settings.exclude else "text"
        selects = [
            f"SELECT {literal(str(name))} AS table_name, {literal(part.path)} AS path, "
            f"line, is_data, reason, {text} AS text FROM {read_set_aside(part.set_aside)}"
            for part in parts
            if part.set_aside
        ]
        return self._objects.add_query(self._connection, f"FROM {union_all(selects)}") if selects else None


def _guesses(parts: list[Part]) -> list[LoadGuess]:
    """Each once, with the rows of all the parts that it was made for."""
    merged: dict[str, LoadGuess] = {}
    for part in parts:
        for guess in part.guesses:
            earlier = merged.get(guess.reading)
            if earlier and earlier.rows and guess.rows:
                guess = guess.model_copy(update={"rows": earlier.rows + guess.rows})
            merged[guess.reading] = guess
    return list(merged.values())


def _format_by_content(file: Path, settings: SourceSettings) -> str:
    with file.open("rb") as content:
        start = content.read(16)
    if not start:
        raise SourceError("Is empty. Remove it, or export it again.")
    signed = (name for name, signature in SIGNATURES.items() if re.match(signature, start, re.DOTALL))
    return next(signed, "csv" if file.suffix.lower() == ".xls" else str(format_of(file, settings)))


def _with_folder_columns(part: Part, folders: list[str]) -> Part:
    """A folder named year=2024 holds a column that the files in it leave out."""
    for name, value in (folder.split("=", 1) for folder in folders if "=" in folder):
        if name.casefold() not in map(str.casefold, part.names):
            cell = None if value == HIVE_NULL else unquote(value)
            relation = f"(SELECT *, {literal(cell)}::VARCHAR AS c{len(part.names)} FROM {part.relation})"
            part = replace(part, relation=relation, names=[*part.names, name])
    return part


def _check_name(name: TableName, found: FoundIn) -> None:
    if name.schema.casefold() in RESERVED_SCHEMAS:
        raise SourceError(
            f"The warehouse keeps the schema name '{name.schema}' for itself. "
            f"In addm.yaml, exclude {name.schema}.* or give the source another schema."
        )
    if len({path for path, _ in found}) < len(found):
        raise SourceError(f"Several of its sheets would be the table '{name}'. Rename one.")
