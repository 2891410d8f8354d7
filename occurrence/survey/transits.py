"""The geometry and signal of a transit on a circular orbit.

`host` indexes the star sample. `star_radius` is the radius of the median star [solar radii], and
every star's radius and mass are scaled with it.
"""

import numpy as np

from ..arrays import Floats, Integers
from .stars import USUAL_NOISE_SPREAD, USUAL_STAR_RADIUS, sample_holding
from .telescope import Telescope


def transit_chance(host: Integers, period: Floats, star_radius: float) -> Floats:
    """The geometric transit probability R★/a at `period` [d], around each `host`.

    A planet transits if cos i is below this. With M★ ∝ R★, it goes as (`star_radius`/P)^(2/3).
    """
    fall = np.exp(-2 / 3 * np.log(period * (USUAL_STAR_RADIUS / star_radius)))
    chance: Floats = sample_holding(host).one_day_transit_chance[host] * fall
    return chance


def depth_ppm(host: Integers, radius: Floats, star_radius: float) -> Floats:
    """The transit depth (R/R★)² [ppm] of a planet of `radius` [Earth radii] around each `host`.

    The median star has the radius `star_radius` [solar radii].
    """
    scaled = radius * (USUAL_STAR_RADIUS / star_radius)
    depth: Floats = sample_holding(host).earth_depth_ppm[host] * scaled**2
    return depth


def duration_hours(host: Integers, period: Floats, impact: Floats, star_radius: float) -> Floats:
    """The duration of a transit, (P/π)(R★/a)√(1−b²).

    Args:
        host: The index of each planet's star in `star_sample()`.
        period: Orbital periods [d].
        impact: Impact parameters, all below one.
        star_radius: The radius of the median star [solar radii].

    Returns:
        The durations [h].
    """
    chance = transit_chance(host, period, star_radius)
    hours: Floats = 24 * period / np.pi * chance * np.sqrt(1 - impact**2)
    return hours


def hourly_noise_ppm(host: Integers, telescope: Telescope) -> Floats:
    """The noise of each `host` in one hour [ppm], as `telescope` sees it."""
    relative = sample_holding(host).relative_noise[host]
    noise: Floats = telescope.noise_ppm * relative ** (telescope.noise_spread / USUAL_NOISE_SPREAD)
    return noise


def single_transit_snr(
    host: Integers, period: Floats, radius: Floats, impact: Floats, telescope: Telescope
) -> Floats:
    """The expected signal-to-noise ratio of one transit.

    Args:
        host: The index of each planet's star in `star_sample()`.
        period: Orbital periods [d].
        radius: Planet radii [Earth radii].
        impact: Impact parameters, all below one.
        telescope: The detector and its stars.

    Returns:
        depth × √(duration in hours) / (the star's noise in one hour).
    """
    depth = depth_ppm(host, radius, telescope.star_radius)
    hours = duration_hours(host, period, impact, telescope.star_radius)
    snr: Floats = depth * np.sqrt(hours) / hourly_noise_ppm(host, telescope)
    return snr
