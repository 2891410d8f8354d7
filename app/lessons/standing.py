"""How far a student has got with a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from .lesson import Lesson, Part
from .progress import Progress

Status = Literal["open", "skipped", "done"]


@dataclass(frozen=True)
class Standing:
    """A part with an exercise is done only once that has been answered."""

    lesson: Lesson
    progress: Progress

    def status(self, part: type[Part[Any]]) -> Status:
        entry = self.progress[self.lesson.progress_key(part)]
        if not entry.done:
            return "open"
        return "done" if entry.answers or part.exercise is None else "skipped"

    def parts(self, status: Status) -> Sequence[type[Part[Any]]]:
        return [part for part in self.lesson.parts if self.status(part) == status]

    @property
    def finished(self) -> bool:
        return len(self.parts("done")) == len(self.lesson.parts)

    @property
    def begun(self) -> bool:
        return len(self.parts("open")) < len(self.lesson.parts)

    @property
    def tally(self) -> str:
        skipped = len(self.parts("skipped"))
        done = f"{len(self.parts('done'))} of {len(self.lesson.parts)} parts"
        tally = f"{done}, {skipped} skipped" if skipped else done
        return "".join([tally, *(f". Part {n} is new since you began" for n in self._new_parts)])

    @property
    def _new_parts(self) -> list[int]:
        """The numbers of the open parts that the lesson lacked when the student began it."""
        entries = [self.progress[self.lesson.progress_key(part)] for part in self.lesson.parts]
        if not any(entry.attempt and not entry.changed for entry in entries):
            return []  # only the first release left its attempts undated
        numbered = enumerate(self.lesson.parts, 1)
        return [n for n, part in numbered if part.added_later and self.status(part) == "open"]
