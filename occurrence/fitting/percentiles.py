"""The three numbers that summarise a posterior."""

from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Integers
from ..digits import format_like, format_rate
from ..units import plain_arguments

_LEVELS = (0.16, 0.5, 0.84)


class Percentiles(NamedTuple):
    """The 16th, 50th and 84th percentiles: the median, and 1σ either side of it."""

    low: float
    median: float
    high: float

    @classmethod
    @plain_arguments()
    def of(cls, values: Floats, weights: Floats) -> Self:
        """The percentiles of a sample of `values`, whose `weights` add up to one."""
        if weights.min() == weights.max():  # sorting is much quicker than finding the order
            places = np.array(_LEVELS) * len(values) - 0.5
            return cls(*np.interp(places, np.arange(len(values)), np.sort(values)).tolist())
        order = np.argsort(values)
        ranks = weights[order].cumsum() - weights[order] / 2
        return cls(*np.interp(_LEVELS, ranks, values[order]).tolist())

    @property
    def minus(self) -> float:
        """The 1σ uncertainty below the median."""
        return self.median - self.low

    @property
    def plus(self) -> float:
        """The 1σ uncertainty above the median."""
        return self.high - self.median

    @property
    def spread(self) -> float:
        """The 1σ uncertainty, as a share of the median."""
        return (self.high - self.low) / 2 / self.median

    @plain_arguments()
    def sigmas_to(self, value: float) -> float:
        """How far `value` is above the median, in units of the uncertainty on that side."""
        return (value - self.median) / (self.plus if value > self.median else self.minus)

    @property
    def texts(self) -> tuple[str, str, str]:
        """The median, `plus` and `minus` as text, to the precision of the smaller uncertainty."""
        nearest = min(self.minus, self.plus)
        median = format_rate(self.median, (self.median, self.median + nearest))
        plus, minus = (format_like(error, nearest) for error in (self.plus, self.minus))
        return median, plus, minus

    def __str__(self) -> str:
        """Such as "0.608 +0.110 −0.090"."""
        return "{} +{} −{}".format(*self.texts)


def sample_percentiles(draws: Floats) -> Floats:
    """The 16th, 50th and 84th percentiles (rows) of each column of equally weighted `draws`."""
    ranks = (np.array(_LEVELS) * len(draws)).astype(int)
    percentiles: Floats = np.sort(draws, axis=0)[ranks]
    return percentiles


def even_picks(weights: Floats, count: int) -> Integers:
    """Systematic resampling: `count` indices, each repeated in proportion to its `weights`."""
    return np.searchsorted(weights.cumsum(), (np.arange(count) + 0.5) / count)
