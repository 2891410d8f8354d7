"""The random numbers behind every planet, which are drawn once for each seed.

Moving a slider should change the universe as little as possible. So each possible planet is given a
random *level* [planets per star], and exists whenever the true rate is above that level. Raising
the rate then only adds planets. The stars are divided into blocks, each with its own random stream,
so adding stars also only adds planets.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Integers
from .architecture import Architecture
from .caches import SHORTLISTS, WHOLE_UNIVERSES
from .randomness import Bits, Purpose, Stream, as_bits, as_uniform
from .real_sky import RealSky
from .settings import HIGHEST_RATE, SurveySettings
from .stars import MOST_STARS

# Changing these changes every universe.
_STAR_BLOCKS = (0, 5000, 20_000, *range(50_000, MOST_STARS + 1, 50_000))
_RATE_STEPS = (1, 2, HIGHEST_RATE)
_ROWS_AT_A_TIME = 12_600  # fits in the processor's cache, and holds whole systems of any size


class Block(NamedTuple):
    """The planets of the stars from `first` up to `end`, whose levels are below `rate`."""

    seed: int
    first: int
    end: int
    rate: float
    architecture: Architecture
    sky: RealSky | None


class PlanetPool(NamedTuple):
    """The possible planets from which a universe takes its own.

    `stars` and `rate` are rounded up from the settings, so that nearby settings share one pool.
    """

    seed: int
    stars: int
    rate: float
    architecture: Architecture
    sky: RealSky | None

    @classmethod
    def covering(cls, settings: SurveySettings) -> Self:
        """The smallest pool that holds every planet of the universe in `settings`."""
        return cls(
            settings.seed,
            next(stars for stars in _STAR_BLOCKS if stars >= settings.stars),
            settings.total_rate if settings.real else _step_above(settings.rate),
            Architecture.of(settings),
            settings.sky,
        )

    @property
    def blocks(self) -> list[Block]:
        """The blocks of stars that make up the pool."""
        return [
            Block(self.seed, first, end, self.rate, self.architecture, self.sky)
            for first, end in pairwise(_STAR_BLOCKS)
            if first < self.stars
        ]


def _step_above(rate: float) -> float:
    return next(step for step in _RATE_STEPS if step >= rate)


class Use(IntEnum):
    """What each of a planet's seven uniform numbers decides."""

    HOST = 0
    INCLINATION = 1
    PERIOD = 2
    RADIUS = 3
    PHASE = 4
    NOISE = 5
    RADIUS_ERROR = 6


@dataclass(frozen=True, eq=False)
class Draws:
    """The level, the host star and the raw random bits (one row) of each planet."""

    level: Floats
    host: Integers
    bits: Bits

    def rank(self, use: Use) -> Floats:
        """Each planet's uniform random number, from 0 to 1, for this `use`."""
        return as_uniform(self.bits[:, use])

    def take(self, rows: Integers) -> "Draws":
        """The planets with the indices `rows`."""
        return Draws(self.level[rows], self.host[rows], self.bits.take(rows, axis=0))


def merged(parts: Sequence[Draws]) -> tuple[Draws, Integers]:
    """Join `parts` and sort them by level. Also returns each planet's index before sorting."""
    level = np.concatenate([part.level for part in parts])
    host = np.concatenate([part.host for part in parts])
    order = np.argsort(level, kind="stable")
    return Draws(level, host, np.concatenate([part.bits for part in parts])).take(order), order


def draw(block: Block, low: float = 0, high: float = math.inf) -> Iterator[Draws]:
    """Yield the planets of `block` with levels from `low` up to `high`, in order, in pieces.

    In a real sky, the ranks of period and radius are moved to where that sky puts its planets. So
    whatever follows can treat such a universe as log-uniform.
    """
    arrivals, architecture = arrivals_in(block), block.architecture
    start, stop = np.searchsorted(arrivals.level, (low, high)).tolist()
    stream = Stream(block.seed, Purpose.PLANETS, block.first)
    stream.skip(start * len(Use))
    for first in range(start, stop, _ROWS_AT_A_TIME) or [start]:
        rows = slice(first, min(first + _ROWS_AT_A_TIME, stop))
        bits = stream.raw(rows.stop - first, len(Use))
        host = architecture.hosts(arrivals.host[rows], bits[:, Use.HOST], block.end - block.first)
        if architecture.flat:
            tilts = bits[:: architecture.size, Use.INCLINATION]
            bits[:, Use.INCLINATION] = architecture.for_each_planet(tilts)
        if block.sky:
            periods = block.sky.period_places(as_uniform(bits[:, Use.PERIOD]))
            radii = block.sky.radius_places(as_uniform(bits[:, Use.RADIUS]), periods)
            bits[:, Use.PERIOD], bits[:, Use.RADIUS] = as_bits(periods), as_bits(radii)
        yield Draws(arrivals.level[rows], block.first + host, bits)


@dataclass(frozen=True, eq=False)
class Arrivals:
    """The planets of one block of stars, in increasing order of `level`.

    `host` is each planet's star within the block. It is empty for independent planets, whose stars
    are drawn later.
    """

    level: Floats
    host: Integers


@WHOLE_UNIVERSES.cached
def arrivals_in(block: Block) -> Arrivals:
    """Draw the levels of the planets in `block`."""
    stream, stars = Stream(block.seed, Purpose.SYSTEMS, block.first), block.end - block.first
    return Arrivals(*block.architecture.by_level(stream, stars, block.rate))


@SHORTLISTS.cached
def stellar_radius_deviates(seed: int, stars: int) -> Floats:
    """For each of `stars` stars, the standard normal deviate of its radius error at `seed`."""
    return Stream(seed, Purpose.STELLAR_RADII).normal(stars)
