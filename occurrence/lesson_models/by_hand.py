"""Scaling rules that a student can apply with a calculator."""

import math

from ..constants import SOLAR_RADIUS, SUN_AT_ONE_DAY


def chance_of_transit(period: float) -> float:
    """The transit probability of a circular orbit of `period` [d] around the Sun."""
    return float(SUN_AT_ONE_DAY * period ** (-2 / 3))


def planet_radius(depth_ppm: float, star: float) -> float:
    """The radius [Earth radii] for a transit of `depth_ppm`, across a `star` [solar radii]."""
    return SOLAR_RADIUS * star * math.sqrt(depth_ppm / 1e6)


def radius_error(star: float, depth: float) -> float:
    """The fractional error of a planet's radius.

    Args:
        star: The fractional error of its star's radius.
        depth: The fractional error of its transit depth, which is independent of the star's.

    Returns:
        The two combined in quadrature. The radius goes as the square root of the depth.
    """
    return math.hypot(star, depth / 2)


def smallest_radius(radius: float, noise_ratio: float) -> float:
    """The smallest detectable radius, which was `radius`, if noise grows by `noise_ratio`."""
    return radius * math.sqrt(noise_ratio)


def count_for_precision(precision: float) -> float:
    """The mean that a Poisson count needs for its fractional scatter to be `precision`."""
    return precision**-2


def tries_for_precision(precision: float, cost: float) -> float:
    """The simulations that ABC needs, if it keeps one in `cost`, to find the mean of the kept.

    `precision` is the wanted error of that mean, as a fraction of their standard deviation.
    """
    return cost * count_for_precision(precision)


def stars_for_count(wanted: float, count: float, stars: int) -> int:
    """The stars needed to find `wanted` planets, if a survey of `stars` stars found `count`."""
    return round(stars * wanted / count)


def rough_rate(count: float, exposure: float) -> float:
    """The rate [planets per star] from a `count` and an `exposure` [stars], with no prior."""
    return count / exposure


def rough_upper_limit(exposure: float) -> float:
    """About the 95% limit [planets per star] after finding nothing in `exposure` stars."""
    return 2 / exposure


def chance_of_any(chance: float, tries: int) -> float:
    """The probability of at least one success in `tries` independent trials, each with `chance`."""
    return 1 - (1 - chance) ** tries


def count_scatter(mean: float) -> float:
    """The standard deviation of a Poisson count with this `mean`."""
    return math.sqrt(mean)


def binomial_count(chance: float, tries: int) -> tuple[float, float]:
    """The mean and standard deviation of the successes in `tries` trials, each with `chance`."""
    mean = tries * chance
    return mean, math.sqrt(mean * (1 - chance))


def corrected_count(count: int, transit_chance: float, completeness: float) -> tuple[float, float]:
    """Estimate how many planets exist from the number that were detected.

    Args:
        count: The number of detections, above 0.
        transit_chance: The fraction of planets that transit.
        completeness: The fraction of transiting planets that are detected.

    Returns:
        The number of planets, and its standard deviation from Poisson noise.
    """
    planets = count / (transit_chance * completeness)
    return planets, planets / count_scatter(count)


def rate_less_false_events(count: int, false_events: float, exposure: float) -> float:
    """The rate [planets per star] from `count` events less `false_events`, in `exposure` stars."""
    return rough_rate(count - false_events, exposure)


def planet_probability(reliability: float, fpp: float) -> float:
    """A candidate's probability, from its false-alarm `reliability` and false-positive `fpp`."""
    return reliability * (1 - fpp)


def density_at_earth_size(radius: float, slope: float) -> float:
    """The density of a power law with this `slope` at 1 R⊕, relative to that at `radius` [R⊕]."""
    return float((1 / radius) ** slope)


def longest_period(season_days: float, transits: int) -> float:
    """The longest period [d] that can show so many `transits` within `season_days`."""
    return season_days / (transits - 1)


def earth_depth_ppm(star_radius: float) -> float:
    """The depth [ppm] of the Earth's transit across a star of `star_radius` [solar radii]."""
    return 1e6 / (star_radius * SOLAR_RADIUS) ** 2


def loudest_noise(depth_ppm: float, hours: float, threshold: float) -> float:
    """The hourly noise [ppm] at which `hours` of transit of `depth_ppm` just reach `threshold`."""
    return depth_ppm * math.sqrt(hours) / threshold


def mission_yield(stars: int, rate: float, transiting: float, found: float) -> float:
    """The detections from `stars` at a `rate`, given the shares `transiting` and `found`."""
    return stars * rate * transiting * found
