"""The posterior of a rate, represented by draws from it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..units import plain_arguments
from .distribution import RateDistribution

_SMALLEST = 1e-30


@dataclass(frozen=True, eq=False, repr=False)
class SampledRate(RateDistribution):
    """The posterior of a rate, as equally likely draws.

    Attributes:
        draws: The rate in each posterior draw [planets per star].
        exposure: The survey's effective number of stars searched [stars].
        count: The expected number of planets among the candidates.
    """

    draws: Floats
    exposure: float
    count: float

    def _quantile(self, probability: float) -> float:
        return float(np.interp(probability, _ranks(len(self.draws)), self._sorted))

    @plain_arguments()
    def cdf(self, rates: ArrayLike) -> Floats:
        """The probability that the rate is below each of `rates`."""
        below = np.searchsorted(self._sorted, np.asarray(rates, dtype=float))
        return np.asarray(below / len(self.draws))

    @plain_arguments()
    def density(self, rates: ArrayLike) -> Floats:
        """The density at `rates` [planets per star] for a plot, from draws smoothed in ln f."""
        logs = np.log(np.maximum(self._sorted, _SMALLEST))
        width = max(0.3 * (logs[len(logs) * 3 // 4] - logs[len(logs) // 4]), 1e-6)
        weights, edges = np.histogram(logs, 128)
        at = np.maximum(np.asarray(rates, dtype=float), _SMALLEST)
        apart = (np.log(at)[..., None] - (edges[:-1] + edges[1:]) / 2) / width
        in_log = np.exp(-0.5 * apart**2) @ weights / (len(logs) * width * np.sqrt(2 * np.pi))
        return np.asarray(in_log / at)

    @property
    def mean(self) -> float:
        """The posterior mean [planets per star]."""
        return float(self.draws.mean())

    @property
    def sd(self) -> float:
        """The posterior standard deviation [planets per star]."""
        return float(self.draws.std())

    @property
    def nothing_found(self) -> bool:
        return self.count == 0

    def _span(self) -> tuple[float, float]:
        """The range to plot. A partly blind region has a long tail, which is cut off."""
        low, high = (max(end, _SMALLEST) for end in self.interval)
        margin = (high / low) ** 0.45
        return low / margin, high * min(margin, 2)

    @cached_property
    def _sorted(self) -> Floats:
        return np.sort(self.draws)


@lru_cache(maxsize=4)
def _ranks(count: int) -> Floats:
    return np.linspace(0, 1, count)
