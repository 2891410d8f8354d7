"""Design the next mission, and the Lab's questions about missions."""

import math
from functools import cache

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.survey import EARTH, SUN, count_transits, direct_selection
from scipy import stats

from occurrence.kepler import analyse_kepler
from occurrence.population import Region, log_centres, log_edges


@cache
def kepler_s_range(period, radius):
    """The factor between the ends of the interval that Kepler gives for a rate."""
    low, high = analyse_kepler().survey.population.rate_in(Region(period, radius)).interval
    return high / low


@entry("another-real-universe")
def _(case):
    assert case.settings.population == "kepler"
    earths, neptunes = (
        kepler_s_range((237, 500), (0.5, 1.5)),
        kepler_s_range((10, 100), (1.75, 3.5)),
    )
    return Choice(
        {
            "Sub-Neptunes within 100 days": neptunes > earths,
            "Earths in orbits of about a year": earths > neptunes,
            "Neither changes at all": earths == neptunes == 1,
        },
        {"about as many": neptunes < 1.5, "to about a tenth": 1.1 < neptunes < 1.3, "we set": True},
    )


@entry("one-more-transit")
def _(case):
    season, needed = case.printed
    assert (season, needed) == (case.settings.season_days, case.settings.transits_needed + 1)
    periods = season * np.linspace(0.1, 1, 451)
    fitting = [p for p in periods if count_transits(case.settings, p, 1e-9, gaps=False) >= needed]
    return Numeric(
        max(fitting),
        recipes=[season / (needed - 1)],
        slips={"sure to show": season / needed, "one at each end": season},
        within=0.02,
    )


@entry("smaller-stars")
def _(case):
    radius, depth, smaller = case.printed
    assert math.isclose(depth, 1e6 * (EARTH / (case.settings.star_radius * SUN)) ** 2, abs_tol=0.51)
    ratio = radius / smaller
    return Numeric(
        1e6 * (EARTH / (smaller * SUN)) ** 2,
        recipes=[depth * ratio**2],
        slips={"*area*": depth * ratio, "not less": depth / ratio**2},
    )


@entry("raise-the-threshold")
def _(case):
    radius, before, after = case.printed
    assert before == case.settings.snr_threshold
    larger = radius * math.sqrt(after / before)
    slips = {"radius squared": radius * after / before, "a larger planet": radius**2 / larger}
    return Numeric(larger, recipes=[larger], slips=slips)


@entry("first-earth")
def _(case):
    def can_see(settings):
        phases = np.linspace(0, 1, 200, endpoint=False)
        seen = max(count_transits(settings, period, phases).max() for period in (237, 300, 365))
        return bool(seen >= settings.transits_needed)

    now = case.settings
    assert now.transits_needed == 2
    return Choice(
        {
            "Ten times the stars": can_see(now),
            "A tenth of the noise": can_see(now),
            "A season of two years": can_see(now.but(season_days=730)),
        },
        {"more stars add none": not can_see(now), "comes too late": not can_see(now)},
    )


@entry("noise-for-an-earth")
def _(case):
    depth, hours, transits, threshold = case.printed
    assert (transits, threshold) == (case.settings.transits_needed, case.settings.snr_threshold)
    assert math.isclose(hours, 24 * 365.25 / math.pi * SUN / 149.6e9, rel_tol=0.01)
    return Numeric(
        1e6 * (EARTH / SUN) ** 2 * math.sqrt(transits * hours) / threshold,
        recipes=[depth * math.sqrt(transits * hours) / threshold],
        slips={
            "only one transit": depth * math.sqrt(hours) / threshold,
            "for one hour": depth / threshold,
            "*square root*": depth * transits * hours / threshold,
        },
    )


@entry("stars-for-earths")
def _(case):
    stars, mean, precision = case.printed
    periods, radii = log_edges((237, 500), 16), log_edges((0.5, 1.5), 16)
    few = case.settings.but(stars=min(int(stars), 1000))
    selection = direct_selection(few, log_centres(periods), log_centres(radii), impacts=4)
    direct = np.vdot(selection, few.shape.cell_weights(periods, radii)) * stars / few.stars
    assert math.isclose(mean, direct, rel_tol=0.2), f"{mean} Earths should be {direct}"
    needed = stars / precision**2 / mean
    slips = {"five Earths": stars * 5 / mean, "number of Earths": 25}
    return Numeric(needed, recipes=[needed], slips=slips)


@entry("spread-the-noise")
def _(case):
    noise, spread = case.printed
    assert noise == case.settings.noise_ppm
    quiet = stats.lognorm(spread, scale=noise).ppf(stats.norm.cdf(-1))
    slips = {"a factor": noise * (1 - spread), "noisier": noise**2 / quiet}
    return Numeric(quiet, recipes=[noise / math.e**spread], slips=slips)
