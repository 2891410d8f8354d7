"""The probability that a candidate is a planet."""

import numpy as np

from .. import special
from ..arrays import Floats
from ..units import DAYS, plain_arguments
from .false_positives import class_means
from .fpp import FppTable
from .settings import KeplerSettings
from .tables import load_candidates


@plain_arguments(period=DAYS)
def false_alarm_reliability(period: Floats, mes: Floats) -> Floats:
    """The reliability of DR25 against instrumental false alarms (Bryson et al. 2020).

    Args:
        period: Orbital periods [d].
        mes: The multiple event statistic, which is the signal-to-noise ratio that the search
            measured.

    Returns:
        The probability that a candidate with this period and MES is a real signal and not noise.
    """
    x, y = (period - 50) / 550, (mes - 7) / 23

    def fit(middle: float, steepness: float, height: float, degrees: float) -> Floats:
        angle = np.radians(degrees)
        v = (x - 0.5) * np.cos(angle) - (y - 0.5) * np.sin(angle) + 0.5
        value: Floats = height * special.expit(-steepness * (v - middle))
        return value

    caught = fit(1.1590, 22.587, 0.99794, 98.551)  # the share of false alarms that vetting rejects
    rejected = fit(0.68193, 14.120, 0.98169, -157.967)  # the share of signals rejected as such
    return np.clip(1 - rejected / (1 - rejected) * (1 - caught) / caught, 0, 1)


def planet_probabilities(settings: KeplerSettings, fpp: FppTable | None = None) -> Floats:
    """Compute each candidate's probability of being a planet.

    Args:
        settings: The hosts and the reliability mode.
        fpp: False-positive probabilities to use in place of the class averages. Only the mode
            "full" uses them.

    Returns:
        A probability for each candidate of the chosen hosts.
    """
    candidates = load_candidates(settings.hosts)
    if settings.reliability == "none":
        return np.ones(len(candidates.name))
    real_signal = false_alarm_reliability(candidates.period, candidates.mes)
    if settings.reliability == "false-alarms":
        return real_signal
    false_positive = class_means(candidates, settings.unconfirmed_fpp)
    if fpp is not None:
        _, ours, theirs = np.intersect1d(candidates.name, fpp.names, return_indices=True)
        false_positive[ours] = np.take(fpp.values, theirs)
    probabilities: Floats = real_signal * (1 - false_positive)
    return probabilities
