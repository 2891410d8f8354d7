"""Measuring the radius valley: whether there is one, where its floor lies, and how it slopes."""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..digits import format_count
from ..errors import InputError, expect
from ..inference import SelectionMap
from ..population import Region
from ..population.valley import PIVOT_PERIOD
from ..units import DAYS, EARTH_RADII, plain_arguments
from .banks import has_two_banks
from .cells import ValleyCells
from .floors import Floors, draw_floors
from .model import WIDTHS, ValleyModel
from .sampling import sample_courses
from .theories import THEORIES, Theory
from .words import format_odds, signed

WINDOW = Region((2, 100), (1.0, 3.5))
"""The fit reads the planets in here, as far as the survey reaches."""

LEAST_ODDS = 20
"""With lower odds for a valley than this to 1, a fit gives no floor and no slope."""

STEEPEST = 0.4
"""The slope's prior is uniform, up to this size either way."""

_BANK = 1.12  # the least ratio between the dip's centre and the window's top or bottom
_NARROWEST = (1.5, 1.8)  # the least ratios of the window's longest period and largest radius
_KNOTS = 13  # periods at which the line is worked out
_FEWEST_PLANETS = 10
_QUANTILES = (0.025, 0.5, 0.975)


class Measured(NamedTuple):
    """A posterior's `median`, and its central 95% `interval`."""

    median: float
    interval: tuple[float, float]

    @classmethod
    def _of(cls, draws: Floats) -> Self:
        low, median, high = np.quantile(draws, _QUANTILES).tolist()
        return cls(median, (low, high))

    @property
    def half_width(self) -> float:
        """Half the length of the interval."""
        return (self.interval[1] - self.interval[0]) / 2

    @plain_arguments()
    def holds(self, value: float) -> bool:
        """Whether `value` lies in the interval."""
        return self.interval[0] <= value <= self.interval[1]

    @plain_arguments()
    def digits(self, sign: bool = False) -> tuple[str, str]:
        """The median and the interval as text, with a plus or minus `sign` if asked for."""
        decimals = 2 if self.half_width > 0.02 else 3
        median, low, high = (
            signed(each, decimals) if sign else f"{each:.{decimals}f}"
            for each in (self.median, *self.interval)
        )
        return median, f"{low} to {high}" if sign else f"{low}–{high}"


@dataclass(frozen=True, eq=False, repr=False)
class ValleyFit:
    """The valley as a line, R = floor × (P / 10 d)^slope. `fit_valley` makes one.

    Attributes:
        region: The periods [d] and radii [Earth radii] that were fitted.
        period: The period of each candidate in the `region` [d].
        radius: Its measured radius [Earth radii].
        probability: The chance that it is a planet.
        log_odds: ln of the odds for a valley against a smooth population, if they were even
            beforehand. It is `None` if there was too little to fit.
        why_none: Why there is no `floor` and no `slope`. It is empty if there are.
    """

    region: Region
    period: Floats
    radius: Floats
    probability: Floats
    log_odds: float | None
    why_none: str
    _draws: Floors | None = None

    def __repr__(self) -> str:
        return f"<ValleyFit: {self}>"

    def __str__(self) -> str:
        if not (self.floor and self.slope):
            return self.why_none
        floor, slope = self.floor.digits(), self.slope.digits(sign=True)
        return (
            f"At {PIVOT_PERIOD:g} days the valley's floor is at {floor[0]} R⊕ ({floor[1]}), and "
            f"its slope is {slope[0]} ({slope[1]}). The odds that it exists are {self.odds}."
        )

    @cached_property
    def floor(self) -> Measured | None:
        """The radius at which planets of 10 d are rarest [Earth radii], if there is a valley."""
        return None if self._draws is None else Measured._of(self._draws.floor)

    @cached_property
    def slope(self) -> Measured | None:
        """d ln R / d ln P along the valley, if there is one."""
        return None if self._draws is None else Measured._of(self._draws.slope)

    @property
    def odds(self) -> str:
        """The odds for a valley in words, such as "15 to 1"."""
        return "unknown" if self.log_odds is None else format_odds(self.log_odds)

    @property
    def theories(self) -> dict[Theory, bool]:
        """Whether each of the `THEORIES` predicts a slope in the interval. Empty with no slope."""
        slope = self.slope
        return {each: each.fits(slope.interval) for each in THEORIES.values()} if slope else {}

    @plain_arguments(periods=DAYS)
    def line(self, periods: ArrayLike) -> Floats:
        """The floor [Earth radii] at `periods` [d]. Rows are its 2.5%, 50% and 97.5% points."""
        if self._draws is None:
            raise InputError(self.why_none)
        x = np.log(np.atleast_1d(np.asarray(periods, dtype=float)) / PIVOT_PERIOD)
        knots = np.linspace(x.min(), x.max(), _KNOTS)
        logs = np.log(self._draws.floor) + knots[:, None] * self._draws.slope
        rows = np.quantile(logs, _QUANTILES, axis=1)
        return np.array([np.exp(np.interp(x, knots, row)) for row in rows])


@plain_arguments(period=DAYS, radius=EARTH_RADII)
def fit_valley(
    period: ArrayLike,
    radius: ArrayLike,
    selection: SelectionMap,
    *,
    probability: ArrayLike = 1.0,
    radius_error: float = 0.0,
) -> ValleyFit:
    """Fit a sloping dip in an otherwise smooth population to a catalogue of planets.

    The likelihood is Poisson, and allows for the selection. `occurrence.valley.model` has the
    formula. `measure_valley` takes a whole survey in place of these arguments.

    Args:
        period: Each candidate's period [d].
        radius: Its measured radius [Earth radii].
        selection: The survey's star-summed selection, by true radius.
        probability: The chance that each is a planet. It counts as that fraction of one.
        radius_error: The scatter of a measured radius in ln R, if it is known.

    Returns:
        The floor and the slope with their intervals, or the reason why there are none.
    """
    expect(selection, SelectionMap, "use SelectionMap(period_edges, radius_edges, values)")
    catalogue = _checked(period, radius, probability)
    region = window_within(selection.region)
    if region is None:
        (shortest, longest), (smallest, largest) = WINDOW.period, WINDOW.radius
        reason = (
            f"The search covers too little of {shortest:g}–{longest:g} days and "
            f"{smallest:g}–{largest:g} R⊕ to look for a valley."
        )
        nothing = np.empty(0)
        return ValleyFit(WINDOW, nothing, nothing, nothing, None, reason)
    period, radius, probability = catalogue[:, region.contains(catalogue[0], catalogue[1])]
    result = partial(ValleyFit, region, period, radius, probability)
    cells = ValleyCells.of(period, radius, probability, selection, region, radius_error)
    if cells.count.sum() < _FEWEST_PLANETS:
        found = format_count(round(cells.count.sum()), "planet")
        return result(None, f"With {found} of the right size, no valley can be looked for.")

    limits = prior_limits(region)
    sample = sample_courses(ValleyModel(cells), limits, math.log(LEAST_ODDS))
    if sample.log_odds < math.log(LEAST_ODDS):
        odds = f"the odds for one are {format_odds(sample.log_odds)}, short of {LEAST_ODDS} to 1"
        return result(
            sample.log_odds,
            f"These planets show no clear valley: {odds}.",
        )
    draws = draw_floors(sample, radius_error)
    if not has_two_banks(cells, draws):
        reason = "These planets show no clear valley: they may thin out on one side only."
        return result(sample.log_odds, reason)
    if max(map(abs, Measured._of(draws.slope).interval)) > 0.9 * STEEPEST:
        return result(sample.log_odds, "These radii show a dip, but not which way it runs.")
    return result(sample.log_odds, "", draws)


def prior_limits(region: Region) -> Floats:
    """The least and greatest y₀, m and ln w of a dip in `region`, as two rows."""
    centre = np.log(region.radius) + math.log(_BANK) * np.array([1, -1])
    return np.column_stack([centre, (-STEEPEST, STEEPEST), np.log(WIDTHS)])


def _checked(period: ArrayLike, radius: ArrayLike, probability: ArrayLike) -> Floats:
    try:
        chances = np.broadcast_to(probability, np.shape(period))
        catalogue = np.array([period, radius, chances], dtype=float).reshape(3, -1)
    except ValueError:
        raise InputError("Give one period, radius and probability for each candidate.") from None
    if not (np.isfinite(catalogue).all() and (catalogue[:2] > 0).all()):
        raise InputError("Every period, radius and probability must be a finite, positive number.")
    if ((catalogue[2] < 0) | (catalogue[2] > 1)).any():
        raise InputError("Every probability must lie from 0 to 1.")
    return catalogue


def window_within(mapped: Region) -> Region | None:
    """The part of `WINDOW` that lies in `mapped`, or `None` if it is too small to fit."""
    period, radius = (
        (max(ours[0], theirs[0]), min(ours[1], theirs[1]))
        for ours, theirs in ((WINDOW.period, mapped.period), (WINDOW.radius, mapped.radius))
    )
    wide = period[1] >= _NARROWEST[0] * period[0] and radius[1] >= _NARROWEST[1] * radius[0]
    return Region(period, radius) if wide else None
