"""Lesson 10."""

from ..lesson import Lesson

LESSON = Lesson(
    10,
    "The real Kepler sky",
    "Find the valley, reproduce a published rate, and see how much of η⊕ is really measured.",
    __name__,
)
