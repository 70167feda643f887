"""Finding the sources: what is in data/, and what addm.yaml names."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from addm_pipeline.catalog.sources import SERVER
from addm_pipeline.config.sources import Format, SourceSettings
from addm_pipeline.ingest.selection import slug

DATA = "data"
POSTGRES = "postgres:"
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
SKIPPED_ENDINGS = ("-shm", "-journal", "~", ".tmp", ".part", ".crdownload", ".lock", ".bak", ".crc", ".md")
SKIPPED_NAMES = {"readme", "readme.txt", "license", "license.txt", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Source:
    """What is read in one piece: a file, the parts of a table, or a server."""

    path: str  # as users see it
    stem: str  # the name of its table, if it has one only
    settings: SourceSettings
    files: dict[str, Path] = field(default_factory=dict)  # by the path that users see
    has_parts: bool = False

    @cached_property
    def is_database(self) -> bool:
        formats = (format_of(file, self.settings) for file in self.files.values())
        return bool(self.settings.url_variable) or any(name in DATABASES for name in formats)

    @property
    def watched(self) -> list[Path]:
        files = list(self.files.values())
        logs = (file.with_name(file.name + ending) for file in files for ending in LOG_ENDINGS if self.is_database)
        return files + [log for log in logs if os.path.isfile(log) and log.stat().st_size]  # noqa: PTH113


def format_of(file: Path, settings: SourceSettings) -> Format | None:
    name = file.name.lower()
    found = FORMATS.get(Path(name.removesuffix(".gz")).suffix)
    return settings.format or (found if found in ("csv", "json") or not name.endswith(".gz") else None)


class Discovery:
    """An entry with `table` makes one table of its matches. Any other file or folder is a source of its own."""

    def __init__(self, root: Path, entries: list[SourceSettings]) -> None:
        self._root = root
        self.unknown: list[str] = []  # files of no known format
        self.unmatched: list[str] = []  # globs
        self._places = dict.fromkeys(_children(root / DATA), SourceSettings(path=DATA))
        groups = []
        for entry, pattern in ((entry, entry.path) for entry in entries if entry.path):
            matches = _matches(root, pattern)
            if entry.table or not (matches or glob.has_magic(pattern) or pattern == DATA):
                groups.append((entry, _absolute(root, pattern), matches))
            elif not matches:
                self.unmatched.append(pattern)
            else:
                self._places |= {path: self._places.get(path, entry).overlaid_with(entry) for path in matches}
        grouped = {path for _, _, matches in groups for path in matches}
        self._named = grouped | self._places.keys()
        self.sources = [
            *(self._group(*group) for group in groups),
            *(source for path in sorted(self._places.keys() - grouped) for source in self._sources_at(path)),
            *(_server(entry, entry.url_variable) for entry in entries if entry.url_variable),
        ]

    def _group(self, entry: SourceSettings, place: Path, matches: list[Path]) -> Source:
        settings = entry
        for other in (self._places[path] for path in matches if path in self._places):
            settings = other.overlaid_with(settings)
        files = self._readable([file for path in matches for file in _files_in(path, set())], settings)
        is_one_file = matches == [place] and not _is_folder(place)
        return Source(_shown(self._root, place), entry.table or _stem(place), settings, files, not is_one_file)

    def _sources_at(self, path: Path) -> Iterator[Source]:
        """A folder's files are parts of one table, apart from databases and what the settings name."""
        settings = self._places[path]
        files = self._readable(list(_files_in(path, self._named)), settings)
        databases = {name: file for name, file in files.items() if format_of(file, settings) in DATABASES}
        yield from (Source(name, _stem(file), settings, {name: file}) for name, file in databases.items())
        if parts := {name: file for name, file in files.items() if name not in databases}:
            yield Source(_shown(self._root, path), _stem(path), settings, parts, has_parts=_is_folder(path))

    def _readable(self, files: list[Path], settings: SourceSettings) -> dict[str, Path]:
        """A folder that cannot be listed is kept, so that its table fails and does not just lose rows."""
        kept = {file: bool(format_of(file, settings)) or _is_folder(file) for file in files}
        self.unknown += [_shown(self._root, file) for file in files if not kept[file]]
        return {_shown(self._root, file): file for file in files if kept[file]}


def _server(entry: SourceSettings, variable: str) -> Source:
    prefix = POSTGRES if entry.postgres_url_env and not entry.in_place else SERVER
    return Source(f"{prefix}{variable}", slug(variable), entry)


def _matches(root: Path, pattern: str) -> list[Path]:
    path = _absolute(root, pattern)
    if path == root / DATA:
        return _children(path)
    if os.path.lexists(path):
        return [path]
    found = glob.glob(os.path.expanduser(pattern), root_dir=root, recursive=True)  # noqa: PTH111, PTH207
    paths = {_absolute(root, name) for name in found}
    # With **, the files are matched one by one, and their folders would bring them in again.
    return sorted(path for path in paths if not _is_skipped(path) and not ("**" in pattern and _is_folder(path)))


def _files_in(path: Path, taken: set[Path], above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if not _is_folder(path) or not os.access(path, os.R_OK | os.X_OK):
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


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  Path.is_dir raises on a link into a closed folder


def _is_skipped(path: Path) -> bool:
    name = path.name.lower()
    return path.name.startswith(SKIPPED_STARTS) or name.endswith(SKIPPED_ENDINGS + LOG_ENDINGS) or name in SKIPPED_NAMES


def _absolute(root: Path, path: str) -> Path:
    return Path(os.path.normpath(root / os.path.expanduser(path)))  # noqa: PTH111


def _shown(root: Path, path: Path) -> str:
    """Relative to the project where it is in or beside it. A name that is not UTF-8 is made so."""
    near = os.path.relpath(path, root) if str(path).startswith(str(root.parent)) else str(path)
    return os.fsencode(near.replace(os.sep, "/")).decode(errors="replace")


def _stem(path: Path) -> str:
    name = Path(path.name[:-3] if path.name.lower().endswith(".gz") else path.name)
    return slug(name.name if _is_folder(path) and name.suffix.lower() not in FORMATS else name.stem)
