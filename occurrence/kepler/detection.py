"""The factors in the chance that a planet of one star reaches the DR25 catalogue.

q = (R★/a) × window × the mean, over impact parameters b, of pipeline(MES) × vetting(P, MES)
MES = (R/R★)² × limb_darkening(b) × pulse_share(T) × √transits / (CDPP × cdpp_ratio(T))

where T is the transit's duration, MES (the multiple event statistic) is Kepler's signal-to-noise
ratio, and CDPP (the combined differential photometric precision) is a star's noise.
"""

import numpy as np

from .. import special
from ..arrays import Floats
from .calibration import SPAN_DAYS

DUTY_CYCLE = 0.837
"""The share of the span with usable data."""

_LIMB_DARKENING = (0.45, 0.23)
_CDPP_HOURS = (1.5, 2, 3, 4.5, 6, 7.5, 9, 12, 15)
_CDPP_RATIOS = (1.510, 1.336, 1.157, 1, 0.901, 0.839, 0.793, 0.736, 0.700)
_SHORTEST_PULSE_HOURS = _CDPP_HOURS[0]  # CDPP is tabulated at the search's own trial durations
_CADENCE_HOURS = 29.4 / 60

SURE_MES = 30.0
"""Above this MES, neither the pipeline nor the vetting does any better."""


def window_function(period: Floats) -> Floats:
    """The probability that at least three transits are observed at `period` [d]."""
    chances, seen, missed = SPAN_DAYS / period, DUTY_CYCLE, 1 - DUTY_CYCLE
    too_few = (
        missed**chances
        + chances * seen * missed ** (chances - 1)
        + chances * (chances - 1) / 2 * seen**2 * missed ** (chances - 2)
    )
    return np.where(chances > 2, np.clip(1 - too_few, 0, 1), 0.0)


def transits(period: Floats) -> Floats:
    """The mean number of observed transits at `period` [d], but at least the three required."""
    return np.maximum(SPAN_DAYS / period * DUTY_CYCLE, 3)


def limb_darkening(impact: Floats) -> Floats:
    """The star's brightness behind a planet at this `impact` parameter, over the disc's mean."""
    linear, quadratic = _LIMB_DARKENING
    towards_limb = 1 - np.sqrt(1 - impact**2)
    brightness: Floats = 1 - linear * towards_limb - quadratic * towards_limb**2
    return brightness / (1 - linear / 3 - quadratic / 6)


def cdpp_ratio(hours: Floats) -> Floats:
    """The noise over a transit that lasts `hours`, relative to the noise over 4.5 hours."""
    ratio: Floats = np.interp(hours, _CDPP_HOURS, _CDPP_RATIOS)
    return ratio


def pulse_share(hours: Floats) -> Floats:
    """The fraction of its depth that a transit of `hours` keeps in the search's box filter.

    The search averages the light curve over a trial duration, called the pulse. No pulse is shorter
    than 1.5 hours, so a shorter transit is diluted by data from outside it. A pulse is also made of
    whole exposures, so it is off centre by up to half a cadence, and on average a little of the
    transit falls outside it.
    """
    pulse = np.maximum(hours, _SHORTEST_PULSE_HOURS)
    overhang = np.maximum(_CADENCE_HOURS - (pulse - hours), 0) / 2  # at the worst offset
    share: Floats = (hours - overhang**2 / _CADENCE_HOURS) / pulse
    return share


def chord_noise(hours: Floats, impact: Floats) -> Floats:
    """The factor that divides the MES of a transit of `hours` at this `impact` parameter.

    MES = (R/R★)² × √transits / (CDPP × this factor).
    """
    return cdpp_ratio(hours) / (limb_darkening(impact) * pulse_share(hours))


def pipeline(mes: Floats) -> Floats:
    """The pipeline's detection efficiency at the expected `mes` (Christiansen 2017)."""
    chance: Floats = 0.940 * special.gammainc(30.87, mes / 0.271)
    return chance


def vetting(period: Floats, mes: Floats) -> Floats:
    """The vetting completeness at `period` [d] and `mes` (Bryson et al. 2020).

    It is the probability that a planet which the pipeline detects is classed as a candidate.
    """
    x, y = period / 500, np.minimum(mes, SURE_MES) / SURE_MES
    angle = np.radians(5.566)
    u = (y - 0.5) * np.cos(angle) - (x - 0.5) * np.sin(angle) + 0.5
    chance: Floats = (
        0.9804 * special.expit(-4.311 * (x - 1.257)) * special.expit(15.26 * (u - 0.1357))
    )
    return chance
