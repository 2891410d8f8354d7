"""The list of lessons with the student's progress, and the glossary and report that go with it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from occurrence.errors import InputError

from ...lessons import Lesson, Part
from ...lessons.glossary import glossary
from ...lessons.last_place import last_place
from ...lessons.progress import LONGEST_NAME, Entry, Progress
from ...lessons.standing import Standing
from ...session.actions import action
from ...session.visit import Download, Visit
from ..page import Page
from .challenge import ChallengePage
from .left_controls import LeftControls
from .lesson import LessonPage, lessons_of
from .part_record import PartRecord
from .progress_copy import ProgressCopy

_TITLES = {"index": "Lessons", "glossary": "Glossary", "report": "Progress report"}


class LessonsPage(Page):
    name, heading = "lessons", "Lessons"
    has_results, longest_name = False, LONGEST_NAME

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.view = query.get("view", "index")
        if self.view not in _TITLES:
            visit.notices.append(f"The lessons have no view called “{self.view[:60]}”.")
            self.view = "index"
        self.template = f"lessons/{self.view}.html"
        if visit.coursework and self.view == "index":
            self.template = "assignment/home.html"
        self.lessons, self.glossary = lessons_of(visit).values(), glossary()
        self.progress = Progress(visit.device)
        self.copy = ProgressCopy(visit)

    @classmethod
    def open(cls, visit: Visit, query: Mapping[str, str]) -> Page:
        if "lesson" in query:
            with visit.noting_errors():
                return LessonPage(visit, query)
        if query.get("view") == "challenge":
            return ChallengePage(visit, query)
        return cls(visit, query)

    @property
    def title(self) -> str:
        return _TITLES[self.view]

    def link(self) -> Mapping[str, object]:
        return {} if self.view == "index" else {"view": self.view}

    def handlers(self) -> Iterable[object]:
        return self, self.copy

    def entry(self, lesson: Lesson, part: type[Part[Any]]) -> Entry:
        return self.progress[lesson.progress_key(part)]

    def standing(self, lesson: Lesson) -> Standing:
        return Standing(lesson, self.progress)

    def worked_on(self, lesson: Lesson) -> bool:
        entries = [self.entry(lesson, part) for part in lesson.parts]
        return any(entry.done or entry.answers for entry in entries)

    @property
    def expected(self) -> list[Lesson]:
        """The lessons that count: all that were set, or the course's own and any others begun."""
        if self.visit.coursework:
            return list(self.lessons)
        return [each for each in self.lessons if not each.further or self.standing(each).begun]

    @property
    def next_part(self) -> tuple[Lesson, type[Part[Any]]] | None:
        """The first open part, or else the first that was skipped, from the last lesson on."""
        lessons = self.expected
        if place := last_place(self.progress, self.lessons):
            last = place.lesson
            later = [each for each in lessons if each.number > last.number]
            lessons = [last, *later, *(each for each in lessons if each.number < last.number)]
        for status in ("open", "skipped"):
            for lesson in lessons:
                for part in self.standing(lesson).parts(status):
                    return lesson, part
        return None

    @property
    def student(self) -> str:
        return self.progress.name

    @action
    def sign_report(self, value: str) -> None:
        self.progress.sign(value)

    @action
    def download_hand_in(self) -> None:
        if not self.student.strip():
            raise InputError("Type your name first, so that your teacher knows whose file it is.")
        name = "-".join(["occurrence-lab", *re.findall(r"\w+", self.student.lower())])[:80]
        self.visit.download = Download(f"{name}.json", iter([self.progress.file_text()]))

    @action
    def discard_damaged(self) -> None:
        self.progress.discard(self.progress.damaged)

    @action
    def start_again(self) -> None:
        self.progress.discard(self.progress.keys)
        self.progress.sign("")
        PartRecord.forget_all(self.visit)
        LeftControls.forget_all(self.visit)
        self.visit.dialog, self.copy.confirmation = "", "Your progress is cleared."
