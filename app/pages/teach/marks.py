"""Marking a class's hand-in files. They are held only while this page is open."""

from collections.abc import Mapping

from occurrence.errors import InputError

from ...assignments.scores import RULES
from ...homework.downloads import LARGEST_ZIP
from ...homework.gradebook import Gradebook
from ...homework.hand_ins import Pile, largest
from ...homework.matching import Matching
from ...homework.roster import ENDINGS, LARGEST_ROSTER, Roster
from ...session.actions import action
from ...session.choices import Switch
from ...session.messages import uploaded_bytes
from ...session.visit import Download, Visit
from ..page import Page

_HAD_FILES = "marks/files"


class MarksPage(Page):
    name, heading, template = "teach", "Mark homework", "teach/marks.html"
    upload_limit, roster_limit, has_results = LARGEST_ZIP, LARGEST_ROSTER, False
    roster: Roster | None
    _book: Gradebook | None

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        rules = {name: rule.counted.capitalize() for name, rule in RULES.items()}
        self.rule = Switch("An exercise earns its mark if it is", rules, "first")
        had_files = _HAD_FILES in visit.tab
        self.clear_hand_ins()
        self.lost_files = had_files

    @property
    def book(self) -> Gradebook:
        """The gradebook. It is built only when it is needed, not after each file that arrives."""
        self._book = self._book or Gradebook(self.pile)
        return self._book

    @property
    def matching(self) -> Matching | None:
        return Matching(self.roster, self.book, self.rule.chosen) if self.roster else None

    def pickers(self) -> Mapping[str, Switch]:
        return {"score": self.rule}

    def link(self) -> Mapping[str, object]:
        return {"view": "marks"}

    @action
    def add_hand_in(self, name: str, size: str, data: str) -> None:
        if name.lower().endswith(ENDINGS):
            self.add_roster(name, size, data)
            return
        self._note_arrival()
        try:
            content = uploaded_bytes(name, size, data, limit=largest(name))
        except InputError as error:
            self.pile.refuse(name, str(error))
        else:
            self.pile.add(name, content)

    @action
    def add_roster(self, name: str, size: str, data: str) -> None:
        self.roster = Roster.read(uploaded_bytes(name, size, data, limit=LARGEST_ROSTER), name)
        self._note_arrival()

    def _note_arrival(self) -> None:
        # Store only the fact that there were files, so that after a reload the page can ask for
        # them again.
        self.visit.tab[_HAD_FILES] = "yes"
        self._book = None

    @action
    def clear_hand_ins(self) -> None:
        self.visit.tab.pop(_HAD_FILES, None)
        self.pile, self.lost_files = Pile(), False
        self._book = self.roster = None

    @action
    def download_gradebook(self) -> None:
        if self.book.students:
            self.visit.download = Download("gradebook.csv", self.book.csv())

    @action
    def download_roster(self) -> None:
        if (matching := self.matching) and matching.has_marks:
            self.visit.download = Download("marks-to-import.csv", iter([matching.csv()]))
