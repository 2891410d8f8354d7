"""A synthetic survey's slopes: the true ones, those of the raw detections, and the fitted ones."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .. import special
from ..arrays import Floats
from ..errors import InputError
from ..fitting import (
    PARAMETERS,
    PRIOR,
    Fit,
    Observed,
    Parameters,
    fit_likelihood,
    most_likely,
    observe_survey,
    true_parameters,
)
from ..population import log_centres, log_edges
from ..population.power_law import power_integral
from ..survey import SurveyResult, SurveySettings, run_survey

LARGE_SURVEY = SurveySettings(stars=20_000)
"""The usual survey with four times the stars, since a slope needs more planets than a rate does."""

TRANSIT_SLOPE = -2 / 3
"""The chance of a transit goes as the period to this power."""

_BINS = 10
_NEAREST = 1e-3  # a mean is kept this far from the ends of its range, so its slope is finite


class RawSlopes(NamedTuple):
    """The slopes of the detected planets, with no correction for selection."""

    radius_slope: float
    period_slope: float


@dataclass(frozen=True, eq=False)
class Slopes:
    """A survey's detections, with the true, uncorrected and fitted power laws."""

    survey: SurveyResult
    observed: Observed
    truth: Parameters

    @cached_property
    def best(self) -> Parameters | None:
        """The population with the highest likelihood, unless a limit of the prior decides it."""
        if not len(self.observed):
            return None
        best = most_likely(self.observed)
        on_limit = np.isclose(best, PRIOR.low, atol=1e-6) | np.isclose(best, PRIOR.high)
        return None if on_limit.any() else best

    @cached_property
    def raw(self) -> RawSlopes | None:
        """The slopes fitted with no correction for selection, or `None` with no detections."""
        observed = self.observed
        if not len(observed):
            return None
        return self._matching(np.log(observed.radii).mean(), np.log(observed.periods).mean())

    @property
    def expected_raw(self) -> RawSlopes:
        """The slopes that `raw` scatters around."""
        selection = self.observed.selection
        weights = selection.cell_exposures(self.survey.settings.shape)
        return self._matching(
            np.average(np.log(log_centres(selection.radius_edges)), weights=weights.sum(axis=0)),
            np.average(np.log(log_centres(selection.period_edges)), weights=weights.sum(axis=1)),
        )

    @cached_property
    def fit(self) -> Fit:
        return fit_likelihood(self.observed)

    def correlation(self, first: str, second: str) -> float:
        """The posterior correlation between the parameters named `first` and `second`."""
        columns = [PARAMETERS.index(first), PARAMETERS.index(second)]
        return float(np.ravel(np.corrcoef(self.fit.points[:, columns].T))[1])

    @property
    def posterior_widths(self) -> Parameters:
        """Two standard deviations either side of each parameter, to two digits."""
        spreads = (getattr(self.fit, name) for name in PARAMETERS)
        return Parameters(*(float(f"{2 * (each.high - each.low):.2g}") for each in spreads))

    @property
    def prior_over_posterior(self) -> Parameters:
        """How many times wider the prior is, in each parameter."""
        return Parameters(*(np.subtract(PRIOR.high, PRIOR.low) / self.posterior_widths).tolist())

    @property
    def draws_for_a_hit(self) -> float:
        """The mean number of prior draws needed for one to land in the box around the posterior."""
        return float(np.prod(self.prior_over_posterior))

    def _matching(self, mean_log_radius: float, mean_log_period: float) -> RawSlopes:
        region = self.observed.region
        return RawSlopes(
            _slope_with_mean(mean_log_radius, region.radius),
            _slope_with_mean(mean_log_period, region.period),
        )


def study_slopes(settings: SurveySettings) -> Slopes:
    """Run the survey in `settings`, whose universe must be log-uniform, and prepare its fits."""
    survey = run_survey(settings)
    if not (survey.exposure and survey.true_rate):
        raise InputError("This survey can find no planets, so it has no slope to fit.")
    return Slopes(survey, observe_survey(survey), true_parameters(survey))


def _slope_with_mean(mean_log: float, limits: tuple[float, float]) -> float:
    """The maximum-likelihood slope of a sample, which is the one that reproduces its mean ln x."""
    width = math.log(limits[1] / limits[0])
    place = min(max((mean_log - math.log(limits[0])) / width, _NEAREST), 1 - _NEAREST)

    def excess(tilt: float) -> float:
        """The mean of u under the density exp(tilt × u) from 0 to 1, less the sample's."""
        mean = 0.5 + tilt / 12 if abs(tilt) < 1e-3 else 0.5 + 0.5 / math.tanh(tilt / 2) - 1 / tilt
        return mean - place

    return special.find_root(excess, -2 / _NEAREST, 2 / _NEAREST) / width - 1


def binned_density(values: Floats, limits: tuple[float, float]) -> tuple[Floats, Floats]:
    """A normalised histogram of `values`, in logarithmic bins between `limits`.

    Returns the centres of the bins that are not empty, and the density per unit of x in each.
    """
    edges = log_edges(limits, _BINS)
    density = np.histogram(values, edges, density=True)[0]
    return log_centres(edges)[density > 0], density[density > 0]


def power_density(at: Floats, limits: tuple[float, float], slope: float | Floats) -> Floats:
    """x^`slope` at x = `at`, normalised to integrate to one between `limits`."""
    middle = math.sqrt(limits[0] * limits[1])  # as the unit, so that steep slopes stay finite
    total = power_integral(limits[0] / middle, limits[1] / middle, slope)
    density: Floats = (at / middle) ** slope / (middle * total)
    return density
