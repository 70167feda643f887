"""A source that is not copied: its tables' columns, keys, comments, versions and numbers of rows."""

from contextlib import closing
from functools import partial

from pydantic import BaseModel

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.engines.budget import Budget, OverBudgetError
from addm_pipeline.engines.errors import QueryError, ServerError
from addm_pipeline.engines.server import Server
from addm_pipeline.engines.servers import open_server
from addm_pipeline.ingest.discovery import Source
from addm_pipeline.ingest.errors import SourceError, UnavailableError
from addm_pipeline.ingest.records import Loaded
from addm_pipeline.ingest.selection import Selection
from addm_pipeline.store.build import Build, Task


class RowCount(BaseModel):
    rows: int
    is_exact: bool


def describe_in_place(source: Source, build: Build) -> Loaded:
    settings, variable = source.settings, str(source.settings.url_variable)
    selection = Selection(settings, is_database=True)
    try:
        with closing(open_server(variable, build.settings.limits)) as server:
            server.budget = Budget.of(build.run, variable, settings)
            wanted = [table for table in server.tables(settings.include) if selection.has_table(*origin_of(table))]
            tables = [_looked_at(table, server, selection, build) for table in wanted]
    except (QueryError, LimitError) as error:
        raise UnavailableError(str(error)) from None
    return Loaded(tables=tables, matched=sorted(selection.matched))


def origin_of(table: SourceTable) -> tuple[str, str, str]:
    """What the patterns of `include` and `exclude` are held against: its schema, its name, and its name in full."""
    assert table.server
    schema = ".".join(filter(None, [table.database, table.schema_name]))
    return schema, table.table, f"{table.server.database}.{table.schema_name}.{table.table}"


def without_excluded_columns(table: SourceTable, selection: Selection) -> SourceTable:
    """Raises SourceError if none is left, or if two differ only in case."""
    assert table.server
    schema, name, full_name = origin_of(table)
    columns = [column for column in table.columns if selection.has_column(schema, name, column.name, full_name)]
    excluded = [*table.server.excluded_columns, *(column.name for column in table.columns if column not in columns)]
    if not columns:
        raise SourceError("Has no columns to read. Exclude the table.")
    if len({column.name.lower() for column in columns}) < len(columns):
        raise SourceError("Has two columns whose names differ only in case. Exclude the table, and include a view.")
    server = table.server.model_copy(update={"excluded_columns": excluded})
    version = table.version if columns == table.columns else digest(table.version, columns)
    return table.model_copy(update={"columns": columns, "server": server, "version": version})


def version_on(server: Server, table: SourceTable, settings: SourceSettings) -> str | None:
    return server.checksum(table) if settings.checksum else server.version(table)


def _looked_at(table: SourceTable, server: Server, selection: Selection, build: Build) -> SourceTable:
    """A table whose changes cannot be seen is taken to have changed at each refresh."""
    try:
        table = without_excluded_columns(table, selection)
        assert table.server
        table.server.version = version_on(server, table, selection.settings)
        table.version = digest(table.server.version or build.run.id, table.sql_name, table.columns)
        count = build.quiet_result_of(Task(table.name, table.version, RowCount, partial(_count, server, table)))
    except ServerError:
        raise
    except (SourceError, QueryError, LimitError) as error:
        return table.model_copy(update={"status": "failed", "message": str(error), "server": None, "columns": []})
    table.row_count, table.server.is_row_count_exact = count.rows, count.is_exact
    return table


def _count(server: Server, table: SourceTable) -> RowCount:
    try:
        return RowCount(rows=server.fetch(f"SELECT count(*) FROM {table.sql_name}")[0][0], is_exact=True)
    except OverBudgetError:
        raise
    except LimitError:
        if (estimate := server.estimated_rows(table)) is None:
            raise
        return RowCount(rows=estimate, is_exact=False)
