"""From each source's result to the warehouse's tables: last good versions, clashing names, and declared keys."""

from collections import defaultdict
from functools import partial

from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceTable
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import listed
from addm_pipeline.ingest.discovery import Source
from addm_pipeline.ingest.errors import SourceError
from addm_pipeline.ingest.in_place import origin_of, without_excluded_columns
from addm_pipeline.ingest.records import Loaded, failed_table
from addm_pipeline.ingest.selection import Selection, TableName
from addm_pipeline.store.build import Build, Task

Claim = tuple[Source, SourceTable]


def assemble(build: Build, results: list[tuple[Source, Loaded]], last: list[SourceTable]) -> list[SourceTable]:
    """One table for each name. Where a source failed, the table's last good version stays, marked stale."""
    last_good = {table.name.casefold(): table for table in last if table.is_present}
    claims: dict[str, list[Claim]] = defaultdict(list)
    for source, loaded in results:
        for table in loaded.tables:
            claims[table.name.casefold()].append((source, table.model_copy(update={"databases": _databases(source)})))
    for source, error in ((source, loaded.error) for source, loaded in results if loaded.error):
        stand_in = Selection(source.settings, source.is_database).name_of("main", source.stem)
        # A database that never loaded is listed under its own name, unless a real table has that.
        unloaded = [] if source.is_database and str(stand_in).casefold() in claims else [stand_in]
        never_loaded = [failed_table(name, source.path, error) for name in unloaded]
        for failed in _failed_since(source, last, error) or never_loaded:
            rivals = claims[failed.name.casefold()]
            if all(other.path != source.path for _, other in rivals):
                rivals.append((source, failed))
    tables = {}
    for key, rivals in sorted(claims.items()):
        table = rivals[0][1] if len(rivals) == 1 else _clash([table for _, table in rivals])
        if table.status == "failed" and key in last_good:
            table = _stale(build, last_good[key], table, [source for source, _ in rivals])
        tables[key] = table
    return [_with_sound_keys(table, tables) for table in tables.values()]


def _databases(source: Source) -> list[str]:
    """DuckDB names a database after its file."""
    return [file.stem for file in source.files.values()] if source.is_database else []


def _failed_since(source: Source, last: list[SourceTable], error: str) -> list[SourceTable]:
    """The tables that the source gave last time and that are still wanted."""
    selection, failed = Selection(source.settings, source.is_database), []
    for table in last:
        if table.path == source.path and table.is_present and selection.has_table(*_origin(table)):
            stand_in = failed_table(TableName(table.schema_name, table.table), source.path, error)
            failed.append(stand_in.model_copy(update={"name": table.name}))
    return failed


def _origin(table: SourceTable) -> tuple[str, str, str | None]:
    return origin_of(table) if table.server else (table.source_schema, table.table, table.sheet)


def _clash(tables: list[SourceTable]) -> SourceTable:
    first = tables[0]
    message = (
        f"{listed(table.path for table in tables)} would {'both' if len(tables) == 2 else 'all'} give the table "
        f"'{first.name}'. Rename or exclude one, or set its table or schema in addm.yaml."
    )
    return failed_table(TableName(first.schema_name, first.table), first.path, message)


def _stale(build: Build, good: SourceTable, failed: SourceTable, sources: list[Source]) -> SourceTable:
    if good.server:
        return _stale_in_place(good, failed, sources)
    if not build.objects.keep(*filter(None, (good.file, good.unparsed_file, good.rejected_file))):
        return failed
    schema, table, sheet = _origin(good)
    selections = [Selection(source.settings, source.is_database) for source in sources if source.settings.exclude]
    if any(
        selection.excludes_table(schema, table, name) for selection in selections for name in (sheet, *good.aliases)
    ):
        return failed
    gone: set[str] = set()
    for column in good.columns:
        names = (column.name, *column.aliases)
        if not all(selection.has_column(schema, table, name, sheet) for selection in selections for name in names):
            gone.update(filter(None, (column.name, column.currency_column)))
    if all(column.name in gone for column in good.columns):
        return failed
    good = good.model_copy(update={"status": "stale", "message": None})
    if gone or (selections and good.rejected_file):
        good = build.quiet_result_of(
            Task(good.name, (good, sorted(gone)), SourceTable, partial(_without, build, good, gone))
        )
    return good.model_copy(update={"message": failed.message})


def _stale_in_place(good: SourceTable, failed: SourceTable, sources: list[Source]) -> SourceTable:
    """Its last description stays, so that queries work again as soon as the server does."""
    try:
        for source in sources:
            good = without_excluded_columns(good, Selection(source.settings, is_database=True))
    except SourceError:
        return failed
    is_still_in_place = any(source.settings.in_place for source in sources)
    return good.model_copy(update={"status": "stale", "message": failed.message}) if is_still_in_place else failed


def _without(build: Build, table: SourceTable, gone: set[str]) -> SourceTable:
    """The table with no trace of columns that have been excluded since it was loaded."""
    columns = [column for column in table.columns if column.name not in gone]
    names = [column.name for column in columns]
    queries = {
        "unparsed_file": f"SELECT * FROM last WHERE list_contains({literal(names)}, column_name)",
        "rejected_file": "SELECT * REPLACE (NULL::VARCHAR AS text) FROM last",
    } | ({"file": f"SELECT {', '.join(map(identifier, names))} FROM last"} if gone else {})
    files = {}
    with build.objects.connect() as connection:
        for field, sql in queries.items():
            if file := getattr(table, field):
                connection.execute(f"CREATE OR REPLACE VIEW last AS FROM {build.parquet(file)}")
                files[field] = build.objects.add_query(connection, sql)
    return table.model_copy(
        update=files | {"columns": columns, "version": digest(files.get("file", table.file), columns)}
    )


def _with_sound_keys(table: SourceTable, tables: dict[str, SourceTable]) -> SourceTable:
    """Keep the declared keys whose tables and columns are all there, spelled as the warehouse has them."""
    if not table.primary_key and not table.foreign_keys:
        return table
    keys = []
    for key in table.foreign_keys:
        target = tables.get(key.to_table.casefold())
        columns, to_columns = _own_names(table, key.columns), _own_names(target, key.to_columns) if target else []
        if target and target.variable == table.variable and columns and len(columns) == len(to_columns):
            keys.append(DeclaredForeignKey(columns=columns, to_table=target.name, to_columns=to_columns))
    return table.model_copy(update={"primary_key": _own_names(table, table.primary_key), "foreign_keys": keys})


def _own_names(table: SourceTable, names: list[str]) -> list[str]:
    own = {column.name.casefold(): column.name for column in table.columns}
    found = [own[key] for name in names if (key := name.strip().casefold()) in own]
    return found if len(found) == len(names) else []
