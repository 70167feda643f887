"""A step of the pipeline, described without Dagster. `assets` makes each one a software-defined asset."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from addm_pipeline.common.errors import AddmError, StoreError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.settings import Settings
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.code import code_version
from addm_pipeline.store.manifest import Manifest, Output, Problem
from addm_pipeline.store.run import Run

EACH_FILE = "files/"  # in a manifest's inputs, before the path of each watched file


@dataclass(frozen=True)
class Check:
    """An asset check that passes when the output has no problems."""

    name: str
    description: str
    in_summary: bool = True  # whether `addm refresh` repeats its warnings


@dataclass(frozen=True)
class Stage:
    name: str
    group: str
    description: str  # says what one row is
    build: Callable[[Build], Output]
    deps: tuple[str, ...] = ()
    check: Check | None = None
    # What the sensors watch for it: files (existing or not), top-level keys of addm.yaml, and kinds of journal entry.
    files: Callable[[Path, Settings], Sequence[Path]] | None = None
    settings: tuple[str, ...] = ()
    journal: tuple[str, ...] = ()
    # The tasks that `build` will ask for, when they can be done side by side on workers.
    tasks: Callable[[Build], Sequence[Task[Any]]] | None = None
    uses_model: bool = False
    # For its first meta table: each column's inputs, as "asset.column".
    column_lineage: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def code_version(self) -> str:
        return code_version(self.build.__module__.split(".")[1])

    @contextmanager
    def start(self, run: Run, settings: Settings, progress: Callable[[str], None] = lambda _: None) -> Iterator[Build]:
        build = Build(run, settings, self.code_version, progress)
        with closing(build.journal):
            yield build

    def materialize(self, build: Build) -> Manifest:
        """Build the asset and stage its manifest. After an expected failure, the last output stays, with a problem."""
        last, inputs = build.manifest(self.name), self.inputs(build, self.watches)
        try:
            output, kept = self.build(build), []
        except AddmError as error:
            fields = {name: getattr(last, name) for name in Output.model_fields}
            output, kept = Output(**fields | {"problems": [Problem(message=str(error))]}), last.files
        version = digest(output)
        files = {*kept, *build.objects.used, *output.edge_files}.union(*(table.files for table in output.tables))
        run_id = last.run_id if version == last.version else build.run.id
        manifest = Manifest(
            **dict(output), asset=self.name, version=version, run_id=run_id, inputs=inputs, files=sorted(files)
        )
        build.run.stage(manifest)
        return manifest

    def watched_files(self, root: Path, settings: Settings) -> list[Path]:
        return sorted(path for path in self.files(root, settings) if path.is_file()) if self.files else []

    @property
    def watches(self) -> list[str]:
        return [kind for kind in ("files", "settings", "journal") if getattr(self, kind)]

    def inputs(
        self, build: Build, kinds: Sequence[str], hash_of: Callable[[Path], str] | None = None
    ) -> dict[str, str]:
        """A hash of each of these kinds of input as it is now, and of each file, so that a change can be named."""
        inputs = {}
        if "files" in kinds:
            paths = self.watched_files(build.root, build.settings)
            names = [os.fsencode(os.path.relpath(path, build.root)) for path in paths]
            hashes = [_hash(path, hash_of or build.file_hash) for path in paths]
            inputs["files"] = digest(names, hashes)
            for name, content in zip(names, hashes, strict=True):
                inputs[EACH_FILE + name.decode(errors="backslashreplace")] = content
        if "settings" in kinds:
            inputs["settings"] = digest([getattr(build.settings, key) for key in self.settings])
        if "journal" in kinds:
            with suppress(StoreError):  # the stage itself reports it
                inputs["journal"] = str(build.journal.latest(*self.journal))
        return inputs


def changed_files(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """Given a stage's inputs at two times, such lines as 'policies/churn/V1.yaml (edited)'."""
    if "files" not in now or before.get("files") == now["files"]:
        return []
    changes = []
    for key in sorted({*before, *now}):
        if key.startswith(EACH_FILE) and before.get(key) != now.get(key):
            how = "edited"
            if key not in before:
                how = "new"
            elif key not in now:
                how = "removed"
            changes.append(f"{key.removeprefix(EACH_FILE)} ({how})")
    return changes


def _hash(path: Path, hash_of: Callable[[Path], str]) -> str:
    try:
        return hash_of(path)
    except OSError:
        return "unreadable"
