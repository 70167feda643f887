"""A step of the pipeline, described without Dagster. `assets` makes each one a software-defined asset."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from addm_pipeline.common.errors import AddmError, StoreError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.settings import Settings
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import Manifest, Output, Problem
from addm_pipeline.store.run import Run

PACKAGE = Path(__file__).parent.parent
SHARED_CODE = ("common", "config", "models")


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
        """A hash of the code behind the stage, so that an upgrade recomputes what it could change."""
        domain = Path(str(sys.modules[self.build.__module__].__file__)).relative_to(PACKAGE).parts[0]
        return digest([_code_hash(package) for package in (domain, *SHARED_CODE)])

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

    def inputs(self, build: Build, kinds: Sequence[str]) -> dict[str, str]:
        """A hash of each of these kinds of input, as it is now."""
        inputs = {}
        if "files" in kinds:
            paths = self.watched_files(build.root, build.settings)
            names = [os.fsencode(os.path.relpath(path, build.root)) for path in paths]
            inputs["files"] = digest(names, [_hash(build, path) for path in paths])
        if "settings" in kinds:
            inputs["settings"] = digest([getattr(build.settings, key) for key in self.settings])
        if "journal" in kinds:
            with suppress(StoreError):  # the stage itself reports it
                inputs["journal"] = str(build.journal.latest(*self.journal))
        return inputs


def _hash(build: Build, path: Path) -> str:
    try:
        return build.file_hash(path)
    except OSError:
        return "unreadable"


@cache
def _code_hash(package: str) -> str:
    files = (path for path in (PACKAGE / package).rglob("*") if path.is_file() and path.suffix != ".pyc")
    return digest([path.read_bytes() for path in sorted(files)])
