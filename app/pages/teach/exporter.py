"""Making a bank, an answer key or a package in a job, and downloading it when it is ready."""

from collections.abc import Hashable

from ...homework.exports import FORMATS, Source, export
from ...jobs import State, Ticket
from ...jobs.ticket import Work
from ...session.actions import action
from ...session.links import one_of
from ...session.visit import Download, Visit

_PIECE = 400_000  # characters; a multiple of four, so that each piece of Base64 stands alone


class Exporter:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._filename = visit, ""
        self.ticket: Ticket | None = None

    @property
    def share(self) -> float:
        updates = self.ticket.updates if self.ticket else []
        return updates[-1] if updates and isinstance(updates[-1], float) else 0

    def start(self, source: Source, numbers: range, kind: str) -> None:
        ending = FORMATS[one_of(FORMATS, kind, "format")]
        self.make(f"{source.name}-{ending}", export, source, numbers, kind)

    def make(self, filename: str, work: Work, *arguments: Hashable) -> None:
        """`work` yields the share that is done, and at last the file."""
        self.cancel_export()
        self._filename, self.ticket = filename, self._visit.submit(work, *arguments)

    def deliver(self) -> None:
        """Start the download if the file is ready. The next redraw sends its first piece."""
        if self.ticket and self.ticket.state is State.DONE:
            text, self.ticket = self.ticket.updates[-1], None
            pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
            self._visit.download = Download(self._filename, pieces)
            self._visit.refresh()

    @action
    def cancel_export(self) -> None:
        if self.ticket:
            self.ticket.cancel()
        self.ticket = None
