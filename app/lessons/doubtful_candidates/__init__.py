"""Lesson 5."""

from ..lesson import Lesson

LESSON = Lesson(
    5,
    "Doubtful candidates",
    "Not every dip is a planet. How to count things that may not be there.",
    __name__,
)
