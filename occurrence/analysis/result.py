"""The occurrence rate in a region of a survey."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError, expect
from ..inference import (
    Cells,
    CellSum,
    Envelope,
    RadiusHistogram,
    RateDistribution,
    SelectionDoubt,
    SelectionMap,
    envelope,
    exposure,
    mixture_posterior,
)
from ..learning import LearnedEnvelope, LearnedPopulation, Measurement, Unmeasured
from ..population import LogUniform, Region, SizeAxis, log_edges
from ..units import DAYS, EARTH_MASSES, EARTH_RADII, plain_arguments
from .settings import AnalysisSettings
from .survey import Candidates, Survey, log_steps

Estimate = RateDistribution | Envelope | Unmeasured
"""A posterior; an envelope, if part is uncalibrated; or a bound, if little was measured."""

GREAT_CONTRAST = 10.0
"""If the selection varies by more than this factor in a region, the assumed shape matters."""

_CELL_RADIUS_RATIO = 1.15


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """The occurrence rate in one region of a survey. `analyse` makes one.

    `estimate` is the main result. Each quantity is computed when it is first read.

    Args:
        settings: The region, the assumed shape and the prior.
        survey: The candidates and the selection function.
    """

    settings: AnalysisSettings
    survey: Survey

    def __post_init__(self) -> None:
        plane = self.survey.plane
        settings = self.settings.rounded_into(plane)
        object.__setattr__(self, "settings", settings)
        for name, unit in (("period", "d"), ("radius", "R⊕")):
            low, high = getattr(plane, name)
            if getattr(settings, f"{name}_min") < low or getattr(settings, f"{name}_max") > high:
                raise InputError(
                    self.axis.words(
                        f"The completeness is known only from {low:.5g} to {high:.5g} {unit}, so "
                        f"keep the region's {name} range within that."
                    )
                )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.candidates:,} candidates for {self.settings!r}>"

    @property
    def axis(self) -> SizeAxis:
        """Whether the survey measures radii or minimum masses."""
        return self.survey.axis

    @property
    def stars(self) -> int:
        """The number of stars searched."""
        return self.survey.stars

    @property
    def catalogue(self) -> Candidates:
        """All the survey's candidates, inside the region or not."""
        return self.survey.catalogue

    @cached_property
    def in_region(self) -> Bools:
        """Which candidates of the `catalogue` lie in the region."""
        return self.settings.region.contains(self.catalogue.period, self.catalogue.radius)

    @cached_property
    def selection(self) -> SelectionMap:
        """The star-summed selection over the region [stars]. It is 0 where it is not known."""
        return self.survey.selection_over(self.settings.region)

    @cached_property
    def doubt(self) -> SelectionDoubt | None:
        """The uncertainty of the `selection`, or `None` if it is taken as exact."""
        return self.survey.doubt and self.survey.doubt.within(self.settings.region)

    @property
    def candidates(self) -> int:
        """The number of candidates in the region."""
        return int(self.in_region.sum())

    @property
    def probabilities(self) -> Floats:
        """For each candidate in the region, the probability that it is a planet."""
        return self.catalogue.probability[self.in_region]

    @property
    def expected_planets(self) -> float:
        """The sum of the `probabilities`."""
        return float(self.probabilities.sum())

    @cached_property
    def reaches_uncalibrated(self) -> bool:
        """Whether the completeness is unknown in part of the region."""
        return self.survey.reaches_uncalibrated(self.settings.region)

    @cached_property
    def exposure(self) -> float:
        """The exposure [stars] for a log-uniform shape, taking unknown completeness as 0."""
        return exposure(self.selection)

    @cached_property
    def exposure_max(self) -> float:
        """The exposure [stars] for a log-uniform shape, taking unknown completeness as 1."""
        return exposure(self.survey.selection_at_most(self.selection))

    @property
    def population(self) -> LearnedPopulation:
        """The surface learned from the whole catalogue. It does not depend on the region."""
        return self.survey.population

    @cached_property
    def measurement(self) -> Measurement:
        """The region's learned rate, and how much of it is measured and not extrapolated."""
        return self.population.measure(self.settings.region)

    @property
    def measured(self) -> bool:
        """Whether the data, and not the prior or extrapolation, supply most of the `estimate`."""
        return self.measurement.measured and not isinstance(self.estimate, Unmeasured)

    @property
    def estimate(self) -> Estimate:
        """The rate [planets per star] for the shape that the settings choose."""
        return self.learned if self.settings.shape == "learned" else self.log_uniform

    @cached_property
    def learned(self) -> Estimate:
        """The rate as an integral of the learned `population`."""
        measurement = self.measurement
        if not self.reaches_uncalibrated:
            return measurement.estimate
        return LearnedEnvelope.of(
            measurement, self.exposure, self.exposure_max, unfitted=self._least_uncalibrated_rate
        )

    @property
    def _least_uncalibrated_rate(self) -> float:
        """What the candidates of unknown completeness stand for, if none like them was missed."""
        plane, found = self.overview, self.catalogue
        most = self.survey.selection_at_most(plane).at(found.period, found.radius)
        unknown = self.in_region & (most > plane.at(found.period, found.radius))
        return float((found.probability[unknown] / most[unknown]).sum())

    @cached_property
    def log_uniform(self) -> Estimate:
        """The Poisson–Gamma rate, if planets were spread evenly in ln P and ln R."""
        prior = self.settings.prior
        if self.reaches_uncalibrated:
            return envelope(self.probabilities, self.exposure, self.exposure_max, prior=prior)
        if not self.measurement.measured or self.exposure < prior.rate:
            return self.measurement.bound
        rate = mixture_posterior(self.probabilities, self.exposure, prior=prior)
        return self.doubt.widen(rate) if self.doubt else rate

    def in_each(self, regions: Sequence[Region]) -> tuple[Self, ...]:
        """Repeat this analysis in each of `regions`, faster than analysing them one by one."""
        results = tuple(replace(self, settings=self.settings.with_region(each)) for each in regions)
        for result, measurement in zip(results, self.population.measure_each(regions), strict=True):
            vars(result)["measurement"] = measurement  # where `cached_property` looks first
        return results

    @property
    def overview(self) -> SelectionMap:
        """The selection over the whole plane: the same object until the selection changes."""
        return self.survey.overview

    @property
    def selection_contrast(self) -> float:
        """The selection's 90th percentile over its 10th, across the region's area.

        It is infinite if only the 10th is 0, and 1 if both are.
        """
        rows = LogUniform().period_shares(self.selection.period_edges)
        areas = np.broadcast_to(rows[:, None], self.selection.values.shape)
        low, high = np.quantile(
            self.selection.values, [0.1, 0.9], weights=areas, method="inverted_cdf"
        ).tolist()
        return float(high / low) if low else math.inf if high else 1.0

    @property
    def shape_matters(self) -> bool:
        """Whether the `log_uniform` rate depends strongly on assuming that shape.

        It does if the selection varies greatly across the region, or if the rate lies outside the
        interval of the cell-by-cell sum.
        """
        if self.selection_contrast > GREAT_CONTRAST:
            return True
        if self.cell_sum.blind_cells:
            return False
        low, high = self.cell_sum.interval
        return not low <= self.expected_planets / self.exposure <= high

    @cached_property
    def cell_sum(self) -> CellSum:
        """The rate [planets per star] by inverse detection efficiency, summed over small cells."""
        region = self.settings.region
        columns = math.ceil(log_steps(region.radius, _CELL_RADIUS_RATIO))
        return self._cells(region.period, log_edges(region.radius, columns)).total()

    @cached_property
    def radius_histogram(self) -> RadiusHistogram:
        """The completeness-corrected histogram of radii, over the region's calibrated periods.

        If the region has no calibrated periods, every bin is blind.
        """
        return self._cells(*self.survey.histogram_axes(self.settings.region)).by_radius()

    def _cells(self, periods: tuple[float, float], radius_edges: Floats) -> Cells:
        cells = Cells.of(
            self.survey.selection,
            self.survey.period_cells(Region(periods, self.settings.region.radius)),
            radius_edges,
            period=self.catalogue.period,
            radius=self.catalogue.radius,
            probability=self.catalogue.probability,
        )
        return cells.allowing_for(self.survey.doubt) if self.survey.doubt else cells


@plain_arguments(period=DAYS, radius=EARTH_RADII, mass=EARTH_MASSES)
def analyse(
    survey: Survey,
    *,
    period: tuple[float, float] | None = None,
    radius: tuple[float, float] | None = None,
    mass: tuple[float, float] | None = None,
    **settings: Any,
) -> Analysis:
    """Measure the occurrence rate in a region of any survey.

    Args:
        survey: The survey, such as one from `load_survey`.
        period: The shortest and longest period [d]. Any range that is left out is the survey's
            whole range.
        radius: The smallest and largest radius [Earth radii], for a transit survey.
        mass: The same for minimum mass [Earth masses], for a radial-velocity survey.
        settings: Any of `shape`, `prior_shape` and `prior_rate`.

    Returns:
        The analysis, whose `estimate` is the rate [planets per star].

    Example:
        >>> from occurrence.kepler import analyse_kepler
        >>> result = analyse(analyse_kepler().survey, period=(10, 100), radius=(2, 4))
        >>> round(result.estimate.median, 2)
        0.38
    """
    expect(survey, Survey, "use load_survey(…), or analyse_kepler(…).survey")
    sizes, size = {"radius": radius, "mass": mass}, survey.axis.name
    for name, limits in sizes.items():
        if limits is not None and name != size:
            raise InputError(f"This survey measures each planet's {size}, and not its {name}.")
    if unknown := settings.keys() - {"shape", "prior_shape", "prior_rate"}:
        raise InputError(f"{min(unknown)} is none of shape, prior_shape and prior_rate.")
    for name, limits in (("period", period), ("radius", sizes[size])):
        if limits is not None:
            if np.shape(limits) != (2,):
                raise InputError(survey.axis.words(f"The {name} range must be two numbers."))
            settings[f"{name}_min"], settings[f"{name}_max"] = limits
    return Analysis(survey.default_settings.but(**settings), survey)
