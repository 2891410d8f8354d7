"""Where a student last worked, which the times in their progress tell."""

from collections.abc import Iterable
from typing import NamedTuple

from .lesson import Lesson
from .progress import Progress


class Place(NamedTuple):
    lesson: Lesson
    part_key: str


def last_place(progress: Progress, lessons: Iterable[Lesson]) -> Place | None:
    """This loads no lesson, so any page may ask."""
    by_folder = {lesson.folder: lesson for lesson in lessons}
    for key in progress.latest_first:
        folder, _, part_key = key.partition("/")
        if folder in by_folder:
            return Place(by_folder[folder], part_key)
    return None
