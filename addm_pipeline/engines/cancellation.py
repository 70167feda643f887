"""Stopping one caller's work from another thread, without touching other callers' queries."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancelled(BaseException):
    """Not an Exception, so that a check does not take it for its own failure and go on to the next probe."""


class Cancellation:
    """A caller does its work under `applying()`, and any thread may call `cancel()`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_cancelled = False
        self._stops: list[Callable[[], None]] = []

    def cancel(self) -> None:
        """Stop the query that is running, and refuse any that follows."""
        with self._lock:
            self._is_cancelled = True
            for stop in self._stops:
                stop()

    @contextmanager
    def applying(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    @contextmanager
    def stopping(self, stop: Callable[[], None]) -> Iterator[None]:
        """While the block runs, `cancel()` calls `stop`, and the block then raises Cancelled, however it ended."""
        with self._lock:
            if self._is_cancelled:
                raise Cancelled
            self._stops.append(stop)
        try:
            yield
        finally:
            with self._lock:
                self._stops.remove(stop)
                if self._is_cancelled:
                    raise Cancelled from None


_current: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)


def current_cancellation() -> Cancellation:
    """An engine runs each statement under `current_cancellation().stopping(...)`."""
    return _current.get() or Cancellation()
