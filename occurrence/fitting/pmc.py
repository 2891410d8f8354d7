"""Approximate Bayesian computation by population Monte Carlo (Beaumont et al. 2009).

The sampler is general: it needs only a prior, a simulator and distances. A *particle* is one set of
parameter values, held as a row of an array.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError
from ..units import plain_arguments

_MOST_PROPOSALS = 4000  # at a time


@dataclass(frozen=True)
class BoxPrior:
    """Independent uniform priors, each from its `low` to its `high`."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    def draw(self, size: int, rng: np.random.Generator) -> Floats:
        """Draw `size` particles (rows) from the prior, with the generator `rng`."""
        return rng.uniform(self.low, self.high, (size, len(self.low)))

    @plain_arguments()
    def density(self, particles: Floats) -> Floats:
        """The prior density at each row of `particles`."""
        inside = ((particles > self.low) & (particles < self.high)).all(axis=1)
        density: Floats = inside / np.subtract(self.high, self.low).prod()
        return density


class ParticlePrior(Protocol):
    """What the sampler asks of a prior. A particle is a row of parameters."""

    def draw(self, size: int, rng: np.random.Generator) -> Floats:
        """Draw `size` particles with `rng`."""

    def density(self, particles: Floats) -> Floats:
        """The prior's density at each of `particles`."""


class Simulations(Protocol):
    """A batch of simulated data sets that a mask can select from. A NumPy array will do."""

    def __len__(self) -> int: ...

    def __getitem__(self, keep: Bools, /) -> Self: ...


Batch = TypeVar("Batch", bound=Simulations)


@plain_arguments()
@dataclass(frozen=True, kw_only=True)
class Schedule:
    """How an ABC run starts, lowers its thresholds and stops.

    Args:
        first_draws: The number of particles drawn from the prior at the start.
        particles: The number kept in each generation.
        quantile: Each new threshold is this quantile of the previous generation's distances.
        stop_draws: A generation that needed this many draws is the last.
        most_draws: A run that reaches this total ends with its last complete generation.
        most_generations: The largest number of generations.
    """

    first_draws: int = 1000
    particles: int = 200
    quantile: float = 0.75
    stop_draws: int = 20_000
    most_draws: int = 400_000
    most_generations: int = 100

    def __post_init__(self) -> None:
        if not 2 <= self.particles <= self.first_draws <= self.most_draws:
            raise InputError("A schedule needs 2 ≤ particles ≤ first_draws ≤ most_draws.")
        if not 0 < self.quantile < 1:
            raise InputError(f"The quantile must be between 0 and 1, not {self.quantile:g}.")


@dataclass(frozen=True, eq=False)
class Generation:
    """Weighted particles whose simulations came within `thresholds` of the data."""

    generation: int
    """The number of the generation. Generation 0 is the best of the draws from the prior."""
    particles: Floats
    weights: Floats
    distances: Floats
    thresholds: Floats
    """One for each distance. In generation 0, the largest distance kept, which may be infinite."""
    draws: int

    @property
    def acceptance_rate(self) -> float:
        """The fraction of this generation's simulations that were accepted."""
        return len(self.particles) / self.draws


@dataclass(frozen=True)
class PmcSampler(Generic[Batch]):
    """An ABC sampler that lowers the thresholds on its distances, generation by generation.

    Args:
        prior: Draws particles, and gives their prior density.
        simulate: Takes particles and a random generator, and yields one simulated data set for each
            particle, in order, in batches of any size.
        distances: Functions that each give a distance for every data set in a batch. Each is
            applied only to the data sets that passed the one before, so put the cheapest first.
        schedule: When to lower the thresholds, and when to stop.
    """

    prior: ParticlePrior
    simulate: Callable[[Floats, np.random.Generator], Iterable[Batch]]
    distances: Sequence[Callable[[Batch], Floats]]
    schedule: Schedule = Schedule()

    def run(self, rng: np.random.Generator) -> Iterator[Generation]:
        """Yield each generation of one run in turn, with random numbers from `rng`."""
        schedule = self.schedule
        current = self._first_generation(rng)
        budget = schedule.most_draws - current.draws
        yield current
        for _ in range(1, schedule.most_generations):
            thresholds = self._next_thresholds(current)
            if thresholds is None:
                return
            following = self._next_generation(current, thresholds, budget, rng)
            if following is None:
                return
            current, budget = following, budget - following.draws
            yield current
            if current.draws >= schedule.stop_draws:
                return

    def _first_generation(self, rng: np.random.Generator) -> Generation:
        draws, size = self.schedule.first_draws, self.schedule.particles
        particles = self.prior.draw(draws, rng)
        distances = self._measure(particles, np.full(len(self.distances), np.inf), rng)
        best = np.argsort(np.linalg.norm(distances, axis=1), kind="stable")[:size]
        kept = distances[best]
        return Generation(0, particles[best], np.full(size, 1 / size), kept, kept.max(0), draws)

    def _next_thresholds(self, current: Generation) -> Floats | None:
        """A quantile of each distance, or None if no threshold can fall any further."""
        # The quantile is one of the distances, since interpolation fails on infinite ones.
        thresholds: Floats = np.quantile(
            current.distances, self.schedule.quantile, axis=0, method="inverted_cdf"
        )
        if (thresholds < current.thresholds).any():
            return thresholds
        # If distances take only a few values, the quantile can equal the old threshold. Then lower
        # one threshold to the next value that occurs.
        for column, distances in enumerate(current.distances.T):
            lower = distances[distances < thresholds[column]]
            if len(lower):
                thresholds[column] = lower.max()
                return thresholds
        return None

    def _next_generation(
        self, previous: Generation, thresholds: Floats, budget: int, rng: np.random.Generator
    ) -> Generation | None:
        kernel = _Kernel(previous)
        particles, distances = [], []
        missing, draws, proposed = self.schedule.particles, 0, 0
        while missing:
            if proposed >= budget:
                return None
            # Propose about as many particles as should be needed, to waste few simulations.
            likely = max(previous.draws, proposed) * max(missing, 10) // self.schedule.particles
            size = min(likely, _MOST_PROPOSALS, budget - proposed)
            proposals = kernel.draw(size, rng)
            proposals = proposals[self.prior.density(proposals) > 0]
            measured = self._measure(proposals, thresholds, rng)
            accepted = np.flatnonzero((measured <= thresholds).all(axis=1))[:missing]
            particles.append(proposals[accepted])
            distances.append(measured[accepted])
            missing -= len(accepted)
            proposed += size
            draws += len(proposals) if missing else int(accepted[-1]) + 1
        kept = np.concatenate(particles)
        weights = self.prior.density(kept) / kernel.density(kept)
        return Generation(
            previous.generation + 1,
            kept,
            weights / weights.sum(),
            np.concatenate(distances),
            thresholds,
            draws,
        )

    def _measure(self, particles: Floats, thresholds: Floats, rng: np.random.Generator) -> Floats:
        """Each particle's distances. Once one exceeds its threshold, the rest are left infinite."""
        measured = np.full((len(particles), len(thresholds)), np.inf)
        done = 0
        for batch in self.simulate(particles, rng):
            rows = done + np.arange(len(batch))
            done += len(batch)
            for column, distance in enumerate(self.distances):
                if not len(rows):
                    break
                measured[rows, column] = distance(batch)
                close = measured[rows, column] <= thresholds[column]
                if column + 1 < len(self.distances):
                    rows, batch = rows[close], batch[close]
        return measured


class _Kernel:
    """Pick a particle by weight, and move it by a Gaussian of twice the particles' covariance."""

    def __init__(self, previous: Generation) -> None:
        self._centres, self._weights = previous.particles, previous.weights
        covariance = np.atleast_2d(np.cov(self._centres.T, aweights=self._weights, ddof=0))
        # A little on the diagonal keeps it invertible when the particles lie on a line or a point.
        floor = 1e-9 * np.diag(covariance) + (1e-12 * np.abs(self._centres).max(axis=0)) ** 2
        self._root = np.linalg.cholesky(2 * covariance + np.diag(floor + 1e-200))

    def draw(self, size: int, rng: np.random.Generator) -> Floats:
        centres = self._centres[rng.choice(len(self._weights), size, p=self._weights)]
        moved: Floats = centres + rng.standard_normal(centres.shape) @ self._root.T
        return moved

    def density(self, particles: Floats) -> Floats:
        """The density of `draw`, up to a constant."""
        whiten = np.linalg.inv(self._root)
        pairs = zip(whiten @ particles.T, whiten @ self._centres.T, strict=True)
        squares = sum(np.subtract.outer(new, old) ** 2 for new, old in pairs)
        density: Floats = np.exp(-squares / 2) @ self._weights
        return density
