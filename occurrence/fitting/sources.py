"""Extracting the data for a fit from a real survey's analysis or a simulated survey."""

import numpy as np

from ..analysis import Analysis
from ..errors import InputError
from ..population import LogUniform
from ..survey import Expectation, SurveyResult
from .model import Parameters
from .observed import Observed


def observe(result: Analysis) -> Observed:
    """Extract the data for a fit from the analysis of a real survey.

    Args:
        result: The analysis, from `analyse` or `analyse_kepler`.

    Returns:
        The candidates in its region, with their probabilities and the selection.

    Raises:
        InputError: If the completeness is unknown in part of the region, or is 0 in all of it.
    """
    survey = result.survey
    if result.reaches_uncalibrated:
        raise InputError(survey.why_uncalibrated)
    if result.exposure == 0:
        raise InputError(
            f"{survey.title.capitalize()} could find nothing in this region, so no shape can be "
            "fitted."
        )
    found, inside = result.catalogue, result.in_region
    periods, sizes = found.period[inside], found.radius[inside]
    learned = result.measurement.estimate.interval
    return Observed(
        periods, sizes, result.probabilities, result.selection, result.axis, result.doubt, learned
    )


observe_kepler = observe


def observe_survey(result: SurveyResult) -> Observed:
    """Extract the data for a fit from a simulated survey.

    Args:
        result: The survey, from `run_survey`.

    Returns:
        The planets detected in its region, at their true radii, with the selection.
    """
    found = result.detected_planets
    return Observed(found.period, found.radius, np.ones(len(found)), result.selection)


def true_parameters(survey: Expectation) -> Parameters:
    """The power law that a fit should recover from `survey`, whose universe must be log-uniform."""
    if survey.settings.shape != LogUniform():
        raise InputError(
            "A universe with a radius valley, or with Kepler's planets, is not a power law: "
            "it has no true slope."
        )
    return Parameters(survey.true_rate, radius_slope=-1.0, period_slope=-1.0)
