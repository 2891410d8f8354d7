"""Deciding whether each planet is detected, and if not, why.

`fate_of` in `tests/obvious/survey.py` is the plain version, for one planet at a time.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from .planets import Planets
from .transits import FEWEST_TRANSITS, SNR_THRESHOLD, single_transit_snr
from .window import ObservingWindow


class Fate(IntEnum):
    """Whether a planet was detected, or why it was missed. The first that applies is used."""

    NEVER_TRANSITS = 0
    TOO_FEW_TRANSITS = 1
    """Fewer than three transits fall in the season, even without gaps."""
    LOST_IN_GAPS = 2
    """It would have been detected if there were no gaps."""
    TOO_SHALLOW = 3
    """It was missed for any other reason, which means that its S/N was too low."""
    DETECTED = 4

    @cached_property
    def label(self) -> str:
        """The name in lower-case words, such as "lost in gaps"."""
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The `Fate`, the number of observed transits and the measured S/N of each planet."""

    fates: NDArray[np.int8]
    transits: Floats
    snr: Floats


def search(transiting: Planets, window: ObservingWindow, noise_ppm: float) -> Outcomes:
    """Search for transiting planets.

    Args:
        transiting: Planets whose impact parameters are all below one.
        window: When the telescope is observing.
        noise_ppm: The noise of the median star in one hour [ppm].

    Returns:
        Each planet's fate, number of observed transits and measured S/N.
    """
    period, phase, deviate = transiting.period, transiting.phase, transiting.noise_deviate
    single = _single_snr(transiting, noise_ppm)
    possible = window.transits_in_season(period, phase)
    observed = window.transits_observed(period, phase)
    snr = single * np.sqrt(observed) + deviate
    snr_without_gaps = single * np.sqrt(possible) + deviate

    fates = np.full(len(transiting), Fate.TOO_SHALLOW.value, dtype=np.int8)
    fates[snr_without_gaps >= SNR_THRESHOLD] = Fate.LOST_IN_GAPS.value
    fates[possible < FEWEST_TRANSITS] = Fate.TOO_FEW_TRANSITS.value
    fates[_passes(observed, snr)] = Fate.DETECTED.value
    return Outcomes(fates, observed, snr * (observed > 0))


def detects(transiting: Planets, window: ObservingWindow, noise_ppm: float) -> Bools:
    """A faster `search`, for when only the detections are needed.

    Bounds on the number of transits settle most planets, and only the rest are counted exactly.

    Args:
        transiting: Planets whose impact parameters are all below one.
        window: When the telescope is observing.
        noise_ppm: The noise of the median star in one hour [ppm].

    Returns:
        True for each planet that `search` would detect.
    """
    period, phase, deviate = transiting.period, transiting.phase, transiting.noise_deviate
    single = _single_snr(transiting, noise_ppm)
    fewest, most = window.transit_bounds(period, phase)
    found = _passes(fewest, single * np.sqrt(fewest) + deviate)
    if window.gap_fraction:
        unsure = np.flatnonzero(_passes(most, single * np.sqrt(most) + deviate) & ~found)
        observed = window.transits_observed(period[unsure], phase[unsure])
        found[unsure] = _passes(observed, single[unsure] * np.sqrt(observed) + deviate[unsure])
    return found


def _single_snr(planets: Planets, noise_ppm: float) -> Floats:
    return single_transit_snr(
        planets.host, planets.period, planets.radius, planets.impact, noise_ppm
    )


def _passes(transits: Floats, snr: Floats) -> Bools:
    return (transits >= FEWEST_TRANSITS) & (snr >= SNR_THRESHOLD)
