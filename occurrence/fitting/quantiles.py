"""Quick inverse CDFs, which turn a fixed stream of normal deviates into fixed random draws."""

import numpy as np

from .. import special
from ..arrays import Floats, Integers

_WIDEST_SCORE = 6.0
_SMALL_MEAN = 10


def gamma_quantiles(shape: float, scores: Floats, nodes: int = 2048) -> Floats:
    """Turn normal deviates `scores` into draws of Gamma(`shape`, 1), with a table of `nodes`."""
    grid = np.linspace(-_WIDEST_SCORE, _WIDEST_SCORE, nodes)
    quantiles: Floats = np.interp(scores, grid, special.gammaincinv(shape, special.ndtr(grid)))
    return quantiles


def poisson_quantiles(means: Floats, scores: Floats) -> Integers:
    """Turn normal deviates into Poisson draws, by matching their CDFs.

    A series expansion in the deviate gives nearly all the counts. The exact CDF is evaluated only
    where the series lands close to a whole number, or where the mean is small.

    Args:
        means: The mean of each count.
        scores: A standard normal deviate for each count.

    Returns:
        The smallest count whose Poisson CDF reaches the normal CDF of its deviate.
    """
    root, squares = np.sqrt(np.maximum(means, 1)), scores**2
    guess = means + root * scores + (2 + squares) / 6 - scores * (2 + squares) / (72 * root)
    error = (4 + 2 * squares + squares**2) / (80 * root**2)
    counts = np.maximum(np.floor(guess), 0)
    unsure = np.flatnonzero((means < _SMALL_MEAN) | (np.abs(guess - np.rint(guess)) < error))
    while len(unsure):
        count, mean, wanted = counts[unsure], means[unsure], special.ndtr(scores[unsure])
        too_low = special.pdtr(count, mean) < wanted
        too_high = (count > 0) & (special.pdtr(np.maximum(count - 1, 0), mean) >= wanted)
        counts[unsure] += 1.0 * too_low - too_high
        unsure = unsure[too_low | too_high]
    return counts.astype(np.intp)
