"""The one thread in each process that touches the rooms' file.

Pages never wait for the disk. They read the room that this thread last saw, hand it their changes,
and are redrawn when there is news.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakSet

from occurrence.errors import InputError

from . import faults
from .room import Room
from .store import Store, rooms_file

Result = TypeVar("Result")
_Task = tuple[Callable[[Store], Any], Future[Any]]

_log = logging.getLogger(__name__)
_LOOK_EVERY = 0.05  # seconds
_EXPIRE_EVERY = 60
_RETRY_AFTER = 2


class StoredRooms:
    """The `Rooms` of an installed app."""

    def watch(
        self,
        code: str,
        redraw: Callable[[], None],
        urgent: Callable[[Room], object],
        pace: float | None = None,
    ) -> "Watch":
        return Watch(code, redraw, urgent, pace)


class Watch:
    def __init__(
        self,
        code: str,
        redraw: Callable[[], None],
        urgent: Callable[[Room], object],
        pace: float | None = None,
    ) -> None:
        self.code, self.pace = code, pace
        self.room: Room | None = None
        self.loaded, self.problem = False, ""
        self._redraw, self._urgent = redraw, urgent
        self._told: Room | None = None
        self._told_urgent: object = None
        self._told_at = 0.0
        self._watcher = _watcher_of(rooms_file())
        self._watcher.add(self)

    def submit(self, task: Callable[[Store], Result]) -> Future[Result]:
        """Run `task` in a transaction. When it is done, it is on the disk and in `room`."""
        future: Future[Result] = Future()
        future.add_done_callback(lambda _: self._tell())
        self._watcher.tasks.put((task, future))
        return future

    def close(self) -> None:
        self._watcher.discard(self)

    def show(self, room: Room | None, problem: str = "") -> None:
        news = not self.loaded or problem != self.problem
        self.room, self.problem, self.loaded = room, problem, True
        if news or room is not self._told:
            due = self.pace is not None and time.monotonic() >= self._told_at + self.pace
            urgent = self._urgent_part != self._told_urgent
            if news or due or urgent:
                self._tell()

    @property
    def _urgent_part(self) -> object:
        room = self.room
        return self._urgent(room) if room else None

    def _tell(self) -> None:
        self._told, self._told_urgent = self.room, self._urgent_part
        self._told_at = time.monotonic()
        try:
            self._redraw()
        except Exception:
            _log.exception("A page could not be told of a change in its room")


class _Watcher:
    def __init__(self, path: Path) -> None:
        self.tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._path, self._lock = path, threading.Lock()
        self._watches: WeakSet[Watch] = WeakSet()
        self._rooms: dict[str, Room | None] = {}
        self._store: Store | None = None
        self._seen, self._expired_at, self._problem = -1, 0.0, ""
        self._tried_at = 0.0
        threading.Thread(target=self._run, name="rooms", daemon=True).start()

    def add(self, watch: Watch) -> None:
        with self._lock:
            self._watches.add(watch)
        self.tasks.put(None)

    def discard(self, watch: Watch) -> None:
        with self._lock:
            self._watches.discard(watch)

    def _run(self) -> None:
        while True:
            self._turn(self._waiting_tasks())

    def _waiting_tasks(self) -> list[_Task]:
        pause = _RETRY_AFTER if self._problem else _LOOK_EVERY
        tasks = []
        with suppress(Empty):
            tasks.append(self.tasks.get(timeout=pause if self._watches else _EXPIRE_EVERY))
            while True:
                tasks.append(self.tasks.get_nowait())
        return [task for task in tasks if task]

    def _turn(self, tasks: list[_Task]) -> None:
        with self._lock:
            watches = list(self._watches)
        outcomes: list[Any] = []
        try:
            store = self._store = self._store or Store(self._path)
            outcomes = self._write(store, tasks)
            self._read(store, {watch.code for watch in watches})
            self._try_writing(store)
            self._problem = ""
        except Exception as error:
            self._fail(error)
            outcomes = outcomes or [InputError(self._problem)] * len(tasks)
        for watch in watches:
            watch.show(self._rooms.get(watch.code), self._problem)
        for (_, future), outcome in zip(tasks, outcomes, strict=True):
            (future.set_exception if isinstance(outcome, InputError) else future.set_result)(
                outcome
            )

    def _write(self, store: Store, tasks: list[_Task]) -> list[Any]:
        """Tasks that come together share one commit, since each commit waits for the disk."""
        outcomes: list[Any] = []
        expiring = time.time() > self._expired_at + _EXPIRE_EVERY
        if tasks or expiring:
            self._seen = -1
            with store.transaction():
                if expiring:
                    store.expire()
                    self._expired_at = time.time()
                for task, _ in tasks:
                    try:
                        outcomes.append(task(store))
                    except InputError as error:
                        outcomes.append(error)
        return outcomes

    def _read(self, store: Store, codes: set[str]) -> None:
        changes = store.changes_by_others()
        if changes != self._seen or codes != self._rooms.keys():
            with store.transaction(writing=False):
                self._rooms = {code: store.read(code, self._rooms.get(code)) for code in codes}
            self._seen = changes

    def _try_writing(self, store: Store) -> None:
        """Find a fault before a vote does. The phones may all be on another process."""
        live = any(room and not room.ended for room in self._rooms.values())
        due = live and time.monotonic() > self._tried_at + _RETRY_AFTER
        if self._problem or due:
            self._tried_at = time.monotonic()
            with store.transaction():
                store.try_writing()

    def _fail(self, error: Exception) -> None:
        """Report a failure, such as a full disk. The next pass tries again."""
        if not self._problem:
            expected = isinstance(error, OSError | sqlite3.Error)
            _log.error("Cannot use %s: %s", self._path, error, exc_info=not expected)
        self._problem, self._seen = faults.in_words(error, self._path), -1
        # A full disk might not let the file be opened again, and its results can still be read.
        if self._store and not faults.is_full(error, self._path):
            self._store.close()
            self._store = None


_starting = threading.Lock()
_started = cache(_Watcher)


def _watcher_of(path: Path) -> _Watcher:
    with _starting:
        return _started(path)
