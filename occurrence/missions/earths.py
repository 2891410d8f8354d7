"""What a mission would teach us about Earths: learning again, with its catalogue and Kepler's."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..analysis.survey import Calibrated
from ..cache import keep_recent
from ..errors import InputError
from ..inference import SelectionMap
from ..kepler import analyse_kepler
from ..learning import LearnedRate, learn_population
from ..population import log_centres
from ..survey import SurveyResult, SurveySettings, run_survey
from .forecast import EARTHS


@dataclass(frozen=True, eq=False)
class EarthsLearned:
    """The rate in `EARTHS` [planets per star]. Quote only the interval of one not `measured`.

    Attributes:
        before: From Kepler alone.
        after: From Kepler and the simulated mission together.
        found: The number of Earths that the mission detected.
        truth: The rate in the simulated universe.
    """

    before: LearnedRate
    after: LearnedRate
    found: int
    truth: float


def learn_earths(result: SurveyResult) -> EarthsLearned:
    """Add a simulated mission's catalogue to Kepler's, and learn the population again.

    The candidates are joined and the selections are added. The mission's radii are taken as exact,
    and all its detections as planets.

    Args:
        result: A survey of the real universe (`population="kepler"`). Its region is ignored.

    Returns:
        The rate of Earths before and after.
    """
    settings = result.settings
    if not settings.real:
        raise InputError("Only a survey with population=kepler can be added to Kepler's catalogue.")
    return _learned(settings.but(**settings.limits_of(None)))


@keep_recent(200)
def _learned(settings: SurveySettings) -> EarthsLearned:
    mission, kepler = run_survey(settings), analyse_kepler().survey.population
    found, known = mission.detected_planets, kepler.observed
    both = Calibrated(
        np.r_[known.periods, found.period],
        np.r_[known.radii, found.radius],
        np.r_[known.probabilities, np.ones(len(found))],
        _added(known.selection, mission.selection),
    )
    after = learn_population(both, like=kepler)
    earths = int(EARTHS.contains(found.period, found.radius).sum())
    return EarthsLearned(_alone(), after.rate_in(EARTHS), earths, settings.true_rate_in(EARTHS))


@cache
def _alone() -> LearnedRate:
    return analyse_kepler().survey.population.rate_in(EARTHS)


def _added(first: SelectionMap, second: SelectionMap) -> SelectionMap:
    periods = np.union1d(first.period_edges, second.period_edges)
    radii = np.union1d(first.radius_edges, second.radius_edges)
    centres = log_centres(periods)[:, None], log_centres(radii)
    return SelectionMap(periods, radii, first.at(*centres) + second.at(*centres))
