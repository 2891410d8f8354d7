"""What the pages of one browser tab share."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from occurrence.errors import InputError
from occurrence.presets import Preset

from ..jobs import Jobs, Ticket
from ..jobs.stepper import Stepper
from ..jobs.ticket import Work
from .coursework import StudentWork
from .rooms import Rooms


class OutOfReach(InputError):
    """A page needs a download, and there is no network."""


@dataclass(frozen=True)
class Site:
    """What the app offers to all of its visitors, wherever it runs.

    `room_url` is the address at which other computers reach it, if that is not a visitor's own.
    Without `rooms` there are no live votes. With `coursework`, it shows only an assignment. If it
    runs from plain files, `read_file` gives any of them.
    """

    presets: Mapping[str, Preset]
    room_url: str | None = None
    preset_problems: tuple[str, ...] = ()
    jobs: Jobs = field(default_factory=Stepper)
    rooms: Rooms | None = None
    coursework: "Callable[[Visit], StudentWork] | None" = None
    read_file: Callable[[str], bytes] | None = None


@dataclass
class Download:
    """A file on its way to the browser, a piece at a time so that nobody waits for all of it."""

    name: str
    pieces: Iterator[str]
    pieces_sent: int = 0


@dataclass
class Visit:
    """One tab's state, apart from its page.

    `tab` and `device` mirror the browser's session and local storage: what is written here is
    stored there, and comes back after a reload. Whatever is read from them is user input.
    `refresh` redraws the page, and may be called from any thread.
    """

    site: Site
    refresh: Callable[[], None] = lambda: None
    address: str = ""
    tab: dict[str, str] = field(default_factory=dict)
    device: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    dialog: str = ""
    download: Download | None = None
    presenting: bool = False
    controls_hidden: bool = False
    truth_hidden: bool = False
    coursework: StudentWork | None = None
    alone: str = ""
    """The page that is shown without the app around it, in a notebook or in a layout."""
    in_advance: bool = False
    """Whether the page is being made for any visitor, so that it should greet nobody."""

    def submit(self, work: Work, *arguments: Hashable) -> Ticket:
        """Start a job. The page is redrawn as it goes on."""
        return self.site.jobs.submit(work, *arguments, notify=self.refresh)

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """Show an `InputError` as a notice, and carry on."""
        try:
            yield
        except InputError as error:
            self.notices.append(str(error))
