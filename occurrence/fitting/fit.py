"""A fitted power law, whichever method fitted it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from .corner import Corner
from .model import LABELS, PARAMETERS, PRIOR
from .percentiles import Percentiles
from .populations import Populations
from .shape_fit import DENSITY_AT_LIMIT, ShapeFit


@dataclass(frozen=True, eq=False)
class Fit(ShapeFit):
    """The posterior of a power law, from the likelihood or from ABC.

    Each row of `points` holds F0, α and β. See `ShapeFit` for the rates and the warnings.

    Attributes:
        corner: The marginal posteriors, for plots.
        method_warnings: Any cautions about how the method performed.
    """

    model, title = "power-law", "power law"
    parameters: ClassVar[Mapping[str, str]] = {name: LABELS[name] for name in PARAMETERS}

    corner: Corner
    method_warnings: tuple[str, ...] = ()

    @property
    def radius_slope(self) -> Percentiles:
        """The posterior of α, the exponent of radius."""
        return self.percentiles_of("radius_slope")

    @property
    def period_slope(self) -> Percentiles:
        """The posterior of β, the exponent of period."""
        return self.percentiles_of("period_slope")

    @cached_property
    def populations(self) -> Populations:
        """The power law at each of the `points`."""
        return Populations.of_power_laws(self.points, self.observed.region)

    @cached_property
    def limits_reached(self) -> Mapping[str, tuple[float, ...]]:
        """The parameters whose posterior lies against a limit of the prior, with those limits."""
        reached = {}
        for name, *bounds in zip(PARAMETERS, PRIOR.low, PRIOR.high, strict=True):
            values, density = self.corner.marginal(name)
            if name == "f0":
                density = density * values  # per unit ln F0, so that a long tail is noticed
            reached[name] = tuple(
                bound
                for bound, end in zip(bounds, (0, -1), strict=True)
                if bound and np.isclose(values[end], bound)
                if density[end] > DENSITY_AT_LIMIT * density.max()
            )
        return {name: limits for name, limits in reached.items() if limits}

    @property
    def cautions(self) -> tuple[str, ...]:
        return self.method_warnings
