"""Where a project keeps its policies, libraries and templates."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from addm_pipeline.common.starter import starter_folder

POLICIES = "policies"
TERMS, OPERATORS, TEMPLATES = "libraries/terms", "libraries/operators", "libraries/templates"
SHARED_TERMS, OPERATOR_WORDING = "terms/_shared.yaml", "operators/operators.yaml"
BUILT_IN = "built-in"


def yaml_files(root: Path, folder: str) -> dict[str, Path]:
    """By path within the project."""
    return files_in(root, folder, (".yaml", ".yml"))


def files_in(root: Path, folder: str, suffixes: tuple[str, ...]) -> dict[str, Path]:
    """A folder that cannot be listed stands for its files, so that reading it fails and is reported like one."""
    return dict(sorted((display_name(root, path), path) for path in _walk(root / folder, suffixes, set())))


def is_within(name: str, others: Iterable[str]) -> bool:
    """Whether a path is one of these, or lies in one."""
    return any(PurePosixPath(name).is_relative_to(other) for other in others)


def display_name(root: Path, path: Path) -> str:
    name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    return os.fsencode(name).decode(errors="backslashreplace")


def built_in(name: str) -> tuple[str, Path]:
    """A file of the libraries that ship with the package, and what messages call it."""
    return f"{BUILT_IN}/libraries/{name}", starter_folder("libraries") / name


def _walk(folder: Path, suffixes: tuple[str, ...], seen: set[Path]) -> list[Path]:
    """Follows links, each folder once. Hidden files, such as an editor's lock files, are left out."""
    try:
        if not folder.is_dir() or folder.resolve() in seen:
            return []
        seen.add(folder.resolve())
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        # A link that leads nowhere is kept, so that it is reported.
        files = [path for path in paths if path.suffix.lower() in suffixes and (path.is_file() or not path.exists())]
    except OSError:
        return [folder]
    return files + [file for path in paths for file in _walk(path, suffixes, seen)]
