"""The special functions and numerical methods that NumPy lacks.

They are SciPy's, except in a browser, for which SciPy has no wheel and NumPy has no BLAS.
`without_scipy` stands in there, so a function that is added here must be added there too.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Integers

__all__ = [
    "chdtrc",
    "cholesky",
    "expit",
    "exprel",
    "find_root",
    "gammainc",
    "gammaincc",
    "gammainccinv",
    "gammaincinv",
    "gammaln",
    "invert_positive",
    "kl_div",
    "logit",
    "logsumexp",
    "matmul",
    "ndtr",
    "ndtri",
    "nearest_points",
    "pdtr",
    "softmax",
    "xlogy",
]

if sys.platform == "emscripten":
    from .without_scipy import *  # noqa: F403
else:
    from scipy.special import (
        chdtrc,
        expit,
        exprel,
        gammainc,
        gammaincc,
        gammainccinv,
        gammaincinv,
        gammaln,
        kl_div,
        logit,
        logsumexp,
        ndtr,
        ndtri,
        pdtr,
        softmax,
        xlogy,
    )

    def matmul(left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
        """The product of two large matrices, `left` and `right`. In a browser it beats `@`."""
        return np.asarray(left @ right)

    # The rest of SciPy is imported at first use, since it would delay every command.

    def cholesky(matrix: Floats) -> Floats:
        """The lower Cholesky factor of a positive definite `matrix`."""
        from scipy import linalg

        return np.asarray(linalg.cholesky(matrix, lower=True, check_finite=False))

    def invert_positive(matrix: Floats) -> Floats:
        """The inverse of a positive definite `matrix`, several times faster than NumPy's."""
        from scipy.linalg import lapack

        root, _ = lapack.dpotrf(matrix.T, lower=True)
        half, _ = lapack.dpotri(root, lower=True, overwrite_c=True)
        inverse: Floats = half + half.T
        inverse.flat[:: len(inverse) + 1] /= 2
        return np.ascontiguousarray(inverse)

    def find_root(function: Callable[[float], float], low: float, high: float) -> float:
        """Where `function` is 0. It must have opposite signs at `low` and `high`."""
        from scipy import optimize

        return float(optimize.brentq(function, low, high))

    def nearest_points(points: Floats, places: Floats) -> Integers:
        """For each row of `places`, the index of the nearest row of `points`."""
        from scipy import spatial

        return np.asarray(spatial.KDTree(points).query(places)[1])
