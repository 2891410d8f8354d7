"""One student's work on an assignment: what they may open, their universe and their score."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from occurrence.errors import InputError

from ..lessons import Part
from ..lessons.dice import Dice
from ..lessons.progress import Entry, Progress
from ..lessons.standing import Standing
from ..session.actions import action
from ..session.visit import Download, Visit
from .assignment import Assignment
from .record import read_record, write_record
from .scores import RULES

_TOUR = "tour"
_SEEDS_TRIED = 6


class Coursework:
    """The browser's stores are only in memory here, and start empty. The course system has the
    lasting record."""

    def __init__(self, assignment: Assignment, visit: Visit) -> None:
        self.assignment, self.rule = assignment, RULES[assignment.rule]
        self.lessons = assignment.course
        self._visit, self._progress = visit, Progress(visit.device)
        self._parts = {
            lesson.progress_key(part): part
            for lesson in self.lessons.values()
            for part in lesson.parts
        }
        self._starts = {key: part.start for key, part in self._parts.items()}
        self._student = ""
        self._damage = ""
        self._resumed = False

    @action
    def resume(self, student: str, name: str, record: str) -> None:
        """The course system has said who the student is, and what it holds for them."""
        self._student, self._resumed = student, True
        self._progress.sign(name)
        try:
            for key, entry in read_record(record, self._starts).items():
                self._progress[key] = entry
        except InputError as error:
            self._damage = f"{error} Ask your teacher to reset your attempt."

    @action
    def download_answers(self) -> None:
        text = self._progress.file_text()
        self._visit.download = Download("occurrence-lab-answers.json", iter([text]))

    def permitted(self, query: Mapping[str, str]) -> dict[str, str]:
        """The keys of a link that only say where to go, if that is part of the assignment."""
        page, lesson = query.get("page", "lessons"), query.get("lesson")
        if page == "tour" and self.assignment.tour:
            return {"page": page, "scene": query.get("scene", "1")}
        if page == "lessons" and lesson in [str(number) for number in self.lessons]:
            return {key: query[key] for key in ("page", "lesson", "part", "stage") if key in query}
        if page == "lessons" and lesson is None and query.get("view") in (None, "glossary"):
            return {"page": page, "view": query.get("view", "index")}
        raise InputError("That page is not part of this assignment.")

    def in_own_universe(self, part: Part[Any]) -> Part[Any]:
        """The student's first seed at which the part's question makes sense, or else its own."""
        usual, dice = part.start, Dice(f"student/{self._student}")
        if "seed" not in usual.declared():
            return part
        for start in [*(usual.but(seed=dice.whole(2, 99_999)) for _ in range(_SEEDS_TRIED)), usual]:
            with suppress(InputError):
                if not part.exercise or part.exercise.pose(part.controls.compute(start)):
                    break
        part.start = start
        part.controls.show(start)
        return part

    @property
    def tour_finished(self) -> bool:
        return self._progress[_TOUR].done

    @property
    def exercises(self) -> int:
        return sum(bool(part.exercise) for part in self._parts.values())

    @property
    def earned(self) -> int:
        return sum(self.rule.earns(self._progress[key].answers) for key in self._parts)

    @property
    def earned_and_seen(self) -> int:
        """The student's own tally, which must not give away a verdict before its reveal."""
        entries = [self._progress[key] for key in self._parts]
        return sum(self.rule.earns(entry.answers) for entry in entries if entry.done)

    def skip_loses_mark(self, key: str) -> bool:
        entry = self._progress[key]
        return self.assignment.rule == "first" and not (entry.answers or entry.done)

    @property
    def finished(self) -> bool:
        lessons = self.lessons.values()
        toured = self.tour_finished or not self.assignment.tour
        return toured and all(Standing(lesson, self._progress).finished for lesson in lessons)

    def finish_tour(self) -> None:
        self._progress[_TOUR] = Entry(done=True)

    def report(self) -> dict[str, str] | None:
        """What the course system should now hold, or why nothing may be written over its record."""
        if self._damage or not self._resumed:
            return {"problem": self._damage} if self._damage else None
        entries = {key: self._progress[key] for key in [*self._parts, *self._progress.keys]}
        share = self.earned / self.exercises if self.exercises else float(self.finished)
        return {
            "record": write_record(entries, self._starts),
            "score": f"{round(100 * share, 2):g}",
            "status": "completed" if self.finished else "incomplete",
        }
