"""Where the valley is lowest, in each of many populations drawn from a fit."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from .model import SPREADS, cubic_terms, dip_terms
from .sampling import Sample

_DRAWS = 1500
_MODEL_ERROR = 0.003
"""By how much the model misses the floor of other shapes, in ln R, even with no noise."""
_ACROSS = np.linspace(-1.6, 1.6, 25)  # in widths from the dip's centre


class Floors(NamedTuple):
    """Each draw's `floor` at 10 d [Earth radii], its `slope`, and whether it `has_minimum`.

    A dip on a steep hillside leaves only a ledge. Its floor is then where the ledge is flattest.
    """

    floor: Floats
    slope: Floats
    has_minimum: Bools


def draw_floors(sample: Sample, radius_error: float) -> Floors:
    """Draw from the posterior in `sample`, and undo the blur of `radius_error` in ln R."""
    rows = np.searchsorted(np.cumsum(sample.weights), (np.arange(_DRAWS) + 0.5) / _DRAWS)
    used, which = np.unique(rows, return_inverse=True)
    random = np.random.default_rng(0)
    noise = random.standard_normal((_DRAWS // 2, 1, len(SPREADS)))
    noise = np.stack([noise, -noise], axis=1).reshape(_DRAWS, 1, -1)
    courses = sample.courses[used]
    y = courses[:, :1] + np.exp(courses[:, 2:]) * _ACROSS
    terms = np.concatenate([cubic_terms(0 * y, y).swapaxes(1, 2), dip_terms(courses, 0 * y, y)], 1)
    scatter = np.linalg.inv(sample.peaks.root[used])
    coefficients = sample.peaks.mode[rows, None] + noise @ scatter[which]
    log_rate, y = (coefficients @ terms[which])[:, 0], y[which]

    rate, step = np.exp(log_rate - log_rate.max(axis=1, keepdims=True)), y[:, 1:2] - y[:, :1]
    # To first order, a blur of σ adds σ²/2 times the second derivative.
    rate = rate[:, 1:-1] - (radius_error / step) ** 2 / 2 * np.diff(rate, 2)
    floor, has_minimum = _lowest(rate)
    deep = coefficients[:, 0, -1] > 0
    radii = np.exp(y[:, 1] + floor * step[:, 0] + _MODEL_ERROR * random.standard_normal(_DRAWS))
    return Floors(radii[deep], sample.courses[rows, 1][deep], has_minimum[deep])


def _lowest(rate: Floats) -> tuple[Floats, Bools]:
    """The fractional column of each row's lowest local minimum, and whether it has one."""
    rows, rise = np.arange(len(rate)), np.diff(rate)
    turns = (rise[:, :-1] < 0) & (rise[:, 1:] >= 0)
    has_minimum = turns.any(axis=1)
    column = np.where(turns, rate[:, 1:-1], np.inf).argmin(axis=1)
    before, after = rise[rows, column], rise[rows, column + 1]
    between = before / np.where(has_minimum, before - after, 1)
    flattest = np.abs(rise / np.abs(rate[:, 1:])).argmin(axis=1)
    return 0.5 + np.where(has_minimum, column + between, flattest), has_minimum
