"""What a session needs from a page."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from ..exercises import Card
from ..session.choices import Field
from ..session.controls import Controls
from ..session.slots import Picker
from ..session.visit import Visit

if TYPE_CHECKING:
    from ..rooms.experiment import Experiment


class Page:
    """A page's state. Its template reads it as `page`, and its `@action` methods change it."""

    name: ClassVar[str]
    heading: ClassVar[str]
    """Its title in the browser's tab."""
    template: str
    has_results = True
    """Whether there is anything to export."""
    why_no_snippet: ClassVar[str] = (
        "The snippet would give away what is hidden. It comes back when that is revealed."
    )

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        self.visit = visit

    @classmethod
    def open(cls, visit: Visit, query: Mapping[str, str]) -> "Page":
        """The page for `query`. A section with several kinds of page chooses among them here."""
        return cls(visit, query)

    @property
    def title(self) -> str:
        return self.heading

    def open_controls(self) -> Controls[Any, Any] | None:
        """The settings that the page's widgets change, if it offers any."""
        return next((each for each in self.handlers() if isinstance(each, Controls)), None)

    def subject(self) -> "Card | Experiment | None":
        """The question or experiment that the page offers for a live vote, if any."""
        return next((each for each in self.handlers() if isinstance(each, Card)), None)

    def pickers(self) -> Mapping[str, Picker | Field[Any]]:
        """The page's widgets that are not settings, by name."""
        return {}

    def link(self) -> Mapping[str, object]:
        """The query that opens this state again, apart from `page`."""
        return {}

    def handlers(self) -> Iterable[object]:
        """The objects whose actions this page offers."""
        return [self]

    def table(self) -> Iterator[str] | None:
        """The page's data, as pieces of CSV. Without one, the data of its plots is offered."""
        return None

    def snippet(self) -> str | None:
        """Python that prints the page's numbers, or `None`. `why_no_snippet` then says why."""
        return ""

    def close(self) -> None:
        """Cancel any work: the student has left."""
