"""Where a project keeps its policies, libraries and templates."""

import os
from collections.abc import Iterator
from pathlib import Path

from addm_pipeline.common.starter import starter_folder

POLICIES = "policies"
TERMS, OPERATORS, TEMPLATES = "libraries/terms", "libraries/operators", "libraries/templates"
SHARED_TERMS, OPERATOR_WORDING = "terms/_shared.yaml", "operators/operators.yaml"
BUILT_IN = "built-in"


def yaml_files(root: Path, folder: str) -> dict[str, Path]:
    """By path within the project."""
    return files_in(root, folder, (".yaml", ".yml"))


def files_in(root: Path, folder: str, suffixes: tuple[str, ...]) -> dict[str, Path]:
    paths = (path for path in _walk(root / folder, set()) if path.suffix.lower() in suffixes)
    return dict(sorted((display_name(root, path), path) for path in paths))


def display_name(root: Path, path: Path) -> str:
    name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    return os.fsencode(name).decode(errors="backslashreplace")


def built_in(name: str) -> tuple[str, Path]:
    """A file of the libraries that ship with the package, and what messages call it."""
    return f"{BUILT_IN}/libraries/{name}", starter_folder("libraries") / name


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Follows links, each folder once. Hidden files, such as an editor's lock files, are left out."""
    if not folder.is_dir() or folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if not path.name.startswith("."):
            yield from [path] if path.is_file() else _walk(path, seen)
