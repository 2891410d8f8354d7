"""How far a selection map may be from the truth, and what that does to a rate."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .. import special
from ..arrays import Floats
from ..population import Region
from .distribution import RateDistribution
from .exposure import SelectionMap, exposure
from .gamma import Posterior
from .sampled import SampledRate

BOUND_SIGMAS = 1.5
"""The bounds of a `SelectionDoubt` are taken to lie this many standard deviations from the map.

It is less than 2, because the truth can lie right at a bound, all over the map at once.
"""

_DRAWS = 2000
_NEGLIGIBLE = 0.1  # of the posterior's own width, which it would widen by half a percent
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class SelectionDoubt:
    """The uncertainty of a selection map. Each part has the same cells as that map.

    Attributes:
        low: A lower bound [stars] on errors that may go the same way everywhere, such as those of
            interpolating a grid.
        high: The upper bound [stars].
        noise: The variance of errors that are independent from place to place, such as those of
            counting injections. Over an area A of ln P and ln R, the mean selection has the
            variance `noise` / A [stars²].
        assured: The selection that can be counted on [stars]. It decides where the search is blind.
    """

    low: SelectionMap
    high: SelectionMap
    noise: SelectionMap
    assured: SelectionMap

    def within(self, region: Region) -> Self:
        """The part that covers `region`."""
        return type(self)(*(each.within(region) for each in vars(self).values()))

    @property
    def cell_variances(self) -> Floats:
        """The variance that the `noise` gives to each cell's selection [stars²]."""
        edges = self.noise.period_edges, self.noise.radius_edges
        variances: Floats = self.noise.values / np.outer(*(np.diff(np.log(x)) for x in edges))
        return variances

    def widen(self, rate: Posterior) -> RateDistribution:
        """The posterior `rate` of a log-uniform shape, averaged over the possible exposures."""
        below, above = (abs(np.log(exposure(x) / rate.exposure)) for x in (self.low, self.high))
        region = self.noise.region
        area = np.prod(np.diff(np.log([region.period, region.radius])))
        scatter = np.sqrt(exposure(self.noise) / area) / rate.exposure
        below, above = np.hypot(np.array([below, above]) / BOUND_SIGMAS, scatter)
        if max(below, above) < _NEGLIGIBLE * rate.sd / rate.mean:
            return rate
        steps = np.arange(_DRAWS) + 0.5
        rates = rate.curve()[0]
        draws = np.interp(steps / _DRAWS, np.r_[0, rate.cdf(rates)], np.r_[0, rates])
        scores = special.ndtri(steps * _GOLDEN % 1)
        draws *= np.exp(scores * np.where(scores > 0, below, above))
        return SampledRate(draws, rate.exposure, float(rate.weights @ rate.counts))
