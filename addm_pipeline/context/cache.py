"""A cache with a lifetime and a size bound."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")
Clock = Callable[[], float]


class Counts(threading.local):
    """Each thread has its own, so that a decision can count its look-ups while others are being made."""

    hits = lookups = 0


class Cache(Generic[Value]):
    """When it is full, the entry that was used longest ago goes. Safe across threads."""

    def __init__(self, seconds: float = float("inf"), size: int = 4096, clock: Clock = time.time) -> None:
        self._seconds, self._size, self._clock = seconds, size, clock
        self.counts = Counts()
        self._entries: OrderedDict[Hashable, tuple[float, Value]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            self.counts.lookups += 1
            entry = self._entries.pop(key, None)
            if entry is None or self._clock() - entry[0] >= self._seconds:
                return None
            self.counts.hits += 1
            self._entries[key] = entry
            return entry[1]

    def put(self, key: Hashable, value: Value) -> Value:
        with self._lock:
            self._entries.pop(key, None)
            self._entries[key] = (self._clock(), value)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        return value

    def get_or_make(self, key: Hashable, make: Callable[[], Value]) -> Value:
        found = self.get(key)
        return self.put(key, make()) if found is None else found
