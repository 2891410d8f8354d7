"""The sum over stars and impact parameters, done once, as a table with one argument.

For k observed transits of a planet of period P [d] and radius R [Earth radii],

    ln S/N = [2 ln R + ⅙ ln P + ½ ln k − ln noise] + [a term for the star] + ¼ ln(1 − b²).

The first bracket is called the *signal*. The selection needs only the number of stars around which
a given signal would be detected. With that table, a survey of any size costs the same to update.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .. import special
from ..arrays import Floats, Integers
from ..cache import read_only
from .caches import AVERAGES
from .stars import sample_holding
from .telescope import Telescope
from .transits import single_transit_snr, transit_chance
from .window import ObservingWindow

STEP = 0.005
"""The spacing of tables in ln S/N."""

_LOG_SNR = np.arange(-9, 10, STEP)  # flat at both ends, for every star
_ANY_WINDOW = ObservingWindow(1, 0, 1)


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """Σ_j (R★/a at 1 d) × Pr(S/N passes the threshold) [stars], as a function of the signal."""

    lowest_signal: float
    log_stars: Floats
    rises: Floats
    """The difference between each entry of `log_stars` and the next."""
    transiting: float
    """The same sum if every transiting planet passed."""

    def __call__(self, signals: Floats) -> Floats:
        # Linear interpolation. The table's steps are equal, so it needs no search.
        places = (signals - self.lowest_signal) / STEP
        np.clip(places, 0, len(self.log_stars) - 1, out=places)
        below = places.astype(np.intp)
        places -= below
        places *= self.rises.take(below)
        places += self.log_stars.take(below)
        stars: Floats = np.exp(places, out=places)
        return stars


def sensitivity(telescope: Telescope) -> Sensitivity:
    """The table for the stars and the threshold of `telescope`, at any noise and in any window."""
    stars = telescope.stars, telescope.star_radius, telescope.noise_spread
    return _table(*stars, telescope.snr_threshold)


@AVERAGES.cached
def _table(count: int, star_radius: float, noise_spread: float, threshold: float) -> Sensitivity:
    listed = len(sample_holding(np.array([count - 1])).radius)
    terms, chances = (each[:count] for each in _star_terms(listed, star_radius, noise_spread))
    lowest = terms.min()
    places = (terms - lowest) / STEP
    weights = spread(places, chances, int(places.max()) + 2)
    table = np.log(np.correlate(_pass_chances(threshold), weights))
    rises = np.append(np.diff(table), 0)
    return Sensitivity(float(_LOG_SNR[0] - lowest), table, rises, float(chances.sum()))


def spread(places: Floats, weights: Floats, size: int) -> Floats:
    """A histogram of `size` bins that splits `weights` between the two bins around `places`."""
    below: Integers = places.astype(np.intp)
    upper = weights * (places - below)
    sums = np.bincount(below, weights - upper, size) + np.bincount(below + 1, upper, size)
    return sums.astype(float)


@lru_cache(3)
def _star_terms(count: int, star_radius: float, noise_spread: float) -> tuple[Floats, Floats]:
    """Each star's term of ln S/N, and its R★/a at one day."""
    telescope = Telescope(_ANY_WINDOW, count, 1, star_radius=star_radius, noise_spread=noise_spread)
    host, one = np.arange(telescope.stars), np.ones(1)
    snr = single_transit_snr(host, one, one, np.zeros(1), telescope)
    return read_only((np.log(snr), transit_chance(host, one, telescope.star_radius)))


@lru_cache(16)
def _pass_chances(threshold: float) -> Floats:
    """The mean over b of Φ(S/N − threshold), against the ln S/N of a central transit."""
    # With b = sin θ, the nodes crowd towards grazing transits, where the S/N changes fastest.
    angles = (np.arange(96) + 0.5) * np.pi / 2 / 96
    chords = np.cos(angles)
    snr = np.outer(np.exp(_LOG_SNR), np.sqrt(chords))
    chances: Floats = special.ndtr(snr - threshold) @ chords / chords.sum()
    return read_only(chances)
