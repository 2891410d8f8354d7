"""Saving the progress as a file or a link, and restoring it."""

from ...lessons.progress import LARGEST_FILE, Progress
from ...lessons.progress_link import LONGEST_FRAGMENT, file_in, fragment_for
from ...session.actions import action
from ...session.links import href
from ...session.messages import uploaded_bytes
from ...session.visit import Download, Visit

_OFFERED = "offered-progress"
_LINK = "the link"


class ProgressCopy:
    """`confirmation` says what the last action did."""

    upload_limit = LARGEST_FILE

    def __init__(self, visit: Visit) -> None:
        self._visit, self._progress = visit, Progress(visit.device)
        self.confirmation = ""

    @property
    def link(self) -> str | None:
        """A link that restores all progress, unless there is too much to fit in one."""
        fragment, visit = fragment_for(self._progress), self._visit
        address = visit.site.room_url or visit.address
        return f"{address}{href(page='lessons')}#{fragment}" if fragment else None

    @property
    def from_link(self) -> bool:
        """Whether the confirmation is for a link, and so belongs at the top of the page."""
        return self.confirmation.endswith(f" from {_LINK}.")

    @property
    def offered(self) -> bool:
        """Whether a link's progress is waiting for the student's consent."""
        return _OFFERED in self._visit.tab

    @action
    def download_progress(self) -> None:
        text = self._progress.file_text()
        self._visit.download = Download("occurrence-lab-progress.json", iter([text]))

    @action
    def restore_progress(self, name: str, size: str, data: str) -> None:
        self.confirmation = ""
        self._restore(uploaded_bytes(name, size, data, limit=LARGEST_FILE), name)

    @action
    def open_fragment(self, fragment: str) -> None:
        """Restore the progress in a link.

        A merge cannot be undone, so if the link may be someone else's, ask the student first.
        """
        self.confirmation = ""
        if content := file_in(fragment):
            if self._progress.has_answers_beyond(content, _LINK):
                self._visit.tab[_OFFERED] = fragment[:LONGEST_FRAGMENT]
            else:
                self._restore(content, _LINK)

    @action
    def accept_offer(self) -> None:
        if content := file_in(self._visit.tab.pop(_OFFERED, "")):
            self._restore(content, _LINK)

    @action
    def decline_offer(self) -> None:
        self._visit.tab.pop(_OFFERED, None)

    def _restore(self, content: bytes, name: str) -> None:
        count = self._progress.restore(content, name)
        self.confirmation = f"Restored {count} of your steps from {name[:100]}."
