"""A fitted broken power law."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from ... import special
from ...errors import expect
from ..likelihood import draw_catalogues
from ..observed import Observed
from ..percentiles import Percentiles, even_picks
from ..populations import AXES, Populations
from ..quantiles import gamma_quantiles
from ..randomness import generator
from ..shape_fit import DENSITY_AT_LIMIT, ShapeFit
from .axis import Axis
from .prior import STEEPEST, log_break_limits
from .shapes import sample_shapes

_POINTS = 4096
_CATALOGUES = 25
_GOLDEN = (5**0.5 - 1) / 2
_NORMAL_POINTS = special.ndtri((np.arange(_POINTS) + 0.5) * _GOLDEN % 1)


def _parameter(name: str) -> cached_property[Percentiles]:
    parameter = cached_property(lambda fit: fit.percentiles_of(name))
    parameter.__doc__ = f"The posterior of the {name.replace('_', ' ')}."
    return parameter


@dataclass(frozen=True, eq=False)
class BrokenFit(ShapeFit):
    """The posterior of a broken power law. See `ShapeFit` for the rates and the warnings.

    Breaks are in days and Earth radii. Slopes are those of the density per unit P and R.
    """

    model, title = "broken-power-law", "broken power law"
    parameters: ClassVar[Mapping[str, str]] = {
        "f0": "F0",
        "period_break": "Period break [d]",
        "period_slope_below": "Period slope below the break",
        "period_slope_above": "Period slope above the break",
        "radius_break": "Radius break [R⊕]",
        "radius_slope_below": "Radius slope below the break",
        "radius_slope_above": "Radius slope above the break",
    }

    effective_draws: float
    """The effective sample size, out of the 1,024 importance draws for each axis."""

    period_break = _parameter("period_break")
    period_slope_below = _parameter("period_slope_below")
    period_slope_above = _parameter("period_slope_above")
    radius_break = _parameter("radius_break")
    radius_slope_below = _parameter("radius_slope_below")
    radius_slope_above = _parameter("radius_slope_above")

    @property
    def populations(self) -> Populations:
        """The broken power law at each of the `points`."""
        laws = {"period": self.points[:, 1:4], "radius": self.points[:, 4:]}
        return Populations(self.points[:, 0], laws, self.observed.region)

    @cached_property
    def limits_reached(self) -> Mapping[str, tuple[float, ...]]:
        """The slopes that lie against a limit of the prior, with those limits.

        Breaks are not listed, since a break at its limit only means that there may be no break.
        """
        limits, reached = (-STEEPEST, STEEPEST), {}
        for name, column in zip(self.parameters, self.points.T, strict=True):
            if "slope" in name:
                shares = np.histogram(column, 20, limits, weights=self.weights)[0]
                at_limit = shares[[0, -1]] > DENSITY_AT_LIMIT * shares.max()
                reached[name] = tuple(np.compress(at_limit, limits).tolist())
        return {name: limits for name, limits in reached.items() if limits}

    def has_break(self, axis: str) -> bool:
        """Whether the slope changes along `axis` (95% credible), at a break clear of its limits."""
        breaks, below, above = self.populations.laws[axis].T
        limits = log_break_limits(getattr(self.observed.region, axis))
        shares = np.histogram(np.log(breaks), 20, tuple(limits), weights=self.weights)[0]
        steepens = self.weights[above < below].sum()
        return bool(abs(steepens - 0.5) > 0.475 and shares[[0, -1]].max() < shares.max() / 2)

    @property
    def undetermined(self) -> tuple[str, ...]:
        """The breaks that the data do not locate."""
        return tuple(f"{axis}_break" for axis in AXES if not self.has_break(axis))

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """A warning if the data do not locate one of the breaks."""
        vague = " or in ".join(name.removesuffix("_break") for name in self.undetermined)
        sentence = f"The data do not locate a break in {vague}, so none is given."
        return (sentence,) if vague else ()


def fit_broken_power_law(observed: Observed, *, seed: int = 1) -> BrokenFit:
    """Fit a power law with one break in period and one in radius.

    The likelihood is the Poisson one of Youdin 2011, and the posterior comes from importance
    sampling. If some candidates may not be planets, the posteriors of 25 random catalogues are
    averaged. `tests/obvious/broken_power_law.py` is the same model written plainly, for a general
    sampler.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        seed: Chooses the random catalogues that are drawn if some candidates may not be planets. It
            affects nothing else.

    Returns:
        The posterior of F0 [planets per star in the region], the two breaks and the four slopes.

    Raises:
        InputError: If fewer than 10 planets are expected, or the posterior cannot be sampled well.

    Example:
        >>> from occurrence.fitting import observe_kepler
        >>> from occurrence.kepler import KeplerSettings, analyse_kepler
        >>> wide = KeplerSettings(period_min=1, period_max=100, radius_min=1.8, radius_max=6)
        >>> round(fit_broken_power_law(observe_kepler(analyse_kepler(wide))).rate.median, 1)
        0.5
    """
    expect(observed, Observed, "use observe_kepler(result), or build an Observed")
    shapes = sample_shapes(observed)
    pairs = even_picks(shapes.weights, _POINTS)
    period, radius = shapes.members(pairs)
    # Given the shape, the expected count F0 E follows Gamma(n, 1).
    heights = gamma_quantiles(observed.count, _NORMAL_POINTS, nodes=64) / shapes.exposures[pairs]
    f0 = heights * shapes.period_totals[period] * shapes.radius_totals[radius]
    points = np.column_stack([f0, shapes.period_laws[period], shapes.radius_laws[radius]])

    # So far each candidate has been weighted by its probability p. In a drawn catalogue its weight
    # k is 0 or 1, so reweight each point by λ^(k − p) at that candidate.
    kept = draw_catalogues(observed, generator(seed), _CATALOGUES)
    changes = (kept - observed.probabilities).T
    logs = np.outer(changes.sum(axis=0), np.log(heights))
    logs += Axis.of(observed.periods, changes).log_density(shapes.period_laws)[:, period]
    logs += Axis.of(observed.radii, changes).log_density(shapes.radius_laws)[:, radius]
    weights = special.softmax(logs, axis=1).mean(axis=0)
    return BrokenFit("likelihood", observed, points, weights, shapes.effective_draws)
