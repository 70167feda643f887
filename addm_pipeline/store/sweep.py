"""Removing what nothing can need any more."""

import os
import shutil
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from pydantic import ValidationError

from addm_pipeline.store.generation import read_pointer
from addm_pipeline.store.layout import OBJECT_LIST, Layout
from addm_pipeline.store.manifest import Manifest
from addm_pipeline.store.publish import publish_lock


def sweep(layout: Layout, grace_seconds: float) -> None:
    """Remove generations replaced, and runs and objects unused, for longer than the grace period."""
    cutoff = time.time() - grace_seconds
    with publish_lock(layout):
        current = layout.generations / str(read_pointer(layout).generation)
        numbered = [path for path in layout.generations.iterdir() if path.name.isdecimal()]
        generations = sorted(numbered, key=lambda path: int(path.name))
        # A reader may have opened a generation just before it was replaced, so its age counts from then.
        for generation, successor in pairwise(generations):
            if generation != current and (successor / "private").stat().st_mtime < cutoff:
                _remove(generation)
        leftovers = [*layout.runs.glob("*"), *layout.generations.glob(".*"), *layout.warehouse.glob(".*.tmp")]
        for path in leftovers:
            _remove_if_older(path, cutoff)
        needed = _needed_objects(layout)
        for path in layout.objects.glob("*"):
            if path.name not in needed:
                _remove_if_older(path, cutoff)


def _needed_objects(layout: Layout) -> set[str]:
    needed = {name for path in layout.generations.glob(f"*/{OBJECT_LIST}") for name in path.read_text().split()}
    for path in layout.runs.glob("*/*.json"):
        with suppress(ValidationError, FileNotFoundError):
            needed.update(Manifest.model_validate_json(path.read_bytes()).files)
    return needed


def _remove_if_older(path: Path, cutoff: float) -> None:
    with suppress(FileNotFoundError):  # a live run may remove its own scratch files meanwhile
        if max(os.lstat(part).st_mtime for part in (path, *path.glob("**/*"))) < cutoff:
            _remove(path)


def _remove(path: Path) -> None:
    """Windows refuses while a reader has the file open; a later sweep gets it."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
