"""The target stars: one fixed sample, of which a survey of N stars takes the first N."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .. import special
from ..arrays import Floats
from ..cache import read_only
from ..constants import SOLAR_RADIUS, SUN_AT_ONE_DAY

MOST_STARS = 100_000

_RADIUS_RANGE = (0.7, 1.2)  # solar radii
_NOISE_SCATTER = 0.35  # in ln


@dataclass(frozen=True, eq=False)
class Stars:
    """The properties of the target stars, with an entry in each array for each star."""

    radius: Floats
    """[solar radii]"""
    mass: Floats
    """[solar masses]"""
    relative_noise: Floats
    """The star's noise divided by the median star's."""
    one_day_transit_chance: Floats
    """R★/a for a period of one day. By Kepler's third law it falls as P^(−2/3)."""
    earth_depth_ppm: Floats
    """The depth of the transit of a planet of one Earth radius."""


@cache
def star_sample() -> Stars:
    """The `MOST_STARS` target stars, which are the same for every preset and seed."""
    # A low-discrepancy sequence: steps of irrational size fill the unit square evenly, so even the
    # first hundred stars are representative. The constant is the real root of x³ = x + 1.
    steps = 1.324717957244746 ** -np.array([[1.0], [2.0]])
    size_rank, noise_rank = (0.5 + steps * np.arange(MOST_STARS)) % 1
    radius = np.interp(size_rank, (0, 1), _RADIUS_RANGE)
    mass = radius
    return read_only(
        Stars(
            radius=radius,
            mass=mass,
            relative_noise=np.exp(_NOISE_SCATTER * special.ndtri(noise_rank)),
            one_day_transit_chance=SUN_AT_ONE_DAY * radius / np.cbrt(mass),
            earth_depth_ppm=1e6 / (radius * SOLAR_RADIUS) ** 2,
        )
    )
