"""What a teacher has set, and how it is scored."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Self

from occurrence.errors import InputError
from occurrence.presets import parse_preset

from ..lessons import Lesson, course
from ..session.links import one_of
from .own_lesson import OwnLesson
from .scores import RULES

LONGEST_TITLE = 200  # SCORM's limit


@dataclass(frozen=True)
class Assignment:
    """`preset` is the text of a preset file, whose questions are set after the lessons."""

    lessons: tuple[int, ...] = ()
    tour: bool = False
    preset: str = ""
    rule: str = "first"
    title: str = ""

    def __post_init__(self) -> None:
        one_of(RULES, self.rule, "score")
        if unknown := [number for number in self.lessons if number not in course()]:
            raise InputError(
                f"There is no lesson {unknown[0]}. They run from 1 to {len(course())}."
            )
        if not (self.course or self.tour):
            raise InputError("A package needs a lesson, the tour, or questions of your own.")
        if len(self.title) > LONGEST_TITLE:
            raise InputError(f"A title can have at most {LONGEST_TITLE} characters.")

    @classmethod
    def from_json(cls, text: str) -> Self:
        values = json.loads(text)
        return cls(**values | {"lessons": tuple(values["lessons"])})

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    @cached_property
    def course(self) -> Mapping[int, Lesson]:
        """The lessons that are set, by number and in the order in which they are taken."""
        lessons = [course()[number] for number in sorted(set(self.lessons))]
        if self.preset:
            lessons.append(OwnLesson.of(parse_preset(self.preset.encode(), "questions.toml")))
        return {lesson.number: lesson for lesson in lessons}

    @property
    def heading(self) -> str:
        """The title, or else a list of what is set. XML cannot hold control characters."""
        titles = ["The tour"] * self.tour + [lesson.title for lesson in self.course.values()]
        words = self.title.strip() or "; ".join(titles)
        return "".join(each if each.isprintable() else " " for each in words)[:LONGEST_TITLE]
