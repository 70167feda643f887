"""Reading assets' outputs, the same way during a run and after it."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from addm_pipeline.common.sql import identifier
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.manifest import Manifest, StoredTable
from addm_pipeline.store.objects import read_parquet

Entry = TypeVar("Entry", bound=BaseModel)


def read_manifest(folder: Path, asset: str) -> Manifest | None:
    path = folder / f"{asset}.json"
    return Manifest.model_validate_json(path.read_bytes()) if path.exists() else None


class Outputs(ABC):
    layout: Layout

    @abstractmethod
    def manifest(self, asset: str) -> Manifest:
        """An asset's output; an empty one if it has never run."""

    def entries(self, asset: str, model: type[Entry]) -> dict[str, Entry]:
        return {key: model.model_validate(entry) for key, entry in self.manifest(asset).entries.items()}

    def meta_table(self, asset: str, name: str) -> StoredTable | None:
        tables = self.manifest(asset).tables
        return next((table for table in tables if (table.schema_name, table.name) == ("meta", name)), None)

    def path(self, file: str) -> Path:
        return self.layout.objects / file

    def parquet(self, *files: str) -> str:
        """SQL that reads objects, for a FROM clause."""
        return read_parquet(self.layout.objects, files)

    def relation(self, table: StoredTable) -> str:
        """SQL that reads a table, for a FROM clause. One with no files has its columns and no rows."""
        if table.files:
            return self.parquet(*table.files)
        nulls = ", ".join(f"NULL::{column.type} AS {identifier(column.name)}" for column in table.columns)
        return f"(SELECT {nulls} LIMIT 0)"
