"""A hash of the code behind a stage, so that an upgrade recomputes what it could change."""

import re
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from addm_pipeline.common.jsontext import digest

ROOT = Path(__file__).parent.parent
DISTRIBUTION = "addm-pipeline"
# Searching the text finds late imports too, and is far quicker than parsing it.
MENTION = re.compile(rf"\b{ROOT.name}(?:\.| import )(\w+)".encode())


@cache
def code_version(package: str, root: Path = ROOT) -> str:
    """Covers the package, those that it imports directly or not, their data files, and our libraries' versions."""
    hashes: dict[str, str] = {}
    pending = [package]
    while pending:
        name = pending.pop()
        if name not in hashes:
            hashes[name], imported = _read_package(root, name)
            pending += imported
    return digest(sorted(hashes.items()), _library_versions())


@cache
def _read_package(root: Path, name: str) -> tuple[str, list[str]]:
    """The hash of a package's files, and the packages that they mention."""
    contents = []
    imported: set[str] = set()
    for path in sorted([root / f"{name}.py", *(root / name).rglob("*")]):
        if path.is_file() and "__pycache__" not in path.parts:
            content = path.read_bytes()
            contents.append((path.relative_to(root).as_posix(), content))
            if path.suffix == ".py":
                imported.update(match.decode() for match in MENTION.findall(content))
    return digest(contents), sorted(imported)


@cache
def _library_versions() -> dict[str, str]:
    """Extras are left out, since a worker may have other extras than the process that it works for."""
    versions = {}
    with suppress(metadata.PackageNotFoundError):  # run from a checkout that was never installed
        for requirement in metadata.requires(DISTRIBUTION) or []:
            if "extra ==" not in requirement:
                name = re.split(r"[^\w.-]", requirement)[0]
                versions[name] = metadata.version(name)
    return versions
