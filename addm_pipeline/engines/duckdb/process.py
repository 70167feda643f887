"""The gate's handle on one worker."""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from addm_pipeline.common.errors import AddmError, LimitError
from addm_pipeline.engines.duckdb.protocol import Request, Setup
from addm_pipeline.engines.duckdb.scratch import Scratch
from addm_pipeline.engines.errors import out_of_time
from addm_pipeline.store.generation import DamagedWarehouseError

WORKER = "addm_pipeline.engines.duckdb.worker"
GRACE_SECONDS = 0.5  # for the worker to stop a query itself, which keeps it warm
START_SECONDS = 120


class Process:
    """Starts in the background. One thread uses it at a time."""

    def __init__(self, setup: Setup, spill_folder: Scratch) -> None:
        self._setup = setup
        self._is_ready = False
        self._owner = os.getpid()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self.stop = weakref.finalize(self, _stop, self._child, self._owner, spill_folder)
        self._send(setup)

    @property
    def is_usable(self) -> bool:
        """A forked copy of the parent must not share its worker."""
        return self._owner == os.getpid() and self._child.poll() is None

    def ask(self, request: Request) -> object:
        try:
            if not self._is_ready:
                self._wait_until_ready()
            self._send(request)
            outcome = self._receive(request.seconds)
        except BaseException:
            self.stop()  # its reply would be taken for the next query's
            raise
        if isinstance(outcome, AddmError):
            raise outcome
        return outcome

    def kill(self) -> None:
        """From any thread. The one that is waiting in `ask` clears up."""
        self._child.kill()

    def _wait_until_ready(self) -> None:
        try:
            has_opened = self._receive(START_SECONDS)
        except AddmError:
            advice = f"Run `{sys.executable} -c 'import {WORKER}'` to see why."
            raise AddmError(f"The process that runs queries did not start. {advice}") from None
        if not has_opened:
            raise DamagedWarehouseError(Path(self._setup.catalog))
        self._is_ready = True

    def _send(self, message: object) -> None:
        pipe = cast(IO[bytes], self._child.stdin)
        with suppress(BrokenPipeError):  # reading tells why
            pipe.write(pickle.dumps(message))
            pipe.flush()

    def _receive(self, seconds: float) -> object:
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            self.kill()

        timer = threading.Timer(seconds + GRACE_SECONDS, give_up)
        timer.start()
        try:
            outcome, is_spent = pickle.load(cast(IO[bytes], self._child.stdout))
        except (EOFError, pickle.UnpicklingError):
            raise (out_of_time(seconds) if is_late.is_set() else _crash(self._setup.memory_mb)) from None
        finally:
            timer.cancel()
        if is_spent or is_late.is_set():
            self.stop()
        return outcome


def _crash(memory_mb: int) -> LimitError:
    cause = f"most likely at the memory limit of {memory_mb:,} MB"
    return LimitError(f"The query's process died, {cause}. Narrow the query, or raise limits.memory_mb in addm.yaml.")


def _stop(child: subprocess.Popen[bytes], owner: int, spill_folder: Scratch) -> None:
    if owner == os.getpid():
        with suppress(BrokenPipeError), child:
            child.kill()
        spill_folder.remove()
