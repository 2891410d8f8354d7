"""Lesson 2."""

from ..lesson import Lesson

LESSON = Lesson(
    2,
    "From stars to exposure",
    "Why a survey misses planets, and how to count the ones that it missed.",
    __name__,
)
