"""Caches for large values. They have a size limit, and drop entries that go unused."""

import time
from collections.abc import Callable, Hashable
from functools import update_wrapper
from operator import attrgetter
from threading import Lock
from typing import Any, Generic, NamedTuple, ParamSpec, Self, TypeVar, cast
from weakref import WeakSet

import numpy as np
from cachetools import TTLCache, keys

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_BYTES_AROUND = 4000  # an entry's key and Python objects
_RECENT_SECONDS = 600.0  # a fit is slow to repeat, so keep it while its page is being read

_caches: "WeakSet[BoundedCache]" = WeakSet()


class _Entry(NamedTuple):
    value: Any
    size: int
    stored: float


class BoundedCache:
    """A thread-safe least-recently-used cache whose entries also expire.

    Args:
        budget: The largest total size of the entries.
        lifetime: How long an entry is kept after its last use [s].
        weigh: A function that gives the size of a value, in the unit of `budget`.
    """

    def __init__(self, budget: int, lifetime: float, weigh: Callable[[Any], int]) -> None:
        self.budget, self._weigh = budget, weigh
        self._entries: TTLCache[Hashable, _Entry] = TTLCache(
            budget, lifetime, _now, getsizeof=attrgetter("size")
        )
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
            entry, now = self._entries[key], _now()
            if now - entry.stored > 1:  # storing it again starts its lifetime afresh
                self._entries[key] = entry._replace(stored=now)
        return entry.value

    def put(self, key: Hashable, value: object) -> None:
        """Store `value` under `key`, unless it is larger than the whole cache."""
        size = self._weigh(value)
        if size <= self.budget:
            with self._lock:
                self._entries[key] = _Entry(value, size, _now())

    def expire(self) -> int:
        """Drop what has outlived its lifetime, and return the size of what remains."""
        with self._lock:
            self._entries.expire()
            return int(self._entries.currsize)

    def clear(self) -> None:
        """Drop every entry."""
        with self._lock:
            self._entries.clear()


class Cached(Generic[Arguments, Value]):
    """A `function` whose results are kept in `cache`. Two threads may both compute one."""

    def __init__(self, cache: BoundedCache, function: Callable[Arguments, Value]) -> None:
        update_wrapper(self, function, updated=())
        self._cache, self._function = cache, function

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        key = self._key(args, kwargs)
        try:
            return cast(Value, self._cache.get(key))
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
        return keys.hashkey(self._function, *args, **kwargs)


def keep_recent(count: int) -> Callable[[Callable[Arguments, Value]], Cached[Arguments, Value]]:
    """Like `functools.lru_cache` with room for `count`, but an unused entry lasts ten minutes."""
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
