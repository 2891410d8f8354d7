"""Lesson 8."""

from ..lesson import Lesson

LESSON = Lesson(
    8,
    "Fitting a shape",
    "Fit a power law to the catalogue, and see how far it can be extrapolated beyond the data.",
    __name__,
)
