"""The synthetic survey written the slow way, straight from its definition, in SI units."""

import numpy as np
from scipy import special

from occurrence.inference import SelectionMap, exposure
from occurrence.population import log_centres
from occurrence.survey import Fate, star_sample

SUN, EARTH, GM, DAY = 695_700e3, 6378.1e3, 1.3271244e20, 86_400


def count_transits(settings, period, phases, *, gaps=True):
    """List every transit, for each phase, and count those that are seen."""
    times = (np.reshape(phases, (-1, 1)) + np.arange(settings.season_days // period + 1)) * period
    seen = times < settings.season_days
    if gaps:
        cycle = settings.gap_cycle_days
        seen &= times % cycle < (1 - settings.gap_fraction) * cycle
    return seen.sum(axis=1)


def star_over_orbit(host, period, scale=1):
    stars = star_sample()
    orbit = (GM * scale * stars.mass[host] * (period * DAY / (2 * np.pi)) ** 2) ** (1 / 3)
    return scale * stars.radius[host] * SUN / orbit


def expected_snr(settings, host, period, radius, impact, transits):
    stars, scale = star_sample(), settings.star_radius / 0.95
    noise = np.exp(settings.noise_spread * np.log(stars.relative_noise[host]) / 0.35)
    depth = 1e6 * (radius * EARTH / (scale * stars.radius[host] * SUN)) ** 2
    hours = 24 * period / np.pi * star_over_orbit(host, period, scale) * np.sqrt(1 - impact**2)
    return depth * (np.sqrt(transits * hours) / (settings.noise_ppm * noise))


def fate_of(settings, planets, index):
    """(fate, observed transits, measured S/N) of one planet."""
    host, period, radius, impact, phase, deviate = (
        getattr(planets, name)[index]
        for name in ("host", "period", "radius", "impact", "phase", "noise_deviate")
    )
    if impact >= 1:
        return Fate.NEVER_TRANSITS, 0, 0
    seen = count_transits(settings, period, phase)[0]
    possible = count_transits(settings, period, phase, gaps=False)[0]
    snr, snr_without_gaps = (
        expected_snr(settings, host, period, radius, impact, count) + deviate if count else 0
        for count in (seen, possible)
    )
    needed, threshold = settings.transits_needed, settings.snr_threshold
    if possible < needed:
        return Fate.TOO_FEW_TRANSITS, seen, snr
    if seen >= needed and snr >= threshold:
        return Fate.DETECTED, seen, snr
    return Fate.LOST_IN_GAPS if snr_without_gaps >= threshold else Fate.TOO_SHALLOW, seen, snr


def direct_selection(settings, periods, radii, *, impacts=8, phases=500):
    """Σ_j q_j at each period (row) and radius (column), star by star."""
    nodes, weights = np.polynomial.legendre.leggauss(impacts)
    angles = (nodes + 1) * np.pi / 4
    weights = weights * np.pi / 4 * np.cos(angles)  # b = sin(angle)
    host = np.arange(settings.stars)
    values = np.zeros((len(periods), len(radii)))
    for row, period in zip(values, periods, strict=True):
        counts = count_transits(settings, period, (np.arange(phases) + 0.5) / phases)
        chances = star_over_orbit(host, period, settings.star_radius / 0.95)
        enough = counts[counts >= settings.transits_needed]
        for count, often in zip(*np.unique(enough, return_counts=True), strict=True):
            for impact, weight in zip(np.sin(angles), weights, strict=True):
                snr = expected_snr(settings, host, period, radii[:, None], impact, count)
                passing = special.ndtr(snr - settings.snr_threshold) @ chances
                row += often / phases * weight * passing
    return values


def direct_exposure(settings, period_edges, radius_edges, **accuracy):
    periods, radii = log_centres(period_edges), log_centres(radius_edges)
    values = direct_selection(settings, periods, radii, **accuracy)
    return exposure(SelectionMap(period_edges, radius_edges, values), settings.shape)
