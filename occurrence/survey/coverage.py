"""Repeating a survey in new universes, to measure how often its interval contains the truth."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Bools, Floats, Integers
from ..cache import read_only
from ..errors import InputError
from ..inference import posterior
from ..population import LogUniform, log_uniform_shares
from .architecture import Architecture
from .detection import detects
from .expectation import expectation
from .planets import make_orbits, make_planets
from .randomness import Purpose, Stream, as_uniform
from .settings import SurveySettings
from .transits import transit_chance

USUAL_REPEATS = 1000
MOST_REPEATS = 10_000

# The largest batch, although a batch always holds at least one survey. Changing either limit
# changes the repeats that a seed gives.
_BATCH_PLANETS = 50_000
_BATCH_SURVEYS = 100
_PIECE = 20_000  # planets are searched so many at a time, to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Coverage:
    """The results of repeated surveys, with an entry in each array for each survey so far.

    Each interval is the central 95%, or runs from 0 to the 95% upper limit if nothing was found.

    Attributes:
        counts: The numbers of detections.
        medians: The posterior medians [planets per star].
        lows: The lower ends of the intervals [planets per star].
        highs: The upper ends [planets per star].
        truth: The true rate in the region [planets per star].
        exposure: The exposure that the analyst assumes [stars].
        repeats: The number of surveys requested.
    """

    counts: Integers
    medians: Floats
    lows: Floats
    highs: Floats
    truth: float
    exposure: float
    repeats: int

    @property
    def done(self) -> int:
        """The number of surveys simulated so far."""
        return len(self.counts)

    @property
    def holds(self) -> Bools:
        """Which intervals contain the true rate."""
        return (self.lows <= self.truth) & (self.truth <= self.highs)

    @property
    def held(self) -> int:
        """How many intervals contain the true rate."""
        return int(self.holds.sum())

    @property
    def fraction(self) -> float:
        """The coverage: the fraction of intervals that contain the true rate."""
        return float(self.holds.mean())

    @property
    def error(self) -> float:
        """The binomial standard error of `fraction`."""
        return math.sqrt(self.fraction * (1 - self.fraction) / self.done)


def repeat_survey(settings: SurveySettings, repeats: int = USUAL_REPEATS) -> Iterator[Coverage]:
    """Simulate a survey in many independent universes, and measure the coverage.

    For speed, only orbits that are nearly edge-on are drawn. `tests/obvious/averages.py` computes
    the expected counts the plain way.

    Args:
        settings: The survey. Its seed fixes every repeat, and a longer run begins with the same
            surveys as a shorter one.
        repeats: The number of surveys, up to `MOST_REPEATS`.

    Yields:
        The results so far, after each batch of surveys. The last one is complete.

    Example:
        >>> *_, coverage = repeat_survey(SurveySettings(), repeats=200)
        >>> coverage.done, 0.9 < coverage.fraction < 1
        (200, True)
    """
    if not 1 <= repeats <= MOST_REPEATS or repeats % 1:
        raise InputError(
            f"The number of repeats must be a whole number from 1 to {MOST_REPEATS:,}, "
            f"not {repeats}."
        )
    expected, repeats = expectation(settings), int(repeats)

    @cache
    def summary(count: int) -> tuple[float, float, float]:
        rate = posterior(count, expected.exposure, prior=settings.prior)
        return rate.median, *rate.reported_interval

    cos_limit = _cos_limit(settings)
    drawn = planets_drawn(settings)
    size = int(np.clip(_BATCH_PLANETS / (drawn + 1), 1, _BATCH_SURVEYS))

    counts, rates = np.empty(0, dtype=np.intp), np.empty((0, 3))
    for batch in range(math.ceil(repeats / size)):
        stream = Stream(settings.seed, Purpose.REPEATS, batch)
        new = _count_detections(settings, size, cos_limit, stream)[: repeats - len(counts)]
        counts = np.concatenate([counts, new])
        rates = np.concatenate([rates, [summary(count) for count in new.tolist()]])
        medians, lows, highs = rates.T
        yield read_only(
            Coverage(counts, medians, lows, highs, expected.true_rate, expected.exposure, repeats)
        )


def planets_drawn(settings: SurveySettings) -> float:
    """The mean number of planets that one repeat of `settings` simulates, which sets its cost."""
    return float(settings.stars * settings.total_rate * _cos_limit(settings))


def _cos_limit(settings: SurveySettings) -> float:
    """The largest cos i at which any planet can transit. Orbits beyond it are not drawn."""
    shortest = np.array(settings.universe.period[:1])
    steepest = transit_chance(np.arange(settings.stars), shortest, settings.star_radius)
    return float(steepest.max())


def _count_detections(
    settings: SurveySettings, surveys: int, cos_limit: float, stream: Stream
) -> Integers:
    """The number of detections in each of `surveys`, simulated as one long list of stars."""
    place, cos_inclination = _nearly_edge_on(settings, surveys * settings.stars, cos_limit, stream)
    parts = [
        _transiting(settings, place[piece], cos_inclination[piece], stream)
        for piece in _pieces(len(place))
    ]
    # All the radii come next in the stream, then all the phases, then all the noise.
    radius_bits, phase_bits, noise_bits = stream.raw(3, sum(len(part[0]) for part in parts))
    counts, rows = np.zeros(surveys, dtype=np.intp), slice(0)
    for survey, host, period, impact in parts:
        rows = slice(rows.stop, rows.stop + len(host))
        shape, radius_rank = settings.shape, as_uniform(radius_bits[rows])
        if settings.sky:
            places = log_uniform_shares(settings.universe.period, period)
            shape, radius_rank = LogUniform(), settings.sky.radius_places(radius_rank, places)
        planets = make_planets(
            settings.universe,
            shape,
            host=host,
            period=period,
            impact=impact,
            radius_rank=radius_rank,
            phase=as_uniform(phase_bits[rows]),
            noise_rank=as_uniform(noise_bits[rows]),
            radius_error_rank=None,  # radius errors change no count
        )
        found = detects(planets, settings.telescope)
        found &= settings.region.contains(planets.period, planets.radius)
        counts += np.bincount(survey.compress(found), minlength=surveys)
    return counts


def _pieces(length: int) -> list[slice]:
    return [slice(start, start + _PIECE) for start in range(0, length, _PIECE)]


def _transiting(
    settings: SurveySettings, place: Integers, cos_inclination: Floats, stream: Stream
) -> tuple[Integers, Integers, Floats, Floats]:
    """Give the planets periods. Returns the survey, host, period and b of those that transit."""
    survey = place // settings.stars
    host = place - survey * settings.stars
    rank = stream.uniform(len(host))
    if settings.sky:
        rank = settings.sky.period_places(rank)
    period, impact = make_orbits(
        settings.universe, host, rank, cos_inclination, settings.star_radius
    )
    kept = np.flatnonzero(impact < 1)
    return survey[kept], host[kept], period[kept], impact[kept]


def _nearly_edge_on(
    settings: SurveySettings, stars: int, cos_limit: float, stream: Stream
) -> tuple[Integers, Floats]:
    """The star and cos i of each planet whose cos i is below `cos_limit`."""
    architecture = Architecture.of(settings)
    place = architecture.by_star(stream, stars, settings.total_rate, cos_limit)
    cos_inclination = cos_limit * stream.uniform(len(place))
    return architecture.for_each_planet(place), architecture.for_each_planet(cos_inclination)
