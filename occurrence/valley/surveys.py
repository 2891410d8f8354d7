"""The valley in a whole survey: the Lab's, Kepler, or one that was read from files."""

from ..analysis import Survey
from ..arrays import Floats
from ..cache import keep_recent
from ..errors import InputError, expect
from ..population import RADIUS_AXIS
from ..survey import SurveyResult, SurveySettings, run_survey
from ..units import EARTH_RADII, plain_arguments
from .fit import ValleyFit, fit_valley, window_within


def measure_valley(survey: Survey | SurveyResult) -> ValleyFit:
    """Fit the radius valley to a survey's detections.

    Args:
        survey: What `run_survey` or `load_survey` returns, or Kepler's `result.survey`. The Lab's
            planets are taken at their measured radii, and its radius error is allowed for.

    Returns:
        The floor and the slope with their intervals, or the reason why there are none.

    Example:
        >>> from occurrence.kepler import analyse_kepler
        >>> valley = measure_valley(analyse_kepler().survey)
        >>> round(valley.floor.median, 1), round(valley.slope.median, 1)
        (1.8, -0.1)
    """
    if isinstance(survey, SurveyResult):
        return _simulated(survey.settings)
    expect(survey, Survey, "use run_survey(…), load_survey(…) or analyse_kepler(…).survey")
    if survey.axis != RADIUS_AXIS:
        raise InputError("The valley lies among radii, and this survey measures masses.")
    return _real(survey)


@keep_recent(200)
def _simulated(settings: SurveySettings) -> ValleyFit:
    result = run_survey(settings)
    found = result.detected_planets
    return fit_valley(
        found.period, result.measure(found), result.selection, radius_error=settings.radius_error
    )


@keep_recent(24)
def _real(survey: Survey) -> ValleyFit:
    return valley_with_radii(survey, survey.catalogue.radius)


@plain_arguments(radius=EARTH_RADII)
def valley_with_radii(survey: Survey, radius: Floats) -> ValleyFit:
    """Fit the valley of `survey`, with `radius` [Earth radii] as each candidate's."""
    found, window = survey.catalogue, window_within(survey.plane)
    selection = survey.selection_over(window) if window else survey.overview
    known = selection.at(found.period, radius) > 0
    return fit_valley(
        found.period[known], radius[known], selection, probability=found.probability[known]
    )
