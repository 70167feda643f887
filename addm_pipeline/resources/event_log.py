"""Dagster's SQLite event log, made quick enough for a command."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, Self

# Dagster documents this path for dagster.yaml, but exports the class nowhere else. pyproject.toml bounds its version.
from dagster._core.storage.event_log import SqliteEventLogStorage
from sqlalchemy import Connection, Engine, StaticPool, create_engine

BUSY_SECONDS = 60
Connect = Callable[[], AbstractContextManager[Connection]]


class KeptOpenEventLog(SqliteEventLogStorage):
    """The same files. Dagster opens and closes one for each event, which takes most of an unchanged refresh."""

    def __init__(self, base_dir: str, inst_data: Any = None) -> None:
        self._kept_engines: dict[str | None, Engine] = {}  # by run; None is the index of all runs
        self._kept_lock = threading.Lock()
        super().__init__(base_dir, inst_data)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    def run_connection(self, run_id: str | None = None) -> AbstractContextManager[Connection]:
        return self._kept_connection(run_id, partial(super().run_connection, run_id))

    def index_connection(self) -> AbstractContextManager[Connection]:
        return self._kept_connection(None, super().index_connection)

    def dispose(self) -> None:
        super().dispose()
        for engine in self._kept_engines.values():
            engine.dispose()
        self._kept_engines.clear()

    @contextmanager
    def _kept_connection(self, run_id: str | None, connect_once: Connect) -> Iterator[Connection]:
        with self._kept_lock:
            if run_id not in self._kept_engines:
                self._kept_engines[run_id] = _kept_engine(connect_once)
            with self._kept_engines[run_id].begin() as connection:
                yield connection


def _kept_engine(connect_once: Connect) -> Engine:
    with connect_once() as first:  # Dagster's own connection makes the file and its tables
        url = first.engine.url
    options = {"timeout": BUSY_SECONDS, "check_same_thread": False}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options)
    with engine.connect() as connection:  # in WAL mode, a power cut then loses only the last events
        connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
    return engine
