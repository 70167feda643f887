"""Each source as a task, so that it is read again only when its content or its settings change."""

import os
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from addm_pipeline.catalog.nodes import file_node
from addm_pipeline.common.jsontext import digest
from addm_pipeline.ingest.discovery import Source
from addm_pipeline.ingest.errors import MEMORY_LIMIT, SourceError, UnavailableError, unreadable
from addm_pipeline.ingest.in_place import describe_in_place
from addm_pipeline.ingest.records import Loaded
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection

TRIES = 3
MOST_THREADS = 8  # each holds buffers, and memory is capped


class ChangedError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("Changed while it was read. It is tried again at the next refresh.")


class Reader(ExitStack):
    """Shares one connection among the sources that it has to read."""

    def __init__(self, build: Build) -> None:
        super().__init__()
        self._build = build
        self.versions: dict[str, str] = {}  # of each file's lineage node

    def read(self, source: Source) -> Loaded:
        for _ in range(TRIES):
            try:
                return self._build.result_of(self.task(source))
            except SourceError as error:
                failure = Loaded(error=str(error), may_pass=isinstance(error, UnavailableError) and bool(source.files))
                if not isinstance(error, ChangedError):
                    break
        return failure

    def task(self, source: Source) -> Task[Loaded]:
        if not source.files and not source.settings.url_variable:
            raise SourceError("No readable file is there. Correct the path in addm.yaml, or remove the entry.")
        state = _state(source)
        hashes = _hashes(self._build, source)
        self.versions |= {file_node(path): found for path, found in hashes.items()}
        # A server has no hash before it is read, so each run reads it.
        inputs = (source.stem, source.has_parts, source.settings, hashes or self._build.run.id)
        return Task(source.path, inputs, Loaded, partial(self._load, source, state))

    def _load(self, source: Source, state: object) -> Loaded:
        if source.settings.in_place:
            return describe_in_place(source, self._build)
        from addm_pipeline.ingest.loading import load  # slow to import, and an unchanged refresh does without

        loaded = load(source, self._build.objects, self._connection)
        # A database is read in one transaction, so a change meanwhile does no harm.
        if not source.is_database and _state(source) != state:
            raise ChangedError
        return loaded

    @cached_property
    def _connection(self) -> Connection:
        threads = min(MOST_THREADS, os.cpu_count() or 1)
        return self.enter_context(self._build.objects.connect(memory_limit=MEMORY_LIMIT, threads=threads))


def _hashes(build: Build, source: Source) -> dict[str, str]:
    """By the path that users see. A database's hash covers its log."""
    try:
        found = {path: build.file_hash(file) for path, file in source.files.items()}
        logs = [build.file_hash(log) for log in source.watched[len(found) :]]
    except OSError as error:
        if error.filename and Path(error.filename) in source.watched:
            raise unreadable(error) from None
        raise
    return {path: digest(own, logs) for path, own in found.items()} if logs else found


def _state(source: Source) -> list[tuple[int, ...]]:
    try:
        stats = [file.stat() for file in source.files.values()]
    except OSError as error:
        raise unreadable(error) from None
    if closed := [path for path, stat in zip(source.files, stats, strict=True) if S_ISDIR(stat.st_mode)]:
        raise UnavailableError(f"The folder {closed[0]} cannot be opened. Give this user permission to read it.")
    if not all(S_ISREG(stat.st_mode) for stat in stats):
        raise SourceError("Is a pipe or a device, not a file.")
    return [(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino) for stat in stats]
