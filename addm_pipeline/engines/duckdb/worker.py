"""The worker process. It reads a Setup and then Requests on standard input, and imports little so as to start fast."""

import os
import pickle
import queue
import sys
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import duckdb

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import literal
from addm_pipeline.engines.duckdb.binder import Binder
from addm_pipeline.engines.duckdb.fetching import fetch
from addm_pipeline.engines.duckdb.messages import explain
from addm_pipeline.engines.duckdb.protocol import Request, Setup, out_of_memory
from addm_pipeline.engines.duckdb.readonly import admit
from addm_pipeline.engines.duckdb.scratch import discard
from addm_pipeline.engines.errors import QueryError, out_of_time
from addm_pipeline.store.duck import connect

if sys.platform != "win32":
    import resource

MB = 2**20
DUCKDB_SHARE = 0.6  # of the memory limit; past it DuckDB spills, and the rest is for what it does not count
SPILL_PER_MEMORY = 8
DEEPEST_TREE = 20_000  # of a query as JSON; DuckDB's parser stops at 1,000 levels, and each takes several
IDLE_MB, STACK_MB = 256, 16  # the cap also counts the interpreter, and the stacks of each core's threads


class Session:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._connection = connect(
            Path(setup.catalog),
            read_only=True,
            memory_limit=f"{int(setup.memory_mb * DUCKDB_SHARE)}MiB",
            temp_directory=str(Path(setup.spill_folder, "spill")),
            max_temp_directory_size=f"{setup.memory_mb * SPILL_PER_MEMORY}MiB",
            python_enable_replacements=False,
        )
        self._connection.execute(
            f"SET GLOBAL parquet_metadata_cache = true; SET allowed_paths = {literal(setup.files)};"
            "SET enable_external_access = false; SET lock_configuration = true"
        )

    @cached_property
    def _binder(self) -> Binder:
        return Binder(self._setup)

    def answer(self, request: Request) -> object:
        timer = threading.Timer(request.seconds, self._connection.interrupt)
        timer.start()
        try:
            sql = admit(self._connection, request.sql)
            if request.max_rows is None:
                return self._binder.columns_read(f"FROM (\n{sql}\n)")
            return fetch(self._connection, sql, request.max_rows)
        except AddmError as error:
            return error
        except duckdb.InterruptException:
            return out_of_time(request.seconds)
        except duckdb.Error as error:
            return explain(error, request.sql, self._setup)
        except MemoryError:
            return out_of_memory(self._setup.memory_mb)
        except (ValueError, OverflowError, TypeError) as error:
            return QueryError(f"A value of the result cannot be handed over: {error}. Cast it to VARCHAR.")
        finally:
            timer.cancel()


def _cap_memory(memory_mb: int) -> None:
    if sys.platform != "win32":
        cap = (memory_mb + IDLE_MB + STACK_MB * (os.cpu_count() or 1)) * MB
        with suppress(ValueError, OSError):  # a lower cap is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _peak_mb() -> float:
    if sys.platform == "win32":
        return 0
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (MB if sys.platform == "darwin" else 1024)


def _listen(messages: queue.SimpleQueue[Request], spill_folder: Path) -> None:
    """Standard input closes when the parent dies, however it dies, and the worker goes too, even in mid-query."""
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    finally:
        discard(spill_folder)
        os._exit(0)


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    setup: Setup = pickle.load(sys.stdin.buffer)
    messages: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(messages, Path(setup.spill_folder)), daemon=True).start()
    _cap_memory(setup.memory_mb)
    sys.setrecursionlimit(DEEPEST_TREE)
    # Freed memory still counts against the cap, so a worker that has grown asks to be replaced.
    grown_mb = max(_peak_mb(), setup.memory_mb / 2 + IDLE_MB / 4)

    def reply(outcome: object, is_spent: bool) -> None:
        replies.write(pickle.dumps((outcome, is_spent)))
        replies.flush()

    try:
        session = Session(setup)
    except duckdb.Error:
        reply(False, is_spent=True)
        return
    reply(True, is_spent=False)  # the catalog opened
    while True:
        outcome = session.answer(messages.get())
        is_broken = isinstance(outcome, QueryError) and str(outcome).startswith(("FATAL", "INTERNAL"))
        reply(outcome, is_broken or _peak_mb() > grown_mb)


if __name__ == "__main__":
    main()
