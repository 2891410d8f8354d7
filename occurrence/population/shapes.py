"""The shape h(P, R): how a region's planets are spread over period and radius."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..units import DAYS, EARTH_RADII, plain, plain_arguments


class Shape(ABC):
    """A distribution of planets that is a function of period times a function of radius.

    A subclass gives the integral of each function over cells, and need not normalise it.
    `period_shares` and `radius_shares` normalise the integrals over whatever cells they are given.

    A shape whose radii change with period is not `separable`. It also gives its `cell_weights`, and
    its other weights are then sums over all of the other axis.
    """

    separable: ClassVar[bool] = True

    @abstractmethod
    def period_weights(self, edges: Floats) -> Floats:
        """The period factor's integral between neighbouring `edges` [d]."""

    @abstractmethod
    def radius_weights(self, edges: Floats) -> Floats:
        """The radius factor's integral between neighbouring `edges` [Earth radii]."""

    @plain_arguments(edges=DAYS)
    def period_shares(self, edges: Floats) -> Floats:
        """The fraction of planets between each pair of neighbouring `edges` [d]."""
        return _normalised(self.period_weights(edges))

    @plain_arguments(edges=EARTH_RADII)
    def radius_shares(self, edges: Floats) -> Floats:
        """The fraction of planets between each pair of neighbouring `edges` [Earth radii]."""
        return _normalised(self.radius_weights(edges))

    @plain_arguments(period_edges=DAYS, radius_edges=EARTH_RADII)
    def cell_weights(self, period_edges: Floats, radius_edges: Floats) -> Floats:
        """The integral between `period_edges` [d] (rows) and `radius_edges` [Earth radii]."""
        return np.outer(self.period_weights(period_edges), self.radius_weights(radius_edges))

    @plain_arguments(period_edges=DAYS, radius_edges=EARTH_RADII)
    def cell_shares(self, period_edges: Floats, radius_edges: Floats) -> Floats:
        """The fraction of planets in each cell of `period_edges` (rows) and `radius_edges`."""
        if self.separable:
            return np.outer(self.period_shares(period_edges), self.radius_shares(radius_edges))
        return _normalised(self.cell_weights(period_edges, radius_edges))


@dataclass(frozen=True)
class LogUniform(Shape):
    """h ∝ 1/(P R): every factor of two in period or radius holds as many planets as the next."""

    @plain_arguments(edges=DAYS)
    def period_weights(self, edges: Floats) -> Floats:
        return _log_widths(edges)

    @plain_arguments(edges=EARTH_RADII)
    def radius_weights(self, edges: Floats) -> Floats:
        return _log_widths(edges)


def _log_widths(edges: Floats) -> Floats:
    logs: Floats = np.log(edges)
    return logs[1:] - logs[:-1]


def _normalised(weights: Floats) -> Floats:
    weights = plain(weights, "the shape's weights")
    total = weights.sum()
    if not 0 < total < math.inf:
        raise InputError(
            f"The shape's weights must add up to a finite number above 0, not {total:g}: it may be "
            "too steep for this region, or have no planets there."
        )
    shares: Floats = weights / total
    return shares
