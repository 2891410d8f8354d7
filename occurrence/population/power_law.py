"""The power-law shape h ∝ R^radius_slope × P^period_slope."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from .. import special
from ..arrays import Floats
from ..errors import InputError
from ..units import DAYS, EARTH_RADII, plain_arguments
from .shapes import Shape


@plain_arguments()
@dataclass(frozen=True)
class PowerLaw(Shape):
    """A density per unit radius and period that goes as R^radius_slope × P^period_slope.

    Args:
        radius_slope: The exponent of radius, α. A slope of −1 is uniform in ln R.
        period_slope: The exponent of period, β. A slope of −1 is uniform in ln P.

    Example:
        >>> PowerLaw(radius_slope=0, period_slope=-1).radius_shares(np.array([1, 2, 5])).round(2)
        array([0.25, 0.75])
    """

    radius_slope: float
    period_slope: float

    def __post_init__(self) -> None:
        for name, slope in (("radius", self.radius_slope), ("period", self.period_slope)):
            if not (isinstance(slope, Real) and math.isfinite(slope)):
                raise InputError(f"The {name} slope must be one finite number, not {slope}.")

    @plain_arguments(edges=DAYS)
    def period_weights(self, edges: Floats) -> Floats:
        return power_integral(edges[:-1], edges[1:], self.period_slope)

    @plain_arguments(edges=EARTH_RADII)
    def radius_weights(self, edges: Floats) -> Floats:
        return power_integral(edges[:-1], edges[1:], self.radius_slope)


def power_integral(low: float | Floats, high: float | Floats, slope: float | Floats) -> Floats:
    """∫ x^`slope` dx from `low` to `high`, in a form that needs no special case at −1."""
    power, width = slope + 1.0, np.log(high / low)
    integral: Floats = low**power * width * special.exprel(power * width)
    return integral


def power_shares(edges: Floats, slopes: Floats) -> Floats:
    """The fraction of x^slope between neighbouring `edges` (columns), for many `slopes` (rows)."""
    # As the power goes to 0, x^power − 1 tends to power × ln x. Using a tiny power in place of 0
    # gives that limit without a special case.
    powers = np.where(slopes == -1, 1e-20, slopes + 1)
    rising = np.expm1(np.multiply.outer(powers, np.log(edges / np.sqrt(edges[0] * edges[-1]))))
    shares: Floats = rising[:, 1:] - rising[:, :-1]
    shares /= rising[:, -1:] - rising[:, :1]
    return shares
