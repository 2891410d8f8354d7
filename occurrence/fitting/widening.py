"""Widening a fit's errors for what its likelihood leaves out."""

import numpy as np

from ..arrays import Floats
from ..inference import SelectionDoubt, SelectionMap
from ..inference.doubt import BOUND_SIGMAS
from .percentiles import Percentiles


def selection_errors(
    values: Floats, rates: tuple[Floats, Floats], selection: SelectionMap, doubt: SelectionDoubt
) -> tuple[float, float]:
    """How far the uncertainty of the selection could move a fitted quantity.

    A change in the selection changes ln L by minus the change in the expected count. To first
    order, that moves any quantity by minus its posterior covariance with that change.

    Args:
        values: The quantity, for each of a sample of equally weighted populations.
        rates: For each of them (rows), a factor for each period cell and one for each radius cell.
            Their product is the cell's rate [planets per star].
        selection: The selection that was fitted.
        doubt: Its uncertainty.

    Returns:
        One standard deviation downwards, and one upwards.
    """
    by_period, by_radius = rates
    pull = (by_period.T * (values - values.mean())) @ by_radius / len(values)
    typical, shifts = by_period.T @ by_radius, [0.0]
    for bound in (doubt.low, doubt.high):
        change = bound.values - selection.values
        share = np.vdot(typical, change) / np.vdot(typical, selection.values)
        in_logs = np.log1p(share) / share if share else 1  # which is exact for a change of scale
        shifts.append(-np.vdot(pull, change) * in_logs / BOUND_SIGMAS)
    noise = np.sqrt(np.vdot(pull**2, doubt.cell_variances))
    return float(np.hypot(min(shifts), noise)), float(np.hypot(max(shifts), noise))


def widened(
    plain: Percentiles, factor: float, errors: tuple[float, float], *, in_logs: bool
) -> Percentiles:
    """Multiply the errors of `plain` by `factor`, and add the lower and upper `errors` in squares.

    With `in_logs`, both are done to the logarithm, so that a positive quantity stays positive.
    """
    low, median, high = np.log(np.maximum(plain, 1e-300)) if in_logs else plain
    ends = median + np.hypot(factor * np.array([median - low, high - median]), errors) * [-1, 1]
    low, high = (np.exp(ends) if in_logs else ends).tolist()
    return Percentiles(low, plain.median, high)
