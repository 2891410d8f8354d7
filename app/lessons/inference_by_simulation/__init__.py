"""Lesson 9."""

from ..lesson import Lesson

LESSON = Lesson(
    9,
    "Inference by simulation",
    "Reach the posterior without a likelihood: simulate catalogues, and keep those that match.",
    __name__,
)
