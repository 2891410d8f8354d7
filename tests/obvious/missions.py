"""A mission's yield the way that published ones are made: by simulating every planet."""

import numpy as np
from obvious.survey import expected_snr, star_over_orbit

from occurrence.survey.real_sky import sky_draws


def simulate_mission(settings, draw, random):
    """The periods and radii that one mission detects, in one draw of Kepler's population."""
    sky = sky_draws()
    x, y = np.log(sky.period_edges), np.log(sky.radius_edges)
    means = settings.stars * sky.density[:, :, draw] * np.outer(np.diff(y), np.diff(x))
    row, column = np.divmod(np.arange(means.size).repeat(random.poisson(means).ravel()), len(x) - 1)
    period = np.exp(random.uniform(x[column], x[column + 1]))
    host = random.integers(settings.stars, size=len(period))
    impact = random.random(len(period)) / star_over_orbit(host, period, settings.star_radius / 0.95)

    row, period, host, impact = (each[impact < 1] for each in (row, period, host, impact))
    radius = np.exp(random.uniform(y[row], y[row + 1]))
    transits = settings.window.transits_observed(period, random.random(len(period)))
    snr = expected_snr(settings, host, period, radius, impact, transits)
    snr += random.standard_normal(len(snr))
    found = (transits >= settings.transits_needed) & (snr >= settings.snr_threshold)
    return period[found], radius[found]


def monte_carlo_yields(settings, draws, seed=0):
    """The number of detections in one simulated mission for each of `draws`."""
    random = np.random.default_rng(seed)
    return np.array([len(simulate_mission(settings, draw, random)[0]) for draw in draws])
