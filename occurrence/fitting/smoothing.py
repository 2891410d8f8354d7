"""Turning weighted particles into a smooth `Corner`, by kernel density estimation."""

import numpy as np

from ..arrays import Floats
from .corner import Corner
from .model import PRIOR

_CELLS = 64
_REACH = 4.5  # standard deviations each side of the mean
_SMOOTHER = 1.4  # times Scott's bandwidth, which alone leaves the 95% outline lumpy


def smooth_corner(particles: Floats, weights: Floats) -> Corner:
    """Smooth `particles` of these `weights` with a Gaussian shaped like their covariance."""
    cloud = np.column_stack([np.log(particles[:, 0]), particles[:, 1:]])  # F0 can span decades
    mean = weights @ cloud
    covariance = np.cov(cloud.T, aweights=weights, ddof=0)
    covariance += np.diag(1e-3 * np.diag(covariance) + 1e-12)
    spread = np.sqrt(np.diag(covariance))
    bounds = np.array([(-np.inf, *PRIOR.low[1:]), (np.log(PRIOR.high[0]), *PRIOR.high[1:])])
    low, high = np.clip([mean - _REACH * spread, mean + _REACH * spread], *bounds)
    edges = np.linspace(low, high, _CELLS + 1, axis=1)

    bandwidth = min(_SMOOTHER * float(weights @ weights) ** (1 / 6), 0.8)
    # Smoothing adds variance, so first shrink the sample towards its mean to compensate. Do not
    # shrink a parameter that lies near a limit of its prior.
    free = (np.abs(bounds - mean) > 2.5 * spread).all(axis=0)
    cloud = mean + (cloud - mean) * np.where(free, np.sqrt(1 - bandwidth**2), 1)
    widths = (high - low) / _CELLS
    kernel = bandwidth**2 * covariance / np.outer(widths, widths)

    planes = []
    for pair in ([1, 2], [0, 2], [0, 1]):
        counts = np.histogramdd(cloud[:, pair], bins=list(edges[pair]), weights=weights)[0]
        planes.append(_blurred(counts, kernel[np.ix_(pair, pair)]))
    rates = np.exp(edges[0])  # nested in the next call, this takes mypy half a minute
    edges[0] = np.minimum(rates, PRIOR.high[0])
    return Corner(edges, np.array(planes))


def _blurred(counts: Floats, covariance: Floats) -> Floats:
    """`counts` smoothed by a Gaussian [cells], making up for what spills over the edges."""
    size = (2 * _CELLS, 2 * _CELLS)
    u, v = np.fft.fftfreq(size[0])[:, None], np.fft.rfftfreq(size[1])
    (uu, uv), (_, vv) = covariance
    response = np.exp(-2 * np.pi**2 * (uu * u**2 + 2 * uv * u * v + vv * v**2))
    spectra = np.fft.rfft2(np.stack([counts, np.ones_like(counts)]), size)
    blurred, kept = np.fft.irfft2(spectra * response, size)[:, :_CELLS, :_CELLS]
    masses: Floats = np.maximum(blurred, 0) / kept
    masses /= masses.sum()
    return masses
