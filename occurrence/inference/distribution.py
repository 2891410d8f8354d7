"""The interface that every posterior of a rate shares."""

import math
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..digits import format_interval, format_rate
from ..errors import InputError
from ..units import plain_arguments

TAIL = 0.025
"""The probability on each side of a central 95% interval."""


class RateDistribution(ABC):
    """The posterior distribution of an occurrence rate [planets per star].

    Attributes:
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
    """

    exposure: float

    @abstractmethod
    def density(self, rates: ArrayLike) -> Floats:
        """The probability density [stars per planet] at each of `rates` [planets per star]."""

    @abstractmethod
    def cdf(self, rates: ArrayLike) -> Floats:
        """The probability that the rate is below each of `rates` [planets per star]."""

    @property
    @abstractmethod
    def nothing_found(self) -> bool:
        """Whether the survey detected no planet."""

    @plain_arguments()
    def quantile(self, probability: float) -> float:
        """The rate [planets per star] at which the CDF equals `probability`, between 0 and 1."""
        if np.ndim(probability) or not 0 < probability < 1:
            raise InputError(
                f"A quantile needs one probability between 0 and 1, not {probability}."
            )
        return self._quantile(probability)

    def curve(self, points: int = 200) -> tuple[Floats, Floats]:
        """Sample the density for a plot.

        Args:
            points: The number of samples.

        Returns:
            Increasing rates that span the posterior [planets per star], and the density at each.
            The densities are finite even if the density at 0 is not.
        """
        low, high = self._span()
        rates = np.linspace(math.sqrt(low), math.sqrt(high), points) ** 2
        return rates, self.density(rates)

    @cached_property
    def median(self) -> float:
        """The posterior median [planets per star]."""
        return self._quantile(0.5)

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The central 95% credible interval [planets per star]."""
        return self._quantile(TAIL), self._quantile(1 - TAIL)

    @property
    def interval_width(self) -> float:
        """The width of `interval`, from end to end [planets per star]."""
        low, high = self.interval
        return high - low

    @cached_property
    def upper_limit(self) -> float:
        """The 95% upper limit [planets per star], to report when nothing was found."""
        return self._quantile(0.95)

    @property
    def reported_limit(self) -> float | None:
        """The 95% upper limit [planets per star], if it should be quoted in place of an interval.

        That is so when nothing was found. Otherwise this is `None`: quote the median and interval.
        """
        return self.upper_limit if self.nothing_found else None

    @property
    def reported_interval(self) -> tuple[float, float]:
        """The central 95% interval [planets per star], or from 0 to the `reported_limit`."""
        limit = self.reported_limit
        return self.interval if limit is None else (0.0, limit)

    @property
    def is_prior(self) -> bool:
        """Whether the exposure is 0, so that the posterior is simply the prior."""
        return self.nothing_found and self.exposure == 0

    @property
    def prior_dominates(self) -> bool:
        """Whether the prior on the rate carries more weight than the survey does."""
        return False

    def __repr__(self) -> str:
        start = f"<{type(self).__name__}:"
        end = "; the prior outweighs this tiny exposure>" if self.prior_dominates else ">"
        if (limit := self.reported_limit) is not None:
            return f"{start} below {format_rate(limit)} per star (95% limit){end}"
        median = format_rate(self.median, self.interval)
        return f"{start} {median} per star, 95% interval {format_interval(self.interval)}{end}"

    @abstractmethod
    def _quantile(self, probability: float) -> float: ...

    @abstractmethod
    def _span(self) -> tuple[float, float]:
        """The rates between which the `curve` is drawn."""
