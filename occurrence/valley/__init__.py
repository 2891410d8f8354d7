"""Measuring the radius valley in any survey, and the theories that its slope can tell apart."""

from .fit import LEAST_ODDS, WINDOW, Measured, ValleyFit, fit_valley
from .surveys import measure_valley
from .theories import THEORIES, Theory

__all__ = [
    "LEAST_ODDS",
    "THEORIES",
    "WINDOW",
    "Measured",
    "Theory",
    "ValleyFit",
    "fit_valley",
    "measure_valley",
]
