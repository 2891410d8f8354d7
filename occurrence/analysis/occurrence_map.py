"""Maps of the learned population: the planets that exist, and those that the survey detects."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..inference import BLIND_BELOW
from ..population import log_edges
from .survey import Survey

_NODES = (60, 80)
_DOUBLING = math.log(2) ** 2  # the area of a box that spans a factor of two each way


@dataclass(frozen=True, eq=False)
class OccurrenceMap:
    """The density of planets per doubling of period and of radius.

    The arrays have a row for each of `periods` [d] and a column for each of `radii` [Earth radii].
    """

    periods: Floats
    radii: Floats
    planets: Floats
    """Planets per star: the posterior median. Where the map is `blind`, it is extrapolated."""
    log_error: Floats
    """The standard deviation of ln(planets)."""
    selection: Floats
    """Σ_j q_j [stars]."""
    assured: Floats
    """As much of it as can be counted on, given how roughly the completeness is known."""

    @property
    def found(self) -> Floats:
        """The planets that the survey is expected to have found around all its stars."""
        return self.planets * self.selection

    @property
    def blind(self) -> Bools:
        """Where the selection is below `BLIND_BELOW` stars, so that the density is extrapolated."""
        return self.assured < BLIND_BELOW

    @property
    def measured_planets(self) -> Floats:
        """`planets`, but NaN where the search was blind."""
        return np.where(self.blind, np.nan, self.planets)


def occurrence_map(survey: Survey) -> OccurrenceMap:
    """Evaluate the learned population and the selection over a survey's mapped region.

    Args:
        survey: The survey, such as the `survey` of an analysis.

    Returns:
        The density [planets per star, per doubling of period and of radius] and its uncertainty.
    """
    mapped = survey.mapped
    periods, radii = log_edges(mapped.period, _NODES[0]), log_edges(mapped.radius, _NODES[1])
    density, log_error = survey.population.density(periods, radii)
    selection = survey.selection(periods, radii)
    assured = survey.doubt.assured.at(periods[:, None], radii) if survey.doubt else selection
    return OccurrenceMap(periods, radii, _DOUBLING * density, log_error, selection, assured)
