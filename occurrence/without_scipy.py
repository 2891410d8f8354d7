"""What `special` offers, for a browser. Each function follows SciPy's of the same name.

The incomplete gamma function, its inverse, ln Γ and the normal distribution come from stdlib-js,
through the module `special_functions` that the browser supplies. The rest are NumPy.
"""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Integers

_LARGE_SHAPE = 500
_PLACES_AT_ONCE = 256
_SHORT_ROW = 40
_quietly = np.errstate(all="ignore")


@cache
def _javascript() -> Any:
    return import_module("special_functions").evaluate


def _from_javascript(name: str) -> Callable[..., Any]:
    def elementwise(*arguments: Any) -> Any:
        """stdlib-js's function at each element of the `arguments`, which are broadcast."""
        columns = [np.array(each, float, order="C") for each in np.broadcast_arrays(*arguments)]
        if columns[0].size:
            _javascript()(name, *(each.reshape(-1) for each in columns))  # overwrites the first
        return columns[0][()]

    return elementwise


gammaln = _from_javascript("gammaln")
ndtr = _from_javascript("ndtr")
ndtri = _from_javascript("ndtri")


def _by_shape(name: str, for_large: Callable[[Floats, Floats], Floats]) -> Callable[..., Any]:
    """Near the peak of a large shape, stdlib-js's incomplete gamma function is wrong by 1%."""
    for_small = _from_javascript(name)

    def elementwise(shape: Any, x: Any) -> Any:
        """The function of the gamma distribution with this `shape`, at `x`."""
        if not np.any(np.greater(shape, _LARGE_SHAPE)):
            return for_small(shape, x)
        shape, x = (np.asarray(each, float) for each in np.broadcast_arrays(shape, x))
        values, large = np.empty(x.shape), shape > _LARGE_SHAPE
        values[large] = for_large(shape[large], x[large])
        values[~large] = for_small(shape[~large], x[~large])
        return values[()]

    return elementwise


@_quietly
def _tail(sign: int | Integers, shape: Floats, x: Floats) -> Floats:
    """The upper (`sign` 1) or lower (−1) tail, by Temme's uniform expansion (DLMF §8.12)."""
    mu = np.minimum(x / shape - 1, 1e6)
    eta = np.sign(mu) * np.sqrt(2 * (mu - np.log1p(mu)))
    far = 1 / mu - 1 / eta + (eta**-3 - mu**-3 - mu**-2 - 1 / (12 * mu)) / shape
    # That cancels badly near the peak, where its Taylor series is used.
    near = np.polyval([1 / 2835, 1 / 864, -2 / 135, 1 / 12, -1 / 3], eta)
    near += np.polyval([1 / 378, -1 / 288, -1 / 540], eta) / shape
    rest = np.where(abs(eta) < 0.03, near, far) * np.exp(-shape * eta**2 / 2)
    return np.asarray(ndtr(-sign * eta * shape**0.5) + sign * rest / np.sqrt(2 * np.pi * shape))


@_quietly
def _quantile(sign: int, shape: Floats, tail: Floats) -> Floats:
    """The inverse of `_tail`, by Newton's method from Wilson and Hilferty's approximation."""
    normal = -sign * ndtri(tail)
    x = shape * (1 - 1 / (9 * shape) + normal / (3 * shape**0.5)) ** 3
    # The smaller tail has the more digits.
    side, smaller = np.where(tail < 0.5, sign, -sign), np.minimum(tail, 1 - tail)
    log_scale = gammaln(shape)
    for _ in range(4):
        density = np.exp((shape - 1) * np.log(x) - x - log_scale)
        x = x + (_tail(side, shape, x) - smaller) * side / density
    return np.asarray(np.where(np.isinf(normal), np.maximum(normal, 0), x))


gammainc = _by_shape("gammainc", partial(_tail, -1))
gammaincc = _by_shape("gammaincc", partial(_tail, 1))
gammaincinv = _by_shape("gammaincinv", partial(_quantile, -1))
gammainccinv = _by_shape("gammainccinv", partial(_quantile, 1))


def chdtrc(degrees: Any, x: Any) -> Any:
    """The chance that χ² with these `degrees` of freedom exceeds `x`."""
    return gammaincc(np.divide(degrees, 2), np.maximum(x, 0) / 2)


def pdtr(count: Any, mean: Any) -> Any:
    """The chance that a Poisson variable with this `mean` is at most `count`."""
    return gammaincc(np.floor(count) + 1, mean)


@_quietly
def expit(x: Any) -> Any:
    """The logistic function of `x`."""
    return 1 / (1 + np.exp(np.negative(x)))


@_quietly
def logit(p: Any) -> Any:
    """The logarithm of the odds that a chance `p` gives."""
    return np.log(p) - np.log1p(np.negative(p))


@_quietly
def exprel(x: Any) -> Any:
    """(exp(`x`) − 1) / `x`, which is 1 at 0."""
    return np.where(np.equal(x, 0), 1.0, np.expm1(x) / x)[()]


@_quietly
def xlogy(x: Any, y: Any) -> Any:
    """`x` ln `y`, which is 0 wherever `x` is."""
    return np.where(np.equal(x, 0) & ~np.isnan(y), 0.0, np.multiply(x, np.log(y)))[()]


@_quietly
def kl_div(x: Any, y: Any) -> Any:
    """`x` ln(`x` / `y`) − `x` + `y`, for values that are not negative."""
    return np.where(np.equal(x, 0), y, xlogy(x, np.divide(x, y)) - x + y)[()]


@_quietly
def logsumexp(logs: Any, axis: int | None = None, keepdims: bool = False) -> Any:
    """ln Σ exp(`logs`) along `axis`, without overflow. `keepdims` is as in NumPy."""
    peak = np.max(logs, axis=axis, keepdims=True)
    peak = np.where(np.isfinite(peak), peak, 0)
    total = np.log(np.exp(logs - peak).sum(axis=axis, keepdims=True)) + peak
    return total if keepdims else total.squeeze(axis)[()]


@_quietly
def softmax(logs: Any, axis: int | None = None) -> Any:
    """exp(`logs`), scaled to sum to 1 along `axis`."""
    weights = np.exp(logs - np.max(logs, axis=axis, keepdims=True))
    return weights / weights.sum(axis=axis, keepdims=True)


def matmul(left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
    """`left` times `right`. With no BLAS, `einsum` along rows is 2 or 3 times as fast as `@`."""
    kind = np.result_type(left, right)
    if len(right) < _SHORT_ROW:
        subscripts, factors = "ij,jk->ik", (left, right)
    else:
        subscripts, factors = "ij,kj->ik", (left, right.T)
    return np.asarray(np.einsum(subscripts, *(np.ascontiguousarray(f, kind) for f in factors)))


def cholesky(matrix: Floats) -> Floats:
    """The lower Cholesky factor of a positive definite `matrix`."""
    return np.asarray(np.linalg.cholesky(matrix), float)


def invert_positive(matrix: Floats) -> Floats:
    """The inverse of a positive definite `matrix`."""
    root = _invert_lower(cholesky(matrix))
    # This is rootᵀ root, a band of rows at a time, so as to skip the zeros and the upper half.
    half = np.zeros_like(root)
    for start in range(0, len(root), _SHORT_ROW):
        stop = start + _SHORT_ROW
        half[start:stop, :stop] = matmul(root[start:, start:stop].T, root[start:, :stop])
    return np.asarray(np.tril(half) + np.tril(half, -1).T)


def _invert_lower(lower: Floats) -> Floats:
    """The inverse of a lower triangular matrix, from those of its two diagonal blocks."""
    if len(lower) <= _SHORT_ROW:
        return np.tril(np.asarray(np.linalg.inv(lower), float))
    cut, inverse = len(lower) // 2, np.zeros_like(lower)
    inverse[:cut, :cut] = first = _invert_lower(lower[:cut, :cut])
    inverse[cut:, cut:] = second = _invert_lower(lower[cut:, cut:])
    inverse[cut:, :cut] = -matmul(second, matmul(lower[cut:, :cut], first))
    return inverse


def find_root(function: Callable[[float], float], low: float, high: float) -> float:
    """Where `function` is 0, by bisection. It must have opposite signs at `low` and `high`."""
    rising = function(low) < function(high)
    while high - low > 1e-12 * (1 + abs(low)):
        middle = (low + high) / 2
        low, high = (middle, high) if (function(middle) < 0) == rising else (low, middle)
    return (low + high) / 2


def nearest_points(points: Floats, places: Floats) -> Integers:
    """For each row of `places`, the index of the nearest row of `points`."""
    nearest = np.empty(len(places), np.intp)
    for start in range(0, len(places), _PLACES_AT_ONCE):
        some = slice(start, start + _PLACES_AT_ONCE)
        axes = zip(places[some].T, points.T, strict=True)
        nearest[some] = np.argmin(sum(np.subtract.outer(*axis) ** 2 for axis in axes), axis=1)
    return nearest
