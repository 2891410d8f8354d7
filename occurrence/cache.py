"""Caches for large values. They have a size limit, and drop entries that go unused."""

import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import update_wrapper
from threading import Lock
from typing import Any, Generic, ParamSpec, Self, TypeVar
from weakref import WeakSet

import numpy as np

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

IN_BROWSER = sys.platform == "emscripten"
"""A tab serves one student, and a phone closes a large tab, so its caches are smaller."""

_BYTES_AROUND = 4000  # an entry's key and Python objects
_RECENT_SECONDS = 600.0  # a fit is slow to repeat, so keep it while its page is being read

_caches: "WeakSet[BoundedCache]" = WeakSet()


@dataclass(slots=True)
class _Entry:
    value: Any
    size: int
    used: float


class BoundedCache:
    """A thread-safe least-recently-used cache whose entries also expire.

    `cachetools.TTLCache` does the same, but took a tenth of the time of a slider's move.

    Args:
        budget: The largest total size of the entries.
        lifetime: How long an entry is kept after its last use [s].
        weigh: A function that gives the size of a value, in the unit of `budget`.
    """

    def __init__(self, budget: int, lifetime: float, weigh: Callable[[Any], int]) -> None:
        self.budget, self._lifetime, self._weigh = budget, lifetime, weigh
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()  # the last used is last
        self._size, self._next_expiry = 0, 0.0
        self._lock = Lock()
        _caches.add(self)

    @classmethod
    def of_bytes(cls, budget: float, lifetime: float) -> Self:
        """A cache of `budget` bytes and `lifetime` [s], for arrays and dataclasses of arrays.

        The arrays that it stores become read-only.
        """
        return cls(int(budget), lifetime, lambda value: _BYTES_AROUND + _freeze(value))

    def cached(self, function: Callable[Arguments, Value]) -> "Cached[Arguments, Value]":
        """A decorator that stores the results of `function` in this cache."""
        return Cached(self, function)

    def get(self, key: Hashable) -> Any:
        """The value stored under `key`, or a `KeyError`."""
        with self._lock:
            self._entries.move_to_end(key)
            entry = self._entries[key]
            entry.used = _now()
        return entry.value

    def put(self, key: Hashable, value: object) -> None:
        """Store `value` under `key`, unless it is larger than the whole cache."""
        entry = _Entry(value, self._weigh(value), _now())
        if entry.size <= self.budget:
            with self._lock:
                if self._entries.setdefault(key, entry) is entry:
                    self._size += entry.size
                while self._size > self.budget:
                    self._drop_oldest()
                if entry.used > self._next_expiry:
                    self._drop_expired()

    def expire(self) -> int:
        """Drop what has outlived its lifetime, and return the size of what remains."""
        with self._lock:
            self._drop_expired()
            return self._size

    def clear(self) -> None:
        """Drop every entry."""
        with self._lock:
            self._entries.clear()
            self._size = 0

    def _drop_expired(self) -> None:
        now = _now()
        while self._entries and next(iter(self._entries.values())).used + self._lifetime <= now:
            self._drop_oldest()
        self._next_expiry = now + 1

    def _drop_oldest(self) -> None:
        self._size -= self._entries.popitem(last=False)[1].size


class Cached(Generic[Arguments, Value]):
    """A `function` whose results are kept in `cache`. Two threads may both compute one."""

    def __init__(self, cache: BoundedCache, function: Callable[Arguments, Value]) -> None:
        update_wrapper(self, function, updated=())
        self._cache, self._function = cache, function

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        key = self._key(args, kwargs)
        try:
            value: Value = self._cache.get(key)
            return value
        except KeyError:
            pass
        self._cache.put(key, value := self._function(*args, **kwargs))
        return value

    def keep(self, value: Value, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Store `value` as the result for `args` and `kwargs`, when it was computed elsewhere."""
        self._cache.put(self._key(args, kwargs), value)

    def cache_clear(self) -> None:
        """Empty the whole cache."""
        self._cache.clear()

    def _key(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Hashable:
        return self._function, args, *kwargs.items()


def keep_recent(count: int) -> Callable[[Callable[Arguments, Value]], Cached[Arguments, Value]]:
    """Like `functools.lru_cache` with room for `count`, but an unused entry lasts ten minutes."""
    if IN_BROWSER:
        count = min(count, max(4, count // 3))
    return BoundedCache(count, _RECENT_SECONDS, lambda _: 1).cached


def expire_caches() -> None:
    """Free expired entries now. Otherwise they stay until their cache next stores a value."""
    for cache in list(_caches):
        cache.expire()


def clear_caches() -> None:
    """Empty every cache. No result changes."""
    for cache in list(_caches):
        cache.clear()


def _now() -> float:
    return time.monotonic()


def read_only(value: Value) -> Value:
    """Make the arrays in `value` read-only, so that it is safe to share, and return it."""
    _freeze(value)
    return value


def _freeze(value: object) -> int:
    """Lock the arrays in `value`, and return their bytes. A view counts as its whole base."""
    sizes, parts = {}, [value]
    for part in parts:
        if isinstance(part, np.ndarray):
            part.setflags(write=False)
            base = part.base if isinstance(part.base, np.ndarray) else part
            sizes[id(base)] = base.nbytes
        elif hasattr(part, "__dataclass_fields__"):
            parts.extend(vars(part).values())
        elif isinstance(part, tuple):
            parts.extend(part)
    return sum(sizes.values())
