"""Finding the sources: what is in data/, and what addm.yaml names."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from addm_pipeline.config.sources import Format, SourceSettings
from addm_pipeline.ingest.selection import slug

DATA = "data"
SUFFIXES: dict[Format, tuple[str, ...]] = {
    "csv": (".csv", ".tsv", ".tab", ".psv", ".txt"),
    "json": (".json", ".jsonl", ".ndjson"),
    "excel": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "parquet": (".parquet", ".pq"),
    "sqlite": (".sqlite", ".sqlite3", ".db", ".db3"),
    "duckdb": (".duckdb", ".ddb"),
}
FORMATS = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
DATABASES = ("sqlite", "duckdb")
LOG_ENDINGS = (".wal", "-wal")  # a database's newest changes
# Lock files, unfinished downloads, backups and notes.
SKIPPED_STARTS = (".", "~", "#", "__MACOSX", "_SUCCESS", "_temporary", "_metadata", "_common_metadata", "_delta_log")
SKIPPED_ENDINGS = (
    *LOG_ENDINGS,
    "-shm",
    "-journal",
    "~",
    ".tmp",
    ".part",
    ".crdownload",
    ".lock",
    ".bak",
    ".crc",
    ".md",
)
SKIPPED_NAMES = {"readme", "readme.txt", "license", "license.txt", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Source:
    """What is read in one piece: a file, the parts of a table, or a server."""

    path: str  # as users see it
    stem: str  # the name of its table, if it has one only
    settings: SourceSettings
    files: dict[str, Path] = field(default_factory=dict)  # by the path that users see
    has_parts: bool = False

    @property
    def is_database(self) -> bool:
        formats = (format_of(file, self.settings) for file in self.files.values())
        return bool(self.settings.postgres_url_env) or any(name in DATABASES for name in formats)

    @property
    def watched(self) -> list[Path]:
        files = list(self.files.values())
        logs = (file.with_name(file.name + ending) for file in files for ending in LOG_ENDINGS if self.is_database)
        return files + [log for log in logs if log.is_file() and log.stat().st_size]


@dataclass
class Discovery:
    sources: list[Source]
    unknown: list[str]  # files of no known format


def format_of(file: Path, settings: SourceSettings) -> Format | None:
    name = file.name.lower()
    found = FORMATS.get(Path(name.removesuffix(".gz")).suffix)
    return settings.format or (found if found in ("csv", "json") or not name.endswith(".gz") else None)


def discover(root: Path, entries: list[SourceSettings]) -> Discovery:
    """An entry with `table` makes one table of its matches. Any other file or folder is a source of its own."""
    places = {path: SourceSettings(path=DATA) for path in _children(root / DATA)}
    groups = []
    for entry in (entry for entry in entries if entry.path):
        matches = _matches(root, str(entry.path))
        if entry.table or not (matches or glob.has_magic(str(entry.path)) or entry.path == DATA):
            groups.append((entry, matches))
        else:
            places |= {path: places[path].overlaid_with(entry) if path in places else entry for path in matches}
    found = Discovery([], [])
    grouped = {path for _, matches in groups for path in matches}
    for entry, matches in groups:
        found.sources.append(_group(root, entry, matches, places, found.unknown))
    for path, settings in sorted(places.items()):
        if path not in grouped:
            found.sources += _sources_at(
                root, path, settings, grouped | places.keys() if path.is_dir() else set(), found.unknown
            )
    servers = (entry for entry in entries if entry.postgres_url_env)
    found.sources += [
        Source(f"postgres:{one.postgres_url_env}", slug(str(one.postgres_url_env)), one) for one in servers
    ]
    return found


def _group(
    root: Path, entry: SourceSettings, matches: list[Path], places: dict[Path, SourceSettings], unknown: list[str]
) -> Source:
    settings = entry
    for other in {id(places[path]): places[path] for path in matches if path in places}.values():
        settings = other.overlaid_with(settings)
    files = _readable(root, [file for path in matches for file in _files_in(path, set())], settings, unknown)
    is_one_file = matches == [_absolute(root, str(entry.path))] and not matches[0].is_dir()
    path = _shown(root, _absolute(root, str(entry.path)))
    return Source(path, entry.table or _stem(Path(path)), settings, files, has_parts=not is_one_file)


def _sources_at(
    root: Path, path: Path, settings: SourceSettings, taken: set[Path], unknown: list[str]
) -> Iterator[Source]:
    files = _readable(root, list(_files_in(path, taken)), settings, unknown)
    databases = {name: file for name, file in files.items() if format_of(file, settings) in DATABASES}
    yield from (Source(name, _stem(file), settings, {name: file}) for name, file in databases.items())
    if rest := {name: file for name, file in files.items() if name not in databases}:
        is_folder = path.is_dir()
        yield Source(_shown(root, path), _stem(path), settings, rest, has_parts=is_folder)


def _readable(root: Path, files: list[Path], settings: SourceSettings, unknown: list[str]) -> dict[str, Path]:
    unknown += [_shown(root, file) for file in files if not format_of(file, settings)]
    return {_shown(root, file): file for file in files if format_of(file, settings)}


def _matches(root: Path, pattern: str) -> list[Path]:
    path = _absolute(root, pattern)
    if path == root / DATA:
        return _children(path)
    if os.path.lexists(path):
        return [path]
    found = glob.glob(os.path.expanduser(pattern), root_dir=root, recursive=True)  # noqa: PTH111, PTH207
    paths = {_absolute(root, name) for name in found}
    # With **, the files are matched one by one, and their folders would bring them in again.
    return sorted(one for one in paths if not _is_skipped(one) and not ("**" in pattern and one.is_dir()))


def _files_in(path: Path, taken: set[Path], above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif (real := path.resolve()) not in above:
        for child in _children(path):
            if child not in taken:
                yield from _files_in(child, taken, above | {real})


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _is_skipped(path))
    except (FileNotFoundError, NotADirectoryError):
        return []


def _is_skipped(path: Path) -> bool:
    name = path.name.lower()
    return path.name.startswith(SKIPPED_STARTS) or name.endswith(SKIPPED_ENDINGS) or name in SKIPPED_NAMES


def _absolute(root: Path, path: str) -> Path:
    return Path(os.path.normpath(root / os.path.expanduser(path)))  # noqa: PTH111


def _shown(root: Path, path: Path) -> str:
    """Relative to the project where it is in or beside it. A name that is not UTF-8 is made so."""
    near = Path(os.path.relpath(path, root)) if path.is_relative_to(root.parent) else path
    return os.fsencode(near.as_posix()).decode(errors="replace")


def _stem(path: Path) -> str:
    name = Path(path.name[:-3] if path.name.lower().endswith(".gz") else path.name)
    return slug(name.name if path.is_dir() and name.suffix.lower() not in FORMATS else name.stem)
