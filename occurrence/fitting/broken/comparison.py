"""Which model the data prefer: a single power law, or a broken one."""

import math
from dataclasses import dataclass

import numpy as np

from ... import special
from ...arrays import Floats
from ...digits import format_number
from ...errors import InputError
from ..likelihood import SufficientStatistics
from ..model import PRIOR, exposure_table
from ..observed import Observed
from ..zoom import zoom_on_slopes
from .shapes import sample_shapes

_CELLS = 40
_CLEAR_ODDS = 3  # Bayes factors below this count for little
_LARGEST_SHOWN = 6  # in powers of ten


@dataclass(frozen=True)
class Preference:
    """Which of the two models the data prefer. Printing it gives a sentence.

    Attributes:
        log_bayes_factor: ln of the Bayes factor, which is positive if the broken power law is
            preferred to the single one.
    """

    log_bayes_factor: float

    @property
    def preferred(self) -> str | None:
        """The name of the model, or `None` if the odds are under 3 to 1."""
        if abs(self.log_bayes_factor) < math.log(_CLEAR_ODDS):
            return None
        return "broken-power-law" if self.log_bayes_factor > 0 else "power-law"

    def __str__(self) -> str:
        if self.preferred is None:
            return "The data do not choose between a single and a broken power law."
        size = abs(self.log_bayes_factor)
        huge = size > _LARGEST_SHOWN * math.log(10)
        odds = "over a million" if huge else format_number(float(f"{math.exp(size):.2g}"), 2)
        model = "broken" if self.log_bayes_factor > 0 else "single"
        return f"The data prefer a {model} power law, by {odds} to 1."


def compare_models(observed: Observed) -> Preference:
    """Compute the Bayes factor of a broken power law over a single one.

    Each likelihood is averaged over the prior of its shape parameters. Both models get the same
    log-uniform prior on F0, which cancels. Each candidate is weighted by its probability.

    Args:
        observed: The candidates, and the selection function of the survey that found them.

    Returns:
        The Bayes factor, and the model that it prefers.
    """
    return Preference(sample_shapes(observed).log_evidence - _power_law_evidence(observed))


def preference_if_any(observed: Observed) -> Preference | None:
    """`compare_models` for `observed`, or `None` if a broken power law cannot be fitted to it."""
    try:
        return compare_models(observed)
    except InputError:  # too few planets, or a posterior that could not be sampled
        return None


def _power_law_evidence(observed: Observed) -> float:
    statistics, count = SufficientStatistics.expected(observed), observed.count

    def log_likelihood(slopes: Floats) -> Floats:
        exposures = exposure_table(observed.selection, *slopes)
        heights: Floats = -count * np.log(np.maximum(exposures, np.finfo(float).tiny))
        return heights + statistics.slope_terms(slopes)

    limits = zoom_on_slopes(log_likelihood)
    edges = np.linspace(limits[:, 0], limits[:, 1], _CELLS + 1, axis=1)
    cell = np.prod(np.diff(edges[:, :2]).ravel() / np.subtract(PRIOR.high, PRIOR.low)[1:])
    total = special.logsumexp(log_likelihood((edges[:, 1:] + edges[:, :-1]) / 2)) + np.log(cell)
    # `statistics` takes the density per unit P and R, and the broken law's per unit ln P and ln R.
    return float(total + (statistics.log_periods + statistics.log_radii).item())
