"""What a synthetic survey finds on average, from evenly spread trial planets, one by one."""

import math
from functools import cache
from types import SimpleNamespace

import numpy as np
from obvious.survey import count_transits, expected_snr, star_over_orbit
from scipy import special, stats

from occurrence.survey import SurveySettings

_PERIODS, _EACH, _EACH_IF_RARE = 256, 128, 2048
_FEWEST_FOUND = 700


class Average:
    """The trial planets are log-uniform in the region, and are weighted to give another shape."""

    def __init__(self, settings, **changes):
        self.settings = settings = settings.but(**changes)
        self._try(_EACH)
        # A sloping valley leaves few large planets close in, and a noisy search finds only those.
        found = self.found * self.weight
        if settings.valley_slope and found.sum() ** 2 < _FEWEST_FOUND * (found**2).sum():
            self._try(_EACH_IF_RARE)

    def _try(self, each):
        settings, region = self.settings, self.settings.region
        self.period, self.radius, self.transits, snr = _trial_planets(
            settings.stars,
            region.period,
            region.radius,
            settings.star_radius,
            settings.noise_spread,
            each,
        )
        seen = _transits_seen(
            region.period,
            settings.season_days,
            settings.gap_fraction,
            settings.gap_cycle_days,
            each,
        )
        passes = special.ndtr(snr * np.sqrt(seen) / settings.noise_ppm - settings.snr_threshold)
        self.found = self.transits * passes * (seen >= settings.transits_needed)
        self.weight = _radius_density(settings, self.period, self.radius)

    def mean(self, chance, among=None):
        """Over the true planets, or over those `among` them."""
        return np.average(chance, weights=self.weight if among is None else self.weight * among)

    @property
    def true_exposure(self):
        return self.settings.stars * self.mean(self.found)

    @property
    def exposure(self):
        if self.settings.assumed_shape == "true":
            return self.true_exposure
        return self.settings.stars * self.found.mean()

    @property
    def true_rate(self):
        region, universe = self.settings.region, self.settings.universe
        share = math.prod(
            np.diff(np.log(getattr(region, axis)))[0] / np.diff(np.log(getattr(universe, axis)))[0]
            for axis in ("period", "radius")
        )
        return self.settings.rate * share * self.weight.mean()

    @property
    def count(self):
        return self.true_rate * self.true_exposure


def gamma_point(probability, count, exposure, shape=0.5, rate=0.5):
    """The rate below which this much of the posterior lies."""
    return special.gammaincinv(shape + count, probability) / (rate + exposure)


def _radius_density(settings, period, radius):
    """Per unit of ln R, relative to a log-uniform universe."""

    def peaks(radii):
        x = np.log(radii * 1.72 / settings.valley_radius)
        return sum(
            share / width * np.exp(-0.5 * ((x - math.log(centre)) / width) ** 2)
            for share, centre, width in ((0.4, 1.3, 0.15), (0.6, 2.4, 0.17))
        )

    strength = settings.valley_strength
    if not strength:
        return np.ones(len(radius))
    everywhere = _spread(settings.universe.radius, (np.arange(500) + 0.5) / 500)
    shifts, which = np.unique((period / 10) ** settings.valley_slope, return_inverse=True)
    totals = peaks(everywhere / shifts[:, None]).mean(axis=1)
    return 1 - strength + strength * peaks(radius / shifts[which]) / totals[which]


def _spread(limits, shares):
    return limits[0] * (limits[1] / limits[0]) ** shares


@cache
def _points(each):
    points = stats.qmc.Sobol(5, seed=0).random(_PERIODS * each)
    points = points[np.argsort(points[:, 0])].T
    points[0] = (np.arange(_PERIODS).repeat(each) + 0.5) / _PERIODS
    return SimpleNamespace(
        **dict(zip(("period", "radius", "star", "impact", "phase"), points, strict=True))
    )


@cache
def _trial_planets(stars, periods, radii, star_radius, noise_spread, each):
    """Period, radius, chance of a transit, and the S/N of one transit at a noise of 1 ppm."""
    at = _points(each)
    host, period = (at.star * stars).astype(int), _spread(periods, at.period)
    radius = _spread(radii, at.radius)
    telescope = SurveySettings(noise_ppm=100, star_radius=star_radius, noise_spread=noise_spread)
    snr = expected_snr(telescope, host, period, radius, at.impact, 1) * 100
    return period, radius, star_over_orbit(host, period, star_radius / 0.95), snr


@cache
def _transits_seen(periods, season_days, gap_fraction, gap_cycle_days, each):
    window = SimpleNamespace(
        season_days=season_days, gap_fraction=gap_fraction, gap_cycle_days=gap_cycle_days
    )
    at = _points(each)
    rows = zip(_spread(periods, at.period[::each]), at.phase.reshape(_PERIODS, -1), strict=True)
    counts = [count_transits(window, *row, gaps=gap_fraction > 0) for row in rows]
    return np.concatenate(counts).astype(np.float32)
