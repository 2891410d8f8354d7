"""Lesson 7."""

from ..lesson import Lesson

LESSON = Lesson(
    7,
    "The blurred valley",
    "Small planets come in two sizes. What does it take to see that in a catalogue?",
    __name__,
)
