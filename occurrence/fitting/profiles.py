"""A fitted population along one axis, beside the candidates corrected for the selection."""

from dataclasses import dataclass

import numpy as np

from .. import special
from ..arrays import Floats
from ..population import log_centres, log_edges
from .percentiles import sample_percentiles
from .shape_fit import ShapeFit

_STEPS = 48


@dataclass(frozen=True, eq=False)
class Profile:
    """Planets per star, per unit of ln P or ln R, over the whole range of the other axis."""

    values: Floats
    """The periods [d] or radii [Earth radii] of the `band`."""
    band: Floats
    """The 16th, 50th and 84th percentiles (rows) of the fit."""
    centres: Floats
    """The centres of the histogram's bins, leaving out any with no exposure."""
    corrected: Floats
    """Each bin's count over its exposure, which assumes the fitted shape within the bin."""
    low: Floats
    high: Floats
    """`low` and `high` are the 68% Poisson confidence limits on `corrected`."""


def profile_of(fit: ShapeFit, axis: str) -> Profile:
    """Compare a fit with the completeness-corrected data along one axis.

    Args:
        fit: The fitted model.
        axis: "period" or "radius".

    Returns:
        The model's credible band and the corrected counts [planets per star, per unit of ln P or ln
        R].
    """
    few, histogram = fit.few_populations, getattr(fit.histograms, axis)
    values = log_edges(getattr(fit.observed.region, axis), _STEPS)
    band = sample_percentiles(few.f0[:, None] * few.density(axis, values))
    rates = sample_percentiles(few.f0[:, None] * few.shares(axis, histogram.edges))[1]
    used = histogram.predicted > 0
    per_planet = (rates / np.diff(np.log(histogram.edges)))[used] / histogram.predicted[used]
    counts = histogram.observed[used]
    centres = log_centres(histogram.edges)[used]
    low = special.gammaincinv(np.maximum(counts, 1e-3), 0.16)
    high = special.gammaincinv(counts + 1, 0.84)
    return Profile(values, band, centres, *(each * per_planet for each in (counts, low, high)))
