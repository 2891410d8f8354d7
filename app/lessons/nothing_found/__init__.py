"""Lesson 6."""

from ..lesson import Lesson

LESSON = Lesson(
    6,
    "Nothing found, nothing searched",
    "What an empty catalogue can tell you, and what it cannot.",
    __name__,
)
