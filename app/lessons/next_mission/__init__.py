"""Lesson 12."""

from ..lesson import Lesson

LESSON = Lesson(
    12,
    "Design the next mission",
    "Fill the sky with Kepler's planets, fly TESS and PLATO, and set out to count Earths.",
    __name__,
)
