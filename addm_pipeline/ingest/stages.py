"""This package's part of the pipeline."""

import re
from functools import partial
from pathlib import Path

from addm_pipeline.common.sql import literal
from addm_pipeline.models.sources import SourceColumn, SourceTable
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import Column, MetaTable, Output, StoredTable
from addm_pipeline.store.stage import Check, Stage

SOURCES = MetaTable(
    "sources",
    "One row per source table.",
    table_name=("VARCHAR", "The table."),
    path=("VARCHAR", "Where it was read from."),
    status=("VARCHAR", "loaded, stale or failed."),
    row_count=("BIGINT", "Rows loaded."),
    column_count=("INTEGER", "The source's own columns."),
    rejected_rows=("BIGINT", "Lines that were not loaded."),
    message=("VARCHAR", "Why the table is stale or failed."),
)


def _files(root: Path, _: object = None) -> list[Path]:
    return sorted(path for path in (root / "data").glob("*") if path.suffix in (".csv", ".parquet"))


def _load(build: Build, path: Path) -> SourceTable:
    name = re.sub(r"[\W_]+", "_", path.stem.lower())
    with build.objects.connect() as connection:
        reader = f"read_csv({literal(path)}, sample_size = -1)" if path.suffix == ".csv" else literal(path)
        file = build.objects.add_query(connection, f"FROM {reader}")
        shape = connection.execute(f"DESCRIBE FROM {build.parquet(file)}").fetchall()
        rows = connection.execute(f"SELECT count(*) FROM {build.parquet(file)}").fetchall()[0][0]
    columns = [SourceColumn(name=row[0], type=row[1]) for row in shape]
    place = path.relative_to(build.root).as_posix()
    return SourceTable(
        name=name,
        schema_name="main",
        table=name,
        path=place,
        status="loaded",
        file=file,
        version=file[:24],
        row_count=rows,
        columns=columns,
    )


def build_source_tables(build: Build) -> Output:
    tasks = [
        Task(path.name, build.file_hash(path), SourceTable, partial(_load, build, path)) for path in _files(build.root)
    ]
    tables = [build.result_of(task) for task in tasks]
    rows = [dict(table) | {"table_name": table.name, "column_count": len(table.columns)} for table in tables]
    stored = [
        StoredTable(
            schema_name="main",
            name=table.table,
            files=[str(table.file)],
            large=True,
            columns=[Column(name=column.name, type=column.type) for column in table.columns],
        )
        for table in tables
    ]
    edges = [(f"file:{table.path}", f"table:{table.name}") for table in tables]
    edges += [(f"table:{t.name}", f"column:{t.name}.{column.name}") for t in tables for column in t.columns]
    return Output(
        summary=f"{len(tables)} tables",
        tables=[build.table(SOURCES, rows), *stored],
        entries={table.name: table for table in tables},
        edges=edges,
    )


STAGES = (
    Stage(
        name="source_tables",
        group="data",
        description="One row per source table.",
        build=build_source_tables,
        check=Check("sources_load", "Every source could be read."),
        files=_files,
        settings=("sources",),
    ),
)
