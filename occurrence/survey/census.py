"""Counting a universe's planets from their random numbers, without building the planets.

A *rank* is the uniform random number from which a period or a radius is made. Comparing ranks with
the CDF at a bin's edges gives the same counts as binning the periods and radii themselves.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Integers
from ..population import Region, Shape, log_uniform_quantiles, log_uniform_shares
from .caches import SHORTLISTS, WHOLE_UNIVERSES
from .draws import Block, PlanetPool, Use, arrivals_in, draw
from .planets import Universe, quantiles_of, radii_of
from .selection import radius_bins


@dataclass(frozen=True, eq=False)
class PlanetRanks:
    """The host and the ranks of each planet of a block, in order of level (see `draws`)."""

    host: NDArray[np.int32]
    period_rank: Floats
    radius_rank: Floats

    @classmethod
    def joining(cls, pieces: Iterable[tuple[Integers, Floats, Floats]]) -> Self:
        """Concatenate `pieces`, each of which holds hosts, period ranks and radius ranks."""
        host, period, radius = zip(*pieces, strict=True)
        return cls(
            np.concatenate(host, dtype=np.int32), np.concatenate(period), np.concatenate(radius)
        )


@WHOLE_UNIVERSES.cached
def planet_ranks(block: Block) -> PlanetRanks:
    """The host and the ranks of every planet in `block`."""
    return PlanetRanks.joining(
        (piece.host, piece.rank(Use.PERIOD), piece.rank(Use.RADIUS)) for piece in draw(block)
    )


@dataclass(frozen=True, eq=False)
class Census:
    """The true numbers of planets."""

    planets: int
    """In the whole universe."""
    by_radius: Integers
    """In each radius bin of the region."""


@SHORTLISTS.cached
def census(universe: Universe, region: Region) -> Census:
    """Count the planets in the whole `universe`, and in each radius bin of `region`."""
    rate, box, shape = universe.rate, universe.box, universe.shape
    # The count of a full block does not depend on the stars beyond it, so it is kept.
    parts = [
        _count(block, min(universe.stars, block.end), rate, box, shape, region)
        for block in universe.pool.blocks
    ]
    by_radius = np.sum([part.by_radius for part in parts], axis=0)
    return Census(sum(part.planets for part in parts), by_radius)


@SHORTLISTS.cached
def _count(
    block: Block, stars: int, rate: float, box: Region, shape: Shape, region: Region
) -> Census:
    """The census of one block, whose stars count only if their index is below `stars`."""
    edges = radius_bins(region)
    if shape.separable:
        edges = quantiles_of(shape, box.radius).shares(edges)
    drawn, count = planet_ranks(block), np.searchsorted(arrivals_in(block).level, rate)
    counted, period_rank = drawn.host[:count] < stars, drawn.period_rank[:count]
    planets = int(np.count_nonzero(counted))
    if region.period != box.period:
        shortest, longest = log_uniform_shares(box.period, np.array(region.period))
        counted &= (period_rank >= shortest) & (period_rank < longest)
    sizes = drawn.radius_rank[:count]
    sizes = sizes if counted.all() else sizes.compress(counted)
    if not shape.separable:  # a rank then means another radius at each period
        periods = log_uniform_quantiles(box.period, period_rank.compress(counted))
        sizes = radii_of(shape, box, sizes, periods)
    return Census(planets, np.diff([np.count_nonzero(sizes < edge) for edge in edges.tolist()]))


def planet_numbers(pool: PlanetPool, stars: int, rows: Integers, level: Floats) -> Integers:
    """Find the indices of some of a pool's planets, one block at a time to save memory.

    The indices do not depend on the rate, because a higher rate only adds planets at the end.

    Args:
        pool: The possible planets.
        stars: The number of stars searched.
        rows: Each planet's place in the pool, block after block.
        level: Its level.

    Returns:
        The index of each in a universe of that many stars, or −1 if its star is not among them.
    """
    numbers, absent, first = np.zeros(len(rows), dtype=np.intp), np.zeros(len(rows), dtype=bool), 0
    for block in pool.blocks:
        levels = arrivals_in(block).level
        own = np.flatnonzero((rows >= first) & (rows < first + len(levels)))
        ahead = np.searchsorted(levels, level)
        ahead[own] = rows[own] - first  # the planets of a flat system share a level
        if stars < block.end:
            exists = planet_ranks(block).host < stars
            absent[own] = ~exists[ahead[own]]
            ahead = np.r_[0, exists.cumsum()][ahead]
        numbers += ahead
        first += len(levels)
    return np.where(absent, -1, numbers)


@SHORTLISTS.cached
def number_with_period(pool: PlanetPool, box: Region, stars: int, period: float) -> int:
    """Find a planet by its period.

    Args:
        pool: The possible planets.
        box: The limits of the universe.
        stars: The number of stars searched.
        period: The planet's exact period [d].

    Returns:
        Its index in the universe, which is the same at any rate, or −1 if there is none.
    """
    first = 0
    for block in pool.blocks:
        periods = log_uniform_quantiles(box.period, planet_ranks(block).period_rank)
        if len(rows := np.flatnonzero(periods == period)[:1]):
            return int(planet_numbers(pool, stars, first + rows, arrivals_in(block).level[rows])[0])
        first += len(periods)
    return -1
