"""One DuckDB file that needs nothing else."""

import tempfile
from pathlib import Path

import duckdb

from addm_pipeline.common.errors import StoreError
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import move_into_place
from addm_pipeline.store.publish import create_table, create_views, open_portable


def export(generation: Generation, path: Path) -> None:
    if path.parent.resolve().is_relative_to(generation.layout.warehouse.resolve()):
        raise StoreError(f"{path} is inside the warehouse, which refreshes rewrite. Choose another folder.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
        staging = Path(folder) / "export.duckdb"
        try:
            with open_portable(staging) as connection:
                for table in generation.tables:
                    connection.execute(create_table(table, generation.relation(table), as_view=False))
                create_views(connection, map(generation.manifest, generation.assets))
                connection.execute("CHECKPOINT")
        except duckdb.Error as error:
            raise StoreError(f"{path} could not be written: {error}") from None
        move_into_place(staging, path)
