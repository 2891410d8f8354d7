"""Lesson 3."""

from ..lesson import Lesson

LESSON = Lesson(
    3,
    "Change the detector",
    "Keep the planets and swap the telescope: less noise, a longer season, gaps in the data.",
    __name__,
)
