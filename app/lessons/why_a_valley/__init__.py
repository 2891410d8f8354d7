"""Lesson 11."""

from ..lesson import Lesson

LESSON = Lesson(
    11,
    "Why is there a valley?",
    "Watch a planet lose its air. Then measure the valley, and put three theories to the test.",
    __name__,
)
