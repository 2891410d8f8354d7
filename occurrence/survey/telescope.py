"""Everything about a survey that decides whether a given planet is found."""

from dataclasses import dataclass

from ..arrays import Bools, Floats
from ..units import plain_arguments
from .stars import USUAL_NOISE_SPREAD, USUAL_STAR_RADIUS
from .window import ObservingWindow

FEWEST_TRANSITS = 3
SNR_THRESHOLD = 7.1
"""Kepler's rule for a detection, which is the default."""

TELESCOPE_KEYS = (
    "noise_ppm",
    "season_days",
    "stars",
    "gap_fraction",
    "gap_cycle_days",
    "star_radius",
    "noise_spread",
    "transits_needed",
    "snr_threshold",
)
"""The settings from which a `Telescope` is built."""


@plain_arguments()
@dataclass(frozen=True)
class Telescope:
    """A detector, its target stars and its rule for a detection. `SurveySettings` builds one.

    Args:
        window: When it is observing.
        stars: The number of stars that it watches.
        noise_ppm: The noise of the median star in one hour [ppm].
        transits_needed: The fewest observed transits that make a detection.
        snr_threshold: The lowest measured S/N that makes a detection.
        star_radius: The radius of the median star [solar radii].
        noise_spread: The scatter of the stars' noise, in its natural logarithm.
    """

    window: ObservingWindow
    stars: int
    noise_ppm: float
    transits_needed: int = FEWEST_TRANSITS
    snr_threshold: float = SNR_THRESHOLD
    star_radius: float = USUAL_STAR_RADIUS
    noise_spread: float = USUAL_NOISE_SPREAD

    @plain_arguments()
    def accepts(self, transits: Floats, snr: Floats) -> Bools:
        """Which signals, with so many observed `transits` and this measured `snr`, are detected."""
        return (transits >= self.transits_needed) & (snr >= self.snr_threshold)
