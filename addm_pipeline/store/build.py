"""What a stage works with while it builds one asset."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from pydantic import BaseModel, ValidationError

from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.settings import Settings
from addm_pipeline.store.journal import Journal
from addm_pipeline.store.layout import write_atomically
from addm_pipeline.store.manifest import Manifest, MetaTable, StoredTable
from addm_pipeline.store.objects import Objects, hash_file
from addm_pipeline.store.outputs import Entry, Outputs
from addm_pipeline.store.run import Run

# Some file systems keep times to two seconds, so a file this fresh could change again and look the same.
SETTLED_SECONDS = 2


@dataclass(frozen=True)
class Task(Generic[Entry]):
    """Work whose result is kept under a hash of its inputs. If it raises, nothing is kept."""

    name: str
    inputs: object  # everything that the result depends on, as plain values and models
    result: type[Entry]
    work: Callable[[], Entry]


class Memo(BaseModel):
    result: Any
    files: list[str]


class FileHash(BaseModel):
    hash: str


def _hashing(path: Path) -> Task[FileHash] | None:
    """None for a file too fresh for its size and times to stand for its content."""
    stat = path.stat()
    if abs(time.time() - stat.st_mtime) < SETTLED_SECONDS:
        return None
    inputs = (bytes(path), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino)
    return Task("hash", inputs, FileHash, lambda: FileHash(hash=hash_file(path)))


class Build(Outputs):
    """Reads other assets' outputs. Reading its own asset gives the last output, for keeping a last good version."""

    def __init__(self, run: Run, settings: Settings, code_version: str, progress: Callable[[str], None]) -> None:
        self.run, self.settings, self.progress = run, settings, progress
        self.layout, self.root = run.layout, run.layout.root
        self.objects = Objects(self.layout.objects)
        self.journal = Journal(self.layout.journal)
        self.worked_on: list[str] = []
        self._code_version = code_version

    def manifest(self, asset: str) -> Manifest:
        return self.run.manifest(asset)

    def table(self, table: MetaTable, rows: Iterable[Mapping[str, object]]) -> StoredTable:
        return table.stored_in([self.objects.add_rows(table, rows)])

    def is_done(self, task: Task[Any]) -> bool:
        return self._recall(task) is not None

    def result_of(self, task: Task[Entry]) -> Entry:
        """The kept result, with the objects that it wrote, or else a new one."""
        if (result := self._recall(task)) is not None:
            return result
        self.progress(task.name)
        self.worked_on.append(task.name)
        return self._work(task)

    def quiet_result_of(self, task: Task[Entry]) -> Entry:
        """The same, for housekeeping that is not worth showing as progress."""
        return self._recall(task) or self._work(task)

    def file_hash(self, path: Path) -> str:
        """The hash of a file's content, which is read only when its size or times have changed."""
        task = _hashing(path)
        return self.quiet_result_of(task).hash if task else hash_file(path)

    def kept_file_hash(self, path: Path) -> str | None:
        """The same, if it is known without reading the file."""
        task = _hashing(path)
        kept = self._recall(task) if task else None
        return kept.hash if kept else None

    def _memo_name(self, task: Task[Any]) -> str:
        return f"{digest(self._code_version, task.result.__name__, task.name, task.inputs)}.json"

    def _recall(self, task: Task[Entry]) -> Entry | None:
        name = self._memo_name(task)
        try:
            memo = Memo.model_validate_json(self.path(name).read_bytes())
            return task.result.model_validate(memo.result) if self.objects.keep(name, *memo.files) else None
        except (FileNotFoundError, ValidationError):
            return None

    def _work(self, task: Task[Entry]) -> Entry:
        name, first = self._memo_name(task), len(self.objects.used)
        result = task.work()
        memo = Memo(result=result.model_dump(mode="json"), files=self.objects.used[first:])
        write_atomically(self.path(name), memo.model_dump_json().encode())
        self.objects.keep(name)
        return result
