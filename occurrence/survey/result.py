"""Running a synthetic survey: planets, their fates, and the rate that an analyst would infer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Integers
from ..inference import Posterior, posterior
from ..units import DAYS, plain_arguments
from .caches import WHOLE_UNIVERSES
from .census import Census, census, number_with_period
from .detection import Fate
from .draws import PlanetPool, stellar_radius_deviates
from .expectation import Expectation
from .findings import Findings
from .histograms import RadiusHistograms, radius_histograms
from .planets import Planets, Universe, all_planets, planet_numbered, planets_in_pieces
from .searches import (
    SearchedShortlist,
    never_transiting,
    search_everything,
    search_shortlist,
    search_transiting,
)
from .settings import SurveySettings
from .shortlist import listed_numbers

_MOST_MISSES = 400  # on a mission's map, where thousands would bury the detections
_PIECE = 4000  # planets, on average


@dataclass(frozen=True, eq=False, repr=False)
class SurveyResult(Expectation):
    """One simulated survey of one universe. It also has all the averages of an `Expectation`.

    Arrays have an entry for each planet in the universe. Counts and rates refer to the region.

    The result itself is small, however large the universe: its arrays are built when they are read,
    and kept in a shared cache. `select` and `detected_planets` are much faster than reading the
    whole arrays.

    Attributes:
        fate_counts: The number of planets in the region with each `Fate`.
    """

    fate_counts: dict[Fate, int]
    _census: Census

    def __repr__(self) -> str:
        return f"<SurveyResult: {self.detected:,} of {self.generated:,} found by {self.settings!r}>"

    @property
    def planet_count(self) -> int:
        """The number of planets in the whole universe."""
        return self._census.planets

    @property
    def transiting_count(self) -> int:
        """The number of planets in the whole universe that transit."""
        return len(search_transiting(self.settings))

    @property
    def generated(self) -> int:
        """The true number of planets in the region."""
        return sum(self.fate_counts.values())

    @property
    def detected(self) -> int:
        """The number of planets detected in the region."""
        return self.fate_counts[Fate.DETECTED]

    @property
    def naive_rate(self) -> float:
        """Detections divided by stars, with no correction for selection [planets per star]."""
        return float(self.detected / self.settings.stars)

    @property
    def realised_rate(self) -> float:
        """Planets in the region divided by stars, in this one universe [planets per star].

        It differs from `true_rate` by chance.
        """
        return float(self.generated / self.settings.stars)

    @property
    def inferred_count(self) -> float:
        """The estimate of `generated`: the posterior's median rate, times the number of stars."""
        return float(self.posterior.median * self.settings.stars)

    @cached_property
    def posterior(self) -> Posterior:
        """The posterior of the rate [planets per star], from `detected` and `exposure`."""
        return posterior(self.detected, self.exposure, prior=self.settings.prior)

    @cached_property
    def radius_histograms(self) -> RadiusHistograms:
        """The true, detected and measured radii in the region."""
        found = self.detected_planets
        return radius_histograms(
            self, true=self._census.by_radius, selected=found.radius, measured=self.measure(found)
        )

    @property
    def planets(self) -> Planets:
        """Every planet in the universe."""
        return all_planets(Universe.of(self.settings))

    @property
    def in_region(self) -> Bools:
        """Whether each planet's true period and true radius lie in the region."""
        return search_everything(self.settings).in_region

    @property
    def fates(self) -> NDArray[np.int8]:
        """Each planet's `Fate`."""
        return search_everything(self.settings).fates

    @property
    def observed_transits(self) -> NDArray[np.int16]:
        """The number of each planet's transits that fall in the season and outside the gaps."""
        return search_everything(self.settings).observed_transits

    @property
    def snr(self) -> Floats:
        """The measured S/N, which is 0 where no transit was observed."""
        return search_everything(self.settings).snr

    @property
    def measured_radius(self) -> Floats:
        """The radius that each planet gets if it is detected [Earth radii]."""
        return _all_measured_radii(self.settings)

    @property
    def planets_per_star(self) -> Integers:
        """For each star, how many of its planets lie in the region."""
        return _planets_per_star(self.settings)

    @property
    def multiplicity(self) -> Integers:
        """How many stars have 0, 1, 2… planets in the region."""
        return np.bincount(self.planets_per_star)

    @property
    def detections(self) -> Integers:
        """The indices of the planets that were detected, inside the region or outside it."""
        listed = search_shortlist(self.settings)
        return self._numbers(listed).compress(listed.findings.fates == Fate.DETECTED.value)

    @property
    def catalogue(self) -> Integers:
        """The indices of the planets that were detected in the region."""
        listed = search_shortlist(self.settings)
        return self._numbers(listed).compress(listed.findings.counted)

    @property
    def detected_planets(self) -> Planets:
        """The planets detected in the region: the same as `planets[catalogue]`, but faster."""
        findings = search_transiting(self.settings)
        return findings.planets[np.flatnonzero(findings.counted)]

    @property
    def all_detected_planets(self) -> Planets:
        """The planets that were detected, inside the region or outside it."""
        findings = search_transiting(self.settings)
        return findings.planets[np.flatnonzero(findings.fates == Fate.DETECTED.value)]

    def sample(self, limit: int) -> Integers:
        """The indices of a random sample of up to `limit` planets, whatever their fates."""
        return np.arange(min(limit, self.planet_count))

    def thinned(self, limit: int) -> tuple[Planets, Findings]:
        """The planets for a map: those that transit, and a sample of those that never do.

        Args:
            limit: The size of the `sample` from which the planets that never transit are taken, up
                to about 4,000. If more than this many transit, the region's detections come first.
                A real universe keeps only a few hundred of the others.

        Returns:
            The planets that never transit, which the telescope's settings do not change, and what
            became of the others.
        """
        findings = search_transiting(self.settings)
        if len(findings) > min(limit, _MOST_MISSES if self.settings.real else limit):
            rows = self._foremost(limit)
            findings = findings[rows] if len(rows) < len(findings) else findings
        return never_transiting(Universe.of(self.settings), limit), findings

    def thinned_indices(self, limit: int) -> Integers:
        """The indices of the planets in `thinned` for this `limit`, in increasing order."""
        listed = search_shortlist(self.settings)
        never = listed.findings.fates == Fate.NEVER_TRANSITS.value
        transiting = self._numbers(listed)[~never]
        sampled = np.flatnonzero(never[: min(limit, listed.unbroken)])
        return np.union1d(sampled, transiting[self._foremost(limit)])

    def select(self, chosen: Integers | Sequence[int] | slice) -> Findings:
        """The planets with the `chosen` indices, and what became of them.

        This is quick for planets that transit, and for those of a `sample` of up to about 4,000.
        """
        listed = search_shortlist(self.settings)
        if isinstance(chosen, slice):
            span = range(self.planet_count)[chosen]
            if span.step == 1 and span.stop <= listed.unbroken:
                return listed.findings[span.start : span.stop]
            return Findings.of(self.planets[chosen], self.settings)
        indices = np.asarray(chosen) if len(chosen) else np.empty(0, dtype=np.intp)
        if indices.dtype.kind == "i" and indices.min(initial=0) >= 0:
            if indices.max(initial=-1) < listed.unbroken:
                return listed.findings[indices]
            numbers = self._numbers(listed)
            rows = np.searchsorted(numbers, indices)
            if rows.max() < len(numbers) and np.array_equal(numbers[rows], indices):
                return listed.findings[rows]
            if len(indices) == 1:
                planet = planet_numbered(Universe.of(self.settings), int(indices[0]))
                return Findings.of(planet, self.settings)
        return Findings.of(self.planets[indices], self.settings)

    def in_pieces(self) -> Iterator[Findings]:
        """Yield every planet in order, a few thousand at a time, to save memory."""
        for planets in planets_in_pieces(Universe.of(self.settings), _PIECE):
            yield Findings.of(planets, self.settings)

    @plain_arguments(period=DAYS)
    def index_of(self, period: float) -> int | None:
        """The index of the planet with exactly this `period` [d], or `None` if there is none.

        Changing the settings can change a planet's index, so its period is the way to find it
        again.
        """
        listed = search_shortlist(self.settings)
        for row in np.flatnonzero(listed.findings.planets.period == period).tolist():
            return int(row if row < listed.unbroken else self._numbers(listed)[row])
        if listed.unbroken == self.planet_count:
            return None
        universe = Universe.of(self.settings)
        number = number_with_period(universe.pool, universe.box, universe.stars, period)
        return number if 0 <= number < self.planet_count else None

    def measure(self, planets: Planets) -> Floats:
        """The radii [Earth radii], errors included, that `planets` would be measured to have."""
        return _measure(planets, self.settings)

    def measured_radius_of(self, chosen: Integers | slice) -> Floats:
        """The measured radii [Earth radii] of the planets with the `chosen` indices only."""
        return self.measure(self.select(chosen).planets)

    def _foremost(self, limit: int) -> Integers:
        """The rows of the region's detections and of the first others, up to `limit` in all."""
        counted = search_transiting(self.settings).counted
        others = np.flatnonzero(~counted)[: _MOST_MISSES if self.settings.real else None]
        return np.r_[np.flatnonzero(counted), others][:limit]

    def _numbers(self, listed: SearchedShortlist) -> Integers:
        if listed.unbroken == len(listed.findings):
            return np.arange(listed.unbroken)
        return listed_numbers(Universe.of(self.settings))


def run_survey(settings: SurveySettings) -> SurveyResult:
    """Simulate a universe of planets, search it for transits, and infer the rate.

    For speed, most planets that never transit are only counted. `tests/obvious/survey.py` has the
    plain version of the search.

    Args:
        settings: The universe, the telescope and the analyst's assumptions. The same settings
            always give the same result.

    Returns:
        The planets, their fates, the exposure and the posterior of the rate.

    Example:
        >>> result = run_survey(SurveySettings(seed=3))
        >>> result.detected < result.generated, result.true_rate, round(result.exposure)
        (True, 0.6, 120)
    """
    findings = search_transiting(settings)
    everyone = census(Universe.of(settings), settings.region)
    counts = np.bincount(findings.fates.compress(findings.in_region), minlength=len(Fate)).tolist()
    counts[Fate.NEVER_TRANSITS] += int(everyone.by_radius.sum()) - sum(counts)
    return SurveyResult(settings, dict(zip(Fate, counts, strict=True)), everyone)


@WHOLE_UNIVERSES.cached
def _all_measured_radii(settings: SurveySettings) -> Floats:
    return _measure(all_planets(Universe.of(settings)), settings)


@WHOLE_UNIVERSES.cached
def _planets_per_star(settings: SurveySettings) -> Integers:
    planets = all_planets(Universe.of(settings))
    hosts = planets.host.compress(settings.region.contains(planets.period, planets.radius))
    return np.bincount(hosts, minlength=settings.stars)


def _measure(planets: Planets, settings: SurveySettings) -> Floats:
    if settings.radius_error == 0:
        return planets.radius
    shared = stellar_radius_deviates(settings.seed, PlanetPool.covering(settings).stars)
    deviate = (
        math.sqrt(settings.shared_error_fraction) * shared[planets.host]
        + math.sqrt(1 - settings.shared_error_fraction) * planets.radius_deviate
    )
    radius: Floats = planets.radius * np.exp(settings.radius_error * deviate)
    return radius
