"""Deciding whether each planet is detected, and if not, why.

`fate_of` in `tests/obvious/survey.py` is the plain version, for one planet at a time.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from .planets import Planets
from .telescope import Telescope
from .transits import single_transit_snr


class Fate(IntEnum):
    """Whether a planet was detected, or why it was missed. The first that applies is used."""

    NEVER_TRANSITS = 0
    TOO_FEW_TRANSITS = 1
    """Too few transits fall in the season, even without gaps."""
    LOST_IN_GAPS = 2
    """It would have been detected if there were no gaps."""
    TOO_SHALLOW = 3
    """It was missed for any other reason, which means that its S/N was too low."""
    DETECTED = 4

    @property
    def label(self) -> str:
        """The name in lower-case words, such as "lost in gaps"."""
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The `Fate`, the number of observed transits and the measured S/N of each planet."""

    fates: NDArray[np.int8]
    transits: Floats
    snr: Floats


def search(transiting: Planets, telescope: Telescope) -> Outcomes:
    """Search for transiting planets.

    Args:
        transiting: Planets whose impact parameters are all below one.
        telescope: The detector, its window and its rule for a detection.

    Returns:
        Each planet's fate, number of observed transits and measured S/N.
    """
    period, phase, deviate = transiting.period, transiting.phase, transiting.noise_deviate
    window, single = telescope.window, _single_snr(transiting, telescope)
    possible = window.transits_in_season(period, phase)
    observed = window.transits_observed(period, phase)
    snr = single * np.sqrt(observed) + deviate
    snr_without_gaps = single * np.sqrt(possible) + deviate

    fates = np.full(len(transiting), Fate.TOO_SHALLOW.value, dtype=np.int8)
    fates[snr_without_gaps >= telescope.snr_threshold] = Fate.LOST_IN_GAPS.value
    fates[possible < telescope.transits_needed] = Fate.TOO_FEW_TRANSITS.value
    fates[telescope.accepts(observed, snr)] = Fate.DETECTED.value
    return Outcomes(fates, observed, snr * (observed > 0))


def detects(transiting: Planets, telescope: Telescope) -> Bools:
    """A faster `search`, for when only the detections are needed.

    Bounds on the number of transits settle most planets, and only the rest are counted exactly.

    Args:
        transiting: Planets whose impact parameters are all below one.
        telescope: The detector, its window and its rule for a detection.

    Returns:
        True for each planet that `search` would detect.
    """
    period, phase, deviate = transiting.period, transiting.phase, transiting.noise_deviate
    window, single = telescope.window, _single_snr(transiting, telescope)
    fewest, most = window.transit_bounds(period, phase)
    found = telescope.accepts(fewest, single * np.sqrt(fewest) + deviate)
    if window.gap_fraction:
        possible = telescope.accepts(most, single * np.sqrt(most) + deviate)
        unsure = np.flatnonzero(possible & ~found)
        observed = window.transits_observed(period[unsure], phase[unsure])
        found[unsure] = telescope.accepts(
            observed, single[unsure] * np.sqrt(observed) + deviate[unsure]
        )
    return found


def _single_snr(planets: Planets, telescope: Telescope) -> Floats:
    return single_transit_snr(
        planets.host, planets.period, planets.radius, planets.impact, telescope
    )
