"""Where a project keeps its state, and the format of that state."""

import os
import uuid
from dataclasses import dataclass
from pathlib import Path

from addm_pipeline.common.errors import StoreError

FORMAT_VERSION = 1
CATALOG = "warehouse.duckdb"
OBJECT_LIST = "objects.txt"  # in each generation: the objects that it needs


class NewerFormatError(StoreError):
    code = "newer_format"

    def __init__(self, path: Path, found: int, supported: int) -> None:
        super().__init__(f"{path} has format {found}, and this release reads {supported}. Upgrade addm-pipeline.")


@dataclass(frozen=True)
class Layout:
    root: Path  # absolute

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse"

    @property
    def public_catalog(self) -> Path:
        return self.warehouse / CATALOG

    @property
    def pointer(self) -> Path:
        return self.warehouse / "current.json"

    @property
    def objects(self) -> Path:
        return self.warehouse / "objects"

    @property
    def generations(self) -> Path:
        return self.warehouse / "generations"

    @property
    def runs(self) -> Path:
        return self.warehouse / "runs"

    @property
    def journal(self) -> Path:
        return self.warehouse / "journal.sqlite"

    @property
    def dagster_home(self) -> Path:
        return self.warehouse / "dagster"


def temporary_beside(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex}.tmp")


def move_into_place(temporary: Path, path: Path) -> None:
    """Flush a finished file to disk, then give it its name, so that the name never stands for half a file."""
    with temporary.open("rb+") as file:
        os.fsync(file.fileno())
    temporary.replace(path)


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = temporary_beside(path)
    try:
        temporary.write_bytes(content)
        move_into_place(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
