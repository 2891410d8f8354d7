"""Telling watchers that their job has changed, without flooding them."""

import logging
import threading
import time
from collections.abc import Iterable

from .ticket import SHORTEST_GAP, Ticket

_log = logging.getLogger(__name__)


class Notifier:
    """Merges changes that come close together into one notice. The last change is always sent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._changed: set[Ticket] = set()
        self._delivering = False

    def changed(self, tickets: Iterable[Ticket]) -> None:
        with self._lock:
            self._changed.update(tickets)
            if self._changed and not self._delivering:
                self._delivering = True
                threading.Thread(target=self._deliver, name="job notices", daemon=True).start()

    def _deliver(self) -> None:
        while tickets := self._take_changed():
            for ticket in tickets:
                try:
                    ticket.notify()
                except Exception:
                    _log.exception("A job's watcher could not be told of its progress")
            time.sleep(SHORTEST_GAP)

    def _take_changed(self) -> set[Ticket]:
        with self._lock:
            tickets, self._changed = self._changed, set()
            self._delivering = bool(tickets)
            return tickets
