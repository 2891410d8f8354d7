"""What a site with live votes offers to a page. `occurrence_app.rooms` gives it meaning."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result", covariant=True)


class Pending(Protocol[Result]):
    """A change to a room that has been asked for."""

    def done(self) -> bool: ...

    def result(self) -> Result: ...

    def exception(self) -> BaseException | None: ...


class Watch(Protocol):
    """One page's view of a room. `room` means nothing until it is `loaded`."""

    code: str
    pace: float | None
    room: Any
    loaded: bool
    problem: str

    def submit(self, task: Callable[[Any], Result]) -> Pending[Result]:
        """Run `task` on the store of rooms. When it is done, it is kept and shows in `room`."""

    def close(self) -> None: ...


class Rooms(Protocol):
    def watch(
        self,
        code: str,
        redraw: Callable[[], None],
        urgent: Callable[[Any], object],
        pace: float | None = None,
    ) -> Watch:
        """Follow the room `code`.

        `redraw` is called as soon as `urgent(room)` changes. Other changes call it at most once in
        `pace` seconds, or never if that is `None`.
        """
