"""Results in words, wherever they appear."""

import math
from typing import TYPE_CHECKING

from occurrence.digits import (
    format_beside,
    format_count,
    format_estimate,
    format_exposure,
    format_interval,
    format_number,
    format_percent,
    rounded,
)
from occurrence.inference import Envelope, Posterior, RateDistribution
from occurrence.learning import Unmeasured
from occurrence.population import Region
from occurrence.survey import Coverage, Fate, Findings, SurveyResult, Telescope

if TYPE_CHECKING:
    from occurrence.fitting import Percentiles, Snapshot
    from occurrence.missions import Yield


def rate_in_words(rate: RateDistribution | Envelope | Unmeasured) -> str:
    """Such as "0.65 (0.52–0.81)", or "below 0.0158" when nothing was found.

    With no exposure it is "unmeasured", since any number would be the prior's alone.
    """
    if isinstance(rate, Unmeasured):
        bound = f", but at least {format_number(rate.lower_limit, 2)}" if rate.lower_limit else ""
        return f"unmeasured{bound}"
    if isinstance(rate, Envelope):
        return f"within the envelope {format_interval((rate.low, rate.high))}"
    if rate.is_prior:
        return "unmeasured"
    if (limit := rate.reported_limit) is not None:
        return f"below {format_number(limit)}"
    return format_estimate(rate.median, rate.interval)


def yield_in_words(expected: "Yield") -> str:
    """Such as "867 (797–962)", or only the range "0.63–15" for an extrapolation."""
    low, high = expected.interval
    if high < 0.01:
        return "almost 0" if high else "0"
    if expected.median is None:
        return "–".join(format_number(rounded(end, 2), 2) for end in (low * (low >= 1e-3), high))
    ends = "–".join(format_number(rounded(end)) for end in expected.interval)
    return f"{format_number(rounded(expected.median))} ({ends})"


def finding(rate: Posterior) -> str:
    """What a whole count and an exposure say about the rate, in Markdown."""
    if rate.is_prior:
        return (
            "The exposure is **0**, so the posterior is **exactly the prior**. Its 95% limit of "
            f"**{format_number(rate.upper_limit)}** per star is not a measurement."
        )
    stars = (
        f"{format_exposure(rate.exposure)} stars"
        if rate.exposure % 1
        else format_count(rate.exposure, "star")
    )
    caveat = " With so little exposure, the prior largely sets that." * rate.prior_dominates
    return (
        f"With **{format_count(int(rate.counts[0]), 'detection')}** and an exposure of "
        f"**{stars}**, the rate is **{rate_in_words(rate)}** per star.{caveat}"
    )


def unseen_in_words(result: SurveyResult) -> str:
    """How much of the region cannot be seen, or nothing if that is under a third."""
    share = result.unseen_share
    if share < 1 / 3 or result.posterior.is_prior:
        return ""
    return f"{'over 99%' if share > 0.99 else format_percent(share)} of the region cannot be seen"


def with_errors(value: "Percentiles") -> str:
    """A median with its two uncertainties above and below, as a Markdown formula."""
    median, plus, minus = value.texts
    return rf"$\text{{{median}}}^{{\text{{+{plus}}}}}_{{\text{{−{minus}}}}}$"


def fate_in_words(result: SurveyResult, planet: int) -> str:
    """What became of one planet, and why."""
    found = result.select([planet])
    period, radius = found.planets.period[0], found.planets.radius[0]
    fate = Fate(found.fates[0])
    return (
        f"A planet of {format_number(radius)} R⊕ at {format_number(period)} days. "
        f"{fate.label.capitalize()}: {_why(found, fate, result.settings.telescope)}."
    )


def snr_in_words(snr: float, telescope: Telescope) -> str:
    """A measured S/N, with enough digits to show on which side of the threshold it lies."""
    return format_beside(snr, telescope.snr_threshold)


def _why(found: Findings, fate: Fate, telescope: Telescope) -> str:
    """The rule that one planet failed, or how it passed."""
    seen, snr = int(found.observed_transits[0]), snr_in_words(found.snr[0], telescope)
    needed, threshold = telescope.transits_needed, f"{telescope.snr_threshold:g}"
    match fate:
        case Fate.NEVER_TRANSITS:
            impact = format_beside(found.planets.impact[0], 1)
            return f"it passes {impact} stellar radii from the star's centre"
        case Fate.TOO_FEW_TRANSITS:
            return f"{seen} seen, of {needed} needed"
        case Fate.LOST_IN_GAPS if seen < needed:
            return f"they leave {seen or 'none'} of its transits, and {needed} are needed"
        case Fate.LOST_IN_GAPS:
            return f"its {seen:,} remaining transits give an S/N of {snr}, below {threshold}"
        case Fate.TOO_SHALLOW if not seen:
            return f"gaps hide every transit, but it would miss an S/N of {threshold} anyway"
        case Fate.TOO_SHALLOW:
            return f"its S/N is {snr}, and {threshold} is needed"
    return f"{seen:,} transits give an S/N of {snr}"


def coverage_in_words(coverage: Coverage) -> str:
    error = format_percent(coverage.error, 2 if coverage.error >= 0.01 else 1)
    return (
        f"{coverage.held:,} of {coverage.done:,} intervals hold the truth: "
        f"{format_percent(coverage.fraction, 3)} ± {error}."
    )


def region_in_words(region: Region) -> str:
    return "{:g}–{:g} days and {:g}–{:g} R⊕".format(*region.period, *region.radius)


def contrast_in_words(contrast: float) -> str:
    """How much the selection varies across a region, as the end of a sentence."""
    if contrast > 1e4:
        return "is nearly zero in part of the region"
    if math.isclose(contrast, 1, abs_tol=0.05):
        return "hardly varies across the region"
    return f"varies {format_number(contrast, 2)}-fold across the region"


def generation_in_words(snapshot: "Snapshot") -> str:
    from occurrence.fitting import DISTANCES  # the Lab starts without it

    thresholds = ", ".join(
        f"{name} {format_number(value, 2) if math.isfinite(value) else 'unlimited'}"
        for name, value in zip(DISTANCES, snapshot.thresholds, strict=True)
    )
    return (
        f"Run {snapshot.run + 1}, generation {snapshot.generation}: {len(snapshot.weights)} of "
        f"{snapshot.draws:,} draws accepted ({format_percent(snapshot.acceptance_rate)}). "
        f"Thresholds: {thresholds}."
    )
