"""Parquet files, which keep their types."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from addm_pipeline.ingest.errors import check_width
from addm_pipeline.ingest.parts import Found, Part, Workspace
from addm_pipeline.ingest.scans import cell_names, read_parquet
from addm_pipeline.store.duck import Connection


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    yield [Found(lambda: part_of_parquet(work.connection, path))]


def part_of_parquet(connection: Connection, path: Path) -> Part:
    reader = read_parquet(path)
    columns = connection.execute(f"DESCRIBE FROM {reader}").fetchall()
    check_width(len(columns))
    relation = f"(SELECT NULL AS line, * FROM {reader} AS parquet({', '.join(cell_names(len(columns)))}))"
    types = ("VARCHAR" if column[1] == '"NULL"' else column[1] for column in columns)
    return Part(relation, [column[0].strip() for column in columns], dict(enumerate(types)))
