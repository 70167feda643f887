"""The meta tables that say what was loaded, what was changed or assumed on the way, and what was left out."""

from collections.abc import Iterator

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.store.build import Build
from addm_pipeline.store.manifest import MetaTable, StoredColumn, StoredTable

TABLE_NAME = ("VARCHAR", "The source table; schema.table outside main.")
SOURCES = MetaTable(
    "sources",
    "One row per source table, with how its last load went.",
    table_name=TABLE_NAME,
    path=("VARCHAR", "The file, folder or glob that it is read from, or server: and the variable with the URL."),
    status=("VARCHAR", "loaded; stale if its last good version stands in; failed if there is none."),
    row_count=("BIGINT", "Rows in the table."),
    column_count=("INTEGER", "The source's own columns, without those that the loader added."),
    rejected_rows=("BIGINT", "Lines of data that are not in the table. They are in meta.rejected_lines."),
    unparsed_cells=("BIGINT", "Cells that did not fit their column's type. They are in meta.unparsed_cells."),
    message=("VARCHAR", "Why it is stale or failed, and the fix."),
    version=("VARCHAR", "A hash that changes when the loaded content does."),
    in_place=("BOOLEAN", "Whether it stays on its server, and is queried there."),
    row_count_is_estimate=("BOOLEAN", "True for a table in place that took too long to count."),
)
CONVERSIONS = MetaTable(
    "conversions",
    "One row per change of spelling or assumption made while loading.",
    table_name=TABLE_NAME,
    column_name=("VARCHAR", "The column; NULL where it is about the whole file."),
    is_assumption=("BOOLEAN", "Whether the source allowed another reading."),
    description=("VARCHAR", "What was done and, for an assumption, how to settle it."),
)
UNPARSED_CELLS = MetaTable(
    "unparsed_cells",
    "One row per cell that did not fit its column's type and is NULL in its table.",
    table_name=TABLE_NAME,
    column_name=("VARCHAR", "The cell's column."),
    row_number=("BIGINT", "The row's place in the table, from 1."),
    value=("VARCHAR", "The cell as it was written."),
    path=("VARCHAR", "The file that it is in."),
    line=("BIGINT", "Its line, or its row in a sheet. NULL for a large regular file, which is not read by lines."),
)
REJECTED_LINES = MetaTable(
    "rejected_lines",
    "One row per line of a file that is neither in its table nor its header. Blank lines are left out.",
    table_name=TABLE_NAME,
    path=("VARCHAR", "The file that it is in."),
    line=("BIGINT", "Its line, or its row in a sheet, from 1."),
    is_data=("BOOLEAN", "False for a title, a footer, a comment or a repeated header."),
    reason=("VARCHAR", "Why it is not in the table."),
    text=("VARCHAR", "Its first 10,000 characters. NULL where the source excludes anything."),
)


def stored_tables(build: Build, tables: list[SourceTable]) -> list[StoredTable]:
    return [
        build.table(SOURCES, map(_source_row, tables)),
        build.table(CONVERSIONS, (row for table in tables for row in _conversion_rows(table))),
        UNPARSED_CELLS.stored_in([table.unparsed_file for table in tables if table.unparsed_file], large=True),
        REJECTED_LINES.stored_in([table.rejected_file for table in tables if table.rejected_file], large=True),
        *(_stored(table, table.file) for table in tables if table.file),
    ]


def _stored(table: SourceTable, file: str) -> StoredTable:
    columns = [StoredColumn(name=column.name, type=column.type, comment=column.comment) for column in table.columns]
    return StoredTable(
        schema_name=table.schema_name,
        name=table.table,
        comment=table.comment,
        columns=columns,
        files=[file],
        large=True,
    )


def _source_row(table: SourceTable) -> dict[str, object]:
    return dict(table) | {
        "table_name": table.name,
        "in_place": bool(table.server),
        "row_count_is_estimate": bool(table.server and not table.server.is_row_count_exact),
        "column_count": sum(not column.added for column in table.columns),
        "unparsed_cells": sum(column.unparsed for column in table.columns),
    }


def _conversion_rows(table: SourceTable) -> Iterator[dict[str, object]]:
    subjects: list[tuple[str | None, SourceTable | SourceColumn]] = [(None, table)]
    for name, subject in subjects + [(column.name, column) for column in table.columns]:
        for is_assumption, sentences in ((True, subject.assumptions), (False, subject.conversions)):
            for sentence in sentences:
                yield {
                    "table_name": table.name,
                    "column_name": name,
                    "is_assumption": is_assumption,
                    "description": sentence,
                }
