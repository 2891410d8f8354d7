"""What all fitted models share, including the rules for when their results may be quoted."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from .. import special
from ..arrays import Floats
from ..digits import format_interval
from ..errors import expect
from ..inference import BLIND_BELOW, exposure
from ..learning import LearnedRate, Measurement
from ..population import Region
from .earth import EARTH_LABELS, EARTH_PERIOD, ETA_EARTH_REGION, WIDEST_ETA_EARTH, why_out_of_reach
from .histograms import Histograms, histograms_of
from .misfit import Misfit
from .observed import Observed
from .percentiles import Percentiles, even_picks
from .populations import AXES, Populations
from .widening import selection_errors, widened

DENSITY_AT_LIMIT = 0.1
"""A posterior is cut off by its prior if its density at a limit exceeds this share of its peak."""

_FEW = 512  # populations, which is enough for a band


@dataclass(frozen=True, eq=False)
class ShapeFit(ABC):
    """The posterior of a parametric model, as a weighted sample.

    `rate` and `summary` hold the results that may be quoted, with `None` for those that may not.
    Their errors are widened for any slight misfit, and for the uncertainty of the selection. The
    attribute named after each parameter always holds its plain posterior, for plots and diagnosis.

    Attributes:
        method: "likelihood" or "abc".
        observed: The data that were fitted.
        points: The sample, with a column for each of `parameters`.
        weights: The weight of each point. They add up to one.
    """

    model: ClassVar[str]
    title: ClassVar[str]
    parameters: ClassVar[Mapping[str, str]]
    """The label of each parameter, by name. The first is F0."""

    method: str
    observed: Observed
    points: Floats
    weights: Floats

    @property
    @abstractmethod
    def populations(self) -> Populations:
        """The population of each of the `points`."""

    @property
    @abstractmethod
    def limits_reached(self) -> Mapping[str, tuple[float, ...]]:
        """The parameters that sit on a limit of the prior, with those limits."""

    @property
    @abstractmethod
    def cautions(self) -> tuple[str, ...]:
        """A sentence for each further reason not to take the numbers at face value."""

    @property
    def undetermined(self) -> tuple[str, ...]:
        """Any further parameters that the data do not determine, and so are not quoted."""
        return ()

    @property
    def labels(self) -> Mapping[str, str]:
        """The label for each key of `summary`."""
        words = self.observed.axis.words
        return {name: words(label) for name, label in {**self.parameters, **EARTH_LABELS}.items()}

    @cached_property
    def f0(self) -> Percentiles:
        """The parameter F0 [planets per star in the region]. To quote it, use `rate`."""
        return self.percentiles_of("f0")

    @property
    def rate(self) -> Percentiles | None:
        """F0 [planets per star], or `None` if it cannot be trusted. `why_no_rate` says why."""
        return None if self.why_no_rate else self._quoted(self.points[:, 0], positive=True)

    @cached_property
    def why_no_rate(self) -> str:
        """A sentence that says why this fit gives no rate, or nothing if it gives one."""
        if self.observed.count == 0:
            return "No rate is given, because there are no candidates here to fit."
        reasons = [*filter(None, (self._poor(), self._on_limits(), self._unmeasured()))]
        reasons = reasons or self._contradicted()
        because = self.observed.axis.words(", and ".join(reasons[:2]))
        return f"No rate is given, because {because}." if reasons else ""

    @property
    def gamma_earth(self) -> Percentiles | None:
        """Γ⊕: planets per star, per unit of ln P and ln R, at the Earth's period and radius."""
        if self.why_no_earth:
            return None
        return self._quoted(self.populations.rate_at(EARTH_PERIOD, 1), positive=True)

    @property
    def eta_earth(self) -> Percentiles | None:
        """η⊕ [planets per star]: the shape extrapolated to SAG13's habitable zone."""
        return None if self.why_no_earth else self._in_habitable_zone

    @cached_property
    def why_no_earth(self) -> str:
        """A sentence that says why Γ⊕ and η⊕ are `None`, or nothing if they are given."""
        reason = why_out_of_reach(self.observed)
        if not reason and self.why_no_rate:
            reason = "the fit gives no rate"
        if not reason:
            low, _, high = self._in_habitable_zone
            reason = "the fit hardly constrains them" if high > WIDEST_ETA_EARTH * low else ""
        return f"Γ⊕ and η⊕ are not given, because {reason}." if reason else ""

    @property
    def warnings(self) -> tuple[str, ...]:
        """`why_no_rate`, if there is a reason, and a sentence for every remaining caution."""
        sentences = (self.why_no_rate, *self._finer_structure(), *self.cautions)
        return tuple(map(self.observed.axis.words, filter(None, sentences)))

    def percentiles_of(self, name: str) -> Percentiles:
        """The posterior percentiles of the parameter `name`."""
        return Percentiles.of(self.points[:, list(self.parameters).index(name)], self.weights)

    def rate_in(self, region: Region) -> Percentiles:
        """Integrate the model over a region, without checking that the fit can be trusted.

        Args:
            region: Any range of period and radius. Outside the fitted one, this is an
                extrapolation.

        Returns:
            The percentiles of the rate [planets per star].
        """
        expect(region, Region, "use Region(period=(low, high), radius=(low, high))")
        return Percentiles.of(self.populations.rate_in(region), self.weights)

    def summary(self) -> dict[str, Percentiles | None]:
        """The parameters, Γ⊕ and η⊕, by name. Whatever cannot be trusted is `None`."""
        return dict(self._summary)

    @cached_property
    def histograms(self) -> Histograms:
        """The observed periods and radii, beside those that the posterior predicts."""
        return histograms_of(self.observed, *self._cell_rates)

    @cached_property
    def few_populations(self) -> Populations:
        """An equally weighted sample of the `populations`, large enough to draw a band."""
        return self.populations.take(even_picks(self.weights, _FEW))

    @cached_property
    def _summary(self) -> dict[str, Percentiles | None]:
        # If the prior limits F0, that biases the slopes too.
        all_prior = self.observed.count == 0 or "f0" in self.limits_reached
        withheld = {*self.limits_reached, *self.undetermined}
        shape = {
            name: None
            if all_prior or name in withheld
            else self._quoted(values, positive="slope" not in name)
            for name, values in list(zip(self.parameters, self.points.T, strict=True))[1:]
        }
        return {"f0": self.rate, **shape, **{name: getattr(self, name) for name in EARTH_LABELS}}

    @cached_property
    def _in_habitable_zone(self) -> Percentiles:
        return self._quoted(self.populations.rate_in(ETA_EARTH_REGION), positive=True)

    def _quoted(self, values: Floats, *, positive: bool) -> Percentiles:
        """The widened percentiles of a quantity that has these `values` at the `points`."""
        plain, doubt = Percentiles.of(values, self.weights), self.observed.doubt
        scatter = 1.0 if self._misfit.serious else self._misfit.scatter
        if scatter == 1 and not doubt:
            return plain
        errors = 0.0, 0.0
        if doubt:
            few = values[even_picks(self.weights, _FEW)]
            few = np.log(np.maximum(few, 1e-300)) if positive else few
            errors = selection_errors(few, self._cell_rates, self.observed.selection, doubt)
        return widened(plain, scatter, errors, in_logs=positive)

    @cached_property
    def _cell_rates(self) -> tuple[Floats, Floats]:
        """For a few populations (rows), two factors whose product is each cell's rate."""
        few, selection = self.few_populations, self.observed.selection
        period, radius = (few.shares(axis, getattr(selection, f"{axis}_edges")) for axis in AXES)
        return few.f0[:, None] * period, radius

    @cached_property
    def _misfit(self) -> Misfit:
        by_period, by_radius = self._cell_rates
        mean_rates = special.matmul(by_period.T, by_radius) / len(by_period)
        return Misfit.of(self.observed, mean_rates, self.f0)

    def _poor(self) -> str:
        features = " and ".join(self._misfit.serious)
        return f"this {self.title} is a poor description of {features}" if features else ""

    def _finer_structure(self) -> tuple[str, ...]:
        sentence = (
            f"This {self.title} misses finer structure in {' and '.join(self._misfit.slight)}, so "
            f"its quoted uncertainties are widened {self._misfit.scatter:.1f}-fold."
        )
        return (sentence,) if self._misfit.slight and not self._misfit.serious else ()

    def _on_limits(self) -> str:
        if not self.limits_reached:
            return ""
        name, limits = next(iter(self.limits_reached.items()))
        label, at = self.parameters[name], " and ".join(f"{limit:g}" for limit in limits)
        label = label if name == "f0" else f"the {label[0].lower()}{label[1:]}"
        return f"{label} sits on the prior's limit at {at.replace('-', '−')}"

    def _contradicted(self) -> list[str]:
        """A shape can match the counts, and yet put its rate where few planets would be seen."""
        learned = self.observed.learned
        if learned is None or learned[0] <= self.f0.median <= learned[1]:
            return []
        return [
            f"this {self.title} implies a rate outside the {format_interval(learned)} per star "
            "that the data allow when no shape is assumed"
        ]

    def _unmeasured(self) -> str:
        """The reason to withhold a mostly extrapolated rate, by the rule of `Measurement`."""
        observed, (by_period, by_radius) = self.observed, self._cell_rates
        blind = (
            observed.doubt.assured if observed.doubt else observed.selection
        ).values < BLIND_BELOW
        in_sight = (special.matmul(by_period, ~blind) * by_radius).sum(axis=1)
        whole, seen = (
            LearnedRate(draws, observed.count / self.f0.median, observed.count)
            for draws in (self.few_populations.f0, in_sight)
        )
        blind_area = exposure(replace(observed.selection, values=1.0 * blind))
        measured = Measurement(whole, seen, blind_area).measured
        return "" if measured else "most of it would come from where the search is blind"
