"""A shape whose slope changes once in period and once in radius."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..units import DAYS, EARTH_RADII, plain_arguments
from .power_law import power_integral
from .shapes import Shape


@plain_arguments(period_break=DAYS, radius_break=EARTH_RADII)
@dataclass(frozen=True, kw_only=True)
class BrokenPowerLaw(Shape):
    """A continuous power law whose slope changes once in period and once in radius.

    Slopes are those of the density per unit period and radius, so −1 is log-uniform.

    Args:
        period_break: The period at which the slope changes [d].
        period_slope_below: The exponent of period at shorter periods.
        period_slope_above: The exponent of period at longer periods.
        radius_break: The radius at which the slope changes [Earth radii].
        radius_slope_below: The exponent of radius for smaller planets.
        radius_slope_above: The exponent of radius for larger planets.
    """

    period_break: float
    period_slope_below: float
    period_slope_above: float
    radius_break: float
    radius_slope_below: float
    radius_slope_above: float

    def __post_init__(self) -> None:
        if not all(math.isfinite(value) for value in vars(self).values()):
            raise InputError("Every slope and break of a broken power law must be a finite number.")
        if min(self.period_break, self.radius_break) <= 0:
            raise InputError("The breaks of a broken power law must be above 0.")

    @plain_arguments(edges=DAYS)
    def period_weights(self, edges: Floats) -> Floats:
        return _weights(edges / self.period_break, self.period_slope_below, self.period_slope_above)

    @plain_arguments(edges=EARTH_RADII)
    def radius_weights(self, edges: Floats) -> Floats:
        return _weights(edges / self.radius_break, self.radius_slope_below, self.radius_slope_above)


def _weights(scaled: Floats, below: float, above: float) -> Floats:
    """Cell integrals, for edges in units of the break.

    This is slower than `broken_integrals`, but stays precise far out in the tails.
    """
    low, high = np.minimum(scaled, 1), np.maximum(scaled, 1)
    return power_integral(low[:-1], low[1:], below) + power_integral(high[:-1], high[1:], above)


def broken_log_density(values: Floats, laws: Floats) -> Floats:
    """Evaluate many broken power laws along one axis.

    Args:
        values: Periods [d] or radii [Earth radii].
        laws: A row for each law: its break, the slope below it and the slope above it.

    Returns:
        ln of the density per unit ln x, scaled to be 0 at the break. There is a row for each law
        and a column for each value.
    """
    logs, powers = _from_break(values, laws)
    logs *= powers
    return logs


def broken_integrals(edges: Floats, laws: Floats) -> Floats:
    """The integral of that density between neighbouring `edges` (columns), for each of `laws`."""
    rising, powers = _from_break(edges, laws)
    rising *= powers
    np.expm1(rising, out=rising)
    rising /= powers
    integrals: Floats = rising[:, 1:] - rising[:, :-1]
    return integrals


def _from_break(values: Floats, laws: Floats) -> tuple[Floats, Floats]:
    """ln(x / break), and the slope there plus one."""
    # NumPy is quickest along its last axis, and there are usually far more laws than values.
    breaks, slopes = laws[:, 0], np.ascontiguousarray(laws[:, 1:].T)
    logs = np.log(values)[:, None] - np.log(breaks)
    # As the power goes to 0, (x^power − 1) / power tends to ln x. Using a tiny power in place of 0
    # gives that limit without a special case.
    below, above = np.where(slopes == -1, 1e-20, slopes + 1)
    return logs.T, np.where(logs < 0, below, above).T
