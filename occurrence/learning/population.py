"""A non-parametric model of the density of planets over period and radius.

The model is a log-Gaussian Cox process, as in Foreman-Mackey, Hogg & Morton 2014. Every rate is an
integral over the same posterior draws of the density, so the rates of adjacent regions add up, and
a region never has a lower rate than a part of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import special
from ..arrays import Floats, Integers
from ..errors import InputError, expect
from ..inference import BLIND_BELOW, SelectionDoubt, SelectionMap
from ..inference.doubt import BOUND_SIGMAS
from ..population import Region, log_centres
from ..units import DAYS, EARTH_RADII, plain_arguments
from .basis import Basis, Splines
from .measurement import Measurement
from .rate import LearnedRate
from .smoothness import Smoothness
from .threads import one_thread
from .variational import Gaussian, fit_afresh, fit_near

DRAWS = 1000

_SPLINES = (13, 23)  # in period and in radius, where populations have the sharper features
_CELLS = (50, 80)
_BATCH_CELLS = 200_000  # as many as stay in the processor's cache
_LARGEST_LOG = 60.0
_UNLUCKY_COUNT = 3.0  # of planets expected, with a 5% chance that none is found
_HIDING_AREA = 0.07  # as a share of the area that is not blind


@runtime_checkable
class Detections(Protocol):
    """What a survey found, and its selection. `occurrence.fitting.Observed` is one."""

    @property
    def periods(self) -> Floats:
        """Each candidate's period [d]."""

    @property
    def radii(self) -> Floats:
        """Each candidate's radius [Earth radii]."""

    @property
    def probabilities(self) -> Floats:
        """Each candidate's probability of being a planet."""

    @property
    def selection(self) -> SelectionMap:
        """The survey's star-summed selection."""


class SplineDraws(NamedTuple):
    """Draws of ln λ, which is constant within each cell: period splines × θ × radius splines."""

    period_edges: Floats
    radius_edges: Floats
    period_splines: Floats
    """A row for each cell, and a column for each spline."""
    radius_splines: Floats
    coefficients: NDArray[np.float32]
    """θ, by period spline, radius spline and draw."""


@dataclass(frozen=True, eq=False, repr=False)
class LearnedPopulation:
    """The posterior of the density λ [planets per star, per unit of ln P and ln R].

    Attributes:
        observed: The data from which it was learned.
        gaussian: The posterior of the spline coefficients of ln λ.
        doubt: The uncertainty of the selection, unless that is taken as exact.
    """

    observed: Detections
    gaussian: Gaussian
    doubt: SelectionDoubt | None = None

    def __repr__(self) -> str:
        return f"<LearnedPopulation of {len(self.observed.periods):,} candidates in {self.region}>"

    @property
    def region(self) -> Region:
        """The region of the survey's selection map. The model does not extend beyond it."""
        return self.observed.selection.region

    @property
    def smoothness(self) -> Smoothness:
        """The amplitudes and correlation lengths that were chosen for the prior."""
        return self.gaussian.prior.smoothness

    @property
    def assured(self) -> SelectionMap:
        """The selection that can be counted on [stars]. Where it is small, the search is blind."""
        return self.doubt.assured if self.doubt else self.observed.selection

    def rate_in(self, region: Region) -> LearnedRate:
        """Integrate the density over a region.

        Args:
            region: Any range of period and radius inside the survey's map.

        Returns:
            The posterior of the rate [planets per star]. If its `measured` is false, it is mostly
            an extrapolation and should not be quoted.
        """
        measurement = self.measure(region)
        return replace(measurement.whole, measured=measurement.measured)

    def measure(self, region: Region) -> Measurement:
        """The rate in `region`, extrapolation included, and how much of it the search could see."""
        return self.measure_each([region])[0]

    def measure_each(self, regions: Sequence[Region]) -> list[Measurement]:
        """`measure` for each of `regions`, in one pass over the posterior draws."""
        observed, typical = self.observed, np.exp(self._surface)
        whole, seen, searched = np.moveaxis(np.array([self._areas(each) for each in regions]), 1, 0)
        with one_thread():
            draws = self._integrals(np.concatenate([whole, seen])).reshape(2, len(regions), DRAWS)
        measurements = []
        for index, region in enumerate(regions):
            chances = observed.probabilities * region.contains(observed.periods, observed.radii)
            exposure = float(np.vdot(typical, searched[index]) / np.vdot(typical, whole[index]))
            hidden = self._could_hide(seen[index])
            measurements.append(
                Measurement(
                    LearnedRate(draws[0, index], exposure, float(chances.sum()), could_hide=hidden),
                    LearnedRate(draws[1, index], exposure, float(chances @ self._in_sight)),
                    blind_area=max(1 - float(seen[index].sum() / whole[index].sum()), 0.0),
                )
            )
        return measurements

    @plain_arguments(periods=DAYS, radii=EARTH_RADII)
    def density(self, periods: ArrayLike, radii: ArrayLike) -> tuple[Floats, Floats]:
        """Evaluate the density on a grid.

        Args:
            periods: Orbital periods [d].
            radii: Planet radii [Earth radii].

        Returns:
            The median of λ [planets per star, per unit of ln P and ln R], and the standard
            deviation of ln λ. Each has a row for each period and a column for each radius.
        """
        points = [np.array(values, dtype=float, ndmin=1) for values in (periods, radii)]
        for values, (low, high) in zip(
            points, (self.region.period, self.region.radius), strict=True
        ):
            if not ((values >= low) & (values <= high)).all():
                raise InputError(f"The population was learned only within {self.region}.")
        rows, columns = self._basis.period.blend(points[0]), self._basis.radius.blend(points[1])
        spread = np.sqrt(rows @ self.gaussian.variance @ columns.T)
        return np.exp(rows @ self._surface @ columns.T), spread

    def spline_draws(self, region: Region) -> SplineDraws:
        """The posterior draws of the surface over `region`, which lies inside the survey's map."""
        basis = self._basis
        cells = SelectionMap(
            np.exp(basis.period.edges), np.exp(basis.radius.edges), np.ones_like(self._surface)
        ).within(region)
        return SplineDraws(
            cells.period_edges,
            cells.radius_edges,
            basis.period.values[basis.period.cell_of(log_centres(cells.period_edges))],
            basis.radius.values[basis.radius.cell_of(log_centres(cells.radius_edges))],
            self._coefficients,
        )

    @property
    def _basis(self) -> Basis:
        return self.gaussian.prior.basis

    @cached_property
    def _surface(self) -> Floats:
        return self._basis.surface(self.gaussian.mean)

    @cached_property
    def _in_sight(self) -> Floats:
        """1 for each candidate that lies where the search is not blind, and otherwise 0."""
        assured = self.assured.at(self.observed.periods, self.observed.radii)
        return np.where(assured >= BLIND_BELOW, 1.0, 0.0)

    @cached_property
    def _coefficients(self) -> NDArray[np.float32]:
        """Draws of θ, indexed by period spline, radius spline and draw.

        The fit weighted each candidate by its probability p, and gave the covariance S. Not knowing
        which candidates are planets adds S D S, where D = Bᵀ diag(p (1 − p)) B. So the draws have
        the covariance S (S⁻¹ + D) S. Noise in the selection adds to D in the same way: it is the
        variance of each cell's expected count.
        """
        fit, observed, chances = self.gaussian, self.observed, self.observed.probabilities
        doubt = self._basis.tally(observed.periods, observed.radii, chances * (1 - chances))
        if self.doubt:
            doubt += np.exp(2 * self._surface) * _over_cells(self._basis, self.doubt.noise)
        lower = special.cholesky(fit.precision + self._basis.gram(doubt))
        root = special.matmul(fit.covariance, lower).astype(np.float32)
        offsets = special.matmul(root, _normals(len(fit.mean)))
        mean, draws = fit.mean.astype(np.float32)[:, None], np.empty((len(offsets), DRAWS), "f4")
        np.add(mean, offsets, out=draws[:, : DRAWS // 2])
        np.subtract(mean, offsets, out=draws[:, DRAWS // 2 :])
        if self.doubt:
            draws += self._shifts(self.doubt)
        # The surface is a weighted mean of its coefficients, so it cannot overflow if they do not.
        np.clip(draws, -_LARGEST_LOG, _LARGEST_LOG, out=draws)
        return draws.reshape(*self._basis.shape, DRAWS)

    def _shifts(self, doubt: SelectionDoubt) -> Floats:
        """For each draw, the change in θ if the selection is off towards one of its bounds."""
        fit, counts = self.gaussian, _counts(self._basis, self.observed)
        scores = _normals(len(fit.mean) + 1)[-1] / BOUND_SIGMAS
        low, high = (
            fit_near(fit, counts, _over_cells(self._basis, bound)).mean - fit.mean
            for bound in (doubt.low, doubt.high)
        )
        scores = np.r_[scores, -scores]
        return np.column_stack([low, high]) @ np.maximum([-scores, scores], 0)

    def _could_hide(self, seen: Floats) -> float:
        """The rate of three planets, spread over the worst-searched ground of the areas `seen`.

        A smooth surface can fall far below what an empty patch of a small survey rules out. This
        allowance never shrinks as a region grows, so a part's limit stays below its whole's.
        """
        order, worth, patch = self._by_worth
        covered = np.minimum(seen.ravel()[order].cumsum(), patch)
        return float(_UNLUCKY_COUNT * np.diff(covered, prepend=0) @ worth / patch) if patch else 0.0

    @cached_property
    def _by_worth(self) -> tuple[Integers, Floats, float]:
        """The cells from the worst searched to the best, 1/Q in each, and the area of a patch."""
        selection = self.observed.selection
        seen = self.assured.values >= BLIND_BELOW
        area, searched = (
            _over_cells(self._basis, replace(selection, values=values)).ravel()
            for values in (1.0 * seen, seen * selection.values)
        )
        worth = area / np.maximum(searched, 1e-300)
        order = np.argsort(-worth)
        return order, worth[order], _HIDING_AREA * float(area.sum())

    def _areas(self, region: Region) -> Floats:
        """Three integrals over each cell's part of `region`: of 1, of not being blind, and of Q."""
        selection = self.observed.selection.within(region)
        values = selection.values
        assured = self.assured.within(region).values if self.doubt else values
        integrands = (np.ones_like(values), 1.0 * (assured >= BLIND_BELOW), values)
        edges = selection.period_edges, selection.radius_edges
        return np.array(self._basis.integrate(*edges, *integrands))

    def _integrals(self, areas: Floats) -> Floats:
        """Σ area × λ in every drawn population, for each of several maps of cells' `areas`."""
        reaches = areas.any(axis=1)
        rows, columns = map(np.flatnonzero, (areas.any(axis=(0, 2)), reaches.any(axis=0)))
        along = self._basis.radius.values[columns].astype(np.float32) @ self._coefficients
        across = self._basis.period.values[rows].astype(np.float32)
        weights = areas[:, rows[:, None], columns].astype(np.float32)
        totals = np.zeros((len(areas), DRAWS))
        width = _BATCH_CELLS // DRAWS // max(len(rows), 1)
        for first in range(0, len(columns), width):
            batch = slice(first, first + width)
            density = special.matmul(across, along[:, batch].reshape(len(along), -1))
            np.exp(density, out=density)
            # In a table of many regions, only a few overlap these columns of cells.
            maps = np.flatnonzero(reaches[:, columns[batch]].any(axis=1))
            overlaps = weights[maps, :, batch].reshape(len(maps), -1)
            totals[maps] += overlaps @ density.reshape(-1, DRAWS)
        return totals


def learn_population(
    observed: Detections,
    *,
    like: LearnedPopulation | None = None,
    doubt: SelectionDoubt | None = None,
) -> LearnedPopulation:
    """Infer the density of planets over period and radius, with no parametric shape assumed.

    ln λ is a smooth surface with a Gaussian process prior (Foreman-Mackey, Hogg & Morton 2014), and
    the data choose how smooth it is. The posterior is a variational approximation.
    `tests/obvious/surface.py` writes the same model plainly, and samples it by Hamiltonian Monte
    Carlo.

    Args:
        observed: The candidates and the selection, such as an `occurrence.fitting.Observed`.
        like: A population learned from similar data in the same region. Its knots and smoothness
            are kept and the fit starts from it, which is much faster.
        doubt: The uncertainty of the selection, which every rate then includes.

    Returns:
        The posterior of the density. Its `rate_in` gives the rate in any region.

    Example:
        >>> from occurrence.fitting import observe_survey
        >>> from occurrence.survey import SurveySettings, run_survey
        >>> survey = run_survey(SurveySettings(stars=20_000))
        >>> population = learn_population(observe_survey(survey))
        >>> low, high = population.rate_in(survey.settings.region).interval
        >>> low < survey.true_rate < high
        True
    """
    expect(observed, Detections, "use Observed(periods, radii, probabilities, selection)")
    selection = observed.selection
    if not selection.values.any():
        raise InputError("The selection is 0 everywhere, so there is nothing to learn from.")
    if like is not None and like.region != selection.region:
        raise InputError("The population given as “like” must cover the same region as the data.")
    basis = like.gaussian.prior.basis if like else _basis_for(observed)
    counts, exposures = _counts(basis, observed), _over_cells(basis, selection)
    with one_thread():
        if like:
            return LearnedPopulation(observed, fit_near(like.gaussian, counts, exposures), doubt)
        return LearnedPopulation(observed, fit_afresh(basis, counts, exposures), doubt)


def _counts(basis: Basis, observed: Detections) -> Floats:
    return basis.tally(observed.periods, observed.radii, observed.probabilities)


def _over_cells(basis: Basis, given: SelectionMap) -> Floats:
    return basis.integrate(given.period_edges, given.radius_edges, given.values)[0]


def _basis_for(observed: Detections) -> Basis:
    region, possible = observed.selection.region, observed.probabilities > 0
    return Basis(
        Splines.over(region.period, observed.periods[possible], count=_SPLINES[0], cells=_CELLS[0]),
        Splines.over(region.radius, observed.radii[possible], count=_SPLINES[1], cells=_CELLS[1]),
    )


@cache
def _normals(size: int) -> NDArray[np.float32]:
    """The same deviates every time, so that a rate depends on the data alone.

    NumPy promises to keep a bit generator's raw output, but not that of `Generator.normal`.
    """
    raw = np.random.PCG64(0).random_raw((size, DRAWS // 2)) >> np.uint64(12)
    return np.asarray(special.ndtri((raw + 0.5) * 2.0**-52), dtype=np.float32)
