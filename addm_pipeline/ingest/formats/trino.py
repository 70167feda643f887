"""Trino's tables and views, streamed to disk one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.errors import LimitError
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.server import Server
from addm_pipeline.engines.servers import open_server
from addm_pipeline.ingest.errors import UnavailableError, check_width
from addm_pipeline.ingest.in_place import origin_of, without_excluded_columns
from addm_pipeline.ingest.parts import Found, Part, new_file
from addm_pipeline.ingest.scans import cell_names, line_size, read_csv
from addm_pipeline.ingest.selection import Selection

LONGEST_COPY_SECONDS = 86_400


@contextmanager
def tables_in(variable: str, selection: Selection, scratch: Path) -> Iterator[list[Found]]:
    with _failures():
        server = open_server(variable, Limits())
        tables = server.tables(selection.settings.include)
    found = []
    for table in tables:
        read = partial(_read, server, table, selection, scratch)
        *_, full_name = origin_of(table)  # patterns match it as they do a sheet's name
        found.append(Found(read, table.table, table.schema_name, sheet=full_name, comment=table.comment))
    yield found


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (QueryError, LimitError) as error:
        raise UnavailableError(str(error)) from None


def _read(server: Server, table: SourceTable, selection: Selection, scratch: Path) -> Part:
    columns, file = without_excluded_columns(table, selection).columns, new_file(scratch)
    check_width(len(columns))
    names = ["line", *cell_names(len(columns))]
    sql = f"SELECT {', '.join(server.as_text(column, column.sql) for column in columns)} FROM {table.sql_name}"
    with (
        _failures(),
        server.session() as session,
        session.statement(sql, LONGEST_COPY_SECONDS) as stream,
        file.open("w", encoding="utf-8", newline="") as out,
    ):
        out.write(",".join(names) + "\n")
        out.writelines(f"0,{','.join(map(_quoted, row))}\n" for row in stream.rows)
    reader = read_csv(file, names, allow_quoted_nulls=False, header=True, **line_size(file))
    return Part(
        f"(SELECT * REPLACE (NULL AS line) FROM {reader})",
        [column.name for column in columns],
        {place: "VARCHAR" if kind_of(column.type) == "other" else column.type for place, column in enumerate(columns)},
        column_comments={column.name: column.comment for column in columns if column.comment},
    )


def _quoted(text: str | None) -> str:
    return "" if text is None else '"' + text.replace('"', '""') + '"'
