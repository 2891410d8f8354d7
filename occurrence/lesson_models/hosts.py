"""The multiplicity distribution: the fractions of stars with 0, 1, 2… planets."""

import math

import numpy as np

from ..arrays import Floats
from ..inference.gamma import log_poisson
from ..survey import SurveySettings, expectation


def host_shares(settings: SurveySettings, most: int) -> Floats:
    """The expected fraction of stars with 0, 1, … `most` planets in the region of `settings`."""
    rate, counts = expectation(settings).true_rate, np.arange(most + 1)
    if settings.architecture == "independent" or rate == 0:
        return np.exp(log_poisson(counts, np.array(rate)))
    # Each planet of a system falls inside the region or outside it, like a biased coin.
    size, inside = settings.system_size, rate / settings.rate
    ways = np.array([math.comb(size, count) for count in range(most + 1)])
    with_system = settings.rate / size
    shares: Floats = with_system * ways * inside**counts * (1 - inside) ** (size - counts).clip(0)
    shares[0] += 1 - with_system
    return shares


def share_with_any(settings: SurveySettings) -> float:
    """The expected fraction of stars with at least one planet in the region of `settings`."""
    return float(1 - host_shares(settings, 0)[0])
