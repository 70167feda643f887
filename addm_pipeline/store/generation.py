"""One published version of the warehouse."""

from functools import cached_property
from pathlib import Path
from typing import Any, Self

import duckdb
from pydantic import BaseModel, ValidationError

from addm_pipeline.common.errors import StoreError
from addm_pipeline.store.duck import Connection, connect, records
from addm_pipeline.store.layout import CATALOG, FORMAT_VERSION, Layout, NewerFormatError
from addm_pipeline.store.manifest import Manifest, StoredTable
from addm_pipeline.store.outputs import Entry, Outputs, read_manifest


class NoWarehouseError(StoreError):
    code = "no_warehouse"


class DamagedWarehouseError(StoreError):
    code = "damaged_warehouse"

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged or missing. Run `addm refresh` to rebuild it.")


class Format(BaseModel):
    format: int


class Pointer(Format):
    """current.json. Replacing this file is what publishes a generation."""

    generation: int
    run_id: str
    root: str  # views hold absolute paths, so a moved project is published again
    catalog_hash: str


def read_pointer(layout: Layout) -> Pointer:
    try:
        content = layout.pointer.read_bytes()
        if (found := Format.model_validate_json(content).format) > FORMAT_VERSION:
            raise NewerFormatError(layout.pointer, found, FORMAT_VERSION)
        return Pointer.model_validate_json(content)
    except (FileNotFoundError, NotADirectoryError):
        raise NoWarehouseError(f"{layout.root} has no warehouse yet. Run `addm refresh` there.") from None
    except ValidationError:
        raise DamagedWarehouseError(layout.pointer) from None


class Generation(Outputs):
    """Immutable, so whatever is read from it can be cached under its number."""

    def __init__(self, layout: Layout, number: int, run_id: str = "") -> None:
        self.layout, self.number, self.run_id = layout, number, run_id
        self.folder = layout.generations / str(number)
        self._manifests: dict[str, Manifest] = {}

    @classmethod
    def pointed_at(cls, layout: Layout, pointer: Pointer) -> Self:
        return cls(layout, pointer.generation, pointer.run_id)

    @property
    def catalog(self) -> Path:
        """The product's own copy: a user's shell may hold the write lock on the public one."""
        return self.folder / "private" / CATALOG

    @cached_property
    def assets(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.json"))

    @property
    def tables(self) -> list[StoredTable]:
        return [table for asset in self.assets for table in self.manifest(asset).tables]

    def manifest(self, asset: str) -> Manifest:
        if asset not in self._manifests:
            try:
                self._manifests[asset] = read_manifest(self.folder, asset) or Manifest(asset=asset, summary="")
            except ValidationError:
                raise DamagedWarehouseError(self.folder / f"{asset}.json") from None
        return self._manifests[asset]

    def entries(self, asset: str, model: type[Entry]) -> dict[str, Entry]:
        try:
            return super().entries(asset, model)
        except ValidationError:
            raise DamagedWarehouseError(self.folder / f"{asset}.json") from None

    def connect(self) -> Connection:
        """A read-only connection for the product's own SQL. Users' SQL goes through the gate's sandbox."""
        try:
            return connect(self.catalog, read_only=True)
        except duckdb.Error:
            raise DamagedWarehouseError(self.catalog) from None

    def records(self, sql: str, *parameters: object) -> list[dict[str, Any]]:
        with self.connect() as connection:
            try:
                return records(connection, sql, *parameters)
            except duckdb.CatalogException:
                raise NoWarehouseError("Only part of the warehouse is built. Run `addm refresh`.") from None
