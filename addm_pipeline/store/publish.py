"""Turning a run's outputs into the next generation, in one step that readers cannot see half done."""

import shutil
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import duckdb
from filelock import FileLock

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.store.duck import PORTABLE, Connection, connect
from addm_pipeline.store.generation import DamagedWarehouseError, Generation, Pointer, read_pointer
from addm_pipeline.store.layout import (
    CATALOG,
    FORMAT_VERSION,
    OBJECT_LIST,
    Layout,
    move_into_place,
    temporary_beside,
    write_atomically,
)
from addm_pipeline.store.manifest import Manifest, StoredTable, StoredView
from addm_pipeline.store.objects import hash_file
from addm_pipeline.store.run import Run

OpenCatalog = Callable[[Path], AbstractContextManager[Connection]]


def open_portable(path: Path) -> Connection:
    return connect(path, **PORTABLE)


def publish_lock(layout: Layout) -> FileLock:
    layout.warehouse.mkdir(exist_ok=True)
    return FileLock(layout.warehouse / "publish.lock")


def current_generation(layout: Layout) -> Generation:
    """The generation to read. A project that was moved or restored elsewhere is published again first."""
    pointer = read_pointer(layout)
    if pointer.root != str(layout.root):
        return publish(Run(layout, pointer.run_id))
    return Generation.pointed_at(layout, pointer)


def publish(run: Run, open_catalog: OpenCatalog = open_portable) -> Generation:
    """Lay the run's outputs over the current generation. Where that changes nothing, the generation stays."""
    layout = run.layout
    with publish_lock(layout):
        run = Run(layout, run.id)  # another run may have published since this one last looked
        base = run.published()
        staged = run.staged()
        manifests = [run.manifest(asset) for asset in run.assets()]
        if base and _is_up_to_date(base, manifests):
            generation = base
        else:
            generation = _write_generation(run, manifests, open_catalog)
        _link_public_catalog(generation)
        for file in staged:
            file.unlink()
    return generation


def _is_up_to_date(generation: Generation, manifests: list[Manifest]) -> bool:
    pointer = read_pointer(generation.layout)
    copies = (generation.catalog, generation.folder / CATALOG)
    return (
        pointer.root == str(generation.layout.root)
        and (generation.folder / OBJECT_LIST).exists()
        and all(_is_published(generation, manifest) for manifest in manifests)
        and all(copy.exists() and hash_file(copy) == pointer.catalog_hash for copy in copies)
    )


def _is_published(generation: Generation, manifest: Manifest) -> bool:
    try:
        published = generation.manifest(manifest.asset)
    except DamagedWarehouseError:
        return False
    return (published.version, published.inputs) == (manifest.version, manifest.inputs)


def _write_generation(run: Run, manifests: list[Manifest], open_catalog: OpenCatalog) -> Generation:
    layout = run.layout
    numbers = [int(path.name) for path in layout.generations.glob("*") if path.name.isdecimal()]
    generation = Generation(layout, max(numbers, default=0) + 1, run.id)
    staging = temporary_beside(generation.folder)
    catalog = staging / generation.catalog.relative_to(generation.folder)
    try:
        catalog.parent.mkdir(parents=True)
        with open_catalog(staging / "new.duckdb") as connection:
            tables = [table for manifest in manifests for table in manifest.tables]
            statements = [create_table(table, run.relation(table), as_view=table.large) for table in tables]
            connection.execute(f"BEGIN; {' '.join(statements)} COMMIT")
            create_views(connection, manifests)
            connection.execute("CHECKPOINT")  # closing would too, but would not report a full disk
        move_into_place(shutil.copyfile(staging / "new.duckdb", staging / "copy"), staging / CATALOG)
        move_into_place(staging / "new.duckdb", catalog)
        for manifest in manifests:
            write_atomically(staging / f"{manifest.asset}.json", manifest.model_dump_json().encode())
        needed = [file for manifest in manifests for file in manifest.files]
        write_atomically(staging / OBJECT_LIST, "\n".join(needed).encode())
        staging.rename(generation.folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    pointer = Pointer(
        format=FORMAT_VERSION,
        generation=generation.number,
        run_id=run.id,
        root=str(layout.root),
        catalog_hash=hash_file(generation.catalog),
    )
    write_atomically(layout.pointer, pointer.model_dump_json().encode())
    return generation


def create_table(table: StoredTable, relation: str, as_view: bool) -> str:
    """The statements that put a table, with its comments, into a catalog."""
    kind, name = "VIEW" if as_view else "TABLE", table.sql_name
    comments = {f"{kind} {name}": table.comment}
    comments |= {f"COLUMN {name}.{identifier(column.name)}": column.comment for column in table.columns}
    return " ".join(
        [
            f"CREATE SCHEMA IF NOT EXISTS {identifier(table.schema_name)};",
            f"CREATE {kind} {name} AS SELECT * FROM {relation};",
            *(f"COMMENT ON {what} IS {literal(text.replace(chr(0), ''))};" for what, text in comments.items() if text),
        ]
    )


def create_views(connection: Connection, manifests: Iterable[Manifest]) -> None:
    """After a partial run, a view may read a table or a column that has gone. It is left out until the next one."""
    statements = [_create_view(view) for manifest in manifests for view in manifest.views]
    try:
        connection.execute(f"BEGIN; {' '.join(statements)} COMMIT")
    except (duckdb.CatalogException, duckdb.BinderException):
        connection.rollback()
        for statement in statements:
            with suppress(duckdb.CatalogException, duckdb.BinderException):
                connection.execute(statement)


def _create_view(view: StoredView) -> str:
    name = identifier(view.schema_name, view.name)
    statement = f"CREATE SCHEMA IF NOT EXISTS {identifier(view.schema_name)}; CREATE VIEW {name} AS {view.sql};"
    if view.comment:
        statement += f" COMMENT ON VIEW {name} IS {literal(view.comment.replace(chr(0), ''))};"
    return statement


def _link_public_catalog(generation: Generation) -> None:
    """Swap a link: renaming over a file that a user has open would leave its write-ahead log behind."""
    layout = generation.layout
    link = temporary_beside(layout.public_catalog)
    try:
        link.symlink_to((generation.folder / CATALOG).relative_to(layout.warehouse))
    except OSError:
        shutil.copyfile(generation.catalog, link)
    link.replace(layout.public_catalog)
