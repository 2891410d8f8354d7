"""Lesson 1."""

from ..lesson import Lesson

LESSON = Lesson(
    1,
    "What a rate counts",
    "Planets per star, in a box of period and radius, and how to read the axes they are drawn on.",
    __name__,
)
