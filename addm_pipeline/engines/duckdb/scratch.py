"""Temporary folders that do not outlive their process for long, however it ends."""

import os
import shutil
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

PREFIX = "addm-scratch-"
LOCKED_WITHIN_SECONDS = 60  # a younger folder may be one whose maker has yet to lock it


class Scratch:
    """A private folder, locked while its process lives. Making one removes those whose process was killed."""

    def __init__(self) -> None:
        _remove_abandoned()
        self.path = Path(tempfile.mkdtemp(prefix=PREFIX))
        self.remove = weakref.finalize(self, _release, self.path, _lock(self.path), os.getpid())


def discard(folder: Path) -> None:
    """Renamed first, so that a query which is still spilling cannot add a file meanwhile."""
    with suppress(OSError):
        folder = folder.rename(f"{folder}-discarded")
    shutil.rmtree(folder, ignore_errors=True)


def _lock(folder: Path) -> int | None:
    """The descriptor that holds the lock. None if another holds it, or the system has no such locks."""
    if sys.platform == "win32":
        return None
    descriptor = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        return None
    return descriptor


def _release(folder: Path, descriptor: int | None, owner: int) -> None:
    if owner == os.getpid():  # a forked copy leaves the folder to its parent
        shutil.rmtree(folder, ignore_errors=True)
    if descriptor is not None:
        os.close(descriptor)


def _remove_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):  # another user's, or removed meanwhile
            is_old = time.time() - folder.stat().st_mtime > LOCKED_WITHIN_SECONDS
            if is_old and (descriptor := _lock(folder)) is not None:
                _release(folder, descriptor, os.getpid())
