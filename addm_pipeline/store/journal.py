"""What cannot be rebuilt, appended to one SQLite file that many processes share."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from addm_pipeline.common.errors import StoreError
from addm_pipeline.common.jsontext import dumps
from addm_pipeline.store.layout import NewerFormatError

FORMAT_VERSION = 1
BUSY_SECONDS = 60
PAGE = 2000
REMOVAL = "removal"  # the kind of entry that says that others were removed
INSERT = "INSERT INTO entries (kind, key, at, body) VALUES (?, ?, ?, ?)"
SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE entries (seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, key TEXT NOT NULL, at TEXT NOT NULL, body TEXT);
CREATE INDEX by_kind ON entries (kind);
CREATE INDEX by_key ON entries (kind, key);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class JournalError(StoreError):
    code = "journal_error"


@dataclass(frozen=True)
class Entry:
    seq: int
    key: str
    at: datetime
    body: Any


class Journal:
    """Entries have a kind, a key to find them by, and a JSON body. None is ever changed. Safe across threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def append(self, kind: str, key: str, body: object) -> None:
        self.append_all([(kind, key, body)])

    def append_all(self, entries: Iterable[tuple[str, str, object]]) -> None:
        """Append (kind, key, body) entries, all or none."""
        at = datetime.now(UTC).isoformat()
        rows = [(kind, key, at, dumps(body)) for kind, key, body in entries]
        with self._connected() as connection, connection:
            connection.executemany(INSERT, rows)

    def read(
        self,
        kind: str,
        key: str | None = None,
        after: int = 0,
        first: int | None = None,
        last: int | None = None,
        where: tuple[str, str] | None = None,
    ) -> list[Entry]:
        """Entries of a kind, oldest first: those with a key, those after a `seq`, or the first or last few.

        `where` is a field of the body and its value. No index serves it, so use it with `last`.
        """
        if not self.path.exists():
            return []
        sql = "SELECT seq, key, at, body FROM entries WHERE kind = ? AND seq > ?"
        parameters: list[object] = [kind, after]
        if key is not None:
            sql += " AND key = ?"
            parameters.append(key)
        if where is not None:
            sql += " AND json_extract(body, '$.' || ?) = ?"
            parameters.extend(where)
        if last is not None:
            sql += f" ORDER BY seq DESC LIMIT {last:d}"
        elif first is not None:
            sql += f" ORDER BY seq LIMIT {first:d}"
        with self._connected() as connection:
            rows = sorted(connection.execute(sql, parameters))
            return [Entry(seq, key, datetime.fromisoformat(at), json.loads(body)) for seq, key, at, body in rows]

    def scan(self, kind: str) -> Iterator[Entry]:
        """Every entry of a kind, oldest first, with only a page of them in memory."""
        after = 0
        while page := self.read(kind, after=after, first=PAGE):
            yield from page
            after = page[-1].seq

    def count(self, kind: str, after: int, through: int) -> int:
        """How many entries of a kind have a `seq` in this range."""
        sql = "SELECT count(*) FROM entries WHERE kind = ? AND seq > ? AND seq <= ?"
        with self._connected() as connection:
            return int(connection.execute(sql, (kind, after, through)).fetchone()[0])

    def remove(self, entries: Iterable[int], note: object) -> None:
        """Erase the entries with these `seq`s, all or none, and log the note as a `removal`."""
        with self._connected() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            with connection:
                # The note goes in first: SQLite would use the highest `seq` again if its entry were deleted.
                connection.execute(INSERT, (REMOVAL, "", datetime.now(UTC).isoformat(), dumps(note)))
                connection.executemany("DELETE FROM entries WHERE seq = ?", ((seq,) for seq in entries))
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def shrink(self) -> None:
        """Give the space of removed entries back to the disk."""
        with self._connected() as connection:
            connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def latest(self, *kinds: str) -> int:
        """The `seq` of the newest entry of these kinds, or 0."""
        return max((entry.seq for kind in kinds for entry in self.read(kind, last=1)), default=0)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.OperationalError, OSError) as error:
                advice = "Check the disk's free space and the folder's permissions."
                raise JournalError(f"{self.path} cannot be used: {error}. {advice}") from None
            except (sqlite3.DatabaseError, ValueError) as error:
                advice = "It is left as it is. Restore it from a backup, or move it aside to start a new one."
                raise JournalError(f"{self.path} is damaged: {error}. {advice}") from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Switching a new file to WAL does not wait for other connections, so openers take turns.
        with FileLock(self.path.with_suffix(".lock")):
            connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise NewerFormatError(self.path, version, FORMAT_VERSION)
            if version == 0:
                if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise sqlite3.DatabaseError("it holds another program's tables")
                connection.executescript(SCHEMA)
        return connection
