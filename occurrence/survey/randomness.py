"""Random numbers that stay the same across NumPy versions, so that links and answer keys last.

NumPy guarantees the raw output of a seeded bit generator, but not the output of its distribution
methods. So every distribution here is made by applying an inverse CDF to the raw output.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from .. import special
from ..arrays import Floats

Bits = NDArray[np.uint64]


class Purpose(IntEnum):
    """Each use has a stream of its own, so that drawing more for one never disturbs another."""

    PLANETS = 0
    SYSTEMS = 1
    STELLAR_RADII = 2
    LIGHT_CURVE = 3
    REPEATS = 4
    HIDDEN_RATE = 5
    SIMULATIONS = 6
    SKY = 7


class Stream:
    """The random numbers for one `seed`, `purpose` and `part`.

    Asking for more numbers extends the sequence, and does not change the earlier ones.
    """

    def __init__(self, seed: int, purpose: Purpose, part: int = 0) -> None:
        self._bits = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(int(purpose), part)))

    def uniform(self, *size: int) -> Floats:
        """An array of shape `size`, uniform and strictly between 0 and 1."""
        return as_uniform(self.raw(*size))

    def raw(self, *size: int) -> Bits:
        """Raw bits of shape `size`, for a caller that will pass only some to `as_uniform`."""
        return self._bits.random_raw(size)

    def skip(self, count: int) -> None:
        """Pass over `count` numbers, at no cost."""
        self._bits.advance(count)

    def normal(self, *size: int) -> Floats:
        """An array of shape `size`, of standard normal deviates."""
        values: Floats = special.ndtri(self.uniform(*size))
        return values

    def arrivals(self, density: float, length: float) -> Floats:
        """The sorted points of a Poisson process with this `density`, from 0 to `length`."""
        mean = density * length
        if mean == 0:
            return np.empty(0)
        points = np.zeros(1)
        while points[-1] < mean:
            # The spacings are exponential, −ln u. They are summed in place to save memory, since
            # there can be half a million.
            sums = self.uniform(int(mean - points[-1] + 4 * mean**0.5) + 1)
            np.cumsum(np.log(sums, out=sums), out=sums)
            points = np.concatenate([points, np.subtract(points[-1], sums, out=sums)])
        return points[1 : np.searchsorted(points, mean)] / density


def as_bits(values: Floats) -> Bits:
    """The raw bits that `as_uniform` turns into `values`, which lie from 0 to 1."""
    bits: Bits = np.minimum(values * 2.0**52, 2.0**52 - 1).astype(np.uint64) << np.uint64(12)
    return bits


def as_uniform(bits: Bits) -> Floats:
    """Turn raw `bits` into numbers strictly between 0 and 1: (the top 52 bits + ½) / 2⁵²."""
    # Use the bits as the mantissa of a float from 1 to 2, which is faster than dividing.
    pattern = bits >> np.uint64(12)
    pattern |= np.uint64(0x3FF0000000000000)
    values = pattern.view(np.float64)
    values -= 1 - 2.0**-53
    return values
