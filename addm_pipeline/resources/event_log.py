"""Dagster's SQLite event log, made quick enough for a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from dagster._core.storage.event_log import SqliteEventLogStorage
from sqlalchemy import Connection, Engine, StaticPool, create_engine

BUSY_SECONDS = 60


class KeptOpenEventLog(SqliteEventLogStorage):
    """The same files. Dagster opens and closes one for each event, which takes most of an unchanged refresh."""

    _engines: dict[str, Engine] | None = None

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    @contextmanager
    def _connect(self, shard: str) -> Iterator[Connection]:
        with self._db_lock:
            self._engines = self._engines or {}
            if shard not in self._engines:
                options = {"timeout": BUSY_SECONDS, "check_same_thread": False}
                engine = create_engine(self.conn_string_for_shard(shard), poolclass=StaticPool, connect_args=options)
                self._initdb(engine)
                with engine.connect() as connection:  # in WAL mode, a power cut then loses only the last events
                    connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
                self._engines[shard] = engine
            with self._engines[shard].begin() as connection:
                yield connection

    def dispose(self) -> None:
        super().dispose()
        for engine in (self._engines or {}).values():
            engine.dispose()
        self._engines = None
