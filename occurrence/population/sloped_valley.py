"""A radius valley whose position changes with period."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..units import DAYS, EARTH_RADII, plain_arguments
from .valley import PIVOT_PERIOD, Valley

_LARGEST_SHIFT = 0.02  # in ln R, of the peaks across one slice of a period cell


@plain_arguments(period=DAYS, position=EARTH_RADII)
def floor_at(period: Floats | float, position: float, slope: float) -> Floats:
    """At `period` [d], the radius of a valley with this `position` at 10 d and this `slope`."""
    return np.asarray(position * (period / PIVOT_PERIOD) ** slope)


@plain_arguments(limits=EARTH_RADII, position=EARTH_RADII, periods=DAYS)
@dataclass(frozen=True, kw_only=True)
class SlopedValley(Valley):
    """At each period P, a `Valley` whose minimum is at position × (P / 10 d)^slope.

    The periods are log-uniform, as they are without the slope.

    Args:
        limits: The smallest and largest radius of the population [Earth radii].
        strength: The fraction of the planets between those limits that belong to the peaks.
        position: The radius of the valley's minimum at 10 d [Earth radii].
        periods: The shortest and longest period of the population [d].
        slope: d ln R / d ln P, of the valley and of both peaks.
    """

    separable = False

    periods: tuple[float, float]
    slope: float

    def __post_init__(self) -> None:
        super().__post_init__()
        low, high = self.periods
        object.__setattr__(self, "periods", (float(low), float(high)))
        if not (0 < low < high < math.inf and abs(self.slope) <= 1):
            raise InputError("A valley needs periods that rise, and a slope from −1 to 1.")

    @plain_arguments(edges=EARTH_RADII)
    def radius_weights(self, edges: Floats) -> Floats:
        weights: Floats = self.cell_weights(np.array(self.periods), edges)[0]
        return weights

    @plain_arguments(period_edges=DAYS, radius_edges=EARTH_RADII)
    def cell_weights(self, period_edges: Floats, radius_edges: Floats) -> Floats:
        logs = np.log(period_edges)[:, None]
        widths = np.diff(logs, axis=0)
        slices = max(math.ceil(abs(self.slope) * widths.max() / _LARGEST_SHIFT), 1)
        centres = logs[:-1] + widths * (np.arange(slices) + 0.5) / slices
        position = floor_at(np.exp(centres[..., None]), self.position, self.slope)
        weights: Floats = widths * self._mixture(radius_edges, position).mean(axis=1)
        return weights
