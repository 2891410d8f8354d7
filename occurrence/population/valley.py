"""A shape with a radius valley: super-Earths, sub-Neptunes, and few planets between them."""

from dataclasses import dataclass

import numpy as np

from .. import special
from ..arrays import Floats
from ..errors import InputError
from ..units import DAYS, EARTH_RADII, plain_arguments
from .shapes import LogUniform, Shape

PIVOT_PERIOD = 10.0
"""A valley that slopes has its position given at this period [d]."""

USUAL_POSITION = 1.72
"""The radius of the minimum between the two peaks of `_PEAKS` [Earth radii]."""

# Share of the planets, median radius [Earth radii], width in ln R.
_PEAKS = ((0.4, 1.3, 0.15), (0.6, 2.4, 0.17))


@plain_arguments(limits=EARTH_RADII, position=EARTH_RADII)
@dataclass(frozen=True, kw_only=True)
class Valley(Shape):
    """Log-uniform in period. In radius, a mixture of log-uniform and two log-normal peaks.

    Args:
        limits: The smallest and largest radius of the population [Earth radii].
        strength: The fraction of the planets between those limits that belong to the peaks.
        position: The radius of the valley's minimum [Earth radii]. Changing it moves both peaks by
            the same factor.
    """

    limits: tuple[float, float]
    strength: float = 1.0
    position: float = USUAL_POSITION

    def __post_init__(self) -> None:
        if not 0 <= self.strength <= 1:
            raise InputError(f"The valley's strength must be from 0 to 1, not {self.strength:g}.")
        low, high = self.limits
        object.__setattr__(self, "limits", (float(low), float(high)))
        if not (0 < low < high < np.inf and 0 < self.position < np.inf and self._total() > 0):
            raise InputError(
                f"Radii from {low:g} to {high:g} hold no planets of a valley at {self.position:g}."
            )

    @plain_arguments(edges=DAYS)
    def period_weights(self, edges: Floats) -> Floats:
        return LogUniform().period_weights(edges)

    @plain_arguments(edges=EARTH_RADII)
    def radius_weights(self, edges: Floats) -> Floats:
        return self._mixture(edges, self.position)

    def _mixture(self, edges: Floats, position: Floats | float) -> Floats:
        """The share of the planets between `edges`, along the last axis, for each `position`."""
        flat = LogUniform().radius_weights(edges) / np.log(self.limits[1] / self.limits[0])
        peaked = _peaks(edges, position) / _peaks(np.array(self.limits), position)
        weights: Floats = (1 - self.strength) * flat + self.strength * peaked
        return weights

    def _total(self) -> float:
        return float(_peaks(np.array(self.limits), self.position)[0])


def _peaks(edges: Floats, position: Floats | float) -> Floats:
    unshifted = np.log(edges * USUAL_POSITION / position)
    weights = np.zeros_like(unshifted[..., 1:])
    for share, median, width in _PEAKS:
        z = (unshifted - np.log(median)) / width
        # Far above a peak Φ(z) rounds to one, so use Φ(−z) there to keep the precision.
        weights += share * np.where(
            z[..., :-1] > 0, -np.diff(special.ndtr(-z)), np.diff(special.ndtr(z))
        )
    return weights
