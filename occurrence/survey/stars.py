"""The target stars: one fixed sample, of which a survey of N stars takes the first N."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .. import special
from ..arrays import Floats, Integers
from ..cache import read_only
from ..constants import SOLAR_RADIUS, SUN_AT_ONE_DAY

MOST_STARS = 300_000
USUAL_STAR_RADIUS = 0.95
"""The radius of the sample's median star [solar radii]."""
USUAL_NOISE_SPREAD = 0.35
"""The scatter of the stars' noise, in its natural logarithm."""

_RADIUS_RANGE = (0.7, 1.2)  # solar radii
_SAMPLE_SIZES = (5000, 100_000, MOST_STARS)  # a small survey need not wait for all the stars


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


def star_sample() -> Stars:
    """The `MOST_STARS` target stars, at the usual size and spread of noise, for every seed."""
    return _first(MOST_STARS)


def sample_holding(host: Integers) -> Stars:
    """The start of `star_sample()`, at least as far as every index in `host`."""
    last = int(host.max(initial=0))
    return _first(next(size for size in _SAMPLE_SIZES if size > last))


@cache
def _first(count: int) -> Stars:
    # A low-discrepancy sequence: steps of irrational size fill the unit square evenly, so even the
    # first hundred stars are representative. The constant is the real root of x³ = x + 1.
    steps = 1.324717957244746 ** -np.array([[1.0], [2.0]])
    size_rank, noise_rank = (0.5 + steps * np.arange(count)) % 1
    radius = np.interp(size_rank, (0, 1), _RADIUS_RANGE)
    mass = radius
    return read_only(
        Stars(
            radius=radius,
            mass=mass,
            relative_noise=np.exp(USUAL_NOISE_SPREAD * special.ndtri(noise_rank)),
            one_day_transit_chance=SUN_AT_ONE_DAY * radius / np.cbrt(mass),
            earth_depth_ppm=1e6 / (radius * SOLAR_RADIUS) ** 2,
        )
    )
