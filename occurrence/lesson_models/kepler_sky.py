"""The questions that the last lesson asks of the Kepler catalogue."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..cache import keep_recent
from ..errors import InputError
from ..fitting import ETA_EARTH_REGION, PUBLISHED, Fit, Percentiles, fit_likelihood, observe_kepler
from ..inference import Posterior, RateDistribution, mixture_posterior, wrong_fractional_posterior
from ..kepler import PAPER_BOX, KeplerResult, KeplerSettings, analyse_kepler
from ..kepler.valley import kepler_valley, valley_bin
from ..population import Region, log_centres
from ..settings import Choice, Quantity
from ..valley import ValleyFit


class SkySettings(KeplerSettings):
    """The same settings, with the reliability modes spelt out."""

    reliability = Choice(
        "full",
        options={
            "none": "Trust every candidate",
            "false-alarms": "Allow for false alarms only",
            "full": "Allow for false alarms and positives",
        },
        label="Reliability",
        doc="Trust every candidate, allow for false alarms, or also allow for false positives.",
    )


class ValleySettings(KeplerSettings):
    period_max = Quantity(
        100,
        bounds=(30, 100),
        step=5,
        unit="d",
        label="Longest period",
        doc="The histogram counts planets up to this period.",
    )


class ShapeSettings(KeplerSettings):
    period_min = Quantity(
        10,
        bounds=(0.5, 30),
        unit="d",
        label="Shortest period",
        doc="The region's left edge.",
    )


class EarthSettings(KeplerSettings):
    period_max = Quantity(
        PAPER_BOX.period[1],
        bounds=(300, ETA_EARTH_REGION.period[1]),
        step=10,
        unit="d",
        label="Longest period",
        doc="The region's right edge.",
    )


@dataclass(frozen=True, eq=False)
class Valley:
    """The fitted valley, and the radii [Earth radii] of two bins of the histogram.

    `lowest` is the lowest bin between the two groups of planets, and `peak` the highest beyond it.
    """

    result: KeplerResult
    fit: ValleyFit
    lowest: float
    peak: float


def find_valley(settings: KeplerSettings) -> Valley:
    """Locate the radius valley for `settings`, or raise an `InputError` if it is not measured."""
    result = analyse_kepler(settings)
    histogram = result.radius_histogram
    lowest = valley_bin(histogram)
    if lowest is None:
        raise InputError("These periods have too little exposure to show the valley.")
    centres = log_centres(histogram.edges)
    peak = lowest + histogram.rate[lowest:].argmax()
    fit = kepler_valley(result.survey)
    return Valley(result, fit, float(centres[lowest]), float(centres[peak]))


@dataclass(frozen=True, eq=False)
class PaperFit:
    """The likelihood's fit of the paper box."""

    result: KeplerResult
    fit: Fit

    def published(self, method: str) -> Percentiles:
        """The published F0 for `method`, with reliability if this fit allows for it."""
        return published_f0(method, with_reliability=self.result.settings.reliability != "none")


@keep_recent(32)
def fit_paper_box(settings: KeplerSettings) -> PaperFit:
    """Fit a power law to the region of Bryson et al. 2020, under the assumptions in `settings`."""
    if settings.region != PAPER_BOX:
        raise InputError("The published fits are of the paper box, so the region cannot change.")
    result = analyse_kepler(settings)
    fit = fit_likelihood(observe_kepler(result))
    if fit.rate is None:
        raise InputError(fit.why_no_rate)
    return PaperFit(result, fit)


def published_f0(method: str, *, with_reliability: bool) -> Percentiles:
    """The published F0 [planets per star] for `method`, `with_reliability` or without."""
    return next(
        fit.summary["f0"]
        for fit in PUBLISHED
        if (fit.method, fit.with_reliability) == (method, with_reliability)
    )


def calibrated_rate(settings: KeplerSettings) -> KeplerResult:
    """Analyse `settings`, or raise an `InputError` unless both shapes give a full posterior."""
    result = analyse_kepler(settings)
    if result.reaches_uncalibrated or not result.candidates:
        raise InputError("Choose a region that holds candidates, at calibrated periods only.")
    if not isinstance(result.log_uniform, Posterior):
        raise InputError("Choose a region whose rate comes from the data, and not from the prior.")
    return result


@dataclass(frozen=True, eq=False)
class TwoShapes:
    """One region's rate with the learned shape, and with a log-uniform one."""

    result: KeplerResult
    learned: RateDistribution
    log_uniform: RateDistribution


def two_shapes(settings: KeplerSettings) -> TwoShapes:
    """The rate for `settings`, with the learned shape and with a log-uniform one."""
    result = calibrated_rate(settings)
    assert isinstance(result.learned, RateDistribution)
    assert isinstance(result.log_uniform, RateDistribution)
    return TwoShapes(result, result.learned, result.log_uniform)


@dataclass(frozen=True, eq=False)
class CountUncertainty:
    """The uncertainty in a region's count: Poisson noise, and the candidates' reliability."""

    result: KeplerResult

    @property
    def variance(self) -> float:
        """Σ p (1 − p), the variance of the number of candidates that are planets."""
        chances = self.result.probabilities
        return float((chances * (1 - chances)).sum())

    @property
    def count_errors(self) -> tuple[float, float]:
        """The count's standard deviation from Poisson noise alone, and with reliability too."""
        count = self.result.expected_planets
        return math.sqrt(count), math.sqrt(count + self.variance)

    @property
    def widening(self) -> float:
        """The fraction by which reliability widens the rate's error bar, ignoring the prior."""
        return math.sqrt(1 + self.variance / self.result.expected_planets) - 1

    @cached_property
    def mixture(self) -> Posterior:
        """The correct log-uniform rate [planets per star], as a mixture over counts."""
        result = self.result
        return mixture_posterior(result.probabilities, result.exposure, prior=result.settings.prior)

    @property
    def shortcut(self) -> Posterior:
        """The rate with Σ p used as the count, which ignores `variance`."""
        result = self.result
        prior = result.settings.prior
        return wrong_fractional_posterior(result.probabilities, result.exposure, prior=prior)


def share_outside(fit: Fit, box: Region) -> float:
    """The fraction of the rate of `fit` in `box` that is extrapolated beyond the fitted region.

    The two regions must overlap.
    """
    fitted = fit.observed.region
    overlap = (
        (max(ours[0], theirs[0]), min(ours[1], theirs[1]))
        for ours, theirs in ((box.period, fitted.period), (box.radius, fitted.radius))
    )
    return 1 - fit.rate_in(Region(*overlap)).median / fit.rate_in(box).median
