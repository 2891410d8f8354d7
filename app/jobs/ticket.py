"""A job, and each watcher's view of it."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol

Work = Callable[..., Iterator[Any]]

UNEXPLAINED = "The calculation failed; please try again."
SHORTEST_GAP = 0.1  # seconds between notices, each of which costs its page a redraw


class State(Enum):
    QUEUED = auto()
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()
    CANCELLED = auto()


@dataclass(eq=False)
class Job:
    """One call of `work`, shared by everyone who asked for it. `request` is the call, pickled."""

    work: Work
    arguments: tuple[Hashable, ...]
    request: bytes = b""
    lane: int = 0
    turn: float = 0
    """The job's priority: among those waiting in one lane, the lowest `turn` runs first."""
    state: State = State.QUEUED
    place: int = 0
    error: str = ""
    updates: list[Any] = field(default_factory=list)
    tickets: set["Ticket"] = field(default_factory=set)

    def add(self, update: object, *, only_latest: bool) -> None:
        if only_latest:
            self.updates = [update]
        else:
            self.updates.append(update)


class Ticket:
    """One watcher's claim on a job. The job ends early when all of its tickets are cancelled."""

    def __init__(
        self, job: Job, notify: Callable[[], object], leave: Callable[["Ticket", Job], None]
    ) -> None:
        self.notify = notify
        self._job = job
        self._leave = leave
        self._when_cancelled: list[Any] | None = None

    @property
    def updates(self) -> list[Any]:
        """Everything that the job has yielded, or only the latest if its plan says so.

        The updates are shared between watchers, and must not be modified.
        """
        return list(self._job.updates) if self._when_cancelled is None else self._when_cancelled

    @property
    def state(self) -> State:
        return self._job.state if self._when_cancelled is None else State.CANCELLED

    @property
    def active(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)

    @property
    def place(self) -> int:
        """1 if this job is the next to start, and so on. 0 if it is not waiting."""
        return self._job.place if self.state is State.QUEUED else 0

    @property
    def error(self) -> str:
        """Why the job failed, as a sentence for the user. Empty unless it did."""
        return self._job.error if self.state is State.FAILED else ""

    def cancel(self) -> None:
        """Stop watching. This does nothing once the job has ended."""
        if self.active:
            self._when_cancelled = self.updates
            self._leave(self, self._job)


class Jobs(Protocol):
    """A way to run jobs."""

    def submit(
        self, work: Work, *arguments: Hashable, notify: Callable[[], object] = ...
    ) -> Ticket:
        """Start `work(*arguments)`. `notify` is called when the ticket has changed."""
