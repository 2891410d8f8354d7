"""Lesson 4."""

from ..lesson import Lesson

LESSON = Lesson(
    4,
    "The posterior and its promise",
    "Build the interval, test it on a thousand universes, and find out which assumptions it needs.",
    __name__,
)
