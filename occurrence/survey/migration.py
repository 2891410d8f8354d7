"""How radius errors move planets between the cells of a histogram."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import special
from ..arrays import Floats
from ..errors import InputError
from ..population.region import checked_edges
from ..units import EARTH_RADII, plain_arguments


@plain_arguments(edges=EARTH_RADII, measured_edges=EARTH_RADII)
def migration_matrix(
    edges: ArrayLike, radius_error: float, *, measured_edges: ArrayLike | None = None
) -> Floats:
    """The matrix that turns a histogram of true radii into one of measured radii.

    Apply it to the counts *after* selection, since detection depends on the true radius.

    Args:
        edges: The edges of the cells of true radius [Earth radii].
        radius_error: The standard deviation of the error in ln R.
        measured_edges: The edges of the cells of measured radius [Earth radii]. The default is
            `edges`.

    Returns:
        A matrix whose column i gives the probability that a planet in true cell i is measured in
        each cell. The first and last rows are for radii below and above all edges, so each column
        adds up to one.
    """
    if not 0 <= radius_error < math.inf:
        raise InputError(f"The radius error must be 0 or more, not {radius_error:g}.")
    true = np.log(checked_edges(edges, "radius"))
    measured = true if measured_edges is None else np.log(checked_edges(measured_edges, "radius"))
    # The chance of landing below a measured edge is Φ(distance/σ). Its mean across a true cell
    # comes from the integral of Φ, which is a ramp with a rounded corner.
    distance = measured[:, None] - true
    ramp = np.maximum(distance, 0)
    if radius_error > 0:
        z = np.minimum(np.abs(distance), 30 * radius_error) / radius_error
        ramp += radius_error * (np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi) - z * special.ndtr(-z))
    below = -np.diff(ramp, axis=1) / np.diff(true)
    matrix: Floats = np.maximum(np.diff(below, axis=0, prepend=0, append=1), 0)
    return matrix
